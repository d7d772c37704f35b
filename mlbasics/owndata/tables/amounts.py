"""Decide whether a column holds numbers: plain ones, or amounts with units, limits and remarks."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from mlbasics.owndata.tables import numbers
from mlbasics.owndata.tables.grid import Column
from mlbasics.owndata.tables.numbers import Amount

SAMPLE_VALUES = 200  # enough to show that a column holds words
MOST_REMARKS = 0.25  # as a share of the rows
FEW_VALUES = 10  # fewer different numbers than this may be categories,
MANY_ROWS = 20  # if there are more rows than this

_NUMERIC_TYPES = ("integer", "floating", "mixed-integer-float", "empty")  # in pandas' words
_BAND = re.compile(r"\d\s*(?:[-–—]|to)\s*\D?\d")  # 18-25


@dataclass(frozen=True)
class Numerals:
    """A column's texts, taken as numbers whose decimal mark may still be in doubt."""

    digits: list[str]  # one for each text that is not a remark
    marks: frozenset[str]  # those with which every one is a number
    unit: str = ""
    remarks: tuple[str, ...] = ()  # the texts that are left out as missing
    limits: tuple[str, ...] = ()  # the texts such as <0.5
    were_amounts: bool = False

    @cached_property
    def marked(self) -> list[str]:
        """The digits that have a point or a comma among them."""
        return [text for text in self.digits if "." in text or "," in text]


def find_numerals(column: Column, allow_amounts: bool) -> Numerals | None:
    """The column's texts as numerals, or None if it is not a column of numbers."""
    if len(column.values) == 0 or pd.api.types.infer_dtype(column.stored) not in _NUMERIC_TYPES:
        return None
    digits = column.texts
    if not "".join(digits).isascii():
        digits = [numbers.narrow(text) for text in digits]
    if marks := numbers.marks_that_fit(digits):
        return Numerals(digits, marks)
    return _as_amounts(column) if allow_amounts else None


def _as_amounts(column: Column) -> Numerals | None:
    """Numbers in one unit, with remarks in a few of the rows."""
    counts = column.counts
    all_rows = int(counts.sum())
    rows: Counter[str] = Counter()  # cleaning can make two of a column's texts the same
    for text, count in zip(column.texts, counts[column.is_text].tolist(), strict=True):
        rows[text] += count
    most_remarks = MOST_REMARKS * all_rows

    words = [text for text in list(rows)[:SAMPLE_VALUES] if not numbers.is_amount(text)]
    if sum(rows[text] for text in words) > most_remarks or any(map(numbers.CODE.fullmatch, rows)):
        return None

    parts = {text: numbers.split(text) for text in rows}
    found = {text: part for text, part in parts.items() if numbers.is_plain(part.digits)}
    words = [text for text in rows if text not in found]
    if _are_categories(list(found.values()), words, len(column.stored), all_rows):
        return None

    unit = _shared_unit(list(found.values()), has_stored=len(column.stored) > 0)
    if unit is None:  # then the plain numbers are the column, and a cell with a unit is a remark
        found = {text: part for text, part in found.items() if not part.unit}
    remarks = tuple(text for text in rows if text not in found)
    digits = [found[text].digits for text in column.texts if text in found]
    marks = numbers.marks_that_fit(digits)
    if not marks or sum(rows[text] for text in remarks) > most_remarks:
        return None
    limits = tuple(text for text, part in found.items() if part.limit)
    return Numerals(digits, marks, unit or "", remarks, limits, were_amounts=True)


def _shared_unit(amounts: list[Amount], has_stored: bool) -> str | None:
    """The unit of all the amounts, which may be "". None means that they do not share one."""
    units = {amount.unit for amount in amounts if amount.unit}
    if len(units) != 1:
        return None if units else ""
    (unit,) = units
    # Beside $5, a bare 7 is dollars too. Beside 5% or 5 m, it could be on another scale.
    bare = [amount for amount in amounts if not amount.unit and not amount.limit]
    has_bare = has_stored or any(re.search("[1-9]", amount.digits) for amount in bare)
    return None if has_bare and not numbers.is_money(unit) else unit


def _are_categories(amounts: list[Amount], words: list[str], stored: int, rows: int) -> bool:
    """Whether the column holds bands, as in <18, 18-25, >65, or counts, as in 0, 1, 2, 3+."""
    limits = [amount for amount in amounts if amount.limit]
    exact = len(amounts) - len(limits) + stored
    if exact >= FEW_VALUES:
        return False
    if limits and any(map(_BAND.search, words)):
        return True
    if exact == 0:
        return _are_cut_points(limits)
    return rows > MANY_ROWS and any(re.search(r"\d", word) for word in words)


def _are_cut_points(limits: list[Amount]) -> bool:
    """Whether limits with no number beside them divide a scale: <7.5 and ≥7.5, or <18 and >65."""
    bounds = {limit.digits for limit in limits}
    share_a_bound = len(bounds) < len({(limit.limit, limit.digits) for limit in limits})
    return share_a_bound or (len(bounds) > 1 and all(map(str.isdigit, bounds)))
