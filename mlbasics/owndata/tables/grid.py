"""The cells of any file, in two forms: a grid of rows, and columns of distinct values."""

import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

Mask = NDArray[np.bool_]
Positions = NDArray[np.intp]
Cells = NDArray[np.object_]
Values = NDArray[np.generic] | ExtensionArray
Cell = TypeVar("Cell")

SAMPLE_ROWS = 300  # enough rows to show how a file is laid out
EMPTY = -1  # the place of an empty cell's value, as pandas writes it


def clean(cell: Cell) -> Cell:
    """Text without stray spaces, and with each accent stored in one way. Other values stay."""
    if isinstance(cell, str):
        return cast(Cell, unicodedata.normalize("NFC", cell.strip()))
    return cell


@dataclass(frozen=True)
class Row:
    """One row, with every cell as clean text."""

    line: int
    cells: list[str]
    after_gap: bool = False  # an empty row is just above it

    @cached_property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    @cached_property
    def reach(self) -> int:
        """The number of columns up to the last filled cell."""
        return max((place + 1 for place, cell in enumerate(self.cells) if cell), default=0)


@dataclass(frozen=True)
class Grid:
    """The rows of a file that hold something. An empty cell is ""."""

    cells: Cells
    lines: Positions  # each row's line number in the file
    after_gap: Mask  # for each row, whether an empty row is just above it
    merged_lines: frozenset[int] = frozenset()  # those with a cell that spans several columns
    margin: int = 0  # how many of the file's columns lie to the left of these

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def width(self) -> int:
        return int(self.cells.shape[1])

    def row(self, position: int) -> Row:
        texts = [str(clean(cell)) for cell in self.cells[position]]
        return Row(int(self.lines[position]), texts, bool(self.after_gap[position]))

    def rows(self, start: int, stop: int) -> list[Row]:
        """The rows from `start` up to `stop`, as far as there are any."""
        return [self.row(position) for position in range(max(start, 0), min(stop, len(self)))]

    def take(self, rows: slice | Mask) -> "Grid":
        """A grid of only these rows."""
        return replace(
            self, cells=self.cells[rows], lines=self.lines[rows], after_gap=self.after_gap[rows]
        )

    def between(self, left: int, right: int) -> "Grid":
        """A grid of only the columns from `left` up to `right`."""
        part = replace(self, cells=self.cells[:, left:right], margin=self.margin + left)
        return without_empty_rows(part)


def grid_of(cells: Cells, lines: Iterable[int] | Positions) -> Grid:
    """The grid of these cells, in which a skipped line number means a gap."""
    numbers = np.fromiter(lines, np.intp)
    after_gap = np.diff(numbers, prepend=0) > 1
    return without_empty_rows(Grid(cells, numbers, after_gap))


def without_empty_rows(grid: Grid) -> Grid:
    """The rows that hold something, each knowing whether there was a gap above it."""
    is_empty = rows_like(grid, [""] * grid.width)
    if not is_empty.any():
        return grid
    after_gap = grid.after_gap.copy()
    after_gap[1:] |= is_empty[:-1]
    return replace(grid, after_gap=after_gap).take(~is_empty)


def rows_like(grid: Grid, cells: Sequence[object] | Cells) -> Mask:
    """For each row, whether it has exactly these cells. Each column narrows the search."""
    alike = np.arange(len(grid))
    for place, cell in enumerate(cells):
        alike = alike[grid.cells[alike, place] == cell]
    found = np.zeros(len(grid), dtype=bool)
    found[alike] = True
    return found


@dataclass(frozen=True)
class Column:
    """A column as its distinct values, so that each is looked at once however often it comes."""

    name: Hashable
    values: NDArray[Any]  # objects, unless they came from a DataFrame's column of numbers
    places: Positions  # for each row, the place of its value in `values`, or EMPTY

    @cached_property
    def is_text(self) -> Mask:
        """For each value, whether it is text, as opposed to a number or date that was stored."""
        if self.values.dtype != object:
            return np.zeros(len(self.values), dtype=bool)
        if pd.api.types.infer_dtype(self.values) == "string":
            return np.ones(len(self.values), dtype=bool)
        return np.array([isinstance(value, str) for value in self.values], dtype=bool)

    @cached_property
    def texts(self) -> list[str]:
        return list(self.values[self.is_text].tolist())

    @property
    def stored(self) -> NDArray[Any]:
        return self.values[~self.is_text]

    @property
    def counts(self) -> Positions:
        """For each value, the number of rows that hold it."""
        return np.bincount(self.places[self.places != EMPTY], minlength=len(self.values))

    def text_in(self, row: int) -> str:
        """The cell in this row, as text."""
        place = self.places[row]
        return "" if place == EMPTY else str(self.values[place])

    def keep_values(self, wanted: Mask) -> "Column":
        """The column with every other value made an empty cell."""
        if wanted.all():
            return self
        new_places = np.where(wanted, np.cumsum(wanted) - 1, EMPTY)
        places = pd.api.extensions.take(new_places, self.places, allow_fill=True, fill_value=EMPTY)
        return Column(self.name, self.values[wanted], np.asarray(places))

    def without(self, unwanted: Iterable[str | float]) -> "Column":
        """The column with these values made empty cells."""
        if self.values.dtype != object:
            numbers = [value for value in unwanted if isinstance(value, float)]
            return self.keep_values(~np.isin(self.values, numbers))
        present = set(unwanted).intersection(self.values)
        if not present:
            return self
        return self.keep_values(np.array([value not in present for value in self.values]))

    def without_rows(self, rows: list[int]) -> "Column":
        """The column without these rows, and without the values that only they held."""
        shorter = Column(self.name, self.values, np.delete(self.places, rows))
        return shorter.keep_values(shorter.counts > 0)

    def spread(self, converted: Values) -> Values:
        """A value for each row, given one for each of `values`. An empty cell is missing."""
        return cast(Values, pd.api.extensions.take(converted, self.places, allow_fill=True))


def column_of(name: Hashable, cells: NDArray[Any]) -> Column:
    """The column that holds these cells, with its text cleaned."""
    if cells.dtype.kind in "mM":
        cells = pd.Series(cells).to_numpy(dtype=object)
    try:
        places, values = pd.factorize(cells)
    except TypeError:  # a cell holds a list, or something else that has no hash
        places, values = pd.factorize(pd.Series(cells).map(str, na_action="ignore").to_numpy())
    column = Column(name, np.asarray(values), places)
    if not column.texts:
        return column
    cleaned = column.values.copy()
    cleaned[column.is_text] = _clean_texts(column.texts)
    return Column(name, cleaned, places).without([""])


def _clean_texts(texts: list[str]) -> list[str]:
    has_no_accents = "".join(texts).isascii()
    return list(map(str.strip if has_no_accents else clean, texts))
