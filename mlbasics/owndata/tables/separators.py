"""Find the character between the values of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from mlbasics.owndata.tables import numbers
from mlbasics.owndata.tables.grid import SAMPLE_ROWS, Row, clean
from mlbasics.owndata.wording import listed

SEPARATORS = "\t;,|"  # in order of preference


def split(text: str, separator: str, quotes: bool = True) -> Iterator[Row]:
    """Each row that holds something, with just as many cells as were written."""
    lines = (match[0] for match in re.finditer(r".*\n?", text))
    reader = csv.reader(
        lines,
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
    )
    line = 1
    try:
        for cells in reader:
            row = Row(line, [clean(cell) for cell in cells])
            if row.filled:
                yield row
            line = reader.line_num + 1
    except csv.Error:
        return  # an endless value: this is the wrong separator, or pandas will report it


def sample(text: str, separator: str, quotes: bool = True) -> list[Row]:
    """The first rows that hold something."""
    return list(islice(split(text, separator, quotes), SAMPLE_ROWS))


def likeliest(text: str) -> str:
    """The separator that gives the most rows of one width."""
    return max(SEPARATORS, key=lambda separator: _regularity(sample(text, separator)))


def find(text: str) -> str:
    """The likeliest separator. Stop if the file is empty, or if spaces may be the separator."""
    if not all(any(split(text, separator)) for separator in SEPARATORS):
        raise ValueError("The file is empty.")
    separator = likeliest(text)
    rows = sample(text, separator)
    if _regularity(rows) == 0:
        _ask_about_spaces(rows)
    return separator


def _regularity(rows: list[Row]) -> float:
    """The share of rows that have the usual number of cells, or 0 if most have only one."""
    widths = Counter(len(row.cells) for row in rows)
    undivided = widths.pop(1, 0)
    usual = max(widths.values(), default=0)
    if usual == 0 or 2 * usual < undivided:
        return 0
    return usual / len(rows)


def _ask_about_spaces(rows: list[Row]) -> None:
    """Stop if the words of the header seem to name the numbers below: 170 100 may be two."""
    names, *body = [row.cells[0].split() for row in rows]
    # R leaves its first column unnamed, and each name may have a unit after it.
    lengths = (len(names), len(names) + 1, len(names) / 2)
    fitting = [words for words in body if len(words) > 1 and len(words) in lengths]
    numeric = [words for words in fitting if any(map(numbers.is_plain, words))]
    if len(names) == 1 or 2 * len(numeric) <= len(body):
        return
    has_thousands = any("000" in words for words in numeric)
    if not has_thousands and not _share_a_word(numeric):
        raise ValueError(
            f"Is {listed([' '.join(numeric[0])])} one value or several? If spaces separate the "
            'columns, pass separator=" ". If there is only one column, pass separator=";".'
        )


def _share_a_word(rows: list[list[str]]) -> bool:
    """Whether every row has the same word in one place, as "Room 1" and "Room 2" do."""
    return any(len(set(words)) == 1 and words[0].isalpha() for words in zip(*rows, strict=False))
