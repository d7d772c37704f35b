"""The arithmetic that shows whether a row holds the sums or the means of other rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mlbasics.owndata.tables import numbers, suspects
from mlbasics.owndata.tables.grid import Column, Mask

Floats = NDArray[np.float64]

SAMPLE_VALUES = 50
MOST_DECIMALS = 4
RELATIVE_SLACK = 0.002  # a total may have been worked out before its parts were rounded
LARGEST = 1e100  # anything larger is no measurement, and its square would overflow


@dataclass(frozen=True)
class Tally:
    """For each column of some rows: how many numbers, their sum, and the sum of their squares."""

    counts: Floats
    sums: Floats
    squares: Floats

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.counts + other.counts, self.sums + other.sums, self.squares + other.squares
        )

    def __sub__(self, other: "Tally") -> "Tally":
        return Tally(
            self.counts - other.counts, self.sums - other.sums, self.squares - other.squares
        )

    @property
    def means(self) -> Floats:
        return self.sums / np.maximum(self.counts, 1)

    @property
    def deviations(self) -> Floats:
        variances = self.squares / np.maximum(self.counts, 1) - self.means**2
        return np.sqrt(np.maximum(variances, 0))


@dataclass(frozen=True, order=True)
class Agreement:
    """How well a row agrees with a summary of other rows."""

    cells: int = 0
    digits: float = 0  # in all those cells. Chance gets each one right a tenth of the time.


def tally(rows: Floats) -> Tally:
    is_known = ~np.isnan(rows)
    known = np.where(is_known, rows, 0)
    return Tally(is_known.sum(axis=0, dtype=float), known.sum(axis=0), (known**2).sum(axis=0))


def numbers_in(columns: list[Column]) -> Floats:
    """The columns that hold numbers, side by side, with NaN for any other cell."""
    found = [_numbers(column) for column in columns if not suspects.holds_words(column)]
    if not found:
        return np.empty((len(columns[0].places), 0))
    table = np.column_stack(found)
    return np.where(np.abs(table) < LARGEST, table, np.nan)


def steps(values: Floats) -> Floats:
    """For each number, the step that it seems to be rounded to: 1 for 12, and 0.1 for 12.5."""
    found = np.full(values.shape, 10.0**-MOST_DECIMALS)
    for decimals in reversed(range(MOST_DECIMALS)):
        found[np.round(values, decimals) == values] = 10.0**-decimals
    return found


def column_steps(table: Floats) -> Floats:
    """For each column, the step that it is rounded to, or 0 for whole numbers, which are exact."""
    finest = steps(np.nan_to_num(table[:SAMPLE_VALUES])).min(axis=0)
    return np.where(finest < 1, finest, 0)


def agrees(row: Floats, expected: Floats, slack: Floats) -> Mask:
    """For each cell, whether it is the expected number, give or take this slack."""
    return np.abs(row - expected) <= slack + RELATIVE_SLACK * np.abs(row)


def telling_digits(row: Floats, expected: Floats, block: Tally, half_steps: Floats) -> Floats:
    """For each cell, how many digits closer it is to what is expected than chance would put it."""
    by_chance = block.deviations + np.abs(expected - block.means)
    distance = np.maximum(np.abs(row - expected), half_steps)
    return np.log10(np.maximum(by_chance / distance, 1))


def _numbers(column: Column) -> Floats:
    if column.values.dtype != object:
        return np.asarray(column.spread(column.values.astype(float)))
    mark = _likely_mark(column.texts[:SAMPLE_VALUES] + column.texts[-SAMPLE_VALUES:])
    found = [numbers.read_one(value, mark) for value in column.values.tolist()]
    return np.asarray(column.spread(np.array(found, dtype=float)))


def _likely_mark(texts: list[str]) -> str:
    """The decimal mark that reads more of the texts. It is settled once the totals have gone."""
    digits = [numbers.split(text).digits for text in texts]
    with_point = len(list(filter(numbers.NUMBER["."].fullmatch, digits)))
    with_comma = len(list(filter(numbers.NUMBER[","].fullmatch, digits)))
    if with_point != with_comma:
        return "." if with_point > with_comma else ","
    # Where 1.234 reads either way, its sums come out right if it is taken for thousands.
    return "," if "." in "".join(digits) else "."
