"""Fit the winner, score the test rows, and reach a verdict."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone

from mlbasics.owndata.studying.arrays import Answers, Flags, Guesses, Positions
from mlbasics.owndata.studying.bootstrap import Bootstrap, Estimate
from mlbasics.owndata.studying.comparison import Comparison
from mlbasics.owndata.studying.metrics import Metric
from mlbasics.owndata.studying.plan import Plan
from mlbasics.owndata.studying.problem import Problem
from mlbasics.owndata.studying.splitting import Cut

WIN, NO_EVIDENCE, TOO_FEW_ROWS = "beats the baseline", "no evidence", "too few rows"
FEWEST_ROWS, FEWEST_SUBJECTS, FEWEST_PERIODS = 10, 10, 5
FEWEST_OF_TWO_CLASSES = 5
ROWS_AT_ONCE = 20_000  # to predict, so that a large test set is never encoded whole


@dataclass(frozen=True)
class Scored:
    """Test rows: the truth, and what the model said."""

    actual: Answers
    guesses: Guesses
    predicted: Answers
    class_count: int
    metric: Metric
    bootstrap: Bootstrap

    def of(self, rows: Flags) -> "Scored":
        return Scored(
            self.actual[rows],
            self.guesses[rows],
            self.predicted[rows],
            self.class_count,
            self.metric,
            self.bootstrap.of(rows),
        )

    @property
    def are_enough(self) -> bool:
        """Whether there are enough rows for an interval to mean something."""
        if self.class_count == 2:
            rarer_class = np.bincount(self.actual, minlength=2).min()
            if rarer_class < FEWEST_OF_TWO_CLASSES:
                return False
        units_needed = FEWEST_SUBJECTS if self.bootstrap.times is None else FEWEST_PERIODS
        return len(self.actual) >= FEWEST_ROWS and self.bootstrap.unit_count() >= units_needed


@dataclass(frozen=True)
class Doubt:
    """Why a model is not said to beat the baseline."""

    kind: str  # "lead", "interval", "folds" or "periods". The report has a sentence for each
    rival: str = ""
    lead: Estimate | None = None


@dataclass(frozen=True)
class Outcome:
    model: BaseEstimator
    scored: Scored
    score: Estimate
    baseline_guesses: Guesses
    baseline_score: float
    verdict: str
    doubt: Doubt | None


def run_test(plan: Plan, comparison: Comparison) -> Outcome:
    problem, metric = plan.problem, comparison.metric
    model = _fitted(problem, comparison)
    guesses = _guesses(model, problem, plan.test)
    predicted = (guesses * comparison.class_weights).argmax(axis=1) if problem.classes else guesses
    actual, bootstrap = problem.answers[plan.test], plan.rule.bootstrap.of(plan.test)
    scored = Scored(actual, guesses, predicted, len(problem.classes), metric, bootstrap)

    score = bootstrap.score(metric, actual, guesses)
    rivals = comparison.baselines.guesses(Cut(plan.train, plan.test))
    baseline_guesses = rivals[comparison.baseline]
    baseline_score = metric.score(actual, baseline_guesses)

    if scored.are_enough:
        doubt = _doubt_from_the_test(scored, score, rivals, comparison.baseline)
        doubt = doubt or _doubt_from_the_folds(comparison, in_time=plan.rule.times is not None)
        verdict = NO_EVIDENCE if doubt else WIN
    else:
        doubt, verdict = None, TOO_FEW_ROWS
    return Outcome(model, scored, score, baseline_guesses, baseline_score, verdict, doubt)


def _raw_rows(problem: Problem, rows: Positions) -> pd.DataFrame:
    return problem.table.iloc[problem.rows.index[rows]]


def _fitted(problem: Problem, comparison: Comparison) -> BaseEstimator:
    labels = problem.labels(comparison.rows)
    return clone(comparison.model).fit(_raw_rows(problem, comparison.rows), labels)


def _guesses(model: BaseEstimator, problem: Problem, rows: Positions) -> Guesses:
    """From the raw rows, just as the user will get them from the model."""
    guess = model.probabilities if problem.classes else model.predict
    parts = np.array_split(rows, 1 + len(rows) // ROWS_AT_ONCE)
    return np.concatenate([guess(_raw_rows(problem, part)) for part in parts])


def _doubt_from_the_test(
    scored: Scored, score: Estimate, rivals: dict[str, Guesses], chosen: str
) -> Doubt | None:
    """Every baseline must be beaten: in time, the best of them changes from stretch to stretch."""
    others = [name for name in rivals if name != chosen]
    for name in [chosen, *others]:
        lead = scored.bootstrap.lead(scored.metric, scored.actual, scored.guesses, rivals[name])
        if not lead.low > 0:
            return Doubt("lead", name, lead)
    if scored.class_count and score.low <= scored.metric.chance(scored.actual):
        return Doubt("interval")
    return None


def _doubt_from_the_folds(comparison: Comparison, in_time: bool) -> Doubt | None:
    """The test alone lets through one useless model in forty. This check stops most of those."""
    leads = comparison.scores[comparison.winner] - comparison.scores["baseline"]
    standard_error = leads.sem() if len(leads) > 1 else 0
    if leads.mean() <= standard_error:
        return Doubt("folds")
    if in_time and (leads > 0).mean() <= 0.5:
        return Doubt("periods")
    return None
