"""Find a few columns from which the target can be worked out, as a total can from its parts.

A sum or a difference is a linear model with no error. So is a product or a ratio, once we take
logarithms: log(a * b) = log(a) + log(b). One search therefore finds them all:

1. Start from the pair of columns that fits the target best.
2. Add the column that helps most, again and again (forward selection).
3. Drop the columns that the fit can do without (backward elimination).
4. What is left is a formula if its errors are tiny.
"""

from dataclasses import dataclass

import numpy as np

from mlbasics.owndata.auditing.columns import Floats, Mask
from mlbasics.owndata.auditing.leaks import least_squares

MAX_COLUMNS = 12
MIN_KNOWN_SHARE = 0.5  # of the rows, in which all of a formula's columns must be known
SPARE_ROWS = 10  # these, and some for each column, keep a fit from being close by luck
ROWS_PER_COLUMN = 3

MAX_SLIP_SHARE = 0.1
MAX_ERROR = 0.005  # as a share of the target's spread
ROUNDING_ERROR = 0.55  # as a share of the step between the target's values; a little over half
MIN_STEPS = 10  # in the target's spread; with fewer, its values are grades and not rounded
EXACT = 1e-4  # errors below this share of the tolerance come from the computer's arithmetic
TIMES_WORSE = 4  # how much the errors must grow without a column, for it to be needed

SPREAD_QUANTILES = (0.05, 0.95)


@dataclass(frozen=True)
class Problem:
    features: Floats  # NaN where a value is missing
    target: Floats
    tolerance: Floats  # the error that a formula may make, in each row


def formula_columns(features: Floats, target: Floats) -> list[int]:
    """The places of the columns in a sum, difference, product or ratio that gives the target.

    The list is empty if there is no such formula.
    """
    rounding = np.full(len(target), _rounding_error(target))
    columns = _search(features, target, rounding)
    if columns:
        return columns
    # A small error e in a number x is an error of e / x in its logarithm.
    return _search(np.log(_sizes(features)), np.log(_sizes(target)), rounding / _sizes(target))


def _sizes(numbers: Floats) -> Floats:
    """The numbers without their signs. Zero has no logarithm, so it becomes missing."""
    return np.where(numbers == 0, np.nan, np.abs(numbers))


def _spread(numbers: Floats) -> float:
    """The range of the numbers, without the lowest and highest few."""
    low, high = np.quantile(numbers, SPREAD_QUANTILES)
    return float(high - low)


def _rounding_error(target: Floats) -> float:
    """The most that rounding can have moved a value of the target."""
    known = target[np.isfinite(target)]
    steps = np.diff(np.unique(known))
    if len(steps) == 0 or _spread(known) < MIN_STEPS * steps.min():
        return 0.0
    return float(ROUNDING_ERROR * steps.min())


def _search(features: Floats, target: Floats, rounding: Floats) -> list[int]:
    """The places of two or more columns that a close linear fit needs, if there is one."""
    usable = np.isfinite(_without_extremes(target))
    features, target, rounding = features[usable], target[usable], rounding[usable]
    if _telling_rows(target) < _rows_needed(columns=2) or _spread(target) == 0:
        return []
    cleaned = np.column_stack([_without_extremes(column) for column in features.T])
    tolerance = np.maximum(MAX_ERROR * _spread(target), rounding)
    problem = Problem(least_squares.standardised(cleaned), target - target.mean(), tolerance)

    pair = least_squares.best_pair(problem.features, problem.target, MIN_KNOWN_SHARE)
    columns = _with_helpful_columns(problem, pair)
    if _misfit(problem, columns) > 1:
        return []
    columns = _without_needless_columns(problem, columns)
    if len(columns) < 2 or _misfit(problem, columns) > 1:
        return []
    return columns


def _without_extremes(numbers: Floats) -> Floats:
    """A copy in which far-off values are missing, since one slip can ruin a least squares fit."""
    known = np.sort(numbers[np.isfinite(numbers)])
    if len(known) == 0:
        return np.full(len(numbers), np.nan)
    low, high = (known[round(share * (len(known) - 1))] for share in SPREAD_QUANTILES)
    spread = high - low
    is_near = (low - spread <= numbers) & (numbers <= high + spread)
    return np.where(is_near, numbers, np.nan)


def _with_helpful_columns(problem: Problem, columns: list[int]) -> list[int]:
    """The columns, and as many more as the rows can bear, or as make the fit exact."""
    while len(columns) < MAX_COLUMNS and EXACT < _misfit(problem, columns) < np.inf:
        rows = _known_rows(problem, columns)
        features, target = problem.features[rows], problem.target[rows]
        errors = _errors(problem, columns)
        fit_well = errors <= np.quantile(errors, 1 - MAX_SLIP_SHARE)
        gains = least_squares.gains(features[fit_well], target[fit_well], columns)

        rows_left = np.isfinite(features).sum(axis=0)
        gains[rows_left < MIN_KNOWN_SHARE * len(problem.target)] = 0
        longer = [*columns, int(gains.argmax())]
        if gains.max() == 0 or not _has_enough_rows(problem, longer):
            break
        columns = longer
    return columns


def _without_needless_columns(problem: Problem, columns: list[int]) -> list[int]:
    """The columns whose loss makes the errors several times larger.

    A formula falls apart without any one of its parts. An honest fit only gets a little worse.
    """
    while len(columns) > 1:
        shorter_lists = [_all_but(column, columns) for column in columns]
        best = min(shorter_lists, key=lambda shorter: _misfit(problem, shorter))
        if _misfit(problem, best) >= TIMES_WORSE * _misfit(problem, columns):
            break
        columns = best
    return columns


def _all_but(unwanted: int, columns: list[int]) -> list[int]:
    return [column for column in columns if column != unwanted]


def _misfit(problem: Problem, columns: list[int]) -> float:
    """The largest error apart from a few slips, in tolerances. A close fit has 1 or less."""
    if not _has_enough_rows(problem, columns):
        return np.inf
    errors = np.sort(_errors(problem, columns))
    slips = _slips_allowed(problem.target[_known_rows(problem, columns)])
    return max(float(errors[: len(errors) - slips].max()), EXACT)


def _errors(problem: Problem, columns: list[int]) -> Floats:
    """The size of the error, in tolerances, in each row where the columns are known."""
    rows = _known_rows(problem, columns)
    features, target = problem.features[:, columns][rows], problem.target[rows]
    errors = least_squares.trimmed_errors(features, target, _slips_allowed(target))
    return errors / problem.tolerance[rows]


def _known_rows(problem: Problem, columns: list[int]) -> Mask:
    return np.asarray(np.isfinite(problem.features[:, columns]).all(axis=1))


def _has_enough_rows(problem: Problem, columns: list[int]) -> bool:
    rows = _known_rows(problem, columns)
    if rows.mean() < MIN_KNOWN_SHARE:
        return False
    return _telling_rows(problem.target[rows]) >= _rows_needed(len(columns))


def _rows_needed(columns: int) -> int:
    return SPARE_ROWS + ROWS_PER_COLUMN * columns


def _slips_allowed(target: Floats) -> int:
    return int(MAX_SLIP_SHARE * _telling_rows(target))


def _telling_rows(target: Floats) -> int:
    """How many rows differ from the commonest value. A constant fits all the others."""
    _, counts = np.unique(target, return_counts=True)
    return len(target) - int(counts.max(initial=0))
