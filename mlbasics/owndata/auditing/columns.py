"""Reduce pandas' many types of column to three: numbers, dates and text."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Mask = NDArray[np.bool_]  # True or False for each row


def plain_column(column: pd.Series) -> pd.Series:
    """A copy that holds numbers, dates or text, with its rows numbered from 0."""
    column = column.reset_index(drop=True).infer_objects()
    if holds_numbers(column):
        numpy_type = float if column.hasnans else column.to_numpy().dtype
        return column.astype(numpy_type)
    if holds_dates(column):
        return column
    return column.astype("str")


def plain_table(table: pd.DataFrame) -> pd.DataFrame:
    """A copy in which every column is plain, as the checks expect."""
    return pd.DataFrame({name: plain_column(column) for name, column in table.items()})


def holds_numbers(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"  # integers, unsigned integers or floats


def holds_dates(column: pd.Series) -> bool:
    return column.dtype.kind == "M"


def holds_text(column: pd.Series) -> bool:
    return isinstance(column.dtype, pd.StringDtype)


def as_floats(column: pd.Series) -> Floats:
    """Numbers as an array, or dates as days since 1970. A missing value is NaN.

    Each step on an array is much quicker than on a Series, which matters in a wide table.
    """
    if holds_dates(column):
        start = pd.Timestamp("1970-01-01", tz=column.dt.tz).as_unit("s")
        column = (column - start) / np.timedelta64(1, "D")
    return column.to_numpy(dtype=float)


def as_codes(column: pd.Series) -> Integers:
    """0 for each row with the lowest value, 1 for the next value, and so on. Missing is -1."""
    codes, _ = pd.factorize(column, sort=True)
    return codes


def are_whole(numbers: Floats) -> bool:
    """Whether no number has a fractional part. Missing values do not count."""
    finite = numbers[np.isfinite(numbers)]
    return bool(np.all(finite % 1 == 0))


def count_distinct(values: Floats | Integers) -> int:
    return len(pd.unique(values))


def correlation(first: Floats | Mask, second: Floats | Mask) -> float:
    """Pearson's correlation, or 0 if either array never varies."""
    if first.min() == first.max() or second.min() == second.max():
        return 0.0
    return float(np.corrcoef(first, second)[0, 1])
