"""Where the course's files are: inside the package in a wheel, beside it in a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

IN_CLONE = not (_PACKAGE / "course").is_dir()
COURSE = _PACKAGE.parent if IN_CLONE else _PACKAGE / "course"
