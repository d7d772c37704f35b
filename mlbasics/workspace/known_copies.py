"""Find the learner's copy of the course, when they do not say where it is."""

import contextlib
import hashlib
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir

from helpers.resources import COURSE
from mlbasics import CommandError
from mlbasics.files import write_whole
from mlbasics.workspace.learner_copy import default_folder, is_copy


def remember(folder: Path) -> None:
    with contextlib.suppress(OSError):  # the course works without the note
        write_whole(_notes() / _digest(folder), bytes(folder))


def find() -> Path:
    """The copy that we are in, or else the only one that this install has made."""
    for folder in Path.cwd(), *Path.cwd().parents:
        if is_copy(folder):
            return folder
    noted = {Path(note.read_text("utf-8")) for note in _notes().glob("[!.]*")}
    known = sorted(filter(is_copy, noted | {default_folder()}))
    if len(known) > 1:
        raise CommandError(
            "Which copy of the course? Add one of these to the end of the command:"
            + "".join(f'\n    "{folder}"' for folder in known)
        )
    return known[0] if known else default_folder()


def _notes() -> Path:
    return Path(jupyter_data_dir(), "ml-basics", _digest(COURSE))


def _digest(folder: Path) -> str:
    return hashlib.sha256(bytes(folder)).hexdigest()[:16]
