"""Tell the codes that people type for a missing value from real words and numbers."""

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing.columns import Floats, count_distinct
from mlbasics.owndata.tables.blanks import BLANKS

# "none" is often a real answer.
USUAL_WORDS = {word.lower() for word in ["", *BLANKS]} - {"none"}
MIN_ABBREVIATIONS = 3  # among EU, NA and APAC, the NA is North America

NINES = [99, 999, 9_999, 99_999, 999_999, 9_999_999, 99_999_999, 999_999_999]
USUAL_NUMBERS = np.array([-1, -9, *NINES, *np.negative(NINES)], dtype=float)

MAX_PRICES = 4  # among so few other values, a common 99 is more likely to be a price
COMMON_SHARE = 0.25
MIN_GAP = 2  # so that -1 is real beside 0 and 1
SHORT_SCALE = 5  # values; on such a scale, -1 may be one of the answers

MAX_OTHER_CODES = 3  # a survey may use -7, -8 and -9 for three reasons
MIN_REAL_VALUES = 5
MIN_ROWS_PER_CODE = 3
MIN_SHARE_PER_CODE = 1 / 500
MAX_DOSES = 20  # so few values may be the settings of an experiment, such as 1, 10 and 1000
STEPS_BELOW_ZERO = 5
FAR = 3  # times the range of the real values


def word_codes(words: list[str]) -> list[str]:
    """Those of a column's distinct words that stand for a missing value.

    >>> word_codes(["red", "?", "none", " N/A"])
    ['?', ' N/A']
    """
    codes = [word for word in words if word.strip().lower() in USUAL_WORDS]
    if any(word.strip() == "+" for word in words):  # then a minus is a result
        codes = [code for code in codes if code.strip() not in ("-", "--")]
    abbreviations = [word for word in words if word.isupper() and word.isalpha()]
    if len(abbreviations) >= MIN_ABBREVIATIONS:
        codes = [code for code in codes if code != "NA"]
    return codes


def number_codes(numbers: Floats) -> list[float]:
    """Those of a column's numbers that stand for a missing value.

    >>> number_codes(np.array([31, 45, -999, 28, np.inf]))
    [-999.0, inf]
    """
    usual = _usual_codes(numbers)
    remaining = numbers[np.isfinite(numbers) & ~np.isin(numbers, usual)]
    infinities: list[float] = pd.unique(numbers[np.isinf(numbers)]).tolist()
    return usual + _other_codes(remaining) + infinities


def _usual_codes(numbers: Floats) -> list[float]:
    """The numbers such as -1 and 999 that are present, and do not belong with the rest."""
    is_usual = np.isin(numbers, USUAL_NUMBERS)
    real = numbers[np.isfinite(numbers) & ~is_usual]
    codes = []
    for code in pd.unique(numbers[is_usual]).tolist():
        is_common = np.mean(numbers == code) > COMMON_SHARE
        may_be_a_price = code > 0 and is_common and count_distinct(real) <= MAX_PRICES
        if _stands_apart(code, real) and not may_be_a_price:
            codes.append(code)
    return codes


def _stands_apart(code: float, real: Floats) -> bool:
    """Whether the code is far from the real values, or negative where none of them is."""
    distinct = count_distinct(real)
    if distinct < 2:
        return False
    lowest, highest = real.min(), real.max()
    if code < -1 and lowest >= 0:
        return True
    if code == -1 and lowest > 0 and distinct > SHORT_SCALE:
        return True
    gap = max(lowest - code, code - highest)
    return bool(gap > max(highest - lowest, MIN_GAP))


def _other_codes(numbers: Floats) -> list[float]:
    """Codes such as -200: the lowest or highest values, if they are shared, round and far away."""
    values, counts = np.unique(numbers, return_counts=True)  # in rising order
    rows_needed = max(MIN_ROWS_PER_CODE, MIN_SHARE_PER_CODE * len(numbers))
    is_shared = counts >= rows_needed
    most_codes = min(MAX_OTHER_CODES, len(values) - MIN_REAL_VALUES)
    for n in range(most_codes, 0, -1):
        lowest, highest = values[:n], values[-n:]
        if is_shared[:n].all() and _are_codes(lowest, real=values[n:]):
            return list(lowest.tolist())
        if is_shared[-n:].all() and _are_codes(highest, real=values[:-n]):
            return list(highest.tolist())
    return []


def _are_codes(suspects: Floats, real: Floats) -> bool:
    """Whether the suspects look made up, and lie well beyond the distinct, sorted real values."""
    if not all(_is_round(value) for value in suspects):
        return False
    may_be_doses = len(real) <= MAX_DOSES
    if may_be_doses and not all(str(value).startswith(("-", "9")) for value in suspects):
        return False

    gap = max(real.min() - suspects.max(), suspects.min() - real.max())
    only_they_are_negative = suspects.max() < -1 and real.min() >= 0
    smallest_step = np.diff(real).min()
    if only_they_are_negative and gap > STEPS_BELOW_ZERO * smallest_step:
        return True

    real_range = np.ptp(real)
    gap_needed = real_range if suspects.max() < 0 and not may_be_doses else FAR * real_range
    return bool(gap > gap_needed and np.ptp(suspects) < real_range)


def _is_round(value: float) -> bool:
    """Whether it is whole, or like 999.9. Zero is too often real to count."""
    return value != 0 and (value % 1 == 0 or str(abs(value)).startswith("99"))
