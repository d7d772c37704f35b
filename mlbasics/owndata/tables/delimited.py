"""Cut delimited text into cells."""

import csv
import io
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from mlbasics.owndata.tables import comments, files, quoting, separators
from mlbasics.owndata.tables.grid import Cells, Grid, Positions, Row, without_empty_rows
from mlbasics.owndata.tables.options import Options

MOST_LISTED = 5
_SEPARATOR_LINE = re.compile(r"sep=([,;|\t])[,;|\t]*$", re.MULTILINE)  # Excel's hint, on line 1


@dataclass(frozen=True)
class Source:
    """A file's text, and how to cut it."""

    text: str
    separator: str
    quotes: bool  # whether quotation marks enclose values

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_count(self) -> int:
        return self.text.count("\n") + 1

    @cached_property
    def first_rows(self) -> list[Row]:
        return separators.sample(self.text, self.separator, self.quotes)

    @cached_property
    def widths(self) -> dict[int, int]:
        """The number of values in each row, by its line. It is slow, so it is for doubts only."""
        rows = separators.split(self.text, self.separator, self.quotes)
        return {row.line: len(row.cells) for row in rows}

    def width_of(self, line: int) -> int:
        """The number of values in the row that starts on this line."""
        for row in self.first_rows:
            if row.line == line:
                return len(row.cells)
        return self.widths.get(line, 0)


def prepare(text: str, options: Options, notes: list[str]) -> Source:
    """The text without comments, and its separator and quoting, found unless they were given."""
    separator = options.separator
    if hint := _SEPARATOR_LINE.match(text):
        separator = separator or hint[1]
        text = text[hint.end() :]
    text = comments.without_comments(text, options, notes)
    separator = separator or separators.find(text)
    text = _without_empty_end(text, separator)

    quotes = options.quotes
    if quotes is None:
        quotes = not quoting.are_plain_text(text, separator)
        if not quotes:
            notes.append(
                "The quotation marks do not pair up, so they were kept as part of the text. "
                "If they do enclose values, pass quotes=True."
            )
    return Source(text, separator, quotes)


def read(source: Source, notes: list[str]) -> Grid:
    """The cells, all as text, so that a code such as 00123 is never taken for a number."""
    if not source.first_rows:
        raise ValueError("The file is empty.")
    width = max(len(row.cells) for row in source.first_rows)
    try:
        cells = _as_text(source, width)
    except pd.errors.ParserError:
        cells = _as_text_with_widest_row(source)

    heights = _heights(cells, source)
    lines = np.cumsum(heights) - heights + 1
    _note_swallowed_rows(source, lines[heights > 1], heights[heights > 1], width, notes)
    return without_empty_rows(Grid(cells, lines, after_gap=np.zeros(len(cells), dtype=bool)))


def parse(source: Source, width: int, **options: Any) -> pd.DataFrame:
    """Every line as pandas reads it, with one spare column for a separator that ends a line."""
    files.check_shape(source.line_count, width)
    table: pd.DataFrame = pd.read_csv(
        io.BytesIO(source.text.encode()),
        sep=source.separator,
        names=range(width + 1),
        skipinitialspace=True,
        skip_blank_lines=False,
        quoting=csv.QUOTE_MINIMAL if source.quotes else csv.QUOTE_NONE,
        **options,
    )
    return table


def check_lengths(source: Source, header: Row, body: Grid, notes: list[str]) -> None:
    """Stop at a row with more values than the header, and note those that have fewer."""
    wanted = source.width_of(header.line)
    beyond = body.cells[:, wanted - body.margin :]
    too_long = body.lines[(beyond != "").any(axis=1)]
    if len(too_long):
        line = int(too_long[0])
        raise ValueError(
            f"Line {line} has {source.width_of(line)} values, and the header has {wanted}. A value "
            f"that contains {source.separator!r} needs quotes round it. If the wrong separator or "
            "header was found, pass separator= or header_row=."
        )

    short = _short_lines(source, header, body)
    if short:
        notes.append(
            f"Line {short[0]} has fewer values than the header ({len(short)} such lines in "
            "all). Its last columns are missing. Check that the others are in the right places."
        )


def _without_empty_end(text: str, separator: str) -> str:
    """The text up to its last value. A spreadsheet can save a million empty rows after it."""
    last_value = len(text.rstrip(f"{separator} \n"))
    end_of_line = text.find("\n", last_value)
    return text[:end_of_line] if end_of_line > 0 else text


def _as_text(source: Source, width: int) -> Cells:
    return parse(source, width, dtype=object, na_filter=False).to_numpy(dtype=object)


def _as_text_with_widest_row(source: Source) -> Cells:
    try:
        return _as_text(source, max(source.widths.values()))
    except pd.errors.ParserError:
        raise ValueError(
            f'A quotation mark (") opens a value, on line {max(source.widths)} or soon after, and '
            "is never closed. Take it out, or pass quotes=False if the marks are part of the text."
        ) from None


def _heights(cells: Cells, source: Source) -> Positions:
    """The number of lines that each row takes up. A quoted value may hold line breaks."""
    heights = np.ones(len(cells), dtype=np.intp)
    if len(cells) < source.line_count:
        heights += ["".join(row).count("\n") for row in cells.tolist()]
    return heights


def _note_swallowed_rows(
    source: Source, starts: Positions, heights: Positions, width: int, notes: list[str]
) -> None:
    """Note where two stray quotation marks seem to have joined the rows between them."""
    spans = []
    for first, height in zip(starts, heights, strict=True):
        last = first + height - 1
        if quoting.look_like_rows(source.lines[first - 1 : last], source.separator, width):
            spans.append(f"{first} to {last}")
    if spans:
        notes.append(
            f"Lines {', '.join(spans[:MOST_LISTED])} look like separate rows, but quotation marks "
            'join them into one. If they are rows, take the stray " out, or pass quotes=False.'
        )


def _short_lines(source: Source, header: Row, body: Grid) -> list[int]:
    """The lines with too few values. pandas pads them, so those that end empty are counted."""
    needed = body.margin + header.reach
    ends_empty = body.lines[body.cells[:, header.reach - 1] == ""].tolist()
    doubtful = [
        line for line in ends_empty if source.lines[line - 1].count(source.separator) + 1 < needed
    ]
    return [line for line in doubtful if source.widths.get(line, needed) < needed]
