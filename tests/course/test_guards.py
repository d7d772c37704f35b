"""Each guard stays quiet on a small sound notebook, and fires once that notebook is broken."""

import copy
import re
import subprocess
import sys

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from guards import prose, shape, structure
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from helpers import figures
from helpers.resources import COURSE
from mlbasics import CommandError
from mlbasics.authoring.refresh import refresh
from mlbasics.authoring.stills import WIDGET

COUNTING = """print(f"TP {9}, TN {5}")
print(f"precision {95 / 590:.3f}")
print(f"accuracy {0.95}")
print(f"{4000 + 39:,} rows, change {-1 / 4}")  # 77 rows"""
DRAWING = """import matplotlib.pyplot as plt
from helpers import plots
plt.bar(["FP", "FN"], [2, 1])
plots.show("Two bars.")"""


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    path = tmp_path_factory.mktemp("guards") / "lesson.ipynb"
    cells = [
        new_markdown_cell("# Title\n\nSee [counting](lesson.ipynb#Counting)."),
        new_markdown_cell("## Counting"),
        new_code_cell(COUNTING),
        new_markdown_cell("## Drawing"),
        new_code_cell(DRAWING),
        new_code_cell("from helpers import explore\nexplore.prevalence()"),
    ]
    nbformat.write(new_notebook(cells=cells), path)
    assert refresh(path)
    return path


@pytest.fixture
def notebook(stored):
    return nbformat.read(stored, as_version=4)


def test_the_sound_notebook_passes(stored, notebook):
    assert structure.cell_problems(notebook) == []
    assert structure.link_problems(stored) == []
    assert prose.prose_problems(notebook) == []


def test_a_second_refresh_changes_nothing(stored):
    before = stored.read_bytes()
    assert not refresh(stored)
    assert stored.read_bytes() == before


def test_refresh_leaves_a_failing_notebook_as_it_was(tmp_path):
    path = tmp_path / "broken.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), path)
    before = path.read_bytes()
    with pytest.raises(CommandError, match="ZeroDivisionError"):
        refresh(path)
    assert path.read_bytes() == before


def test_nbval_as_configured_catches_changed_text_figures_and_warnings(notebook, tmp_path):
    notebook.cells.append(copy.deepcopy(notebook.cells[4]))
    notebook.cells.append(new_code_cell("import warnings; warnings.warn('x')", execution_count=5))
    notebook.cells[6].id = "unchanged"
    notebook.cells[2].source = notebook.cells[2].source.replace("590", "490")
    notebook.cells[4].source = DRAWING.replace("[2, 1]", "[1, 2]")
    nbformat.write(notebook, tmp_path / "broken.ipynb")
    command = [sys.executable, "-m", "pytest", "-v", "-c", COURSE / "pyproject.toml", tmp_path]
    report = subprocess.run(command, capture_output=True, errors="replace", cwd=tmp_path).stdout
    verdicts = re.findall(r"::Cell \d+ ([A-Z]+) .*%]", report)
    assert verdicts == ["FAILED", "FAILED", "PASSED", "PASSED", "FAILED"], report


DRAWINGS = {
    "line": lambda ax, v: ax.plot(v),
    "scatter": lambda ax, v: ax.scatter(v, [1, 2, 3, 4]),
    "scatter values": lambda ax, v: ax.scatter([1, 2, 3, 4], [1, 2, 3, 4], c=v),
    "scatter colours": lambda ax, v: ax.scatter(range(4), range(4), c=[f"C{x}" for x in v]),
    "bars": lambda ax, v: ax.barh(list("abcd"), v),
    "bar names": lambda ax, v: ax.bar([f"class {x}" for x in v], [1, 2, 3, 4]),
    "band": lambda ax, v: ax.fill_between(range(4), 0, v),
    "stairs": lambda ax, v: ax.stairs(v),
    "error bars": lambda ax, v: ax.errorbar(range(4), range(4), yerr=v),
    "image": lambda ax, v: ax.imshow(np.reshape(v, (2, 2))),
    "mesh": lambda ax, v: ax.pcolormesh(np.reshape(v, (2, 2))),
    "contours": lambda ax, v: ax.contourf(np.reshape(v, (2, 2)), levels=[0, 2.5, 5]),
    "arrows": lambda ax, v: ax.quiver([0, 0], [0, 0], v[:2], v[2:]),
    "annotation": lambda ax, v: ax.annotate("here", v[:2]),
    "text": lambda ax, v: ax.text(0, 0, v[0]),
}


@pytest.mark.parametrize("draw", DRAWINGS.values(), ids=DRAWINGS)
def test_a_figures_summary_changes_when_two_values_swap(draw):
    summaries = []
    for values in [1, 2, 3, 4], [1, 2, 3, 4], [2, 1, 3, 4]:
        figure, ax = plt.subplots()
        draw(ax, values)
        figure.canvas.draw()
        summaries.append(figures.summary(figure))
    assert summaries[0] == summaries[1] != summaries[2]


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("It comes to 0.161.", "It comes to 0.162."),
        ("About 0.16.", "About 0.160."),
        ("That is 16.1%.", "That is 17%."),
        ("That is 16 per cent.", "That is 5 per cent."),
        ("There are 4,039 rows.", "There are 4,093 rows."),
        ("There are 9 true positives.", "There are 5 true positives."),
        ("There are nine true positives.", "There are five true positives."),
        ("We get **TP 9**.", "We get **TP 5**."),
        ("Precision is 0.161.", "Precision is 0.95."),
        ("It changes by −0.25.", "It changes by 0.25."),
        (r"$\frac{95}{590} = 0.161$", r"$\frac{95}{590} = 0.61$"),
        ("| a |\n|---|\n| `0.161` |", "| a |\n|---|\n| `0.171` |"),
        ("As in lesson 12, F1 and 08.", "Only a comment says 77."),
    ],
)
def test_a_number_in_the_prose_must_be_borne_out(notebook, true, false):
    notebook.cells[1].source = f"## Counting\n\n{true}"
    assert prose.prose_problems(notebook) == []
    notebook.cells[1].source = f"## Counting\n\n{false}"
    assert len(prose.prose_problems(notebook)) == 1


def test_evidence_must_come_from_the_same_section(notebook):
    notebook.cells[3].source += "\n\nThere are 4,039 rows."
    assert "4,039 is not borne out" in prose.prose_problems(notebook)[0]


def test_a_number_typed_into_a_title_is_a_claim_and_not_evidence(notebook):
    notebook.cells[4].source += '\nplt.title("All 37 patients")'
    notebook.cells[4].outputs[0].data["text/plain"] += "\nAll 37 patients"
    assert "37 is not borne out" in prose.prose_problems(notebook)[0]


def test_a_figure_from_elsewhere_must_be_declared_and_used(notebook):
    cell = notebook.cells[1]
    cell.metadata["quoted"] = {"3%": "a book"}
    assert "declared as quoted" in prose.prose_problems(notebook)[0]
    cell.source += "\n\nThe book reports 3%."
    assert prose.prose_problems(notebook) == []
    del cell.metadata["quoted"]
    assert "3% is not borne out" in prose.prose_problems(notebook)[0]


def add(output_type, **fields):
    return lambda cell: cell.outputs.append(new_output(output_type, **fields))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda cell: cell.update(execution_count=None), "never run"),
        (lambda cell: cell.update(source="# NBVAL_IGNORE_OUTPUT"), "skipped or ignored"),
        (lambda cell: cell.metadata.update(tags=["nbval-skip"]), "skipped or ignored"),
        (lambda cell: cell.outputs[0].metadata.clear(), "no alt text"),
        (lambda cell: cell.outputs[0].data.update({"text/plain": "<Figure>"}), "cannot compare"),
        (add("stream", name="stderr", text="careful"), "warning"),
        (add("error", ename="KeyError", evalue="", traceback=[]), "error"),
        (add("display_data", data={WIDGET: {}}), "widget"),
        (add("display_data", data={"text/plain": "0  1\n..  ...\n99  1"}), "shortened table"),
    ],
)
def test_a_spoilt_cell_is_named(notebook, spoil, message):
    spoil(notebook.cells[4])
    (problem,) = structure.cell_problems(notebook)
    assert problem.startswith("cell 5") and message in problem


@pytest.mark.parametrize("picture", ["![](a.png)", '<img src="a.png">', '<img alt="" src="a.png">'])
def test_a_picture_in_the_prose_needs_alt_text(notebook, picture):
    notebook.cells[0].source = picture
    assert structure.cell_problems(notebook) == ["cell 1 has a figure with no alt text"]


def test_a_cell_needs_a_slide_type(notebook):
    for cell in notebook.cells[1:]:
        cell.metadata["slideshow"] = {"slide_type": "notes"}
    assert structure.slide_problems(notebook) == ["cell 1 has no slide type"]


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("[next](gone.ipynb)", "no such file"),
        ('<a href="gone.ipynb">next</a>', "no such file"),
        ("[back](lesson.ipynb#Gone)", "no such heading"),
        ("[up](#Gone)", "no such heading"),
    ],
)
def test_a_broken_link_is_named(notebook, tmp_path, link, message):
    notebook.cells[1].source += f"\n\n{link}"
    nbformat.write(notebook, tmp_path / "lesson.ipynb")
    (problem,) = structure.link_problems(tmp_path / "lesson.ipynb")
    assert message in problem


@pytest.mark.parametrize(
    ("core", "problems"),
    [
        ([900, "pause", 900, "pause"], []),
        ([600, 600, "pause", 300, "pause"], ["a sitting has 1200 words"]),
        ([900, "pause", 300], ["the core does not end with a pause"]),
        ([300, "pause"] * 4, ["the core has 4 sittings"]),
        ([1000, 1000], ["the core has 2002 words"]),
    ],
)
def test_a_core_is_a_few_short_sittings(core, problems):
    cells = [new_markdown_cell("Title"), new_markdown_cell("Needs")]
    for part in core:
        if part == "pause":
            cells.append(new_markdown_cell("You can stop here.", metadata={"tags": ["pause"]}))
        else:
            cells.append(new_markdown_cell("word " * part))
    cells += [new_markdown_cell("## What to take away"), new_markdown_cell("## Going further")]
    assert shape.shape_problems(new_notebook(cells=cells), in_practice=False) == problems
