"""The learner's own copy of the course, which is added to but never overwritten."""

import hashlib
import itertools
import re
from pathlib import Path

from helpers.resources import COURSE, IN_CLONE
from mlbasics import CommandError
from mlbasics.files import read_notebook, write_notebook, write_whole

NOTEBOOKS = ("notebooks/*.ipynb", "exercises/*.ipynb", "exercises/solutions/*.ipynb")
HOME = "home.ipynb"
COPIED = (*NOTEBOOKS, HOME, "data/*.csv", "data/*.md", "docs/*.md", "docs/*.png")
EDITIONS = ".editions"  # for each file of a copy, the edition of the course that it came from
ANNOUNCED = f"{EDITIONS}/announced.txt"  # the newer editions that the learner has been told of
SOLUTIONS = "exercises/solutions"
NO_SOLUTIONS = f"{EDITIONS}/no-solutions.txt"  # a copy that has this file is never given them
NO_COPY = "There is no copy of the course in {}. `mlbasics lab` makes one."
SENTENCE_ON_SOLUTIONS = re.compile(rf"[^.\n]*\]\([./]*{SOLUTIONS}/[^)]*\)[^.\n]*\.? ?")


def default_folder() -> Path:
    return (COURSE if IN_CLONE else Path.cwd()) / "my-course"


def is_copy(folder: Path) -> bool:
    return (folder / EDITIONS).is_dir()


def course_files() -> list[Path]:
    return [path.relative_to(COURSE) for kind in COPIED for path in sorted(COURSE.glob(kind))]


def fill(folder: Path) -> tuple[list[Path], list[Path]]:
    """Add what `folder` lacks. Return what was added, and what the course has since revised."""
    _refuse_the_original(folder)
    added, outdated = [], []
    for name in course_files():
        if _is_withheld(name, folder):
            continue
        record = _record(name, folder)
        if not (folder / name).exists():
            _copy(name, folder)
            added.append(name)
        elif record.exists() and record.read_text() != _edition(name):
            outdated.append(name)
    return added, outdated


def is_news(outdated: list[Path], folder: Path) -> bool:
    """Whether any of these newer editions has not been asked about before."""
    record = folder / ANNOUNCED
    told = set(record.read_text().split()) if record.exists() else set()
    editions = set(map(_edition, outdated))
    if editions - told:
        write_whole(record, "\n".join(sorted(editions)).encode())
    return bool(editions - told)


def is_as_given(name: Path, folder: Path) -> bool:
    """Whether the learner's file still says just what it said when they were given it."""
    try:
        return _record(name, folder).read_text() == _edition(name, folder)
    except CommandError:  # a damaged notebook
        return False


def withhold_solutions(folder: Path) -> None:
    """From now on, add neither the solutions nor any link to them. What is there already stays."""
    _refuse_the_original(folder)
    write_whole(folder / NO_SOLUTIONS, b"Delete this file to get the worked solutions.\n")


def find(wanted: str) -> Path:
    """The course file meant by "3", "03", "03_metrics.ipynb", "exercises/03" or "glossary"."""
    *folders, stem = wanted.replace("\\", "/").split("/")
    matches = [
        name
        for name in course_files()
        if stem.zfill(2) in (name.name, name.stem, name.stem.split("_")[0])
        and (not folders or folders[-1] == name.parent.name)
    ]
    if not matches:
        lessons = ", ".join(name.stem for name in course_files() if name.parts[0] == "notebooks")
        raise CommandError(f"The course has nothing called {wanted!r}. Its lessons are {lessons}.")
    return matches[0]


def reset(name: Path, folder: Path) -> Path | None:
    """Put a fresh copy of one file in `folder`. Return where the old one was kept, if any."""
    _refuse_the_original(folder)
    if not folder.is_dir():
        raise CommandError(NO_COPY.format(folder))
    if _is_withheld(name, folder):
        raise CommandError(f"The copy in {folder} was made without the solutions.")
    mine, kept = folder / name, None
    if mine.exists():
        places = (mine.with_stem(f"{mine.stem}_old{n}") for n in itertools.count(1))
        kept = mine.rename(next(place for place in places if not place.exists()))
    _copy(name, folder)
    return kept


def _refuse_the_original(folder: Path) -> None:
    if folder.resolve() == COURSE:
        raise CommandError(f"{folder} is the course itself. Name another folder for your copy.")


def _is_withheld(name: Path, folder: Path) -> bool:
    return name.is_relative_to(SOLUTIONS) and (folder / NO_SOLUTIONS).exists()


def _copy(name: Path, folder: Path) -> None:
    write_whole(_record(name, folder), _edition(name).encode())
    if name.suffix == ".ipynb" and (folder / NO_SOLUTIONS).exists():
        notebook = read_notebook(COURSE / name)
        for cell in notebook.cells:
            cell.source = SENTENCE_ON_SOLUTIONS.sub("", cell.source)
        write_notebook(folder / name, notebook)
    else:
        write_whole(folder / name, (COURSE / name).read_bytes())


def _record(name: Path, folder: Path) -> Path:
    return folder / EDITIONS / name.with_suffix(".txt")


def _edition(name: Path, folder: Path | None = None) -> str:
    """A notebook is a new edition when its words or code change, not when it is merely re-run."""
    path = (folder or COURSE) / name
    if name.suffix == ".ipynb":
        content = "\0".join(cell.source for cell in read_notebook(path).cells).encode()
    else:
        content = path.read_bytes()
    return hashlib.sha256(content).hexdigest()
