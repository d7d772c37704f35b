"""Get a file's table as delimited text, within the size limits."""

import csv
import io
import os
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

MAX_BYTES = 200_000_000  # of a file, and of what a workbook unpacks to
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000


def as_text(path: str | os.PathLike[str], sheet: str | None, encoding: str) -> tuple[str, bool]:
    """The text, and whether it came from a workbook."""
    file = _find(path)
    try:
        _check_bytes(file.stat().st_size, f"{file.name} is")
        if file.suffix.lower() == ".xlsx":
            return _workbook_as_csv(file, sheet), True
        text = file.read_text(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise ValueError(
            f'{file.name} is not {encoding.upper()} text. If it is a table, save it again as "CSV '
            'UTF-8", or name its encoding: encoding="cp1252" is usual for Excel on Windows, and '
            'encoding="utf-16" for "Unicode Text".'
        ) from None
    except LookupError:
        raise ValueError(f'There is no encoding {encoding!r}. Try encoding="cp1252".') from None
    except OSError as error:
        raise ValueError(
            f"{file.name} cannot be opened ({error.strerror}). Is it in use?"
        ) from None
    if "\0" in text:
        raise ValueError(
            f'{file.name} holds NUL characters, so it is not plain text. Save it as "CSV UTF-8".'
        )
    return text, False


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise ValueError(
            f"This table is too large, with at least {rows:,} rows of {columns:,} columns. The "
            f"limits are {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Save a part of it."
        )


def _check_bytes(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{what} {size / 1e6:,.0f} MB, which is too large: the limit is {MAX_BYTES / 1e6:.0f} "
            "MB. Save fewer rows or columns."
        )


def _find(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ValueError('The path must be the name of a file, in quotes, such as "my data.csv".')
    typed = os.fspath(path)
    file = Path(typed.strip('"')).expanduser()  # Windows' "Copy as path" adds the quotes
    if file.is_dir():
        raise ValueError(f"{typed!r} is a folder. Name a file inside it.")
    if not file.is_file():
        advice = f"A path starts from {Path.cwd()}, and needs its ending, such as .csv."
        if re.search(r"[\x00-\x1f\\]", typed):
            advice += (
                r' Python reads a backslash as a code: \n is a new line. Write "data/new.csv".'
            )
        raise ValueError(f"The file {typed!r} was not found. {advice}")
    if file.suffix.lower() not in (".csv", ".tsv", ".txt", ".xlsx"):
        raise ValueError(
            f"{file.name} is not a kind of file that can be read as a table. "
            "Save your table as .csv, .tsv, .txt or .xlsx."
        )
    return file


def _workbook_as_csv(file: Path, sheet: str | None) -> str:
    import openpyxl

    text, widest = io.StringIO(), 0
    try:
        with zipfile.ZipFile(file) as archive:
            _check_bytes(sum(part.file_size for part in archive.infolist()), "It unpacks to")
        with file.open("rb") as opened, warnings.catch_warnings(action="ignore"):  # about styles
            book = openpyxl.load_workbook(opened, read_only=True, data_only=True)
            for number, row in enumerate(_rows(_choose_sheet(book, sheet)), start=1):
                check_shape(number, widest := max(widest, len(row)))
                csv.writer(text, lineterminator="\n").writerow(row)
                _check_bytes(text.tell(), "Its text comes to over")
    except (zipfile.BadZipFile, zipfile.zlib.error, KeyError, SyntaxError):  # type: ignore[attr-defined]
        raise ValueError(
            f"{file.name} is not a readable .xlsx file. It may be damaged, locked with a password, "
            "or another kind of file that was renamed. Open it and save it again."
        ) from None
    return text.getvalue()


def _choose_sheet(book: Any, name: str | None) -> Any:
    used = {sheet.title: sheet for sheet in book.worksheets if any(_rows(sheet))}
    if not used:
        raise ValueError("The workbook is empty.")
    if name is None and len(used) == 1:
        return next(iter(used.values()))
    if name not in used:
        problem = "has several sheets" if name is None else f"has no sheet {name!r} with data"
        raise ValueError(
            f"The workbook {problem}. Its sheets are {', '.join(map(repr, used))}. "
            f"Choose one, as in sheet={next(iter(used))!r}."
        )
    return used[name]


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # a sheet's own record of its size is often wrong
    for cells in sheet.iter_rows():
        row = [_as_shown(cell) for cell in cells]
        while row and not row[-1]:
            row.pop()
        yield row


def _as_shown(cell: Any) -> str:
    if isinstance(cell.value, int) and re.fullmatch("00+", cell.number_format or ""):
        return str(cell.value).zfill(len(cell.number_format))  # a code, shown with its zeros
    if isinstance(cell.value, float) and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", str(cell.value)):
        return f"{cell.value}0"  # a stored 1.234 is certain, unlike the same thing typed as text
    return "" if cell.value is None else str(cell.value)
