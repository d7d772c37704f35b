"""Find the rows that hold totals or averages of other rows.

A word such as "total", or an empty label, raises the suspicion. The arithmetic must bear it out.
"""

from collections import Counter, defaultdict

import numpy as np

from mlbasics.owndata.tables import suspects, tallies
from mlbasics.owndata.tables.grid import EMPTY, Column, Positions
from mlbasics.owndata.tables.suspects import SUM, Suspects, Suspicion
from mlbasics.owndata.tables.tallies import Agreement, Tally
from mlbasics.owndata.tables.total_proofs import Table, judge, place_of
from mlbasics.owndata.wording import listed

MIN_ROWS = 3
MOST_BLOCKS = 50  # how many blocks a total of subtotals may cover, short of the whole table
MOST_MISSES = 30  # a suspicion that has failed this much more often than it has held is dropped

# Rows with the same empty cells are totals if this share agree, with this many telling digits.
MOST_AGREE = 0.6
DIGITS_IN_ALL = 4
DIGITS_PER_ROW = 0.7
DIGITS_FOR_ONE = 8  # with this many, a row needs no support from the others

MOST_LISTED = 20
MOST_DOUBTS = 5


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
    at_last_alike: dict[Suspicion, Tally] = {}  # and just after each suspicion's last miss
    misses: Counter[Suspicion] = Counter()

    for row, suspicion in sorted(suspected.items()):
        if misses[suspicion] >= MOST_MISSES and row not in table.named:
            continue
        so_far += tallies.tally(table.numbers[counted:row])
        counted = row
        place = place_of(table, row, found)

        starts = [at_totals[-1], at_totals[0]]  # a subtotal, or a grand total
        if suspicion.label or place.follows_total:  # a total of several subtotals
            starts += at_totals[-MOST_BLOCKS:]
        if suspicion.empty_columns and suspicion in at_last_alike:  # the sums above were wrong
            starts.append(at_last_alike[suspicion])

        blocks = [so_far - start for start in starts]
        agreement = judge(table, suspicion, place, blocks, found)
        if agreement is None:
            misses[suspicion] += 1
            at_last_alike[suspicion] = so_far + tallies.tally(table.numbers[row : row + 1])
        else:
            misses[suspicion] -= 1
            found[row] = agreement
            at_totals.append(so_far)
            counted = row + 1
    return found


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
