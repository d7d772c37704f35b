"""Find missing values, and the values that may be standing in for them."""

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing.columns import as_floats, count_distinct, holds_numbers, holds_text
from mlbasics.owndata.auditing.findings import Finding
from mlbasics.owndata.auditing.missing_codes import number_codes, word_codes
from mlbasics.owndata.wording import listed

MIN_ZEROS = 3
MIN_OTHER_VALUES = 10
LOW_QUANTILE = 0.002  # in effect the lowest value, but it forgives a slip in a long column


def find_missing(column: pd.Series, is_target: bool) -> Finding | None:
    """A finding if any value is missing."""
    if not column.hasnans:
        return None
    saw = f"{column.name!r} is missing in {column.isna().sum():,} of {len(column):,} rows."
    if is_target:
        advice = "Those rows can neither teach nor test. Leave them out, and never impute a target."
    else:
        advice = "Dropping them can add bias. Impute from the training set, with an indicator."
    return Finding("missing", column.name, saw, advice, "08")


def find_missing_code(column: pd.Series) -> Finding | None:
    """A finding if the column holds codes such as "?" or -999. They are its `values`."""
    codes: list[str] | list[float] = []
    if holds_text(column):
        codes = word_codes(column.dropna().unique().tolist())
    elif holds_numbers(column):
        codes = number_codes(as_floats(column))
    if not codes:
        return None
    rows = column.isin(codes).sum()
    saw = f"{column.name!r} holds {listed(codes)} in {rows:,} of {len(column):,} rows."
    advice = (
        "That often stands for a missing value, and a model would take it as real. "
        "If it does here, mark it as missing."
    )
    return Finding("missing_code", column.name, saw, advice, "08", tuple(codes))


def find_suspect_zero(column: pd.Series) -> Finding | None:
    """A finding if zeros lie far below the other values, as a blood pressure of 0 does.

    It is never a `missing_code`, because a zero is so often real.
    """
    if not holds_numbers(column):
        return None
    numbers = as_floats(column)
    zeros = np.count_nonzero(numbers == 0)
    others = numbers[np.isfinite(numbers) & (numbers != 0)]
    if zeros < MIN_ZEROS or count_distinct(others) < MIN_OTHER_VALUES:
        return None
    lowest, lower_quartile, median, upper_quartile = np.quantile(
        others, [LOW_QUANTILE, 0.25, 0.5, 0.75]
    )
    are_close_together = upper_quartile - lower_quartile <= median / 2
    stay_clear_of_zero = lowest >= median / 4
    if not (are_close_together and stay_clear_of_zero):
        return None

    name = column.name
    saw = f"{name!r} is 0 in {zeros:,} of {len(column):,} rows, and otherwise near {median:.4g}."
    advice = "If 0 stands for a missing value here, mark it as missing. If it is real, leave it."
    return Finding("suspect_zero", name, saw, advice, "08", (0,))
