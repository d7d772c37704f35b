"""Intervals from a bootstrap that respects which rows belong together."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from mlbasics.owndata.studying.arrays import Answers, Codes, Flags, Floats, Guesses, Positions
from mlbasics.owndata.studying.metrics import Metric, Scorer, wilson

TIME_BLOCKS = 10
DRAWS = 1000
FEW_DRAWS = 300  # for the many small figures of a report, and for very large test sets
MANY_ROWS = 20_000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Bootstrap:
    """Redraws whole subjects and, if there are `times`, whole blocks of time."""

    subjects: Codes
    times: Codes | None = None

    def of(self, rows: Positions | Flags) -> "Bootstrap":
        """The bootstrap of just these rows."""
        return Bootstrap(self.subjects[rows], None if self.times is None else self.times[rows])

    def units(self) -> list[Codes]:
        """Each way in which rows belong together, numbered from 0."""
        subjects, distinct = pd.factorize(self.subjects)
        if self.times is None:
            return [subjects]
        order, moments = pd.factorize(self.times, sort=True)
        blocks, _ = pd.factorize(order * TIME_BLOCKS // len(moments))
        return [blocks] if len(distinct) == len(subjects) else [blocks, subjects]

    def unit_count(self) -> int:
        """How many independent pieces of evidence the rows are."""
        return min(int(codes.max()) + 1 for codes in self.units())

    def redrawn(self, scorer: Scorer, draws: int = DRAWS) -> Floats:
        """The score of each draw. Every scorer gets the same draws, so they can be compared."""
        rows, units = len(self.subjects), self.units()
        rng = np.random.default_rng(0)
        scores = []
        for _ in range(draws if rows <= MANY_ROWS else FEW_DRAWS):
            weights = np.ones(rows)
            for codes in units:
                count = codes.max() + 1
                times_drawn = np.bincount(rng.integers(count, size=count), minlength=count)
                weights *= times_drawn[codes]
            scores.append(scorer(weights))
        return np.array(scores)

    def around(self, value: float, redrawn: Floats) -> Estimate:
        """A value and its 95% interval, which is widened for few units as Student's t is."""
        count = self.unit_count()
        if count < 3 or np.isnan(value):
            return Estimate(value, np.nan, np.nan)
        standard_errors = stats.t.isf(0.025, count - 1) * np.sqrt(count / (count - 1))
        tail = stats.norm.sf(standard_errors)
        low, high = np.nanquantile([*redrawn, value], [tail, 1 - tail])
        return Estimate(value, float(min(low, value)), float(max(high, value)))

    def score(
        self, metric: Metric, actual: Answers, guesses: Guesses, draws: int = DRAWS
    ) -> Estimate:
        """A score, with an interval that does not shrink to a point when all rows are right."""
        value = metric.score(actual, guesses)
        estimate = self.around(value, self.redrawn(metric.scorer(actual, guesses), draws))
        if np.isnan(estimate.low):
            return estimate
        return _widened(estimate, metric.least_interval(value, self._independent(actual)))

    def lead(
        self, metric: Metric, actual: Answers, ours: Guesses, theirs: Guesses, draws: int = DRAWS
    ) -> Estimate:
        """By how much our guesses score better than theirs, with both scored on the same draws."""
        our_scorer, their_scorer = metric.scorer(actual, ours), metric.scorer(actual, theirs)
        value = metric.score(actual, ours) - metric.score(actual, theirs)
        return self.around(
            value, self.redrawn(our_scorer, draws) - self.redrawn(their_scorer, draws)
        )

    def mean(self, values: Floats) -> Estimate:
        if not len(values):
            return Estimate(np.nan, np.nan, np.nan)

        def weighted_mean(weights: Floats) -> float:
            return float(weights @ values / weights.sum()) if weights.any() else np.nan

        return self.around(float(values.mean()), self.redrawn(weighted_mean, FEW_DRAWS))

    def share(self, flags: Flags) -> Estimate:
        """The share of rows that are flagged. Its interval is at least as wide as Wilson's."""
        if not len(flags):
            return Estimate(np.nan, np.nan, np.nan)
        value = float(flags.mean())
        least = wilson(value, len(self._independent(flags)))
        if self.unit_count() == len(flags):
            return Estimate(value, *least)
        return _widened(self.mean(flags.astype(float)), least)

    def _independent(self, values: Answers) -> Answers:
        """One value for each subject if its rows all have the same one, and otherwise all."""
        by_subject = pd.Series(values).groupby(self.subjects)
        if by_subject.nunique().max() == 1:
            return by_subject.first().to_numpy()
        return values


def _widened(estimate: Estimate, least: tuple[float, float]) -> Estimate:
    """The estimate, with an interval that includes `least`. Without one, it stays without."""
    low, high = np.minimum(estimate.low, least[0]), np.maximum(estimate.high, least[1])
    return Estimate(estimate.value, float(low), float(high))
