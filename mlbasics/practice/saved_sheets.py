"""Read the verdicts that are saved in a learner's exercise sheets. None of their code is run."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from nbformat import NotebookNode

from mlbasics import CommandError, course
from mlbasics.files import read_notebook

State = Literal["right", "tried", "untouched"]
VERDICT = re.compile(r"^(\w+): ([a-z ]+)\.", re.MULTILINE)  # as `check` prints it


@dataclass(frozen=True)
class Exercise:
    name: str
    heading: str
    state: State


@dataclass(frozen=True)
class Sheet:
    lesson: course.Lesson
    path: Path  # in the learner's copy
    exercises: list[Exercise]
    problem: str = ""  # why the file gave no verdicts

    @property
    def is_started(self) -> bool:
        return any(exercise.state != "untouched" for exercise in self.exercises)


def learners_folder() -> Path:
    """The copy of the course that the running notebook is in, or else the notebook's folder."""
    here = Path.cwd()
    for folder in here, *here.parents:
        if (folder / "notebooks").is_dir() and (folder / "exercises").is_dir():
            return folder
    return here


def read_sheets(folder: Path) -> list[Sheet]:
    """The learner's sheet for each lesson that has one, in the course's order."""
    return [_read_sheet(lesson, folder) for lesson in course.lessons() if lesson.sheet.exists()]


def _read_sheet(lesson: course.Lesson, folder: Path) -> Sheet:
    path = folder / "exercises" / lesson.sheet.name
    cells = _cells_of_old_sheets(path)
    problem = ""
    try:
        cells += read_notebook(path).get("cells", [])
    except FileNotFoundError:
        problem = "is not in your folder"
    except (CommandError, OSError):
        problem = "cannot be read"

    states = _states(cells)
    exercises = []
    for name, heading in _headings(lesson.sheet).items():
        exercises.append(Exercise(name, heading, states.get(name, "untouched")))
    return Sheet(lesson, path, exercises, problem)


def _cells_of_old_sheets(path: Path) -> list[NotebookNode]:
    """The cells of the earlier sheets that `reset` and `update` have kept beside this one."""
    cells = []
    for old in path.parent.glob(f"{path.stem}_old*.ipynb"):
        with suppress(CommandError, OSError):
            cells += read_notebook(old).get("cells", [])
    return cells


def _headings(blank_sheet: Path) -> dict[str, str]:
    """The heading above each exercise of the course's own sheet, by the exercise's name."""
    headings = {}
    heading = ""
    for cell in read_notebook(blank_sheet).cells:
        grading = cell.metadata.get("nbgrader", {})
        if cell.source.startswith("## "):
            heading = cell.source.splitlines()[0].removeprefix("## ")
        elif grading.get("grade"):
            headings[grading["grade_id"]] = heading
    return headings


def _states(cells: list[NotebookNode]) -> dict[str, State]:
    """The state of each exercise that was attempted. Of several verdicts, the best counts."""
    printed = []
    for cell in cells:
        printed += [output.get("text", "") for output in cell.get("outputs", [])]
    states: dict[str, State] = {}
    for name, verdict in VERDICT.findall("\n".join(printed)):
        if verdict == "right":
            states[name] = "right"
        elif verdict != "not attempted":
            states.setdefault(name, "tried")
    return states
