"""Find the rows that hold totals or averages of other rows.

A word such as "total", or an empty label, raises the suspicion. The arithmetic must bear it out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from mlbasics.owndata.tables import suspects, tallies
from mlbasics.owndata.tables.grid import EMPTY, Column, Mask, Positions
from mlbasics.owndata.tables.suspects import EITHER, MEAN, SUM, Suspicion
from mlbasics.owndata.tables.tallies import Agreement, Floats, Tally
from mlbasics.owndata.wording import listed

MIN_ROWS = 3
CLOSING_ROWS = 9  # a run of this many suspects counts as the table's end
MOST_BLOCKS = 50  # how many blocks a total of subtotals may cover, short of the whole table
MOST_MISSES = 30  # a suspicion that has failed this much more often than it has held is dropped

# Rows with the same empty cells are totals if this share agree, with this many telling digits.
MOST_AGREE = 0.6
DIGITS_IN_ALL = 4
DIGITS_PER_ROW = 0.7
DIGITS_FOR_ONE = 8  # with this many, a row needs no support from the others

MOST_LISTED = 20
MOST_DOUBTS = 5

Suspects = dict[int, Suspicion]  # by the row's position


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


def find(columns: list[Column]) -> list[int]:
    """The positions of the rows that sum up other rows."""
    return _find(columns, suspects.labelled_rows(columns))


def without_totals(columns: list[Column], lines: Positions, notes: list[str]) -> list[Column]:
    """The columns without those rows. `lines` gives each row's line number, for the notes."""
    labelled = suspects.labelled_rows(columns)
    found = _find(columns, labelled)
    if found:
        starts = [_first_cell(columns, row) for row in found[:MOST_LISTED]]
        notes.append(
            "A row that holds totals or averages was left out, on line "
            f"{listed(lines[found].tolist(), MOST_LISTED)}: {listed(starts, MOST_LISTED)}."
        )
    kept_in_doubt = sorted(_doubtful_rows(columns, labelled) - set(found))
    for row in kept_in_doubt[:MOST_DOUBTS]:
        notes.append(
            f"Line {lines[row]}, starting {_first_cell(columns, row)!r}, may be a total or a note, "
            "and was kept. If it is not data, delete it from the file."
        )
    return [column.without_rows(found) for column in columns] if found else columns


def _first_cell(columns: list[Column], row: int) -> str:
    texts = [column.text_in(row) for column in columns]
    return next(filter(None, texts), "")


def _doubtful_rows(columns: list[Column], labelled: Suspects) -> set[int]:
    """The rows that look like totals or notes, whatever their numbers say."""
    last = len(columns[0].places) - 1
    uses = Counter(labelled.values())
    doubtful = set()
    for row, suspicion in labelled.items():
        if suspicion.kind == SUM and uses[suspicion] == 1:
            has_empty_cell = any(column.places[row] == EMPTY for column in columns)
            if row == last or (suspicion.is_plain and has_empty_cell):
                doubtful.add(row)
    filled_in_last = [column for column in columns if column.places[last] != EMPTY]
    if len(filled_in_last) == 1 and len(columns) > 2:
        doubtful.add(last)
    return doubtful


def _find(columns: list[Column], labelled: Suspects) -> list[int]:
    if len(columns[0].places) < MIN_ROWS:
        return []
    closing = suspects.closing_rows(columns, labelled)
    named = closing | labelled
    unlabelled = suspects.unlabelled_rows(columns)
    if len(named) == len(columns[0].places) or not (named or unlabelled):
        return []
    empty_cells = np.sum([column.places == EMPTY for column in columns], axis=0)
    table = Table(tallies.numbers_in(columns), empty_cells, named)

    # A row that agreed by chance was left out of the sums after it, so the search starts again.
    suspected = unlabelled | labelled
    while True:
        found = _search(table, closing | suspected)
        by_chance = _agreed_by_chance(found, suspected)
        if not by_chance:
            return sorted(found)
        cleared = {suspected[row] for row in by_chance}
        suspected = {
            row: suspicion
            for row, suspicion in suspected.items()
            if suspicion not in cleared or (row in found and row not in by_chance)
        }


def _search(table: Table, suspected: Suspects) -> dict[int, Agreement]:
    """The suspects that agree with a summary of the data above or below them."""
    found: dict[int, Agreement] = {}
    so_far = tallies.tally(table.numbers[:0])  # of the rows of data, up to the row `counted`
    counted = 0
    at_totals = [so_far]  # what `so_far` was at the top, and at each total
    at_last_alike: dict[Suspicion, Tally] = {}
    misses: Counter[Suspicion] = Counter()

    for row, suspicion in sorted(suspected.items()):
        if misses[suspicion] >= MOST_MISSES and row not in table.named:
            continue
        so_far += tallies.tally(table.numbers[counted:row])
        counted = row
        place = _place(table, row, found)
        starts = at_totals[-MOST_BLOCKS:] if suspicion.label or place.follows_total else []
        starts = [at_totals[-1], at_totals[0], *starts]
        if suspicion.empty_columns and suspicion in at_last_alike:
            starts.append(at_last_alike[suspicion])

        agreement = _judge(table, suspicion, place, [so_far - start for start in starts], found)
        if agreement is None:
            misses[suspicion] += 1
            at_last_alike[suspicion] = so_far + tallies.tally(table.numbers[row : row + 1])
        else:
            misses[suspicion] -= 1
            found[row] = agreement
            at_totals.append(so_far)
            counted = row + 1
    return found


def _place(table: Table, row: int, found: dict[int, Agreement]) -> Place:
    height = len(table.numbers)
    from_here = range(row, min(row + CLOSING_ROWS, height))
    return Place(
        row=row,
        is_at_end=all(later in table.named for later in from_here),
        is_last=row == height - 1,
        follows_total=row - 1 in found,
        is_emptier=bool(table.is_emptier[row]),
    )


def _judge(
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
    row = table.numbers[place.row]
    half_steps = tallies.steps(row) / 2
    is_sum = tallies.agrees(
        row, block.sums, half_steps + table.column_steps * np.sqrt(block.counts)
    )
    is_mean = tallies.agrees(row, block.means, half_steps) & (block.counts > 1)

    if suspicion.empty_columns:
        is_mean &= np.abs(row - block.means) <= half_steps + table.column_steps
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


def _agreed_by_chance(found: dict[int, Agreement], suspected: Suspects) -> set[int]:
    """The found rows that the others of their kind do not support.

    A label that many rows share is an ordinary value, unless most of those rows add up. Empty
    cells are weaker evidence than a label, so those rows must also agree in enough digits.
    """
    rows_with = defaultdict(list)
    for row, suspicion in suspected.items():
        rows_with[suspicion].append(row)

    by_chance = set()
    for suspicion, rows in rows_with.items():
        agreeing = [row for row in rows if row in found]
        if suspicion.label and 2 * len(agreeing) <= len(rows):
            by_chance.update(agreeing)
        elif not suspicion.label and not _convince([found[row] for row in agreeing], len(rows)):
            by_chance.update(row for row in agreeing if found[row].digits < DIGITS_FOR_ONE)
    return by_chance


def _convince(agreements: list[Agreement], suspected: int) -> bool:
    """Whether enough of the rows with the same empty cells agree, and in enough digits."""
    digits = sum(agreement.digits for agreement in agreements)
    needed = max(DIGITS_IN_ALL, DIGITS_PER_ROW * suspected)
    return len(agreements) >= MOST_AGREE * suspected and digits >= needed
