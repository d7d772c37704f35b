"""Tell rows of names from rows of data. A "value" here is a number or a date, as no name is."""

import re

from mlbasics.owndata.tables import numbers
from mlbasics.owndata.tables.blanks import BLANKS
from mlbasics.owndata.tables.grid import Row

_VALUE = re.compile(
    r"""
    [-+]? [$€£]?
    \d [\d.,/: -]*      # digits, and the marks that numbers, dates and times have among them
    (% | e[-+]\d+)?
    """,
    re.VERBOSE,
)


def is_value(cell: str) -> bool:
    return bool(_VALUE.fullmatch(cell))


def is_year(cell: str) -> bool:
    return bool(re.fullmatch(r"(19|20)\d\d", cell))


def has_values(row: Row) -> bool:
    return any(map(is_value, row.filled))


def is_heading(row: Row) -> bool:
    """Whether the row could name columns: it has only words, or words and a run of years."""
    values = [cell for cell in row.filled if is_value(cell) or numbers.is_amount(cell)]
    if not values:
        return True
    if len(values) in (1, len(row.filled)) or not all(map(is_year, values)):
        return False
    years = [int(value) for value in values]
    return years == list(range(years[0], years[0] + len(years)))


def known_cells(rows: list[Row], place: int) -> list[str]:
    """The cells of one column that are neither empty nor missing."""
    cells = [row.cells[place] for row in rows if place < len(row.cells)]
    return [cell for cell in cells if cell and cell not in BLANKS]


def holds_values(rows: list[Row], place: int) -> bool:
    """Whether this column has something in it, and all of that starts as a value does."""
    known = known_cells(rows, place)
    return bool(known) and all(map(_VALUE.match, known))


def words_over_values(row: Row, others: list[Row]) -> list[int]:
    """The columns in which this row has a word, and the other rows have values."""
    places = []
    for place, cell in enumerate(row.cells):
        is_word = cell and cell not in BLANKS and not is_value(cell)
        if is_word and holds_values(others, place):
            places.append(place)
    return places


def recurring_words(row: Row, below: list[Row]) -> list[str]:
    """The row's words that turn up again in their own columns, as data does and names do not."""
    others = [other.cells for other in below if other.cells != row.cells]
    words = []
    for place, cell in enumerate(row.cells):
        if cell and not is_value(cell) and any(other[place] == cell for other in others):
            words.append(cell)
    return words
