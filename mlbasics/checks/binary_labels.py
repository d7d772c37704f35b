"""Labels of two classes and their four counts, as cases for the exercises on metrics."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.int64]

# Unlike the 20 cancer tests, these have four different counts: TP 3, FP 2, FN 1, TN 4.
EXAMPLE = ([1, 1, 1, 1, 0, 0, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0, 0, 0])

# The actual and the predicted label of a TN, an FP, an FN and a TP.
_ACTUAL = np.array([0, 0, 1, 1])
_PREDICTED = np.array([0, 1, 0, 1])


def counts(actual: Labels, predicted: Labels) -> tuple[int, int, int, int]:
    """TP, FP, FN, TN."""
    tp = int(np.sum((actual == 1) & (predicted == 1)))
    fp = int(np.sum((actual == 0) & (predicted == 1)))
    fn = int(np.sum((actual == 1) & (predicted == 0)))
    tn = int(np.sum((actual == 0) & (predicted == 0)))
    return tp, fp, fn, tn


def from_counts(
    formula: Callable[[int, int, int, int], object],
) -> Callable[[Labels, Labels], object]:
    """A function of `actual` and `predicted`, made from a formula of TP, FP, FN and TN."""
    return lambda actual, predicted: formula(*counts(actual, predicted))


def draw_labels(rng: np.random.Generator) -> tuple[Labels, Labels]:
    """Actual and predicted labels. All four outcomes occur, so that no metric meets 0/0."""
    sizes = rng.integers(1, 7, 4)
    outcomes = rng.permutation(np.repeat(range(4), sizes))
    return _ACTUAL[outcomes], _PREDICTED[outcomes]


def draw_scores(rng: np.random.Generator) -> tuple[Labels, NDArray[np.float64]]:
    """Actual labels, and scores in tenths, so that some tie with each other and a threshold."""
    negatives = int(rng.integers(5, 8))
    actual = rng.permutation([1] * 4 + [0] * negatives)
    return actual, rng.integers(1, 10, len(actual)) / 10
