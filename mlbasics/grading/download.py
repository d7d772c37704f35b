"""List what the instructor's download holds, whether it is a ZIP file or a folder."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from mlbasics import CommandError
from mlbasics.grading.archives import ZIP_ERRORS, Item, Refused, is_hidden, members

CANNOT_OPEN = "could not be opened"


@contextmanager
def open_download(source: Path) -> Iterator[list[Item]]:
    """Every file and folder in it. The files can be read until the `with` block ends."""
    if source.is_dir():
        yield list(_walk(source, path=(), above={source, *source.parents}, linked=False))
    elif source.is_file():
        with _open_zip(source) as archive:
            yield members(archive)
    else:
        raise CommandError(f"There is no folder called {source}, and no ZIP file.")


def _open_zip(source: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source, metadata_encoding="utf-8")
    except UnicodeDecodeError as error:
        raise CommandError(
            f"The names of the files in {source} are not in UTF-8. Use the ZIP file as the "
            "platform gave it, or unpack this one and name the folder."
        ) from error
    except ZIP_ERRORS as error:
        raise CommandError(
            f"{source} is not a ZIP file, or is damaged. Download it again, or name a folder."
        ) from error


def _walk(folder: Path, path: tuple[str, ...], above: set[Path], linked: bool) -> Iterator[Item]:
    """All that is in a folder. A link is followed, unless it leads back to a folder above."""
    for child in sorted(folder.iterdir()):
        if is_hidden(child.name):
            continue
        child_path = (*path, child.name)
        try:
            # A link at the top is the instructor's own, so it is not worth a note.
            by_link = linked or (len(child_path) > 1 and child.is_symlink())
            if child.is_file():
                yield Item(child_path, partial(_read, child), child.stat().st_size, linked=by_link)
            elif child.is_dir():
                target = Path(os.path.realpath(child))
                if target not in above:
                    yield Item(child_path)
                    yield from _walk(child, child_path, above | {target}, by_link)
            else:
                yield Item(child_path, problem="is a link to nothing, or not an ordinary file")
        except OSError:
            yield Item(child_path, problem=CANNOT_OPEN)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Refused(CANNOT_OPEN) from error
