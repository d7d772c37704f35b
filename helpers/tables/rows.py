"""Find the table in the text, and cut it into cells."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from helpers.tables import columns
from helpers.tables.files import check_shape

Lines = list[tuple[int, list[str]]]  # the number of each row's last line, and its cells
_CODES = {b"0%d" % digit for digit in range(10)}


@dataclass(frozen=True)
class Layout:
    separator: str
    header_line: int
    names: list[str]
    sample: list[list[str]]  # the first rows under the header

    @property
    def width(self) -> int:
        return max(map(len, [self.names, *self.sample]))

    @property
    def columns(self) -> range:
        return range(self.width)

    @property
    def unmarked(self) -> set[str]:
        """The names of the columns whose first rows show no decimal mark or exponent."""
        sample = zip_longest(self.names, *self.sample, fillvalue="")
        return {name for name, *cells in sample if not re.search(r"\d[.,eE]", " ".join(cells))}


def find_layout(
    text: str, separator: str | None, header_row: int | None, notes: list[str]
) -> Layout:
    if separator is not None and len(str(separator).encode()) != 1:
        raise ValueError(f'separator={separator!r} must be one character, such as "," or ";".')
    readings = {mark: list(islice(_lines(text, mark), 300)) for mark in separator or "\t;,|"}
    separator = max(readings, key=lambda mark: _regularity(readings[mark]))
    if not any(lines := readings[separator]) or not all(readings.values()):
        raise ValueError("The file is empty.")
    start = _header(lines) if header_row is None else sum(n < header_row for n, _ in lines)
    if start >= len(lines) - 1:
        raise ValueError("The file has a header, but no rows of data below it.")

    line, names = lines[start]
    values = [name for name in names if re.fullmatch(r"-?\d[\d.,/-]*", name)]
    if header_row is None and (values == names or not all(map(str.isdigit, values))):
        raise ValueError(
            f"Line {line} should name the columns, but holds values such as {values[0]!r}. Add a "
            f"row of names above it or, if these are the names, pass header_row={line}. For a "
            'single column with decimal commas, pass separator=";".'
        )
    if header_row is None and start > 0 and lines[start - 1][0] == line - 1:
        notes.append(
            f"Line {line} was taken as the header, and what is above it was left out. "
            "If that is wrong, give the header's line number as header_row=."
        )
    return Layout(separator, line, names, [row for _, row in lines[start + 1 :]])


def read_cells(text: str, layout: Layout, style: columns.Style, notes: list[str]) -> pd.DataFrame:
    """The cells under their names, without the empty rows and the empty, unnamed columns."""
    check_shape(text.count("\n"), layout.width)
    try:
        cells = _parse(text.encode(), layout, style)
    except pd.errors.ParserError:
        _check_lengths(text, layout, notes)
        raise ValueError('A quotation mark (") opens a value, and is never closed.') from None

    empty, named = cells.isna().to_numpy(), len(layout.names)
    too_few = empty[:, named - 1].any() and text.count(layout.separator) < (named - 1) * (
        len(cells) + 1
    )
    if not style.from_workbook and (too_few or not empty[:, named:].all()):
        _check_lengths(text, layout, notes)
    names = enumerate(layout.names + [""] * (layout.width - named))
    kept = {n: name for n, name in names if name or not empty[:, n].all()}
    if empty.all():
        raise ValueError("The file has a header, but no rows of data below it.")
    cells = cells[list(kept)].set_axis(_distinct_names(kept, notes), axis=1)
    return cells.dropna(how="all") if empty.all(axis=1).any() else cells


def _parse(data: bytes, layout: Layout, style: columns.Style) -> pd.DataFrame:
    """For speed, plain numbers are parsed as they are read, and repeated text is stored once."""

    def read(**options: Any) -> pd.DataFrame:
        options |= {"sep": layout.separator, "names": layout.columns, "index_col": False}
        options |= {"keep_default_na": False, "skipinitialspace": True}
        body = io.BytesIO(data)
        for _ in range(layout.header_line):
            body.readline()
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            cells: pd.DataFrame = pd.read_csv(body, **options)
        return cells

    sample = list(zip_longest(*layout.sample, fillvalue=""))
    plain = columns.plain_numbers(sample, style)
    repeating = [n for n, x in enumerate(sample) if n not in plain and len(set(x)) < len(x)]
    cells = read(
        dtype={n: object for n in layout.columns if n not in plain}
        | dict.fromkeys(repeating, "category"),
        na_values={n: ["", *columns.BLANKS] if n in plain else [""] for n in layout.columns},
    )
    # Far down a column, a number may turn out to be a code, such as 00123, or too long for a float.
    numbers = [n for n in plain if cells[n].dtype.kind in "iuf"]
    again = [n for n in plain if n not in numbers or cells[n].abs().max() >= columns.TOO_LONG]
    # pandas 3.1 makes numbers of any categories that look like them.
    again += [n for n in repeating if cells[n].cat.categories.inferred_type != "string"]
    if numbers and _has_leading_zero(data, layout.separator):
        starts = read(usecols=numbers, dtype="S2", na_filter=False)
        again += [
            n for n in numbers if n not in again and not _CODES.isdisjoint(starts[n].unique())
        ]
    if again:
        cells[sorted(again)] = read(usecols=again, dtype=object, na_values=[""])
    return cells


def _lines(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    each_line = (match[0] for match in re.finditer(r".*\n?", text))
    reader = csv.reader(each_line, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if any(cells := [columns.clean(cell) for cell in row]):
                yield reader.line_num, cells
    except csv.Error:
        return  # an endless value: this is the wrong separator, or pandas will report it


def _regularity(lines: Lines) -> float:
    """The share of rows that have the usual number of cells, if that is more than one."""
    widths = Counter(len(row) for _, row in lines)
    several = max((count for width, count in widths.items() if width > 1), default=0)
    return several / len(lines) if lines and 2 * several >= widths[1] else 0


def _header(lines: Lines) -> int:
    """The first row that is about as full as the table, skipping titles and notes above it."""
    filled = [sum(map(bool, row)) for _, row in lines]
    for n in range(1, min(len(lines), 12)):
        if (
            lines[n][0] > lines[n - 1][0] + 1
            and max(filled[:n]) < filled[n]
            and _all_words(lines[n])
        ):
            return n  # the row after a gap
    full = int(np.quantile(filled, 0.75, method="higher"))
    unnamed_first = [not row[0] and all(row[1:]) for _, row in lines]  # as pandas saves its index
    return next(n for n in range(len(lines)) if 2 * filled[n] > full or unnamed_first[n])


def _all_words(line: tuple[int, list[str]]) -> bool:
    return not any(re.fullmatch(r"[-\d.,/]+", cell) for cell in line[1])


def _has_leading_zero(data: bytes, separator: str) -> bool:
    """Whether any cell might start as a code does. It saves reading most files a second time."""
    for start in range(0, len(data), 100_000):  # in pieces that stay in the processor's cache
        letters = np.frombuffer(data[start : start + 100_002], "u1")
        before, first, second = letters[:-2], letters[1:-1], letters[2:]
        starts = (before == ord(separator)) | (before <= ord('"'))  # or a space, or a new line
        if (starts & (first == ord("0")) & (second - ord("0") < 10)).any():
            return True
    return False


def _check_lengths(text: str, layout: Layout, notes: list[str]) -> None:
    wanted, short = len(layout.names), []
    widest = layout.width
    for line, row in _lines(text, layout.separator):
        if line > layout.header_line and (any(row[wanted:]) or len(row) > widest):
            raise ValueError(
                f"Line {line} has {len(row)} values, and the header has {wanted}. A value that "
                f"contains {layout.separator!r} needs quotes round it. If the wrong separator or "
                "header was found, pass separator= or header_row=."
            )
        if line > layout.header_line and any(layout.names[len(row) :]):
            short.append(line)
    if short:
        notes.append(
            f"Line {short[0]} has fewer values than the header ({len(short)} such lines in all). "
            "Its last columns were left blank. Check that the others are in the right places."
        )


def _distinct_names(found: dict[int, str], notes: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, given in found.items():
        name = given or f"column {position + 1}"
        while name in names:
            name += f" (column {position + 1})"
        if name != given:
            notes.append(f"Column {position + 1} has no name of its own, and is called {name!r}.")
        names[name] = None
    return list(names)
