"""Lesson 14, with only its parameters changed."""

import ast

import joblib
import nbformat
import pytest

from helpers import datasets
from helpers.resources import COURSE
from mlbasics.owndata import read_table, study

LESSON = nbformat.read(COURSE / "notebooks/14_your_own_data.ipynb", as_version=4)
CELLS = [cell for cell in LESSON.cells if cell.cell_type == "code"]
(PLACE,) = [n for n, cell in enumerate(CELLS) if "parameters" in cell.metadata.get("tags", [])]
pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")


def run(cells, names):
    for cell in cells:
        exec(cell.source, names)


def test_the_code_is_short_and_the_first_half_has_no_branches():
    assert sum(len(cell.source.splitlines()) for cell in CELLS) <= 150
    first_half = ast.parse("\n".join(cell.source for cell in CELLS[:PLACE]))
    assert not [x for x in ast.walk(first_half) if isinstance(x, ast.If | ast.IfExp | ast.Try)]


def test_every_cell_of_the_first_half_gives_the_same_when_run_twice(tmp_path, monkeypatch, capsys):
    (tmp_path / "data").mkdir()
    datasets.load_credit()[:600].to_csv(tmp_path / "data/credit.csv", index=False)
    monkeypatch.chdir(tmp_path / "data")
    names = {}
    for cell in CELLS[:PLACE]:
        run([cell], names)
        first = capsys.readouterr().out
        run([cell], names)
        assert capsys.readouterr().out == first


def test_a_table_is_tested_only_when_ready_and_never_overwrites_another(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    birds, names = datasets.load_penguins(), {"read_table": read_table, "study": study}
    birds.to_excel("birds.xlsx", index=False)
    run([CELLS[PLACE]], names)
    names |= {"path": "birds.xlsx", "target": "species", "by": ["sex"]}
    run(CELLS[PLACE + 1 :], names)
    assert "r" not in names and not (tmp_path / "results").exists()

    names["ready"] = True
    run(CELLS[-1:], names)
    first = tmp_path / "results/birds-species-1"
    saved = {file: file.read_bytes() for file in first.iterdir()}
    assert "balanced accuracy" in (first / "report.html").read_text("utf-8")
    assert (joblib.load(first / "model.joblib").predict(birds) == birds["species"]).mean() > 0.95

    birds[::2].to_excel("birds.xlsx", index=False)
    run(CELLS[PLACE + 1 :], names)
    assert {file: file.read_bytes() for file in first.iterdir()} == saved
    assert (tmp_path / "results/birds-species-2/model.joblib").exists()

    with pytest.raises(ValueError, match="Did you mean 'species'"):
        run(CELLS[PLACE + 1 :], names := names | {"target": "Species"})
    run(CELLS[-1:], names)
    assert len(list((tmp_path / "results").iterdir())) == 2
