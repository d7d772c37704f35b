"""Each lesson's checks, master sheet and students' sheet fit together. nbval runs the masters."""

import re
import shutil
from pathlib import Path

import pytest
from exercise_sheets import (
    STORED,
    code_cells,
    names_in,
    read,
    run_all,
    shared_answers,
    stored_verdicts,
)

from helpers.checking import catalogue
from helpers.resources import COURSE
from mlbasics import CommandError, course
from mlbasics.authoring.student_sheets import STUB, make_handout

MOST_EXERCISES = 7
LESSONS = [lesson for lesson in course.lessons() if lesson.master_sheet.exists()]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


def files_of(lesson):
    return [lesson.checks, lesson.master_sheet, lesson.sheet]


def text_of(path):
    return "\n".join(cell.source for cell in read(path).cells)


def exercises_of(lesson):
    return {name: each for name, (number, each) in catalogue().items() if number == lesson.number}


def test_a_lesson_has_all_three_of_its_exercise_files_or_none():
    for lesson in course.lessons():
        missing = [str(path) for path in files_of(lesson) if not path.exists()]
        assert len(missing) in (0, 3), f"Add {missing}: see 'Adding an exercise' in the manual."


def test_every_exercise_file_belongs_to_a_lesson():
    found = set()
    for pattern in "*.ipynb", "solutions/*.ipynb", "checks/*.py":
        found.update((COURSE / "exercises").glob(pattern))
    for lesson in course.lessons():
        found -= set(files_of(lesson))
    assert not found, "These belong to no lesson in course.toml."


@each_lesson
def test_the_master_has_its_lessons_checks_in_order(lesson):
    names = list(exercises_of(lesson))
    assert names_in(read(lesson.master_sheet)) == names, (
        f"The checks' grade_ids must be the names in {lesson.checks.name}, and no other lesson's."
    )
    assert 1 <= len(names) <= MOST_EXERCISES
    cells = code_cells(lesson.master_sheet)
    assert "setup" in cells, 'The cell of imports needs the id "setup".'
    for name in names:
        stem = name.replace("_", "-")
        assert {f"{stem}-answer", f"{stem}-check"} <= cells.keys(), f"Give {name} its cell ids."
        assert cells[f"{stem}-check"].startswith(f'check("{name}", ')


@each_lesson
def test_each_exercise_has_two_hints_and_a_worked_solution_that_is_right(lesson):
    names, text = list(exercises_of(lesson)), text_of(lesson.master_sheet)
    assert text.count("<details>") == 2 * len(names), "Each exercise needs two hints."
    assert text.count("**Why.**") == len(names), "Each exercise needs a cell that says **Why.**"
    assert stored_verdicts(read(lesson.master_sheet)) == dict.fromkeys(names, "right")


@each_lesson
def test_the_sheet_and_its_lesson_point_to_each_other(lesson):
    assert f"](../notebooks/{lesson.name}.ipynb)" in read(lesson.sheet).cells[0].source
    prose = text_of(lesson.notebook)
    assert f"](../exercises/{lesson.name}.ipynb)" in prose, "The lesson must link to its sheet."
    for name, exercise in exercises_of(lesson).items():
        assert f"## {exercise.reread}\n" in prose, f"The `reread` of {name} is not a heading."


@each_lesson
def test_an_exercise_that_needs_going_further_says_so(lesson):
    _, _, further = text_of(lesson.notebook).partition("## Going further\n")
    tasks = [cell.source for cell in read(lesson.sheet).cells if re.match(r"## \d", cell.source)]
    for (name, exercise), task in zip(exercises_of(lesson).items(), tasks, strict=True):
        if f"## {exercise.reread}\n" in further:
            assert "Going further" in task, name


@each_lesson
def test_each_exercise_has_answer_variables_of_its_own(lesson):
    assert shared_answers(code_cells(lesson.sheet)) == []


@each_lesson
def test_a_blank_sheet_runs_to_its_end_with_nothing_attempted(lesson, capsys):
    assert set(run_all(read(lesson.sheet), capsys).values()) == {"not attempted"}


@each_lesson
def test_a_sheet_is_its_master_without_the_answers(lesson):
    """Worked out without nbgrader, so that a learner's tests notice any drift too."""
    expected = []
    for cell in read(lesson.master_sheet).cells:
        region = r"### BEGIN SOLUTION.*?### END SOLUTION"
        source = re.sub(f"(?<= ){region}", STUB, cell.source, flags=re.DOTALL)
        source = re.sub(region, "", source, flags=re.DOTALL).strip().replace("](../../", "](../")
        if "BEGIN MARK SCHEME" not in source:
            expected.append((source, cell.metadata.get("nbgrader", {}).get("points"), []))
    assert expected == [
        (cell.source, cell.metadata.get("nbgrader", {}).get("points"), cell.get("outputs", []))
        for cell in read(lesson.sheet).cells
    ]


@each_lesson
def test_nbgrader_makes_exactly_the_committed_sheet(lesson, tmp_path):
    pytest.importorskip("nbgrader")
    (tmp_path / "solutions").mkdir()
    assert make_handout(Path(shutil.copy(lesson.master_sheet, tmp_path / "solutions")))
    assert (tmp_path / lesson.sheet.name).read_bytes() == lesson.sheet.read_bytes()


def test_answers_are_never_overwritten_by_a_fresh_sheet(tmp_path):
    pytest.importorskip("nbgrader")
    master = course.lesson("02").master_sheet
    (tmp_path / "solutions").mkdir()
    answered = Path(shutil.copy(STORED / "part_answered.ipynb", tmp_path / master.name))
    with pytest.raises(CommandError, match="may hold answers"):
        make_handout(Path(shutil.copy(master, tmp_path / "solutions")))
    assert answered.read_bytes() == (STORED / "part_answered.ipynb").read_bytes()
