"""Measure how much a split flatters a score, by trying it beside a stricter one."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone

from mlbasics.owndata.studying import models, splitting
from mlbasics.owndata.studying.arrays import Codes, Guesses, Positions
from mlbasics.owndata.studying.bootstrap import FEW_DRAWS
from mlbasics.owndata.studying.cleaning import as_features
from mlbasics.owndata.studying.metrics import Metric, metric_for
from mlbasics.owndata.studying.plan import Plan
from mlbasics.owndata.studying.problem import Problem
from mlbasics.owndata.studying.sampling import rows_for_a_fold, sample
from mlbasics.owndata.studying.splitting import Cut, Rule

MOST_ROWS = 3000
RUN_LENGTH = 10  # a sample is drawn in runs of related rows, so that each keeps its relatives
STRETCHES = (0.55, 0.7, 0.85, 1.0)  # in time, as shares of the rows
TREES = 20


@dataclass(frozen=True)
class Flattery:
    """Two scores of the same rows, on a scale where 0 is guessing and 1 is perfect."""

    loose: float = 0.0
    strict: float = 0.0
    is_beyond_luck: bool = False

    @property
    def fall(self) -> float:
        """How much of the claimed skill is lost. No more can be lost than was claimed."""
        return self.loose - max(self.strict, 0)

    def exceeds(self, bar: float) -> bool:
        """Near a perfect score a small fall matters too: from 0.98 to 0.96 doubles the errors."""
        errors_grow_by_half = 1 - self.strict > 1.5 * (1 - self.loose)
        return self.fall > bar or (self.fall > bar / 3 and errors_grow_by_half)


def flattery(plan: Plan, stricter: Rule, hiding: Collection[Hashable] = ()) -> Flattery:
    """Predict the same training rows under the plan's rule and under a stricter one.

    `hiding` names columns that the models may not use. The test rows play no part.
    """
    problem = plan.problem
    recipes = tuple(recipe for recipe in problem.features if recipe.name not in hiding)
    relatives = stricter.subjects if stricter.times is None else stricter.times
    rows = _sample_with_relatives(plan, relatives)
    loose_folds = splitting.folds(problem, plan.rule, rows)
    strict_folds = splitting.folds(problem, stricter, rows, STRETCHES)
    loose_rows = _scored_in(loose_folds)
    shared_rows = np.intersect1d(loose_rows, _scored_in(strict_folds))
    if not recipes or len(np.unique(problem.answers[shared_rows])) < 2:
        return Flattery()

    features = as_features(problem.rows.iloc[rows], recipes)
    X = pd.DataFrame(models.make_encoder(features).fit_transform(features), index=rows)
    shares = models.class_shares(problem.answers[rows], len(problem.classes))
    metric = metric_for(1 / shares.clip(1 / len(rows))).for_stretches_of(problem.answers[rows])
    loose = _best_guesses(problem, X, loose_folds, metric)
    strict = _best_guesses(problem, X, strict_folds, metric)

    # In time, the strict split scores only the later rows. The fall is measured on those.
    lead = plan.rule.bootstrap.of(shared_rows).lead(
        metric, problem.answers[shared_rows], loose[shared_rows], strict[shared_rows], FEW_DRAWS
    )
    claimed = metric.score(problem.answers[loose_rows], loose[loose_rows])
    chance = metric.chance(problem.answers[loose_rows])
    return Flattery(
        loose=(claimed - chance) / (1 - chance),
        strict=(claimed - lead.value - chance) / (1 - chance),
        is_beyond_luck=lead.low > 0,
    )


def _scored_in(folds: list[Cut]) -> Positions:
    return np.array([row for fold in folds for row in fold.scored], np.intp)


def _best_guesses(problem: Problem, X: pd.DataFrame, folds: list[Cut], metric: Metric) -> Guesses:
    """The held-out guesses of a linear model or of a small forest, whichever scores better."""
    candidates = models.make_candidates(len(problem.classes), len(X))
    linear = _held_out(candidates[models.LINEAR], problem, X, folds)
    forest = _held_out(candidates[models.FOREST].set_params(n_estimators=TREES), problem, X, folds)
    rows = _scored_in(folds)
    return max(linear, forest, key=lambda its: metric.score(problem.answers[rows], its[rows]))


def _held_out(model: BaseEstimator, problem: Problem, X: pd.DataFrame, folds: list[Cut]) -> Guesses:
    """For each of the problem's rows, the guess of a fit that did not see it, or NaN."""
    row_count, class_count = len(problem.rows), len(problem.classes)
    shares = models.class_shares(problem.answers[X.index], class_count)
    held_out = np.full((row_count, class_count) if class_count else row_count, np.nan)
    for fold in folds:
        y = problem.answers[fold.train]
        fitted = clone(model).fit(X.loc[fold.train].to_numpy(), y)
        guesses = models.guess(fitted, X.loc[fold.scored].to_numpy(), class_count)
        if class_count:  # the folds are scored as one, so each must speak of the same mix
            guesses = models.remixed(guesses, models.class_shares(y, class_count), shares)
        held_out[fold.scored] = guesses
    return held_out


def _sample_with_relatives(plan: Plan, relatives: Codes) -> Positions:
    """Some of the training rows, in runs that share a subject or are close in time."""
    most = min(MOST_ROWS, rows_for_a_fold(plan.problem))
    if len(plan.train) <= most:
        return plan.train
    in_line = plan.train[np.argsort(relatives[plan.train], kind="stable")]
    runs = np.arange(len(in_line)) // RUN_LENGTH
    seeds = sample(plan.problem, plan.train, most // RUN_LENGTH)
    chosen_runs = runs[np.isin(in_line, seeds)]
    return np.sort(in_line[np.isin(runs, chosen_runs)])
