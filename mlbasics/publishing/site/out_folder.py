"""Put a finished site in the user's folder, and leave alone whatever the user has added."""

import shutil
from pathlib import Path

from mlbasics import CommandError
from mlbasics.files import write_whole

FILE_LIST = ".mlbasics-site"  # names the files in the folder that are ours to replace
HARMLESS = {".git", ".DS_Store", "Thumbs.db", "desktop.ini"}  # a folder with only these is empty


def earlier_files(out: Path) -> set[str]:
    """The files that an earlier build put in `out`. A folder that is in other use is refused."""
    if (out / FILE_LIST).is_file():
        listed = (out / FILE_LIST).read_text("utf-8").splitlines()
        return set(listed) & files_in(out)
    if not out.exists():
        return set()
    if not out.is_dir():
        raise CommandError(f"{out} is a file. Name a new or empty folder for the site.")
    if any(path.name not in HARMLESS for path in out.iterdir()):
        raise CommandError(
            f"{out} holds files that this command did not make. Name a new or empty folder."
        )
    return set()


def replace(out: Path, earlier: set[str], built: Path) -> None:
    """Replace the `earlier` files in `out` with those in `built`, and leave any others alone."""
    fresh = files_in(built)
    for name in sorted(fresh - earlier):
        if (out / name).exists():
            raise CommandError(f"The site needs the name {out / name}. Move your file elsewhere.")
    _write_list(out, earlier | fresh)  # so that the next build can clear up after an interruption
    for name in earlier - fresh:
        _remove(out, name)
    for name in fresh:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, out / name)
    _write_list(out, fresh)


def files_in(folder: Path) -> set[str]:
    """Every file at any depth, by its path from `folder`."""
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _write_list(out: Path, names: set[str]) -> None:
    write_whole(out / FILE_LIST, "\n".join(sorted(names)).encode())


def _remove(out: Path, name: str) -> None:
    """Remove a file, and the folders inside `out` that this leaves empty."""
    (out / name).unlink(missing_ok=True)
    folder = (out / name).parent
    while folder != out and not any(folder.iterdir()):
        folder.rmdir()
        folder = folder.parent
