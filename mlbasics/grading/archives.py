"""Read ZIP files in memory, within limits. Nothing is ever unpacked onto the disk."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

# The limits, for each student.
MOST_MEGABYTES = 200
MOST_BYTES = MOST_MEGABYTES * 1_000_000
MOST_FILES = 20_000
MOST_DEPTH = 3

TOO_LARGE = f"unpacks past the limit of {MOST_MEGABYTES} MB or {MOST_FILES:,} files"
TOO_DEEP = f"has archives within archives, past the limit of {MOST_DEPTH} deep"
ESCAPES = "names a path outside its folder"
DAMAGED = "is damaged"

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
ENCRYPTED_FLAG = 0x1
ABSOLUTE_PATH = re.compile(r"/.|[A-Za-z]:/")
SYSTEM_FILES = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


class Refused(Exception):
    """A file cannot be used. The message follows its name, as in "work.zip is damaged"."""


@dataclass(frozen=True)
class Item:
    """A file or, if there is nothing to `read`, a folder."""

    path: tuple[str, ...]
    read: Callable[[], bytes] | None = None
    size: int = 0
    problem: str = ""  # why it cannot be used
    linked: bool = False  # it was reached through a link in a student's folder

    @property
    def name(self) -> str:
        return "/".join(self.path)

    @property
    def top(self) -> str:
        """The name of its outermost folder, or its own name if it is in none."""
        return self.path[0]


@dataclass
class Allowance:
    """How much more of one student's work may be unpacked."""

    size: int = MOST_BYTES
    files: int = MOST_FILES

    def spend(self, size: int, files: int = 0) -> None:
        if size > self.size or files > self.files:
            raise Refused(TOO_LARGE)
        self.size -= size
        self.files -= files


def is_archive(item: Item) -> bool:
    return item.read is not None and item.name.lower().endswith(".zip")


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in SYSTEM_FILES


def unpack(item: Item, allowance: Allowance, depth: int = 1) -> list[Item]:
    """The files in a student's archive, and in any archives within it. Or raise Refused."""
    assert item.read
    if depth > MOST_DEPTH:
        raise Refused(TOO_DEEP)
    if item.size > MOST_BYTES:
        raise Refused(TOO_LARGE)
    try:
        archive = zipfile.ZipFile(io.BytesIO(item.read()))
    except ZIP_ERRORS as error:
        raise Refused(DAMAGED) from error
    sizes = [info.file_size for info in archive.infolist()]
    allowance.spend(sum(sizes), files=len(sizes))

    files = []
    for member in members(archive):
        if member.problem:
            raise Refused(member.problem)
        inner = replace(member, path=item.path + member.path)
        if is_archive(inner):
            files += unpack(inner, allowance, depth + 1)
        elif inner.read:
            files.append(inner)
    return files


def members(archive: zipfile.ZipFile) -> list[Item]:
    """The archive's files and folders in the order of their names, without the hidden ones."""
    items = []
    for info in archive.infolist():
        name = unicodedata.normalize("NFC", info.filename).replace("\\", "/")
        path = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in path or ABSOLUTE_PATH.match(name):
            items.append(Item(path or (name,), problem=ESCAPES))
        elif path and not any(is_hidden(part) for part in path):
            is_folder = name.endswith("/")
            read = None if is_folder else partial(_read_member, archive, info)
            items.append(Item(path, read, info.file_size))
    return sorted(items, key=lambda item: item.path)


def _read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & ENCRYPTED_FLAG:
        raise Refused("needs a password")
    # With any other method, zipfile cannot stop at the size that the archive declares.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused("is compressed by a method other than the usual one, Deflate")
    try:
        with archive.open(info) as file:
            # Asking for one byte more makes zipfile reach the end, where it checks for damage.
            return file.read(info.file_size + 1)
    except ZIP_ERRORS as error:
        raise Refused(DAMAGED) from error
