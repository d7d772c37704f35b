"""Tell quotation marks that enclose a value from those that are part of the text."""

import csv

from mlbasics.owndata.tables import numbers


def are_plain_text(text: str, separator: str) -> bool:
    """Whether the marks enclose nothing: the lines are even without them, and broken with them."""
    if '"' not in text:
        return False
    lines = [line for line in text.split("\n") if line]
    width = lines[0].count(separator)
    if width == 0 or any(line.count(separator) != width for line in lines):
        return False

    reader = csv.reader(lines, delimiter=separator, strict=True)
    if separator == "\t":  # files with tabs seldom quote their values, so any fault will do
        try:
            return sum(1 for _ in reader) < len(lines)
        except csv.Error:
            return True

    if all(line.count('"') % 2 == 0 for line in lines):
        return False
    try:
        for _ in reader:
            pass
    except csv.Error as error:
        return "expected after" in str(error)  # a mark closes in the middle of a value
    return False


def look_like_rows(lines: list[str], separator: str, width: int) -> bool:
    """Whether lines that quotation marks join are each a row. A real note's lines are not."""
    rows = [line.split(separator) for line in lines if line]
    if width == 1 or any(len(row) < width for row in rows):
        return False
    first, *others = [_places_of_numbers(row) for row in rows]
    return first in others


def _places_of_numbers(row: list[str]) -> list[bool]:
    return [numbers.is_amount(cell.strip('" ')) for cell in row]
