"""Get the cells of a workbook's sheet, with their types, and with merged cells filled in."""

import datetime
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd

from mlbasics.owndata.tables import files, numbers
from mlbasics.owndata.tables.grid import Grid, grid_of
from mlbasics.owndata.tables.sheet_xml import Formula, Merge
from mlbasics.owndata.tables.sheets import Sheet, open_sheets
from mlbasics.owndata.wording import listed

PREVIEW_ROWS = 30  # enough to tell a table from a page of notes

Rows = dict[int, list[object]]  # by line number

_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, SyntaxError, OSError, EOFError)
_COLUMN_SUMMARY = re.compile(
    r"""
    (?:SUM|AVERAGE|SUBTOTAL)\( (?:\d+,)?             # SUBTOTAL starts with a code
    \$?(?P<letters>[A-Z]+)\$?\d+ [:,] \$?(?P=letters)\$?\d+   # cells of one column
    """,
    re.VERBOSE | re.IGNORECASE,
)


def read(file: files.File, name: str | None, notes: list[str]) -> Grid:
    """The cells of the sheet with this name, or of the only sheet that holds a table."""
    from python_calamine import CalamineError

    try:
        _check_unpacked_size(file)
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns about styles
            sheet = _choose(open_sheets(file), name, notes)
            rows, details = _all_rows(sheet), sheet.details()
    except (*_DAMAGE, CalamineError) as error:
        if "limit" in str(error):
            raise ValueError(f"{file.name} is too large: {error}. Save a part of it.") from None
        raise ValueError(
            f"{file.name} is not a readable {file.suffix} file. It may be damaged, locked with a "
            "password, or another kind of file that was renamed. Open it and save it again."
        ) from None

    for (line, column), code in details.codes.items():
        if column < len(rows.get(line, [])):
            rows[line][column] = code
    rows = _without_unsaved_totals(rows, details.unsaved, notes)
    return _with_merges_filled(_as_grid(rows), details.merges, notes)


def _check_unpacked_size(file: files.File) -> None:
    content = io.BytesIO(file.content)
    if file.suffix != ".xls" or zipfile.is_zipfile(content):
        parts = zipfile.ZipFile(content).infolist()
        files.check_bytes(sum(part.file_size for part in parts), f"{file.name} unpacks to")


def _choose(sheets: dict[str, Sheet], name: str | None, notes: list[str]) -> Sheet:
    previews = {}
    for title, sheet in sheets.items():
        if preview := dict(islice(_filled_rows(sheet), PREVIEW_ROWS)):
            previews[title] = preview
    if not previews:
        raise ValueError("The workbook is empty.")
    if name in previews:
        return sheets[name]

    visible = [title for title in previews if sheets[title].is_visible] or list(previews)
    tables = [title for title in visible if _holds_table(previews[title])] or visible
    if name is not None or len(tables) > 1:
        problem = "has several sheets" if name is None else f"has no sheet {name!r} with data"
        longest = max(tables, key=lambda title: len(previews[title]))
        raise ValueError(
            f"The workbook {problem}. Its sheets are {', '.join(map(repr, previews))}. "
            f"Choose one, as in sheet={longest!r}."
        )

    (chosen,) = tables
    if others := [title for title in previews if title != chosen]:
        notes.append(
            f"The sheet {chosen!r} was read, as the only visible table. "
            f"To read {listed(others)} instead, pass sheet=."
        )
    return sheets[chosen]


def _holds_table(rows: Rows) -> bool:
    """Whether it is more than a page of notes, which has one piece of text to a row."""
    data_rows = 0
    for row in rows.values():
        filled = [cell for cell in row if cell != ""]
        if len(filled) > 1 or not isinstance(filled[0], str):
            data_rows += 1
    return data_rows > 1


def _filled_rows(sheet: Sheet) -> Iterator[tuple[int, list[object]]]:
    """Each row that has a value, with its line number. Mere formatting does not count."""
    for line, values in enumerate(sheet.rows(), start=1):
        row = [_cell(value) for value in values]
        while row and row[-1] == "":
            row.pop()
        if row:
            yield line, row


def _all_rows(sheet: Sheet) -> Rows:
    rows = {}
    width = 0
    for line, row in _filled_rows(sheet):
        rows[line] = row
        width = max(width, len(row))
        files.check_shape(len(rows), width)
    return rows


def _cell(value: object) -> object:
    """A number, a Timestamp or text, whichever library read the value."""
    if value is None:
        return ""
    if isinstance(value, bool | datetime.time | datetime.timedelta | str):
        return str(value).strip()
    if isinstance(value, float):
        return numbers.whole_if_exact(value)
    return pd.Timestamp(value) if isinstance(value, datetime.date) else value


def _without_unsaved_totals(rows: Rows, unsaved: list[Formula], notes: list[str]) -> Rows:
    """The rows, less those whose formulas sum their columns. Stop at any other unsaved formula."""
    total_lines = {formula.line for formula in unsaved if _sums_own_column(formula)}
    lost = [formula for formula in unsaved if formula.line not in total_lines]
    if lost:
        cells = [f"{formula.letters}{formula.line}" for formula in lost]
        raise ValueError(
            f"The formula in cell {listed(cells)} has no saved value, as when a program wrote the "
            "workbook. Open it in Excel or LibreOffice, and save it again."
        )
    if total_lines:
        notes.append(
            "A row that holds totals or averages was left out, on line "
            f"{listed(sorted(total_lines))}: its formulas sum up their columns."
        )
    return {line: row for line, row in rows.items() if line not in total_lines}


def _sums_own_column(formula: Formula) -> bool:
    summary = _COLUMN_SUMMARY.match(formula.text)
    return summary is not None and summary["letters"].upper() == formula.letters


def _as_grid(rows: Rows) -> Grid:
    width = max(map(len, rows.values()), default=0)
    cells = np.full((len(rows), width), "", dtype=object)
    for position, row in enumerate(rows.values()):
        cells[position, : len(row)] = row
    return grid_of(cells, rows.keys())


def _with_merges_filled(grid: Grid, merges: list[Merge], notes: list[str]) -> Grid:
    """The grid with a merged cell's value in all that it covers. A title stays in one column."""
    cells = grid.cells.copy()
    is_title = (cells != "").sum(axis=1) == 1
    merged_lines = set()
    count = 0
    for merge in merges:
        top, end = np.searchsorted(grid.lines, [merge.top, merge.bottom + 1])
        if top == end or grid.lines[top] != merge.top or merge.left >= grid.width:
            continue  # the merged cell is empty
        right = merge.left if is_title[top] else merge.right
        cells[top:end, merge.left : right + 1] = cells[top, merge.left]
        if right > merge.left:
            merged_lines.add(merge.top)
        if right > merge.left or end > top + 1:
            count += 1
    if count:
        notes.append(f"Merged cells ({count:,}) were filled in with the value that each shows.")
    return replace(grid, cells=cells, merged_lines=frozenset(merged_lines))
