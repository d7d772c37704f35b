"""Labels and counts, for the checks of lessons 02 to 04."""

from collections.abc import Callable
from typing import Any

import numpy as np

# Unlike the 20 cancer tests, these have four different counts: TP 3, FP 2, FN 1, TN 4.
EXAMPLE = ([1, 1, 1, 1, 0, 0, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0, 0, 0])


def counts(actual: Any, predicted: Any) -> tuple[int, int, int, int]:
    """TP, FP, FN, TN."""
    tn, fp, fn, tp = np.bincount(2 * actual + predicted, minlength=4).tolist()
    return tp, fp, fn, tn


def from_counts(formula: Callable[[int, int, int, int], Any]) -> Callable[[Any, Any], Any]:
    return lambda actual, predicted: formula(*counts(actual, predicted))


def draw_labels(rng: np.random.Generator) -> tuple[Any, Any]:
    """No cell is empty, so that no way of writing a measure meets 0/0."""
    cells = rng.permutation(np.repeat(range(4), rng.integers(1, 7, 4)))
    return cells // 2, cells % 2


def draw_scores(rng: np.random.Generator) -> tuple[Any, Any]:
    """Scores in tenths, so that some tie with each other and with a threshold."""
    actual = rng.permutation([1] * 4 + [0] * int(rng.integers(5, 8)))
    return actual, rng.integers(1, 10, len(actual)) / 10
