"""The guards, applied to the real course. nbval itself collects the notebooks."""

import os
import re
import subprocess
import sys

import nbformat
import pytest
from guards import prose, shape, structure

from helpers.resources import COURSE

LESSONS = sorted(COURSE.glob("notebooks/*.ipynb"))
WITH_A_CELL_TO_COPY = [path for path in LESSONS if path.name[:2] not in ("00", "14")]
SOLUTIONS = sorted(COURSE.glob("exercises/solutions/*.ipynb"))
HANDOUTS = sorted(COURSE.glob("exercises/*.ipynb"))
PAGES = [COURSE / "README.md", COURSE / "data/README.md", *sorted(COURSE.glob("docs/*.md"))]


def named(paths):
    return pytest.mark.parametrize("path", paths, ids=[str(p.relative_to(COURSE)) for p in paths])


@named(LESSONS)
def test_cells_are_run_compared_and_described(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert structure.cell_problems(notebook) + structure.slide_problems(notebook) == []


@named(LESSONS)
def test_prose_is_borne_out(path):
    assert prose.prose_problems(nbformat.read(path, as_version=4)) == []


@named(LESSONS)
def test_a_lesson_has_a_short_core_and_the_usual_ending(path):
    in_practice = path in WITH_A_CELL_TO_COPY
    assert shape.shape_problems(nbformat.read(path, as_version=4), in_practice) == []


@named(WITH_A_CELL_TO_COPY)
def test_in_practice_runs_alone_in_a_fresh_python(path):
    (cell,) = shape.in_practice_cells(nbformat.read(path, as_version=4))
    without_the_course = "import sys; sys.modules.update(helpers=None, mlbasics=None)\n"
    done = subprocess.run(
        [sys.executable, "-c", without_the_course + cell.source],
        cwd=path.parent,
        env=os.environ | {"MPLBACKEND": "agg", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout == "".join(output.get("text", "") for output in cell.outputs) != ""


@named(SOLUTIONS)
def test_solutions_are_run_and_borne_out(path):
    notebook = nbformat.read(path, as_version=4)
    assert structure.cell_problems(notebook) + prose.solution_problems(notebook) == []


@named(LESSONS + HANDOUTS + SOLUTIONS + PAGES)
def test_links_lead_somewhere(path):
    assert structure.link_problems(path) == []


def test_readme_and_map_list_every_lesson():
    assert [path.name[:2] for path in LESSONS] == [f"{n:02}" for n in range(21)]
    for index in COURSE / "README.md", LESSONS[0]:
        text = index.read_text("utf-8")
        assert [path.name for path in LESSONS[1:] if path.name not in text] == []


@named(LESSONS)
def test_a_lesson_links_the_glossary_at_its_start(path):
    opening = nbformat.read(path, as_version=4).cells[:2]
    assert any("](../docs/glossary.md)" in cell.source for cell in opening)


def test_a_glossary_term_links_to_its_section_unless_it_is_defined_in_the_opening():
    glossary = (COURSE / "docs/glossary.md").read_text("utf-8")
    for term, row in re.findall(r"^\| (\*\*.+?\*\*)(.*)", glossary, re.MULTILINE):
        for name in re.findall(r"\]\(\.\./(notebooks/[^)#]+)\)", row):
            opening = nbformat.read(COURSE / name, as_version=4).cells[:2]
            assert any(term[:-2].lower() in cell.source.lower() for cell in opening), (term, name)


@pytest.mark.parametrize("name", ["helpers.py", "numpy.py"])
def test_the_first_cell_names_a_file_that_hides_a_library(name, tmp_path):
    (tmp_path / name).write_text("my_notes = 1")
    cell = next(cell for cell in nbformat.read(LESSONS[0], 4).cells if cell.cell_type == "code")
    command = [sys.executable, "-X", "utf8", "-c", cell.source]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert f"{name} hides the library" in said and "start.py" not in said
