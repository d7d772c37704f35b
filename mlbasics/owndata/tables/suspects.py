"""Pick the rows that may hold totals: by a word such as "total", or by their empty labels."""

import re
import string
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import compress

import numpy as np

from mlbasics.owndata.tables import numbers
from mlbasics.owndata.tables.grid import EMPTY, Column

LONGEST_LABEL = 60  # characters
MOST_LABELLED = 0.75  # a word in a larger share of the rows is an ordinary value
SAMPLE_VALUES = 20
HALF = 0.5
LEADING_COLUMNS = 2  # these may hold labels even if they hold numbers, as may the last column
MOST_WORD_COLUMNS = 4
MIN_ROWS = 5  # for a row with no telling word to be suspected by its place alone

SUM, MEAN, EITHER = "sum", "mean", "either"
_WORDS = {
    SUM: r"(sub|grand)?tota(ls?|le|ux|al)|sum(s|ma?|a)?|somm[ae]|\w*(summe|gesamt|ergebnis)",
    MEAN: "averages?|avg|means?|mittelwert|durchschnitt|moyenne|promedio|media|gemiddelde",
    "median": "median",
    "min": "min|minimum|lowest",
    "max": "max|maximum|highest",
    "std": "sd|stdev|std|deviation",
    "count": "count",
    EITHER: "all|overall|итого|всего",
}
_LABEL = re.compile(
    "|".join(rf"\b(?P<{kind}>{words})\b" for kind, words in _WORDS.items()), re.IGNORECASE
)
_NOT_LETTERS = str.maketrans(dict.fromkeys(string.digits + string.punctuation, " "))
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Suspicion:
    """Why a row is suspected. Rows with the same suspicion are judged together."""

    kind: str  # which summary it would hold
    label: str = ""
    is_plain: bool = False  # as "Total" and "North total" are, and "Total Fitness" is not
    empty_columns: tuple[Hashable, ...] = ()  # if these are the only reason


Suspects = dict[int, Suspicion]  # by the row's position


def labelled_rows(columns: list[Column]) -> Suspects:
    """The rows that have a word such as "total" in a short cell."""
    height = len(columns[0].places)
    suspects: Suspects = {}
    for column in columns:
        labels = _labels(column)
        if not labels:
            continue
        rows = np.flatnonzero(np.isin(column.places, list(labels))).tolist()
        if len(rows) <= MOST_LABELLED * height:
            for row in rows:
                suspects.setdefault(row, labels[column.places[row]])
    return suspects if len(suspects) < height else {}


def closing_rows(columns: list[Column], labelled: Suspects) -> Suspects:
    """The last rows, if their first cell is empty, or if it may say "total" in any language."""
    places = columns[0].places
    last = len(places) - 1
    if len(places) < MIN_ROWS:
        return {}
    if places[last] == EMPTY and places[last - 1] == EMPTY:
        return {last - 1: Suspicion(SUM), last: Suspicion(EITHER)}
    if places[last] == EMPTY or _last_row_stands_out(columns):
        return {last: Suspicion(EITHER if last - 1 in labelled else SUM)}
    return {}


def unlabelled_rows(columns: list[Column]) -> Suspects:
    """The rows with an empty cell where a label belongs, as AutoSum leaves them."""
    mostly_filled = [column for column in columns if (column.places != EMPTY).mean() >= HALF]
    words = [column for column in mostly_filled if holds_words(column)]
    labels = [*mostly_filled[:LEADING_COLUMNS], *words[:MOST_WORD_COLUMNS], *mostly_filled[-1:]]
    if not labels:
        return {}
    is_empty = np.column_stack([column.places == EMPTY for column in labels])
    lacks_label = is_empty.any(axis=1)
    if words:  # a row that has most of its words is data with a value missing
        lacks_label &= np.mean([column.places == EMPTY for column in words], axis=0) >= HALF
    rows = np.flatnonzero(lacks_label)

    suspicions: dict[tuple[bool, ...], Suspicion] = {}
    suspects = {}
    for row, pattern in zip(rows.tolist(), map(tuple, is_empty[rows].tolist()), strict=True):
        if pattern not in suspicions:
            names = tuple(column.name for column in compress(labels, pattern))
            suspicions[pattern] = Suspicion(EITHER, empty_columns=names)
        suspects[row] = suspicions[pattern]
    return suspects


def holds_words(column: Column) -> bool:
    """Whether a sample from all along the column has no number in it."""
    if column.values.dtype != object:
        return column.values.dtype.kind not in "iuf"
    step = max(len(column.values) // SAMPLE_VALUES, 1)
    sample = column.values[::step]
    return not any(numbers.is_amount(str(value)) for value in sample)


def _labels(column: Column) -> dict[int, Suspicion]:
    """The suspicion that each telling value raises, by its place among the column's values."""
    # The distinct words are far fewer than the distinct values, so they are searched first.
    pieces = set(" ".join(column.texts).lower().translate(_NOT_LETTERS).split())
    words = set(_WORD.findall(" ".join(pieces)))
    telling = [word for word in words if _LABEL.fullmatch(word)]
    if not telling:
        return {}
    mentions_one = re.compile("|".join(telling), re.IGNORECASE).search

    labels = {}
    for place, text in zip(np.flatnonzero(column.is_text).tolist(), column.texts, strict=True):
        if len(text) < LONGEST_LABEL and mentions_one(text) and (word := _LABEL.search(text)):
            ends_with_word = not text[word.end() :].strip(" :.")
            labels[place] = Suspicion(str(word.lastgroup), text, is_plain=ends_with_word)
    return labels


def _last_row_stands_out(columns: list[Column]) -> bool:
    """Whether it has a label of its own, and several numbers as long as any just above them."""
    first, *others = columns
    label = _last_cells(first)[-1]
    if numbers.is_plain(label) or first.counts[first.places[-1]] > 1:
        return False
    filled = 0
    for column in others:
        *above, cell = _last_cells(column)
        if cell and len(cell) < max(map(len, above)):
            return False
        if cell:
            filled += 1
    return filled > 1


def _last_cells(column: Column) -> list[str]:
    return [column.text_in(row) for row in range(-MIN_ROWS, 0)]
