"""Find the header among the first rows, and the row at which the data starts."""

import re

import numpy as np

from mlbasics.owndata.tables import header_doubts, row_kinds
from mlbasics.owndata.tables.blanks import BLANKS
from mlbasics.owndata.tables.grid import SAMPLE_ROWS, Grid, Row, rows_like
from mlbasics.owndata.tables.options import Options
from mlbasics.owndata.wording import listed

MOST_NOTE_ROWS = 30  # above the header
MOST_UNIT_ROWS = 3  # under the header
FULL_QUANTILE = 0.75  # of the filled cells in each row: what a full row of this table has

_DASHES = re.compile("[-–—=]+")  # "no unit", or a line that is drawn under the names


def divide(grid: Grid, options: Options, notes: list[str]) -> tuple[Row | None, Grid]:
    """The header, or None if the caller says that there is none, and the rows of data."""
    rows = grid.rows(0, SAMPLE_ROWS)
    if not any(row.filled for row in rows):
        raise ValueError("The file is empty.")
    start = _find_header(rows) if options.header_row is None else 0
    if options.header and start + 1 >= len(rows):
        raise ValueError("The file has a header, but no rows of data below it.")
    if start > 0 and not _is_plain_title(rows[:start], rows[start]):
        notes.append(
            f"Line {rows[start].line} was taken as the header, and what is above it was left "
            "out. If that is wrong, give the header's line number as header_row=."
        )
    if not options.header:
        return None, grid.take(slice(start, None))

    header, last = rows[start], start
    while rows[last].line in grid.merged_lines and _continues_header(rows[last:]):
        last += 1
        header = _joined(header, rows[last])
        notes.append(f"Line {rows[last].line} is part of the header, and was joined to the names.")

    below = rows[last + 1 :]
    unit_rows = _unit_rows(below)
    if options.header_row is None:
        header_doubts.ask_if_data(header, below)
        header_doubts.ask_if_rival(header, below, unit_rows)
    for row in unit_rows:
        notes.append(
            f"Line {row.line} was left out, as a row of units or a second header: "
            f"{listed(row.filled, 3)}."
        )
    body = grid.take(slice(last + 1 + len(unit_rows), None))
    if len(header.filled) > 1:
        body = _without_repeats(body, grid.cells[last].tolist(), notes)
    return header, body


def _find_header(rows: list[Row]) -> int:
    """The position of the first row that is about as full as the table, unless that is a note."""
    full = np.quantile([len(row.filled) for row in rows], FULL_QUANTILE, method="higher")
    reach = max(row.reach for row in rows)
    first = next(
        position
        for position, row in enumerate(rows)
        if 2 * len(row.filled) > full or _names_all_but_index(row, reach)
    )
    for position in range(1, min(len(rows), MOST_NOTE_ROWS)):
        above, row, below = rows[:position], rows[position], rows[position + 1 :]
        if not row_kinds.is_heading(row):
            continue
        if row.after_gap and _is_fuller(row, above) and not _has_begun(rows, first, position):
            return position
        if row.after_gap and _tops_the_values(above, row, below):
            return position
        if position > first and _is_wider_than_notes(above, row, below):
            return position
    return first


def _names_all_but_index(row: Row, reach: int) -> bool:
    """Whether only the first cell is empty, as when pandas saves its index."""
    return reach > 1 and not row.cells[0] and all(row.cells[1:reach])


def _is_fuller(row: Row, above: list[Row]) -> bool:
    return all(len(other.filled) < len(row.filled) for other in above)


def _has_begun(rows: list[Row], first: int, position: int) -> bool:
    """Whether the row at `position` is inside a table whose header is at `first`."""
    header = rows[first]
    if first >= position or header.reach < rows[position].reach:
        return False
    has_data_between = position > first + 1
    return has_data_between or _names_all_but_index(header, header.reach)


def _tops_the_values(above: list[Row], row: Row, below: list[Row]) -> bool:
    """Whether it is a full row, with several rows of mere words above, and values just below."""
    if len(above) < 2 or not below or not row_kinds.has_values(below[0]):
        return False
    is_full = all(len(other.filled) <= len(row.filled) for other in above + below)
    return is_full and not any(map(row_kinds.has_values, above))


def _is_wider_than_notes(above: list[Row], row: Row, below: list[Row]) -> bool:
    """Whether it reaches further than any row above it, and names the columns below it."""
    if any(other.reach >= row.reach for other in above) or not _is_fuller(row, above):
        return False
    if len(set(row.filled)) < len(row.filled):
        return False
    data = below[:MOST_NOTE_ROWS]
    if row_kinds.words_over_values(row, data):
        return True
    # In a table of mere words, only the widths can show it.
    are_as_wide = len(data) > 1 and all(other.reach == row.reach for other in data)
    return len(above) > 1 and are_as_wide and not row_kinds.recurring_words(row, data)


def _is_plain_title(above: list[Row], header: Row) -> bool:
    """Whether what is left out needs no note: titles, with a gap under them."""
    wide_rows = [row for row in above if len(row.filled) > 1]
    return header.after_gap and len(wide_rows) <= 1


def _continues_header(rows: list[Row]) -> bool:
    """Whether the second row divides the first row's wide names, and leaves its other names."""
    if len(rows) < 3:
        return False
    upper, lower, *below = rows
    if row_kinds.recurring_words(lower, below):
        return False
    spans_both_rows = False
    for name, under in zip(upper.cells, lower.cells, strict=True):
        is_narrow = name and upper.cells.count(name) == 1
        if is_narrow and under == name:
            spans_both_rows = True
        elif is_narrow and under:
            return False
    values = [cell for cell in lower.cells if row_kinds.is_value(cell)]
    return spans_both_rows or all(map(row_kinds.is_year, values))


def _joined(upper: Row, lower: Row) -> Row:
    """One header from two rows: "sales" over "2024" gives "sales 2024"."""
    names = []
    for name, under in zip(upper.cells, lower.cells, strict=True):
        names.append(name if name.endswith(under) else f"{name} {under}".strip())
    return Row(upper.line, names)


def _unit_rows(rows: list[Row]) -> list[Row]:
    """The rows just under the header that give units or questions."""
    for count in range(MOST_UNIT_ROWS, 0, -1):
        if all(_describes_columns(row, rows[count:]) for row in rows[:count]):
            return rows[:count]
    return []


def _describes_columns(row: Row, data: list[Row]) -> bool:
    """Whether the row has words where numbers belong, and is not data with a remark in it."""
    if len(data) < 2 or row_kinds.has_values(row) or not row_kinds.is_heading(row):
        return False
    if all(map(_DASHES.fullmatch, row.filled)):
        return any(row_kinds.holds_values(data, place) for place in range(row.reach))
    over_values = row_kinds.words_over_values(row, data)
    if not over_values or row_kinds.recurring_words(row, data):
        return False
    if len({row.cells[place].casefold() for place in over_values}) > 1:
        return True

    # One word could be a remark, such as "absent". Then the row's other cells are ordinary.
    lacks_label = not row.cells[0] and all(other.cells[0] for other in data)
    others = [place for place in range(len(row.cells)) if place not in over_values]
    has_ordinary_cell = any(_is_ordinary(row.cells[place], data, place) for place in others)
    return lacks_label or (len(row.filled) > 1 and not has_ordinary_cell)


def _is_ordinary(cell: str, data: list[Row], place: int) -> bool:
    """Whether the cell could be one of its column's words."""
    if not cell or cell in BLANKS or header_doubts.is_question_or_bracketed(cell):
        return False
    lengths = [len(known.split()) for known in row_kinds.known_cells(data, place)]
    return bool(lengths) and len(cell.split()) <= max(lengths) + 1


def _without_repeats(body: Grid, header: list[object], notes: list[str]) -> Grid:
    """The rows without copies of the header, which pages that are pasted together each bring."""
    is_repeat = rows_like(body, header)
    if not is_repeat.any() or is_repeat.all():
        return body
    notes.append(f"The header was left out again on line {listed(body.lines[is_repeat].tolist())}.")
    return body.take(~is_repeat)
