"""A short cut for a long, tidy text file: pandas converts the columns of plain numbers itself.

Making a Python string of every cell is most of the cost of reading. The short cut is taken only
where it gives the same table. At any doubt it gives None, and the file is read cell by cell.
"""

import re
import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlbasics.owndata.tables import (
    blanks,
    delimited,
    footnotes,
    headers,
    names,
    numbers,
    separators,
)
from mlbasics.owndata.tables.amounts import Numerals
from mlbasics.owndata.tables.delimited import Source
from mlbasics.owndata.tables.grid import EMPTY, SAMPLE_ROWS, Column, Grid, Row, column_of, grid_of
from mlbasics.owndata.tables.options import Options

MIN_LINES = 10_000
LARGEST_NUMBER = 1e15  # from 16 digits on, a whole number is a code

_MISSING = ["", *blanks.ALWAYS, *blanks.WORDS, *blanks.DASHES]
_PLAIN = re.compile(r"-?\d+(\.\d+)?(e[-+]?\d+)?")


@dataclass(frozen=True)
class Shortcut:
    """The columns of a file whose first line is its header, and whose other lines are its rows."""

    columns: list[Column]
    samples: list[Numerals]  # how the converted columns were written
    notes: list[str]


def read(source: Source, options: Options) -> Shortcut | None:
    """The file's columns, or None if the short cut might give another table."""
    is_usual = options.header and options.header_row in (None, 1) and options.table is None
    if not is_usual or options.decimal == "," or source.line_count < MIN_LINES:
        return None
    if not _is_rectangle(source) or _has_codes(source) or _has_footnotes(source):
        return None

    notes: list[str] = []
    top = _grid(source.first_rows)
    header, body = headers.divide(top, options, notes)
    if header is None or header.line != 1 or len(body) != len(top) - 1:
        return None
    previews = names.named_columns(body, header.cells, notes)
    if len(previews) != top.width:
        return None

    samples = {}
    for place, preview in enumerate(previews):
        if sample := _plain_numerals(preview):
            samples[place] = sample
    table = _parse(source, top.width, samples) if samples else None
    if table is None:
        return None
    columns = []
    for place, preview in enumerate(previews):
        columns.append(column_of(preview.name, table[place].to_numpy()))
    has_empty_row = np.all([column.places == EMPTY for column in columns], axis=0).any()
    return None if has_empty_row else Shortcut(columns, list(samples.values()), notes)


def _grid(rows: list[Row]) -> Grid:
    cells = np.array([row.cells for row in rows], dtype=object)
    return grid_of(cells, [row.line for row in rows])


def _are_even(rows: list[Row]) -> bool:
    return len({len(row.cells) for row in rows}) == 1


def _is_rectangle(source: Source) -> bool:
    """Whether the file has just enough separators for every line to be as long as the first."""
    if not _are_even(source.first_rows):
        return False
    per_line = len(source.first_rows[0].cells) - 1
    return source.text.count(source.separator) == per_line * source.line_count


def _has_codes(source: Source) -> bool:
    """Whether any cell is a number with a leading zero, which pandas would drop."""
    separator = re.escape(source.separator)
    code = rf'[ "+-]*+0\d[\d.]*+[ "]*(?:{separator}|\n|$)'
    return any(re.search(start + code, source.text) for start in (separator, "\n"))


def _has_footnotes(source: Source) -> bool:
    _, *last_lines = source.text.rsplit("\n", SAMPLE_ROWS)
    rows = separators.sample("\n".join(last_lines), source.separator, source.quotes)
    return not _are_even(rows) or len(footnotes.without_footnotes(_grid(rows), [])) < len(rows)


def _plain_numerals(preview: Column) -> Numerals | None:
    """The column's first values, if they are whole, or are fractions that need a decimal point."""
    known = preview.without(_MISSING)
    if not known.texts or not all(map(_PLAIN.fullmatch, known.texts)):
        return None
    sample = Numerals(known.texts, numbers.marks_that_fit(known.texts))
    are_whole = sample.marks and not sample.marked and (known.places != EMPTY).all()
    return sample if are_whole or sample.marks == {"."} else None


def _parse(source: Source, width: int, samples: dict[int, Numerals]) -> pd.DataFrame | None:
    """The rows, if each sampled column goes on as it began."""
    as_text = {place: object for place in range(width) if place not in samples}
    try:
        # pandas warns of a column that mixes numbers and words. That is checked below.
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            table = delimited.parse(
                source,
                width,
                skiprows=1,
                dtype=as_text,
                keep_default_na=False,
                na_values=dict.fromkeys([*samples, width], _MISSING),
            )
    except pd.errors.ParserError:
        return None
    if len(table) != source.line_count - 1 or table[width].notna().any():
        return None
    for place, sample in samples.items():
        kinds = "f" if sample.marked else "i"
        if table[place].dtype.kind not in kinds or table[place].abs().max() >= LARGEST_NUMBER:
            return None
    return table
