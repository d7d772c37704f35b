"""Ask when the row that was taken as the header may be something else."""

import re
from itertools import pairwise
from statistics import mean

from mlbasics.owndata.tables import row_kinds
from mlbasics.owndata.tables.grid import Row
from mlbasics.owndata.wording import listed

MOST_RIVAL_ROWS = 12  # how far down the real header is looked for
SIZE_RATIO = 3  # a number within this factor of its column's range could be one of its values
PROSE_WORDS = 3  # a column whose cells average this many words holds sentences

_NUMERAL = re.compile(r"-?\d[\d.,/-]*")
_UNIT = re.compile(
    r"""
    .*[%°/$€£²³].*
    | [kcmµ]?[gmls] | lbs? | oz | ft | in | h | min | sec | [CFKVW] | k?Wh? | [hk]?Pa | mmHg | ppm
    | (year|month|week|day|hour|minute|second|unit|euro|dollar|pound|metre|meter|degree)s
    | USD | EUR | GBP | text | string | int(eger)? | float
    """,
    re.VERBOSE,
)


def ask_if_data(header: Row, below: list[Row]) -> None:
    """Stop if the supposed header looks like the first row of data."""
    sign = _numeral_name(header) or _recurring_name(header, below) or _value_name(header, below)
    if sign:
        raise ValueError(
            f"Line {header.line} should name the columns, but holds values such as {sign!r}. If "
            "the file has no names, pass header=False. If these are the names, pass "
            f"header_row={header.line}. For a single column with decimal commas, "
            'pass separator=";".'
        )


def ask_if_rival(header: Row, below: list[Row], unit_rows: list[Row]) -> None:
    """Stop if a row a little lower would do as the header, so that the first may be a note."""
    if any(is_question_or_bracketed(cell) for row in unit_rows for cell in row.filled):
        return  # a survey's export, with its questions under the names
    for position, row in enumerate(below[:MOST_RIVAL_ROWS]):
        between, data = below[:position], below[position + 1 :]
        if _could_be_header(row, between, data):
            raise ValueError(
                f"Line {header.line} ({listed(header.filled, 3)}) and line {row.line} "
                f"({listed(row.filled, 3)}) could each name the columns. Pass "
                f"header_row={header.line} or header_row={row.line}."
            )


def is_question_or_bracketed(cell: str) -> bool:
    return cell.startswith(("{", "(", "[")) or cell.endswith("?")


def _could_be_header(row: Row, between: list[Row], data: list[Row]) -> bool:
    """Whether the row has a distinct name for every column, and no data is above it."""
    if len(data) < 2 or not row_kinds.is_heading(row):
        return False
    names = row.cells[: max(other.reach for other in data)]
    if not all(names) or len(set(names)) < len(names):
        return False
    over_values = row_kinds.words_over_values(row, data)
    if len(over_values) < 2 or row_kinds.recurring_words(row, data):
        return False
    units = [place for place in over_values if _UNIT.fullmatch(row.cells[place])]
    if 2 * len(units) >= len(over_values):
        return False
    return not any(_has_values_in(other, over_values) for other in between)


def _has_values_in(row: Row, places: list[int]) -> bool:
    return all(row_kinds.holds_values([row], place) for place in places)


def _numerals(header: Row) -> list[str]:
    return [name for name in header.filled if _NUMERAL.fullmatch(name)]


def _numeral_name(header: Row) -> str | None:
    """A name that is a fraction or a date, or the first name if all of them are numbers."""
    numerals = _numerals(header)
    are_all_numerals = numerals == header.cells[: len(header.filled)]
    if numerals and (are_all_numerals or not all(map(str.isdigit, numerals))):
        return numerals[0]
    return None


def _recurring_name(header: Row, below: list[Row]) -> str | None:
    """A name that its column also holds, if more points to data. "male" may head male/female."""
    recurring = row_kinds.recurring_words(header, below)
    if not recurring:
        return None
    are_most = len(recurring) > 1 and 2 * len(recurring) > len(header.filled)
    if are_most or _numerals(header) or _is_labelled_message(header, below, recurring):
        return recurring[0]
    return None


def _is_labelled_message(header: Row, below: list[Row], labels: list[str]) -> bool:
    """Whether each other cell could be one of the sentences in its column."""
    places = [place for place, name in enumerate(header.cells) if name and name not in labels]
    for place in places:
        lengths = [len(cell.split()) for cell in row_kinds.known_cells(below, place)]
        is_plain_name = re.fullmatch(r"[a-z_]+", header.cells[place])
        if is_plain_name or not lengths or mean(lengths) < PROSE_WORDS:
            return False
    return bool(places)


def _value_name(header: Row, below: list[Row]) -> str | None:
    """A name that is written as most of its column's values are, and is of their size."""
    numerals = _numerals(header)
    for place, name in enumerate(header.cells):
        if not row_kinds.is_value(name):
            continue
        alike = [row.cells[place] for row in below if _shape(row.cells[place]) == _shape(name)]
        if 2 * len(alike) <= len(below):
            continue
        if name not in numerals:
            return name
        if _is_of_their_size(name, alike) and not _form_a_series(numerals):
            return name
    return None


def _shape(cell: str) -> str:
    """The cell with each run of digits as a 9, so that 12.5 and 3.75 have one shape."""
    return re.sub(r"\d+", "9", cell)


def _is_of_their_size(name: str, values: list[str]) -> bool:
    if row_kinds.is_year(name):
        return all(map(row_kinds.is_year, values))
    sizes = [float(value) for value in values]
    return min(sizes) / SIZE_RATIO <= float(name) <= max(sizes) * SIZE_RATIO


def _form_a_series(numerals: list[str]) -> bool:
    """Whether they are years, or count in even steps, as names do."""
    steps = {int(later) - int(earlier) for earlier, later in pairwise(numerals)}
    if not steps or 0 in steps:
        return False
    if all(map(row_kinds.is_year, numerals)):
        return True
    return len(steps) == 1 and (len(numerals) > 2 or numerals in (["0", "1"], ["1", "2"]))
