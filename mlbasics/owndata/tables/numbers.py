"""Recognise a number as people write it: with either decimal mark, and perhaps with a unit."""

import re
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

MARKS = (".", ",")
EXACT_FLOATS = 2**53  # above this, a float does not hold every whole number
INT64_DIGITS = 18

CODE = re.compile(r"0\d+|\d{16,}")  # from 16 digits on, a float may not keep every digit


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    return re.compile(
        rf"""
        [-+−]?
        (?:
            (?:
                (?: 0 | [1-9]\d{{0,14}}                                   # 1234, but not a code
                  | [1-9]\d{{0,2}} (?:[{thousands} \xa0\u202f'’]\d{{3}})+ # 1,234,567
                  | [1-9]\d? (?:[{thousands}]\d\d)+ [{thousands}]\d{{3}}  # India's 12,34,567,
                    (?<=,...)                                             # with commas only
                )
                (?:[{decimal}]\d*)?
              | [{decimal}]\d+                                            # .5
            )
            (?:[eE][-+]?\d+)?
          | [iI]nf(?:inity)?
        )
        """,
        re.ASCII | re.VERBOSE,
    )


NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}  # by decimal mark

_SYMBOLS = "$¢£¤¥֏؋৳฿៛\u20a0-\u20c0﷼"
# Other letters before a number make a label of it, as in Q1. A currency is the exception.
_CURRENCY = rf"""
    [A-Z]{{0,3}}[{_SYMBOLS}]                                             # $ or US$
    | (?:[A-Z]{{3}}|R|RM|S/\.?|[KkFf]r\.?|Rs\.?|Rp|zł|Kč|Ft|KSh) (?=\s)  # these need a space
    | USD|EUR|GBP|CHF|JPY|INR|Rs\.?|Rp
"""
_AMOUNT = re.compile(
    rf"""
    (?P<bracket>\()? (?P<sign>[-+−]?) \s?       # accountants write a loss as (4.50),
    (?P<before>{_CURRENCY})? \s?
    (?P<inner_bracket>\()?                      # or as $(4.50),
    (?P<digits> [-−]? (?:\d[\d.,\s'’]*\d | [.,]?\d+) )
    (?: [.,]- | (?P<minus>-) )? \)?             # or as 4.50-. But 7.- is a round price.
    (?: \s? (?P<after>
        [%{_SYMBOLS}円元] | °[CF]? | [kcm]?[gml] | lbs? | kr | zł
        | (?<=\s) [^\W\d][^\s\d)]{{0,8}}        # any short word, after a space
    ))? \)?
    """,
    re.VERBOSE,
)
_ACCOUNTANTS_ZERO = re.compile(rf"^([{_SYMBOLS}]) *-$")
_LIMIT = re.compile(r"(?:[<>]=?|[≤≥⩽⩾≦≧])\s*")

_FULL_WIDTH = "".join(map(chr, range(ord("！"), ord("～") + 1)))
_ASCII = "".join(map(chr, range(ord("!"), ord("~") + 1)))
_NARROW = str.maketrans(_FULL_WIDTH + "￥–", _ASCII + "¥-")
_SPACERS = "' \xa0\u202f’"
_AS_PYTHON = {
    ".": str.maketrans("−", "-", "," + _SPACERS),
    ",": str.maketrans("−,", "-.", "." + _SPACERS),
}


@dataclass(frozen=True)
class Amount:
    """The parts of a text such as "<0.5 mg". If it is no amount, `digits` is no number."""

    digits: str
    unit: str = ""
    limit: str = ""  # such as "<"


def split(text: str) -> Amount:
    """The digits, the unit and the limit sign of a text."""
    text = narrow(text)
    limit = _LIMIT.match(text)
    sign_of_limit = limit[0].strip() if limit else ""
    text = text[limit.end() :] if limit else text
    text = _ACCOUNTANTS_ZERO.sub(r"\g<1>0", text)

    parts = _AMOUNT.fullmatch(text)
    if not parts or (parts["before"] and parts["after"]) or text.count("(") != text.count(")"):
        return Amount(text, limit=sign_of_limit)
    is_loss = parts["bracket"] or parts["inner_bracket"] or parts["minus"]
    sign = "-" if is_loss else parts["sign"]
    return Amount(sign + parts["digits"], parts["before"] or parts["after"] or "", sign_of_limit)


def narrow(text: str) -> str:
    """The text with full-width digits and signs as ordinary ones, and a dash as a minus."""
    return text if text.isascii() else text.translate(_NARROW)


def is_plain(text: str) -> bool:
    """Whether the text is a number and nothing more, with either decimal mark."""
    return any(number.fullmatch(text) for number in NUMBER.values())


def is_amount(text: str) -> bool:
    """Whether a person would read the text as a number: 5, $5, 12 kg, 30%, (4.5) or <5."""
    return is_plain(split(text.lstrip("~ ")).digits)


def unit_of(text: str) -> str:
    """The unit or currency of an amount, or "" if it has none or is no amount.

    >>> unit_of("51%"), unit_of("5"), unit_of("huge")
    ('%', '', '')
    """
    amount = split(text.strip())
    return amount.unit if is_plain(amount.digits) else ""


def is_money(unit: str) -> bool:
    return bool(re.match(_CURRENCY, f"{unit} ", re.VERBOSE))


def whole_if_exact(number: float) -> int | float:
    """3 for 3.0, since some formats store every number as a float."""
    return int(number) if number.is_integer() and abs(number) < EXACT_FLOATS else number


def marks_that_fit(texts: list[str]) -> frozenset[str]:
    """The decimal marks with which every text is a number. Both fit 12, and both fit 1,234."""
    joined = "".join(texts)
    if joined.isascii() and joined.isdigit():  # the commonest case needs only one pass
        return frozenset() if any(map(CODE.fullmatch, texts)) else frozenset(MARKS)
    return frozenset(mark for mark in MARKS if all(map(NUMBER[mark].fullmatch, texts)))


def convert(texts: list[str], mark: str) -> NDArray[np.int64] | NDArray[np.float64]:
    """The numbers, as integers if all are whole. Every text must fit the decimal mark."""
    joined = "\n".join(texts).translate(_AS_PYTHON[mark])
    numerals = joined.split()
    has_fractions = any(sign in joined for sign in ".eEiI")  # a point, an exponent or infinity
    if has_fractions or max(map(len, numerals), default=0) > INT64_DIGITS:
        return np.array(numerals, dtype=np.float64)
    return np.array(numerals, dtype=np.int64)


def read(values: "pd.Series[Any]", mark: str, unit: str | None = None) -> "pd.Series[float]":
    """Stored numbers, and the texts that are numbers in this unit, or in any. The rest are NaN."""
    found = [read_one(value, mark, unit) for value in values.tolist()]
    return pd.Series(found, index=values.index, dtype=float)


def read_one(value: object, mark: str, unit: str | None = None) -> float:
    """One value as a number, or NaN. A number with no unit is taken to be in the one given."""
    if not isinstance(value, str):
        return float(value) if isinstance(value, Real | Decimal) else np.nan
    digits = value
    if not NUMBER[mark].fullmatch(digits):
        amount = split(value)
        digits = amount.digits
        has_other_unit = unit is not None and amount.unit not in ("", unit)
        if has_other_unit or not NUMBER[mark].fullmatch(digits):
            return np.nan
    return float(digits.translate(_AS_PYTHON[mark]))
