"""Find the tables on a sheet that has several, one under another or side by side."""

from itertools import pairwise

import numpy as np

from mlbasics.owndata.tables import footnotes, row_kinds
from mlbasics.owndata.tables.grid import SAMPLE_ROWS, Grid, Row
from mlbasics.owndata.tables.options import Options
from mlbasics.owndata.wording import listed

PREVIEW_ROWS = 20  # enough to show what a block's columns hold
MOST_TITLE_ROWS = 5
MIN_ROWS = 3  # a header and two rows
MIN_COLUMNS = 2
MOST_LISTED = 5


def choose(grid: Grid, options: Options) -> Grid:
    """The one table in the grid, or the one that `table=` names. Stop if there is a choice."""
    if options.header_row is not None:
        grid = grid.take(slice(np.searchsorted(grid.lines, options.header_row), None))
    if len(grid) == 0:
        raise ValueError(f"The file has no rows of data from line {options.header_row or 1} on.")
    if options.table == "all":
        return _without_margin(grid)

    tables = []
    for part in _stacked(grid):
        tables += _side_by_side(part)
    if options.table is None and len(tables) == 1:
        return _without_margin(tables[0])
    if options.table is not None and options.table <= len(tables):
        return _without_margin(tables[options.table - 1])
    raise ValueError(_question(tables, options.table))


def _question(tables: list[Grid], wanted: int | None) -> str:
    if len(tables) == 1:
        return f"There is no table {wanted}: only one was found. Leave table= out."
    descriptions = []
    for number, table in enumerate(tables[:MOST_LISTED], start=1):
        header = _preview(table, 0, len(table))[0]
        descriptions.append(f"table={number} has {listed(header.filled, 3)} on line {header.line}")
    return (
        f"The file seems to hold {len(tables)} tables: {'; '.join(descriptions)}. Choose one, as "
        'in table=1. If they are really one table, pass table="all".'
    )


def _preview(grid: Grid, start: int, stop: int) -> list[Row]:
    """The first rows of a block, without the titles above them, which have only one cell."""
    rows = grid.rows(start, min(stop, start + PREVIEW_ROWS))
    for position, row in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        if len(row.filled) >= MIN_COLUMNS:
            return rows[position:]
    return rows


def _stacked(grid: Grid) -> list[Grid]:
    """The grid, cut at each break that has a table above it and a new header below it."""
    gaps = np.flatnonzero(grid.after_gap).tolist()
    edges = sorted({0, *gaps, *_changes_of_kind(grid), len(grid)})
    cuts = [0]
    current: list[Row] = []  # the first rows of the table that is being read
    title = None  # where the titles just above this block start
    for start, stop in pairwise(edges):
        if stop - start <= MOST_TITLE_ROWS and _are_titles(grid.rows(start, stop)):
            title = start if title is None else title
            continue
        if not current:
            if stop - start > 1 and _is_table(rows := _preview(grid, start, stop)):
                current = rows
        elif stop - start > 1 and _is_new_table(rows := _preview(grid, start, stop), current):
            cuts.append(start if title is None else title)
            current = rows
        title = None
    return [grid.take(slice(start, stop)) for start, stop in pairwise([*cuts, len(grid)])]


def _changes_of_kind(grid: Grid) -> list[int]:
    """The rows of words, among the first rows, at which a column of values turns to words."""
    rows = grid.rows(0, SAMPLE_ROWS)
    changes = []
    for position in range(MIN_ROWS, len(rows) - MIN_ROWS + 1):
        row, above = rows[position], rows[1:position]
        if row_kinds.has_values(row) or not row_kinds.has_values(above[-1]):
            continue
        below = rows[position + 1 : position + PREVIEW_ROWS]
        places = row_kinds.words_over_values(row, above)
        if len(places) >= MIN_COLUMNS and any(_holds_words(below, place) for place in places):
            changes.append(position)
    return changes


def _holds_words(rows: list[Row], place: int) -> bool:
    known = row_kinds.known_cells(rows, place)
    return bool(known) and not any(map(row_kinds.is_value, known))


def _are_titles(rows: list[Row]) -> bool:
    return all(len(row.filled) < MIN_COLUMNS for row in rows)


def _is_table(rows: list[Row]) -> bool:
    """Whether the rows are a header and data, and not notes such as "Station:, Leeds"."""
    if len(rows[0].filled) < MIN_COLUMNS:
        return False
    header, *body = rows
    data = [row for row in body if len(row.filled) >= MIN_COLUMNS]
    is_note = header.filled[0].endswith(":") or header.filled[0].startswith("#")
    if not data or is_note or not row_kinds.is_heading(header):
        return False
    return len(data) > 1 or row_kinds.is_value(data[0].filled[0])


def _is_new_table(rows: list[Row], above: list[Row]) -> bool:
    """Whether a block starts with names of its own, and does not just continue the table."""
    header, *body = rows
    old_header, *old_body = above
    if not body or min(len(header.filled), len(body[0].filled)) < MIN_COLUMNS:
        return False
    if not row_kinds.is_heading(header) or footnotes.is_marked(header.filled[0]):
        return False
    if header.cells == old_header.cells or row_kinds.recurring_words(header, old_body + body):
        return False
    if row_kinds.words_over_values(header, old_body) or row_kinds.words_over_values(header, body):
        return True
    # With nothing but words in either, only another width shows it.
    widths, old_widths = {row.reach for row in rows}, {row.reach for row in above}
    return len(widths) == 1 and widths.isdisjoint(old_widths)


def _side_by_side(grid: Grid) -> list[Grid]:
    """The grid, cut at each empty column that has a table on both sides."""
    empty = _empty_columns(grid)
    runs = []
    for before, after in pairwise([-1, *empty, grid.width]):
        if _is_table_shaped(grid, before + 1, after):
            runs.append(before + 1)
    if len(runs) < 2:
        return [grid]
    cuts = [0, *runs[1:], grid.width]
    return [grid.between(left, right) for left, right in pairwise(cuts)]


def _is_table_shaped(grid: Grid, left: int, right: int) -> bool:
    """Whether these columns have a header of several names, and a row under it."""
    is_filled = grid.cells[:SAMPLE_ROWS, left:right] != ""
    full_rows = np.flatnonzero(is_filled.sum(axis=1) >= MIN_COLUMNS)
    if len(full_rows) < 2:
        return False
    first = grid.row(int(full_rows[0]))
    return row_kinds.is_heading(Row(first.line, first.cells[left:right]))


def _empty_columns(grid: Grid) -> list[int]:
    empty_at_first = np.flatnonzero((grid.cells[:SAMPLE_ROWS] == "").all(axis=0)).tolist()
    return [place for place in empty_at_first if (grid.cells[:, place] == "").all()]


def _without_margin(grid: Grid) -> Grid:
    """The grid without the empty columns on its left."""
    left = 0
    while grid.cells[0, left] == "" and (grid.cells[:, left] == "").all():
        left += 1
    return grid.between(left, grid.width) if left else grid
