"""Find the file, unpack it, and hold it to the size limits."""

import bz2
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from mlbasics.owndata.wording import listed

MAX_BYTES = 200_000_000  # of a file, and of what it unpacks to
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000
MEGABYTE = 1_000_000

TEXTS = (".csv", ".tsv", ".tab", ".txt", ".data", ".dat", ".log", "")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
RECORDS = (".json", ".jsonl", ".ndjson", ".arff")
TABLES = TEXTS + WORKBOOKS + RECORDS
DECOMPRESSORS: dict[str, Callable[[io.BytesIO], io.BufferedIOBase]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}

# zipfile raises RuntimeError for a password, and for a method of compression that it lacks.
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError)
_PAPERWORK = re.compile(r"(read_?me|licen[cs]e)(\.txt)?", re.IGNORECASE)


@dataclass(frozen=True)
class File:
    """A file's name and bytes, whether it came from the disk or from inside another file."""

    name: str
    content: bytes

    @property
    def suffix(self) -> str:
        return _suffix(self.name)


def find(path: str | os.PathLike[str]) -> File:
    """The file at this path, if it is of a kind and a size that can be read."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError('The path must be the name of a file, in quotes, such as "my data.csv".')
    typed = os.fspath(path)
    file = Path(typed.strip('"')).expanduser()  # Windows' "Copy as path" adds the quotes
    if file.is_dir():
        raise ValueError(f"{typed!r} is a folder. Name a file inside it.")
    if not file.is_file():
        raise ValueError(f"The file {typed!r} was not found. {_advice_on_paths(typed)}")
    if _suffix(file.name) != ".zip" and not _may_hold_table(file.name):
        raise ValueError(
            f"{file.name} is not a kind of file that can be read as a table. "
            "Save your table as .csv or .xlsx."
        )
    check_bytes(file.stat().st_size, f"{file.name} is")
    try:
        return File(file.name, file.read_bytes())
    except OSError as error:
        raise ValueError(
            f"{file.name} cannot be opened ({error.strerror}). Is it in use?"
        ) from None


def unpack(file: File, member: str | None) -> File:
    """The table inside a compressed file. Any other file comes back as it is."""
    try:
        if file.suffix == ".zip":
            file = _from_zip(file, member)
        if file.suffix in DECOMPRESSORS:
            with DECOMPRESSORS[file.suffix](io.BytesIO(file.content)) as stream:
                file = File(PurePosixPath(file.name).stem, stream.read(MAX_BYTES + 1))
            check_bytes(len(file.content), f"{file.name} unpacks to at least")
    except _DAMAGE:
        raise ValueError(
            f"{file.name} is not a readable {file.suffix} file. It may be damaged, or locked with "
            "a password. Unpack it yourself, or download it again."
        ) from None
    return file


def decode(file: File, encoding: str) -> str:
    """The file's text, with every kind of line ending as a plain new line."""
    try:
        text = io.TextIOWrapper(io.BytesIO(file.content), encoding).read()
    except UnicodeError:
        raise ValueError(
            f"{file.name} is not {encoding.upper().removesuffix('-SIG')} text. If it is a table, "
            'save it again as "CSV UTF-8", or name its encoding: encoding="cp1252" is usual for '
            'Excel on Windows, and encoding="utf-16" for "Unicode Text".'
        ) from None
    except (LookupError, TypeError):
        raise ValueError(f'There is no encoding {encoding!r}. Try encoding="cp1252".') from None
    if "\0" in text:
        raise ValueError(
            f'{file.name} holds NUL characters, so it is not plain text. Save it as "CSV UTF-8", '
            'or name its encoding, such as encoding="utf-16-le".'
        )
    return text.removeprefix("\ufeff")  # encoding="utf-8" leaves the byte order mark in


def check_shape(rows: int, columns: int) -> None:
    """Stop if a table of this shape is past the limits."""
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise ValueError(
            f"This table is too large, with at least {rows:,} rows of {columns:,} columns. The "
            f"limits are {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Save a part of it."
        )


def check_bytes(size: int, subject: str) -> None:
    """Stop if this size is past the limit. `subject` begins the message: "big.csv is"."""
    if size > MAX_BYTES:
        raise ValueError(
            f"{subject} {size / MEGABYTE:,.0f} MB, which is too large: the limit is "
            f"{MAX_BYTES / MEGABYTE:.0f} MB. Save fewer rows or columns."
        )


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _may_hold_table(name: str) -> bool:
    if _suffix(name) in DECOMPRESSORS:
        name = PurePosixPath(name).stem
    return _suffix(name) in TABLES


def _advice_on_paths(typed: str) -> str:
    advice = f"A path starts from {Path.cwd()}, and needs its ending, such as .csv."
    if re.search(r"[\x00-\x1f\\]", typed):
        advice += r' Python reads a backslash as a code: \n is a new line. Write "data/new.csv".'
    return advice


def _from_zip(file: File, member: str | None) -> File:
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        tables = [name for name in archive.namelist() if _is_table_in_zip(name)]
        name = _choose_member(file.name, tables, member)
        check_bytes(archive.getinfo(name).file_size, f"{name} unpacks to")
        with archive.open(name) as stream:
            return File(PurePosixPath(name).name, stream.read(MAX_BYTES))


def _is_table_in_zip(name: str) -> bool:
    """Whether an entry may be a table, and is not a folder, a README or what macOS adds."""
    path = PurePosixPath(name)
    is_hidden = "__MACOSX" in path.parts or path.name.startswith(".")
    if name.endswith("/") or is_hidden or _PAPERWORK.fullmatch(path.name):
        return False
    return _may_hold_table(name)


def _choose_member(archive: str, tables: list[str], member: str | None) -> str:
    if not tables:
        raise ValueError(f"{archive} holds no table. It needs a file such as .csv or .xlsx.")
    if member in tables:
        return member
    fitting = [name for name in tables if member in (None, PurePosixPath(name).name)]
    if len(fitting) == 1:
        return fitting[0]
    problem = "holds several tables" if fitting else f"holds no table called {member!r}"
    raise ValueError(
        f"{archive} {problem}. Its tables are {listed(tables, 20)}. "
        f"Choose one, as in member={tables[0]!r}."
    )
