"""Find a few values that dwarf the rest, as a weight in grams does among kilograms."""

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing.columns import Floats, as_floats, holds_numbers
from mlbasics.owndata.auditing.findings import Finding
from mlbasics.owndata.auditing.missing_codes import USUAL_NUMBERS
from mlbasics.owndata.wording import listed

MIN_VALUES = 10
MIN_ORDINARY_VALUES = 9  # those that are neither zero nor a code for a missing value
ROWS_PER_OUTLIER = 100  # any column may have one outlier, and one more for this many rows
JUMP = 50  # times the size of the next value down


def find_outlier(column: pd.Series) -> Finding | None:
    """A finding if a few values are many times the size of the rest. They are its `values`."""
    if not holds_numbers(column) or column.count() < MIN_VALUES:
        return None
    numbers = as_floats(column)
    ordinary = numbers[np.isfinite(numbers) & (numbers != 0) & ~np.isin(numbers, USUAL_NUMBERS)]
    if len(ordinary) < MIN_ORDINARY_VALUES:
        return None
    outliers = _values_above_a_jump(ordinary)
    if not outliers:
        return None
    saw = (
        f"{column.name!r} holds {listed(outliers)}, "
        f"over {JUMP} times the size of all its other values."
    )
    advice = "One such value can decide a fit or a score. Check its unit and its decimal mark."
    return Finding("outlier", column.name, saw, advice, "10", tuple(outliers))


def _values_above_a_jump(numbers: Floats) -> list[float]:
    """The distinct values beyond the first big jump in size, among the few largest."""
    by_size = numbers[np.argsort(np.abs(numbers))]
    most_outliers = 1 + len(numbers) // ROWS_PER_OUTLIER
    for place in range(len(by_size) - most_outliers, len(by_size)):
        if abs(by_size[place]) / JUMP > abs(by_size[place - 1]):
            return list(pd.unique(by_size[place:]).tolist())
    return []
