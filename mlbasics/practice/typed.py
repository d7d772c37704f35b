"""Read a number as a person types it. Nothing is evaluated."""

import math
import re
from dataclasses import dataclass

MOST_CHARACTERS = 40
HOW_TO_TYPE = "Type one number, such as 0.75, 0,75, 75% or 3/4."
PARTS = re.compile(r"(?P<sign>[-+]?)(?P<above>[^/%]+)(?:/(?P<below>[^/%]+))?(?P<percent>%?)")
FIRST_GROUP = r"(?!0)\d{1,3}"  # the digits before the first mark between thousands


@dataclass(frozen=True)
class Notation:
    pattern: str
    thousands_mark: str
    decimal_mark: str


NOTATIONS = [
    Notation(r"(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", "", "."),  # 1234.5, .5 or 2e6
    Notation(r"\d*,\d+", "", ","),  # 1234,5
    Notation(FIRST_GROUP + r"(,\d{3})+(\.\d+)?", ",", "."),  # 1,234.5
    Notation(FIRST_GROUP + r"(\.\d{3})+,\d+", ".", ","),  # 1.234,5
    Notation(FIRST_GROUP + r"(\.\d{3}){2,}", ".", ","),  # 2.000.000
    Notation(FIRST_GROUP + r"( \d{3})+(\.\d+)?", " ", "."),  # 1 234.5
    Notation(FIRST_GROUP + r"( \d{3})+,\d+", " ", ","),  # 1 234,5
]


def read_number(typed: str) -> float:
    """The one number that the text means. Otherwise ValueError has words for the learner.

    >>> [read_number(text) for text in ("0.75", "0,75", "75%", "3/4")]
    [0.75, 0.75, 0.75, 0.75]
    """
    text = " ".join(typed.lower().replace("−", "-").replace("–", "-").split())
    parts = PARTS.fullmatch(text)
    if not parts or len(text) > MOST_CHARACTERS:
        raise ValueError(HOW_TO_TYPE)

    divisor = _read_unsigned(parts["below"]) if parts["below"] else 1
    if divisor == 0:
        raise ValueError("A fraction cannot have 0 below the line.")
    if parts["percent"]:
        divisor *= 100
    number = _read_unsigned(parts["above"]) / divisor
    if not math.isfinite(number):
        raise ValueError(HOW_TO_TYPE)
    return -number if parts["sign"] == "-" else number


def _read_unsigned(text: str) -> float:
    text = text.strip()
    readings = []
    for notation in NOTATIONS:
        if re.fullmatch(notation.pattern, text):
            ungrouped = text.replace(notation.thousands_mark, "")
            readings.append(ungrouped.replace(notation.decimal_mark, "."))
    if not readings:
        raise ValueError(HOW_TO_TYPE)
    if len(readings) > 1:
        raise ValueError(f"Does {text} mean {' or '.join(readings)}? Type one of those.")
    return float(readings[0])
