"""Find two columns whose comparison is the target, as "late" is `arrived > promised`."""

import numpy as np

from mlbasics.owndata.auditing.columns import Floats, Mask

MIN_ROWS_PER_CLASS = 20  # with fewer, some pair of columns in a wide table matches by luck
SEARCH_ROWS_PER_CLASS = 40  # few enough to count in one byte, which is quick
MIN_KNOWN_SHARE = 0.5  # of the rows, in which both columns must be known
MAX_SLIP_SHARE = 0.03  # of each class
MIN_SLIP_SHARE_OF_ONE_COLUMN = 0.1


def compared_columns(features: Floats, in_class: Mask) -> list[int]:
    """The places of two columns, if one exceeds the other in just one class. Or else none."""
    if min(in_class.sum(), (~in_class).sum()) < MIN_ROWS_PER_CLASS:
        return []
    for is_greater in (in_class, ~in_class):  # a tie may belong to either class
        larger, smaller = _likeliest_pair(features[is_greater], features[~is_greater])
        if _is_comparison(features[:, larger], features[:, smaller], is_greater):
            return [larger, smaller]
    return []


def _likeliest_pair(inside: Floats, outside: Floats) -> tuple[int, int]:
    """The columns for which `first > second` is most often true inside and false outside."""
    inside, outside = inside[:SEARCH_ROWS_PER_CLASS], outside[:SEARCH_ROWS_PER_CLASS]
    columns = inside.shape[1]
    rows_right = np.zeros((columns, columns), dtype=np.uint8)  # a cell for each pair
    for row in inside:
        rows_right += np.greater.outer(row, row)
    for row in outside:
        rows_right += np.less_equal.outer(row, row)
    first, second = np.unravel_index(rows_right.argmax(), rows_right.shape)
    return int(first), int(second)


def _is_comparison(first: Floats, second: Floats, in_class: Mask) -> bool:
    """Whether `first > second` gives the class, and it takes both columns to do so."""
    is_known = np.isfinite(first) & np.isfinite(second)
    first, second, in_class = first[is_known], second[is_known], in_class[is_known]
    if (
        is_known.mean() < MIN_KNOWN_SHARE
        or min(in_class.sum(), (~in_class).sum()) < MIN_ROWS_PER_CLASS
    ):
        return False
    slips_of_both = _slip_share(first > second, in_class)
    slips_of_first = _slip_share(first > np.median(second), in_class)
    slips_of_second = _slip_share(np.median(first) > second, in_class)
    both_are_needed = min(slips_of_first, slips_of_second) >= MIN_SLIP_SHARE_OF_ONE_COLUMN
    return slips_of_both <= MAX_SLIP_SHARE and both_are_needed


def _slip_share(predicted: Mask, actual: Mask) -> float:
    """The share of wrong answers, in the class that has the higher share."""
    is_wrong = predicted != actual
    return float(max(is_wrong[actual].mean(), is_wrong[~actual].mean()))
