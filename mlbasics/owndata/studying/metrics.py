"""The scores. Each is defined once here, and is worked out from a weight for each row.

A plain score gives every row the weight 1. A bootstrap draw gives each row the number of times
that it was drawn. A report needs thousands of draws, on which scikit-learn's functions would spend
longer than the rest of the study, so the formulas are written out. The tests match them with its.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import stats

from mlbasics.owndata.studying.arrays import Answers, Floats, Guesses

Scorer = Callable[[Floats], float]  # from the rows' weights to a score, or NaN if there is none


class Metric(ABC):
    key: ClassVar[str]  # scikit-learn's name for it
    name: ClassVar[str]
    meaning: ClassVar[str]

    @abstractmethod
    def scorer(self, actual: Answers, guesses: Guesses) -> Scorer:
        """The score of these guesses, as a function of the rows' weights."""

    @abstractmethod
    def chance(self, actual: Answers) -> float:
        """The score of knowing nothing."""

    @abstractmethod
    def least_interval(self, score: float, actual: Answers) -> tuple[float, float]:
        """How far this score could be from the truth, on so many independent rows.

        A bootstrap can redraw only the mistakes that it has seen. When there are hardly any,
        its interval shrinks to a point, and this one does not.
        """

    def score(self, actual: Answers, guesses: Guesses) -> float:
        return self.scorer(actual, guesses)(np.ones(len(actual)))

    def for_stretches_of(self, actual: Answers) -> "Metric":
        """The metric with which to compare short stretches of time within these rows."""
        return self


@dataclass(frozen=True)
class RSquared(Metric):
    key = "r2"
    name = "R²"
    meaning = (
        "R² is 1 for exact predictions, 0 for predictions as good as the test set's own average, "
        "and below 0 for worse ones."
    )
    variance: float | None = None  # to measure the errors against, if not that of the rows scored

    def scorer(self, actual: Answers, guesses: Guesses) -> Scorer:
        squared_errors = (actual - guesses) ** 2

        def r_squared(weights: Floats) -> float:
            variance = self.variance or _variance(actual, weights)
            return (
                float(1 - weights @ squared_errors / weights.sum() / variance)
                if variance
                else np.nan
            )

        return r_squared

    def chance(self, actual: Answers) -> float:
        return 0.0

    def least_interval(self, score: float, actual: Answers) -> tuple[float, float]:
        # Even if every row is exactly right, a small share of new rows may be missed altogether.
        share_surely_right, _ = wilson(1.0, len(actual))
        return min(score, share_surely_right), score

    def for_stretches_of(self, actual: Answers) -> "RSquared":
        # A short stretch varies so little that its own R² is wild. So they share one variance.
        return RSquared(variance=float(actual.var()))


@dataclass(frozen=True)
class AUC(Metric):
    key = "roc_auc"
    name = "AUC"
    meaning = (
        "AUC is the chance that a positive row gets a higher score than a negative one: "
        "1 is perfect, and 0.5 is guessing."
    )

    def scorer(self, actual: Answers, guesses: Guesses) -> Scorer:
        _, ranks = np.unique(guesses[:, 1], return_inverse=True)

        def auc(weights: Floats) -> float:
            positives = np.bincount(ranks, weights * (actual == 1))  # how many have each rank
            negatives = np.bincount(ranks, weights * (actual == 0))
            negatives_beaten = negatives.cumsum() - negatives / 2  # a tie counts as half
            pairs = positives.sum() * negatives.sum()
            return float(positives @ negatives_beaten / pairs) if pairs else np.nan

        return auc

    def chance(self, actual: Answers) -> float:
        return 0.5

    def least_interval(self, score: float, actual: Answers) -> tuple[float, float]:
        # An AUC varies about as much as a share of this many trials: at 0.5, just as much.
        negatives, positives = np.bincount(actual)
        return wilson(score, trials=3 / (1 / positives + 1 / negatives))


@dataclass(frozen=True)
class BalancedAccuracy(Metric):
    key = "balanced_accuracy"
    name = "balanced accuracy"
    meaning = (
        "Balanced accuracy is the share of each class that is found, averaged over the classes: "
        "1 is perfect."
    )
    class_weights: Floats  # the answer is the class with the largest probability times weight

    def scorer(self, actual: Answers, guesses: Guesses) -> Scorer:
        if (guesses == guesses[0]).all():  # one answer for all finds one class, whichever it names
            chance = self.chance(actual)
            return lambda weights: chance
        right = (guesses * self.class_weights).argmax(axis=1) == actual
        _, classes = np.unique(actual, return_inverse=True)

        def balanced_accuracy(weights: Floats) -> float:
            weights = weights + 1e-12  # so that a class that was not drawn keeps its recall
            recalls = np.bincount(classes, weights * right) / np.bincount(classes, weights)
            return float(recalls.mean())

        return balanced_accuracy

    def chance(self, actual: Answers) -> float:
        return 1 / len(np.unique(actual))

    def least_interval(self, score: float, actual: Answers) -> tuple[float, float]:
        # A mean of recalls varies at most as much as a share of this many trials.
        _, sizes = np.unique(actual, return_counts=True)
        return wilson(score, trials=len(sizes) ** 2 / (1 / sizes).sum())


def metric_for(class_weights: Floats) -> Metric:
    """The metric for a target with one weight for each class. A number has none."""
    if len(class_weights) == 0:
        return RSquared()
    if len(class_weights) == 2:
        return AUC()
    return BalancedAccuracy(class_weights)


def _variance(values: Floats, weights: Floats) -> float:
    drawn = values[weights > 0]
    if len(drawn) == 0 or drawn.min() == drawn.max():
        return 0.0
    mean = weights @ values / weights.sum()
    return float(weights @ (values - mean) ** 2 / weights.sum())


def wilson(share: float, trials: float) -> tuple[float, float]:
    """Wilson's 95% interval for a share. Unlike SciPy's, it takes trials that are not whole.

    >>> [round(end, 3) for end in wilson(14 / 20, 20)]
    [0.481, 0.855]
    """
    z = stats.norm.isf(0.025)
    share = min(max(share, 0), 1)
    centre = share + z**2 / (2 * trials)
    half_width = z * np.sqrt(share * (1 - share) / trials + z**2 / (4 * trials**2))
    scale = 1 + z**2 / trials
    return max(float((centre - half_width) / scale), 0.0), min(
        float((centre + half_width) / scale), 1.0
    )
