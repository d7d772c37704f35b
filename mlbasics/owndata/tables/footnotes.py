"""Leave out the notes under a table. They fill few cells, and are unlike the values above."""

import re

from mlbasics.owndata.tables import numbers
from mlbasics.owndata.tables.grid import SAMPLE_ROWS, Grid, Row
from mlbasics.owndata.wording import listed

MOST_ROWS = 30
MOST_CELLS = 3  # a note with commas in it is cut into several cells
EXTRA_WORDS_AFTER_GAP = 2  # how much longer than any value above it a sentence must be
EXTRA_WORDS = 3  # the same, with no gap to set it apart

_MARK = re.compile(
    r"""
    [*†‡©¹²³] | \#\s | ```                                       # a comment, or a code fence
    | \(?\w\)\                                                  # (a) or 1), and a space
    | (?i: sources? | notes? | n\.?b\.? | quelle | f(ue|o)nte ) (\ ?: | $)
    """,
    re.VERBOSE,
)


def is_marked(cell: str) -> bool:
    """Whether the cell starts as a footnote does."""
    return bool(_MARK.match(cell))


def without_footnotes(body: Grid, notes: list[str]) -> Grid:
    """The rows above the first footnote."""
    rows = body.rows(len(body) - SAMPLE_ROWS - MOST_ROWS, len(body))
    width = max(len(row.filled) for row in rows)
    if width <= 1:
        return body
    for position in range(max(1, len(rows) - MOST_ROWS), len(rows)):
        above, ending = rows[:position], rows[position:]
        if _are_thin(ending, width) and _starts_notes(ending[0], above, width):
            texts = [" ".join(row.filled) for row in ending]
            notes.append(f"Notes from line {ending[0].line} on were left out: {listed(texts)}.")
            return body.take(slice(0, len(body) - len(ending)))
    return body


def _are_thin(ending: list[Row], width: int) -> bool:
    """Whether these rows fill few enough cells to be notes."""
    first, *others = ending
    most = min(MOST_CELLS, width - 1) if first.after_gap else 1
    return 0 < len(first.filled) <= MOST_CELLS and all(len(row.filled) <= most for row in others)


def _starts_notes(row: Row, above: list[Row], width: int) -> bool:
    """Whether the row has a footnote's mark, or is one cell that is unlike its column."""
    text = row.filled[0]
    place = row.cells.index(text)
    column = [other.cells[place] for other in above]
    if is_marked(text) and not any(map(is_marked, column)):
        return True
    if len(row.filled) > 1:
        return False

    extra_words = len(text.split()) - max(len(cell.split()) for cell in column)
    if not row.after_gap:
        return extra_words >= EXTRA_WORDS and width > 2
    under_numbers = all(map(numbers.is_plain, column[1:]))
    is_unlike = extra_words >= EXTRA_WORDS_AFTER_GAP or ": " in text or under_numbers
    return is_unlike and not numbers.is_plain(text)
