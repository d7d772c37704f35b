"""The guards, applied to the real course. nbval itself collects the notebooks."""

import re
import subprocess
import sys
from functools import cache

import nbformat
import pytest
from guards import prose, shape, structure
from pasted_cell import printed_by

from helpers.resources import COURSE
from mlbasics import course

WITHOUT_A_CELL_TO_COPY = ("00", "14")  # one is a tour, and the other is there to be copied whole
LESSONS = [lesson.notebook for lesson in course.lessons()]
WITH_A_CELL_TO_COPY = [
    lesson.notebook for lesson in course.lessons() if lesson.number not in WITHOUT_A_CELL_TO_COPY
]
SOLUTIONS = [lesson.master_sheet for lesson in course.lessons() if lesson.master_sheet.exists()]
HANDOUTS = [lesson.sheet for lesson in course.lessons() if lesson.sheet.exists()]
PAGES = [COURSE / "README.md", COURSE / "data/README.md", *sorted(COURSE.glob("docs/*.md"))]


@cache
def read(path):
    return nbformat.read(path, as_version=4)


def named(paths):
    assert paths
    return pytest.mark.parametrize("path", paths, ids=[str(p.relative_to(COURSE)) for p in paths])


@named(LESSONS)
def test_cells_are_run_compared_and_described(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert structure.cell_problems(notebook) + structure.slide_problems(notebook) == []


@named(LESSONS)
def test_prose_is_borne_out(path):
    assert prose.prose_problems(read(path)) == []


@named(LESSONS)
def test_a_lesson_has_a_short_core_and_the_usual_ending(path):
    in_practice = path in WITH_A_CELL_TO_COPY
    assert shape.shape_problems(read(path), in_practice) == []


@named(WITH_A_CELL_TO_COPY)
def test_in_practice_runs_alone(path, tmp_path):
    (cell,) = shape.in_practice_cells(read(path))
    stored = "".join(output.get("text", "") for output in cell.outputs)
    assert stored, "The cell must print its results."
    (tmp_path / "pasted.py").write_text(cell.source, "utf-8")
    assert printed_by(tmp_path / "pasted.py", path.parent) == stored


def test_a_cell_that_runs_alone_has_neither_the_course_nor_an_earlier_cells_traces(tmp_path):
    script = tmp_path / "pasted.py"
    script.write_text("import pandas as pd\nprint(hasattr(pd, 'trace'))\npd.trace = 1")
    assert [printed_by(script, tmp_path), printed_by(script, tmp_path)] == ["False\n", "False\n"]
    script.write_text("from helpers.datasets import load_mpg")
    with pytest.raises(ImportError, match="helpers"):
        printed_by(script, tmp_path)


@named(SOLUTIONS)
def test_solutions_are_run_and_borne_out(path):
    notebook = read(path)
    assert structure.cell_problems(notebook) + prose.solution_problems(notebook) == []


@named(LESSONS + HANDOUTS + SOLUTIONS + PAGES)
def test_links_lead_somewhere(path):
    assert structure.link_problems(path) == []


@named(LESSONS)
def test_a_lesson_links_the_glossary_at_its_start(path):
    opening = read(path).cells[:2]
    assert any("](../docs/glossary.md)" in cell.source for cell in opening)


def test_a_glossary_term_links_to_its_section_unless_it_is_defined_in_the_opening():
    glossary = (COURSE / "docs/glossary.md").read_text("utf-8")
    entries = re.findall(r"^\| (\*\*.+?\*\*)(.*)", glossary, re.MULTILINE)
    assert entries
    for term, row in entries:
        for name in re.findall(r"\]\(\.\./(notebooks/[^)#]+)\)", row):
            opening = read(COURSE / name).cells[:2]
            assert any(term[:-2].lower() in cell.source.lower() for cell in opening), (term, name)


@pytest.mark.parametrize("name", ["helpers.py", "numpy.py"])
def test_the_first_cell_names_a_file_that_hides_a_library(name, tmp_path):
    (tmp_path / name).write_text("my_notes = 1")
    cell = next(cell for cell in read(LESSONS[0]).cells if cell.cell_type == "code")
    command = [sys.executable, "-X", "utf8", "-c", cell.source]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert f"{name} hides the library" in said and "start.py" not in said
