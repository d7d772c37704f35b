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

BATCHES = 8
BATCH_ROWS = 20
MAX_COLUMNS_FOR_BATCHES = 200  # more have too many pairs to try again and again

MAX_SLIP_SHARE = 0.1
MAX_ERROR = 0.005  # as a share of the target's spread
ROUNDING_ERROR = 0.55  # as a share of the step between the target's values; a little over half
MIN_STEPS = 10  # in the target's spread; with fewer, its values are grades and not rounded
EXACT = 1e-4  # errors below this share of the tolerance come from the computer's arithmetic
TIMES_WORSE = 4  # how much the errors must grow without a column, for it to be needed

TAIL_SHARE = 0.05  # of the values, at each end, which do not count towards the spread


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
    low, high = np.quantile(numbers, [TAIL_SHARE, 1 - TAIL_SHARE])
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

    columns = _with_helpful_columns(problem, _starting_pair(problem))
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
    in_each_tail = round(TAIL_SHARE * (len(known) - 1))
    low, high = known[in_each_tail], known[-1 - in_each_tail]
    spread = high - low
    is_near = (low - spread <= numbers) & (numbers <= high + spread)
    return np.where(is_near, numbers, np.nan)


def _starting_pair(problem: Problem) -> list[int]:
    """The pair that fits all the rows best, unless a batch of rows shows one that fits closely.

    One wrong year can hide the link between two dates, and some batch is likely to have no slip.
    """
    features, target = problem.features, problem.target
    if features.shape[1] <= MAX_COLUMNS_FOR_BATCHES:
        for batch in range(min(BATCHES, len(target) // BATCH_ROWS)):
            rows = slice(batch * BATCH_ROWS, (batch + 1) * BATCH_ROWS)
            pair = least_squares.best_pair(features[rows], target[rows], MIN_KNOWN_SHARE)
            if _misfit(problem, pair) <= 1:
                return pair
    return least_squares.best_pair(features, target, MIN_KNOWN_SHARE)


def _with_helpful_columns(problem: Problem, columns: list[int]) -> list[int]:
    """The columns, and as many more as the rows can bear, or as make the fit exact."""
    if not _has_enough_rows(problem, columns):
        return columns
    while len(columns) < MAX_COLUMNS and _misfit(problem, columns) > EXACT:
        rows = _known_rows(problem, columns)
        features, target = problem.features[rows], problem.target[rows]
        best_fitted_first = np.argsort(_errors(problem, columns))
        fit_well = best_fitted_first[: len(target) - _slips_allowed(target)]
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
        rows = _known_rows(problem, columns)  # so that every fit is judged on the same rows
        shared = Problem(problem.features[rows], problem.target[rows], problem.tolerance[rows])
        misfit_without = [_misfit(shared, _all_but(column, columns)) for column in columns]
        if min(misfit_without) >= TIMES_WORSE * _misfit(shared, columns):
            break
        least_needed = columns[int(np.argmin(misfit_without))]
        columns = _all_but(least_needed, columns)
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
