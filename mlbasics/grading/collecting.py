"""Decide which of each student's files stands for which exercise notebook."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from helpers.resources import COURSE
from mlbasics import CommandError
from mlbasics.grading.notebooks import Cell, Handout, code, handouts, read_cells

UNREADABLE = "is not a readable notebook"
SOLUTIONS = "is the worked solutions"
NOT_EXERCISES = "has none of the exercises, and may be the lesson"


@dataclass(frozen=True)
class File:
    name: str  # its path within the student's folder
    handout: Handout | None = None
    cells: list[Cell] = field(default_factory=list)
    problem: str = ""


@dataclass(frozen=True)
class Mark:
    title: str
    score: int
    points: int
    message: str


@dataclass
class Entry:
    """One row of the marks. It has no score until its work has been run."""

    student: str
    handout: Handout
    work: File | None = None
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    errors: list[tuple[str, str]] = field(default_factory=list)  # a cell's code, and what happened

    @property
    def score(self) -> int | None:
        return sum(mark.score for mark in self.marks) if self.marks else None

    @property
    def status(self) -> str:
        if self.problem:
            word, notes = "could not be graded", [self.problem, *self.notes]
        else:
            word, notes = "graded" if self.marks else "not handed in", self.notes
        return f"{word}: {'; '.join(notes)}" if notes else word


def collect(submissions: Path, out: Path) -> list[Entry]:
    """An entry for every student and every exercise notebook that anyone handed in."""
    if not submissions.is_dir():
        raise CommandError(f"There is no folder called {submissions}.")
    if out == submissions:
        raise CommandError("The marks need a folder of their own, apart from the submissions.")
    students = {}
    for folder in sorted(submissions.iterdir(), key=lambda path: (path.name.casefold(), path.name)):
        if not folder.is_dir() or _is_hidden(folder.name):
            continue
        files = _files(folder)
        has_work = any(file.handout for file in files)
        holds_out = out.is_relative_to(folder.resolve())
        if holds_out and has_work:
            raise CommandError(
                f"{folder} holds a student's work. Name another folder for the marks."
            )
        holds_old_marks = {"grades.csv", "feedback"} <= {f.name.split("/")[0] for f in files}
        if has_work or not (holds_out or holds_old_marks):
            students[folder.name] = files

    named = [file for files in students.values() for file in files if file.handout]
    meant = [file for file in named if file.problem in ("", UNREADABLE)] or named
    wanted = [handout for handout in handouts() if any(f.handout is handout for f in meant)]
    if not wanted:
        raise CommandError(
            f"Found no exercise notebooks in the folders of {submissions}. It needs a folder for "
            "each student, as in ada/03_metrics.ipynb. Unpack any zip files first."
        )
    return [
        _entry(student, handout, files, wanted)
        for student, files in students.items()
        for handout in wanted
    ]


def loose_files(submissions: Path) -> list[str]:
    return sorted(p.name for p in submissions.iterdir() if p.is_file() and not _is_hidden(p.name))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def _files(folder: Path) -> list[File]:
    paths: list[Path] = []
    closed: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=closed.append):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        paths += [Path(parent, name) for name in names if not _is_hidden(name)]
    files = [_identify(path, path.relative_to(folder).as_posix()) for path in sorted(paths)]
    return files + [File("a folder that could not be opened") for _ in closed]


def _identify(path: Path, name: str) -> File:
    """A notebook is known by its cells. Only one that cannot be graded is known by its name."""
    namesake = next((h for h in handouts() if h.name in path.name.lower()), None)
    is_notebook = ".ipynb" in path.name.lower()
    if not is_notebook and path.suffix.lower() not in ("", ".json", ".txt"):
        return File(name)
    try:
        cells = read_cells(path)
    except ValueError:
        return File(name, namesake if is_notebook else None, problem=UNREADABLE)
    handout = max(handouts(), key=lambda handout: handout.likeness(cells))
    if handout.likeness(cells) < 2:
        return File(name, namesake, problem=NOT_EXERCISES)
    master = read_cells(COURSE / "exercises/solutions" / f"{handout.name}.ipynb")
    if code(cells) == code(master) or (path.parent.name == "solutions" and _has_markers(cells)):
        return File(name, handout, problem=SOLUTIONS)
    return File(name, handout, cells)


def _has_markers(cells: list[Cell]) -> bool:
    return any("### BEGIN SOLUTION" in source for source in code(cells))


def _entry(student: str, handout: Handout, files: list[File], wanted: list[Handout]) -> Entry:
    entry = Entry(student, handout)
    mine = [file for file in files if file.handout is handout]
    usable = [file for file in mine if not file.problem]
    damaged = [file for file in mine if file.problem == UNREADABLE]
    if damaged and all(handout.is_blank(file.cells) for file in usable):
        entry.problem = f"{damaged[0].name} {UNREADABLE}"
    elif usable:
        entry.work = max(usable, key=lambda file: _rank(file, handout))
        if others := [file for file in usable + damaged if file is not entry.work]:
            entry.notes.append(f"used {entry.work.name} and not {_listed(others)}")
        if _has_markers(entry.work.cells):
            entry.notes.append("has the markers of the worked solutions in it")
    elif mine:
        entry.problem = f"{mine[0].name} {mine[0].problem}"
    elif strays := [file for file in files if file.handout not in wanted]:
        entry.notes.append(f"could not use {_listed(strays)}")
    return entry


def _rank(file: File, handout: Handout) -> tuple[bool, bool, bool, list[str]]:
    """Answered beats blank; then the proper name; then not set aside by reset; then the last."""
    stem = Path(file.name).stem
    return (
        not handout.is_blank(file.cells),
        stem == handout.name,
        not re.search(r"_old\d+$", stem),
        [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", stem)],
    )


def _listed(files: list[File]) -> str:
    more = f" and {len(files) - 3} more" if len(files) > 3 else ""
    return ", ".join(file.name for file in files[:3]) + more
