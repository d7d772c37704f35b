"""Judge one suspected row: how much proof its place calls for, and how much its numbers give."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mlbasics.owndata.tables import tallies
from mlbasics.owndata.tables.grid import Mask, Positions
from mlbasics.owndata.tables.suspects import EITHER, MEAN, SUM, Suspects, Suspicion
from mlbasics.owndata.tables.tallies import Agreement, Floats, Tally

CLOSING_ROWS = 9  # a run of this many suspects counts as the table's end


@dataclass(frozen=True)
class Table:
    """What the search needs to know about a table."""

    numbers: Floats
    empty_cells: Positions  # how many each row has
    named: Suspects  # the rows that are suspected for more than their empty cells

    @cached_property
    def is_emptier(self) -> Mask:
        """For each row, whether it has more empty cells than an ordinary row."""
        return self.empty_cells > np.median(np.delete(self.empty_cells, list(self.named)))

    @cached_property
    def whole(self) -> Tally:
        return tallies.tally(np.delete(self.numbers, list(self.named), axis=0))

    @cached_property
    def column_steps(self) -> Floats:
        return tallies.column_steps(self.numbers)

    @cached_property
    def stops(self) -> Positions:
        """Where a block under a total may stop: at another such row, or at the end."""
        return np.array([*sorted(self.named), len(self.numbers)])


@dataclass(frozen=True)
class Place:
    """Where a suspected row stands. The more it is set apart, the less proof it needs."""

    row: int
    is_at_end: bool
    is_last: bool
    follows_total: bool
    is_emptier: bool

    @property
    def is_apart(self) -> bool:
        return self.follows_total or self.is_emptier or (self.is_at_end and not self.is_last)


def place_of(table: Table, row: int, found: dict[int, Agreement]) -> Place:
    """Where this row stands, given the totals that were found above it."""
    height = len(table.numbers)
    from_here = range(row, min(row + CLOSING_ROWS, height))
    return Place(
        row=row,
        is_at_end=all(later in table.named for later in from_here),
        is_last=row == height - 1,
        follows_total=row - 1 in found,
        is_emptier=bool(table.is_emptier[row]),
    )


def judge(
    table: Table,
    suspicion: Suspicion,
    place: Place,
    blocks_above: list[Tally],
    found: dict[int, Agreement],
) -> Agreement | None:
    """How well the row agrees with the block that suits it best, or None if not well enough."""
    shown = int(np.count_nonzero(~np.isnan(table.numbers[place.row])))
    needed = _cells_needed(suspicion, place, shown, several=len(table.named) > 1)
    if needed is None:
        return None

    best = Agreement()
    if suspicion.kind in (SUM, MEAN, EITHER):
        for block in _blocks(table, suspicion, place, blocks_above):
            best = max(best, _compare_with_block(table, suspicion, place, block))
            if best.cells == shown:
                break
    elif place.is_at_end and place.is_apart:
        best = _compare_with_statistic(table, suspicion.kind, place.row, found)
    return best if best.cells >= needed else None


def _cells_needed(suspicion: Suspicion, place: Place, shown: int, several: bool) -> int | None:
    """How many of the row's numbers must agree. None means that no number would be enough."""
    if suspicion.empty_columns:
        return max(shown - 1, 1)  # one may number the rows. Its digits are weighed afterwards.

    is_sum = suspicion.kind == SUM
    closes_table = suspicion.is_plain and place.is_at_end
    if closes_table and (place.follows_total or (is_sum and place.is_emptier)):
        return 0  # its place says enough, even if its formulas are out of date
    if is_sum and suspicion.label and (place.is_apart or closes_table):
        return 1  # beside its sums, it may show rates and years
    if place.is_at_end or place.is_apart or (is_sum and (suspicion.is_plain or several)):
        return max(shown, 1)
    if is_sum or place.row == 0:
        return max(shown, 2)
    return None


def _blocks(
    table: Table, suspicion: Suspicion, place: Place, blocks_above: list[Tally]
) -> Iterator[Tally]:
    """The sets of rows that this row may sum up. A plain label may also stand over its rows."""
    yield from blocks_above
    if suspicion.is_plain:
        yield table.whole
        stop = table.stops[np.searchsorted(table.stops, place.row, side="right")]
        yield tallies.tally(table.numbers[place.row + 1 : stop])


def _compare_with_block(
    table: Table, suspicion: Suspicion, place: Place, block: Tally
) -> Agreement:
    """The row's agreement with the sums or the means of one block."""
    row = table.numbers[place.row]
    half_steps = tallies.steps(row) / 2
    rounding_of_parts = table.column_steps * np.sqrt(block.counts)
    is_sum = tallies.agrees(row, block.sums, half_steps + rounding_of_parts)
    is_mean = tallies.agrees(row, block.means, half_steps) & (block.counts > 1)
    if suspicion.empty_columns or not place.is_at_end:  # any year or id is near its column's mean
        is_mean &= np.abs(row - block.means) <= half_steps + table.column_steps

    if suspicion.empty_columns:
        is_right = (is_sum & (block.counts > 0)) | is_mean
        expected = np.where(is_sum, block.sums, block.means)
        digits = tallies.telling_digits(row, expected, block, half_steps)
        is_new = row != table.numbers[place.row - 1]  # rows of data often repeat their neighbours
        return Agreement(int(is_right.sum()), float(digits[is_right & is_new].sum()))

    # "Total Fitness" may well repeat the one row above it, and zeros prove nothing.
    fewest_rows = 1 if suspicion.is_plain else 2
    is_sum &= (block.counts >= fewest_rows) & (block.sums != 0) & (row != 0)
    if suspicion.kind == MEAN:
        return Agreement(int(is_mean.sum()))
    if suspicion.kind == EITHER and (suspicion.is_plain or place.follows_total):
        return Agreement(int(max(is_sum.sum(), is_mean.sum())))
    return Agreement(int(is_sum.sum()))


def _compare_with_statistic(
    table: Table, kind: str, row: int, found: dict[int, Agreement]
) -> Agreement:
    """The agreement with a median, a minimum or the like, of all the data above."""
    data = np.delete(table.numbers[:row], list(found), axis=0)
    if data.size == 0:
        return Agreement()
    expected = pd.DataFrame(data).agg(kind).to_numpy(dtype=float)
    shown = table.numbers[row]
    return Agreement(int(tallies.agrees(shown, expected, tallies.steps(shown) / 2).sum()))
