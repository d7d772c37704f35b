"""Leave out the lines of a text file that begin with #, unless they belong to the table.

A comment is replaced by an empty line, so that the other lines keep their numbers.
"""

import re

from mlbasics.owndata.tables import row_kinds, separators
from mlbasics.owndata.tables.grid import Row
from mlbasics.owndata.tables.options import Options
from mlbasics.owndata.wording import listed

_OPENING = re.compile(r'(?:"?#.*\n|\n)*')  # the comments and empty lines at the top
_COMMENT = re.compile(r"^#.*", re.MULTILINE)
_FIELDS = re.compile(r"^#fields:?[ \t]+", re.MULTILINE | re.IGNORECASE)  # a log's header


def without_comments(text: str, options: Options, notes: list[str]) -> str:
    """The text without its comments. A file has comments only if it opens with one."""
    opening = _OPENING.match(text)
    top = opening[0] if opening else ""
    rest = text[len(top) :]
    if "#" not in top or not rest.strip():
        return text

    if _FIELDS.search(top):
        notes.append("The names were taken from '#fields', and other lines with # were left out.")
        return _COMMENT.sub("", _FIELDS.sub("", text, count=1))

    separator = options.separator or separators.likeliest(rest)
    rows = separators.sample(rest, separator)
    if not rows:
        return text
    lines = top.splitlines(keepends=True)
    if options.header_row is None:
        count = _count_comments(lines, rows, separator)
    else:
        count = min(options.header_row - 1, len(lines))
    comments = [line.strip() for line in lines[:count] if line.strip()]
    if not comments:
        return text

    rest, later = _without_later_comments(rest, rows[0], separator)
    notes.append(f"Lines that begin with # were left out as comments: {listed(comments + later)}.")
    return "\n" * count + "".join(lines[count:]) + rest


def _count_comments(lines: list[str], rows: list[Row], separator: str) -> int:
    """How many of the opening lines are comments. The last may be a header, such as "#,name"."""
    first, *below = rows
    if row_kinds.is_heading(first) and row_kinds.words_over_values(first, below):
        return len(lines)
    count = len(lines)
    while count > 0 and not lines[count - 1].strip():
        count -= 1
    names_follow = row_kinds.is_heading(first)
    while count > 0 and _fits_table(lines[count - 1], first, separator):
        if names_follow and _is_prose(lines[count - 1]):
            break
        count -= 1
        if lines[count].startswith("# "):  # a header: any line above it is a comment
            break
    return count


def _fits_table(line: str, first: Row, separator: str) -> bool:
    return any(len(row.cells) == len(first.cells) for row in separators.split(line, separator))


def _is_prose(line: str) -> bool:
    """Whether it is spaced as a sentence is: "# made on Monday, by Ann"."""
    return line.startswith("# ") and (", " in line or not re.search(r"[,;\t|]", line))


def _without_later_comments(text: str, first: Row, separator: str) -> tuple[str, list[str]]:
    """The text without the comments among its rows, and those comments."""
    lines = text.split("\n")
    comments = []
    in_quotes = False
    for number, line in enumerate(lines):
        is_marked = line.startswith("#") and not in_quotes
        if is_marked and (_is_prose(line) or not _fits_table(line, first, separator)):
            comments.append(line)
            lines[number] = ""
        elif line.count('"') % 2 == 1:
            in_quotes = not in_quotes
    return "\n".join(lines), comments
