"""The exercise notebooks. nbval itself runs the solutions."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest

from helpers.checking import catalogue
from helpers.resources import COURSE
from mlbasics import CommandError
from mlbasics.authoring.student_sheets import STUB, make_handout

MASTERS = sorted(COURSE.glob("exercises/solutions/*.ipynb"))
RELEASED = COURSE / "tests/stored"
ANSWERED = sorted(RELEASED.glob("exercises/*.ipynb"))
each_master = pytest.mark.parametrize("master", MASTERS, ids=[path.stem for path in MASTERS])


def handout_of(master):
    return nbformat.read(master.parents[1] / master.name, as_version=4)


def names_in(notebook):
    marks = [cell.metadata.get("nbgrader", {}) for cell in notebook.cells]
    return [mark["grade_id"] for mark in marks if mark.get("grade")]


def run(notebook, capsys):
    """Run All, and return each check's verdict."""
    namespace = {}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source, namespace)
    out, err = capsys.readouterr()
    verdicts = dict(re.findall(r"^(\w+): ([a-z ]+)\.", out + err, re.MULTILINE))
    return [verdicts[name] for name in names_in(notebook)]


def test_every_lesson_but_14_has_exercises():
    lessons = sorted(path.name for path in COURSE.glob("notebooks/*.ipynb"))
    lessons.remove("14_your_own_data.ipynb")
    assert [path.name for path in MASTERS] == lessons
    assert sorted(path.name for path in COURSE.glob("exercises/*.ipynb")) == lessons


@each_master
def test_a_notebook_has_its_lessons_checks_and_links(master):
    notebook, handout = nbformat.read(master, as_version=4), handout_of(master)
    ours = {name: each for name, (n, each) in catalogue().items() if n == master.name[:2]}
    assert names_in(notebook) == list(ours)
    assert (5 if master.name < "14" else 6) <= len(ours) <= 7
    text = "\n".join(cell.source for cell in notebook.cells)
    assert text.count("<details>") == 2 * text.count("**Why.**") == 2 * len(ours)
    assert f"](../notebooks/{master.name})" in handout.cells[0].source

    lesson = nbformat.read(COURSE / "notebooks" / master.name, as_version=4)
    prose = "\n".join(cell.source for cell in lesson.cells)
    assert f"](../exercises/{master.name})" in prose
    for name, exercise in ours.items():
        assert f"## {exercise.reread}\n" in prose
        assert f'\ncheck("{name}", ' in text


@each_master
def test_an_exercise_that_needs_going_further_says_so(master):
    lesson = nbformat.read(COURSE / "notebooks" / master.name, as_version=4)
    _, further = "\n".join(cell.source for cell in lesson.cells).split("## Going further\n")
    notebook = handout_of(master)
    tasks = [cell.source for cell in notebook.cells if re.match(r"## \d", cell.source)]
    for name, task in zip(names_in(notebook), tasks, strict=True):
        if f"## {catalogue()[name][1].reread}\n" in further:
            assert "Going further" in task, name


@each_master
def test_a_blank_notebook_runs_to_its_end_with_nothing_attempted(master, capsys):
    assert set(run(handout_of(master), capsys)) == {"not attempted"}


@each_master
def test_a_handout_is_its_master_without_the_answers(master):
    """Worked out without nbgrader, so that a learner's tests notice any drift too."""
    expected = []
    for cell in nbformat.read(master, as_version=4).cells:
        region = r"### BEGIN SOLUTION.*?### END SOLUTION"
        source = re.sub(f"(?<= ){region}", STUB, cell.source, flags=re.DOTALL)
        source = re.sub(region, "", source, flags=re.DOTALL).strip().replace("](../../", "](../")
        if "BEGIN MARK SCHEME" not in source:
            expected.append((source, cell.metadata.get("nbgrader", {}).get("points"), []))
    assert expected == [
        (cell.source, cell.metadata.get("nbgrader", {}).get("points"), cell.get("outputs", []))
        for cell in handout_of(master).cells
    ]


@each_master
def test_nbgrader_makes_exactly_the_committed_handout(master, tmp_path):
    pytest.importorskip("nbgrader")
    (tmp_path / "solutions").mkdir()
    assert make_handout(Path(shutil.copy(master, tmp_path / "solutions")))
    assert (tmp_path / master.name).read_bytes() == (master.parents[1] / master.name).read_bytes()


def test_answers_are_never_overwritten_by_a_fresh_handout(tmp_path):
    pytest.importorskip("nbgrader")
    (tmp_path / "solutions").mkdir()
    answered = Path(shutil.copy(RELEASED / "part_answered.ipynb", tmp_path / MASTERS[2].name))
    with pytest.raises(CommandError, match="may hold answers"):
        make_handout(Path(shutil.copy(MASTERS[2], tmp_path / "solutions")))
    assert answered.read_bytes() == (RELEASED / "part_answered.ipynb").read_bytes()


@pytest.mark.parametrize("path", ANSWERED, ids=lambda path: path.stem)
def test_a_notebook_answered_with_a_released_edition_still_checks(path, capsys):
    assert set(run(nbformat.read(path, as_version=4), capsys)) == {"right"}


def test_a_part_answered_notebook_gets_the_verdicts_that_it_stored(capsys):
    notebook = nbformat.read(RELEASED / "part_answered.ipynb", as_version=4)
    stored = "".join(o.get("text", "") for cell in notebook.cells for o in cell.get("outputs", []))
    verdicts = run(notebook, capsys)
    assert verdicts == re.findall(r"^\w+: ([a-z ]+)\.", stored, re.MULTILINE)
    assert set(verdicts) == {"right", "a known mistake", "not attempted"}


def test_released_names_stay_valid():
    released = [line.split() for line in (RELEASED / "exercise_names.txt").read_text().splitlines()]
    assert [[catalogue()[name][0], name] for _, name in released] == released
