"""The commands that work on a learner's copy, and what they say."""

import sys
from pathlib import Path

from mlbasics import CommandError
from mlbasics.workspace import jupyter, known_copies, learner_copy

FIRST_LESSON = Path("notebooks/00_start_here.ipynb")


def copy(folder: Path, no_solutions: bool = False) -> list[Path]:
    """Make or top up the copy in `folder`, and return what was added."""
    folder = folder.resolve()
    if no_solutions:
        learner_copy.withhold_solutions(folder)
        if (there := folder / learner_copy.SOLUTIONS).exists():
            print(f"No more solutions will be added. Those in {there} stay until you delete them.")
    added, outdated = learner_copy.fill(folder)
    known_copies.remember(folder)
    print(f"Your copy of the course is in {folder}")
    if added:
        print(f"Files added to it: {len(added)}")
    if learner_copy.is_news(outdated, folder):
        program = "python start.py" if Path(sys.prefix).name == ".course-env" else "mlbasics"
        print(f"There are newer editions of {_in_brief(outdated)}.")
        print(f'To take them all, and keep your own work, run: {program} update "{folder}"')
    return added


def lab(folder: Path, for_jupyter: list[str]) -> None:
    page = FIRST_LESSON.as_posix() if FIRST_LESSON in copy(folder) else learner_copy.HOME
    print("Keep this window open while you work. To stop, press Ctrl+C twice.", flush=True)
    jupyter.launch(folder.resolve(), page, for_jupyter)


def reset(words: list[str]) -> None:
    """`words` are the names of files. The last may be the copy's folder instead."""
    last = Path(words[-1]).expanduser()
    names_folder = len(words) > 1 and (learner_copy.is_copy(last) or not _names_a_file(words[-1]))
    names = [learner_copy.find(word) for word in (words[:-1] if names_folder else words)]
    folder = last if names_folder else known_copies.find()
    kernels = jupyter.kernels(folder)
    for name in dict.fromkeys(names):
        kept = learner_copy.reset(name, folder)
        print(f"There is a fresh {name.as_posix()} in {folder}")
        if kept:
            print(f"Yours is beside it, as {kept.name}")
        if name in kernels:
            kernels[name]()


def update(folder: Path | None) -> None:
    """Take every newer edition. A file that the learner has changed, or has open, is kept."""
    folder = folder or known_copies.find()
    if not learner_copy.is_copy(folder):
        raise CommandError(learner_copy.NO_COPY.format(folder))
    _, outdated = learner_copy.fill(folder)
    kernels = jupyter.kernels(folder)
    for name in outdated:
        if name not in kernels and learner_copy.is_as_given(name, folder):
            (folder / name).unlink()
        if kept := learner_copy.reset(name, folder):
            print(f"Your {name.as_posix()} is now {kept.name}")
        if name in kernels:
            kernels[name]()
    print(f"The copy in {folder} is up to date.")


def _names_a_file(word: str) -> bool:
    try:
        learner_copy.find(word)
    except CommandError:
        return word.isdigit() and not Path(word).is_dir()  # a lesson's number, mistyped
    return True


def _in_brief(names: list[Path]) -> str:
    """Such as "lessons 02, 03; exercises 03; other files (4)"."""
    parts, others = [], len(names)
    for folder, word in ("notebooks", "lessons"), ("exercises", "exercises"):
        if numbers := [name.name[:2] for name in names if name.parent == Path(folder)]:
            parts.append(f"{word} {', '.join(numbers)}")
            others -= len(numbers)
    return "; ".join([*parts, f"other files ({others})"] if others else parts)
