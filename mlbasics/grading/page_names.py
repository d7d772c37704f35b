"""Name each student's page of feedback, in a way that Windows, macOS and Linux all allow."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

LONGEST_NAME = 80  # in bytes; Windows allows 260 characters for a whole path
FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|^\.')
WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)", re.IGNORECASE)
TAG_LENGTH = 8


def page_names(students: Iterable[str]) -> dict[str, str]:
    """A file name for each student. Any two differ by more than their capitals."""
    names = {}
    taken = set()
    for student in sorted(set(students)):
        name = _allowed(student)
        if name != student or _as_the_disk_sees_it(name) in taken:
            name = f"{name}~{_tag(student)}"
        taken.add(_as_the_disk_sees_it(name))
        names[student] = f"{name}.html"
    return names


def _allowed(name: str) -> str:
    name = FORBIDDEN.sub("_", name)
    name = name.encode()[:LONGEST_NAME].decode(errors="ignore")  # the cut may split a letter
    return f"_{name}" if WINDOWS_DEVICE.match(name) else name


def _tag(student: str) -> str:
    """A few characters that are the same in every run, and differ from student to student."""
    return hashlib.sha256(ascii(student).encode()).hexdigest()[:TAG_LENGTH]


def _as_the_disk_sees_it(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()
