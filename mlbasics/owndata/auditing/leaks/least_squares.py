"""The linear fits that the search for a formula needs. A missing value is NaN."""

import numpy as np

from mlbasics.owndata.auditing.columns import Floats

REFITS = 3
NEGLIGIBLE = 1e-10  # among standardised columns, anything this small is really zero
COLUMNS_AT_ONCE = 200  # keeps the tables of pairs small enough for the memory


def standardised(features: Floats) -> Floats:
    """The columns with a mean of 0 and a standard deviation of 1. A constant one becomes NaN."""
    known = np.ma.masked_invalid(features)
    scaled = (known - known.mean(axis=0)) / known.std(axis=0)
    return np.asarray(scaled.filled(np.nan))


def trimmed_errors(features: Floats, target: Floats, slips: int) -> Floats:
    """The size of each row's error, from a fit that leaves out the `slips` worst rows.

    A row with unusual features can pull a fit towards itself, and so hide its own error.
    The first fit therefore leaves out the rows with the most pull, which is called leverage.
    """
    inputs = _with_intercept(features)
    leverage = np.sum(inputs * np.linalg.pinv(inputs, rtol=NEGLIGIBLE).T, axis=1)
    rows = np.argsort(leverage)[: len(target) - slips]
    for _ in range(1 + REFITS):
        weights = np.linalg.lstsq(inputs[rows], target[rows])[0]
        errors: Floats = np.abs(target - inputs @ weights)
        rows = np.argsort(errors)[: len(target) - slips]
    return errors


def gains(features: Floats, target: Floats, chosen: list[int]) -> Floats:
    """For each column, how much the squared error would fall if it joined the chosen ones.

    Only the part of a column that the chosen ones do not explain can help.
    """
    inputs = _with_intercept(features[:, chosen])
    imputed = np.nan_to_num(features)  # 0 is the mean of a standardised column
    errors = _unexplained(target, inputs)
    new_parts = _unexplained(imputed, inputs)
    sizes = np.sum(new_parts**2, axis=0)
    can_help = sizes > NEGLIGIBLE
    can_help[chosen] = False
    result = np.zeros(len(sizes))
    result[can_help] = (errors @ new_parts[:, can_help]) ** 2 / sizes[can_help]
    return result


def best_pair(features: Floats, target: Floats, min_known_share: float) -> list[int]:
    """The places of the two columns whose linear fit has the highest R².

    Every pair is tried, because two columns can tell all while each alone tells nothing.
    The day of arrival says nothing about the length of a stay, and nor does the day of leaving.
    """
    best_score, pair = -np.inf, [0, 1]
    for start in range(0, features.shape[1], COLUMNS_AT_ONCE):
        firsts = features[:, start : start + COLUMNS_AT_ONCE]
        seconds = features[:, start:]
        scores = _r2_of_pairs(firsts, seconds, target, min_known_share)
        if scores.max() > best_score:
            first, second = np.unravel_index(scores.argmax(), scores.shape)
            best_score, pair = scores.max(), [start + int(first), start + int(second)]
    return pair


def _r2_of_pairs(firsts: Floats, seconds: Floats, target: Floats, min_known_share: float) -> Floats:
    """R² for each column a of `firsts` with each column b of `seconds`, where both are known.

    With two features, R² follows from variances and covariances. Each of those is worked out for
    all pairs at once, as a table with a row for each a and a column for each b.
    """
    has_a, has_b = np.isfinite(firsts).astype(float), np.isfinite(seconds).astype(float)
    a, b = np.nan_to_num(firsts), np.nan_to_num(seconds)  # a missing value adds 0 to a sum
    y = has_a * target[:, np.newaxis]
    rows = np.maximum(has_a.T @ has_b, 1)

    def mean_product(left: Floats, right: Floats) -> Floats:
        return np.asarray(left.T @ right / rows)

    mean_a, mean_b, mean_y = mean_product(a, has_b), mean_product(has_a, b), mean_product(y, has_b)
    var_a = mean_product(a**2, has_b) - mean_a**2
    var_b = mean_product(has_a, b**2) - mean_b**2
    var_y = mean_product(y**2, has_b) - mean_y**2
    cov_ab = mean_product(a, b) - mean_a * mean_b
    cov_ay = mean_product(a * y, has_b) - mean_a * mean_y
    cov_by = mean_product(y, b) - mean_b * mean_y

    determinant = var_a * var_b - cov_ab**2  # 0 if one column is the other in disguise
    explained = var_b * cov_ay**2 + var_a * cov_by**2 - 2 * cov_ab * cov_ay * cov_by
    can_be_fitted = (determinant > NEGLIGIBLE) & (var_y > NEGLIGIBLE * target.var())
    can_be_fitted &= rows >= min_known_share * len(target)
    r2 = np.full(rows.shape, -np.inf)
    np.divide(explained, determinant * var_y, out=r2, where=can_be_fitted)
    return r2


def _with_intercept(features: Floats) -> Floats:
    return np.column_stack([np.ones(len(features)), features])


def _unexplained(values: Floats, inputs: Floats) -> Floats:
    """What is left of the values after a least squares fit on the inputs."""
    weights = np.linalg.pinv(inputs, rtol=NEGLIGIBLE) @ values
    return np.asarray(values - inputs @ weights)
