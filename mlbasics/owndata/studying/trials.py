"""Measure how much a split flatters a score, by trying it beside a stricter one."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import clone

from mlbasics.owndata.studying import models, splitting
from mlbasics.owndata.studying.arrays import Codes, Floats, Guesses, Positions
from mlbasics.owndata.studying.bootstrap import FEW_DRAWS
from mlbasics.owndata.studying.cleaning import as_features
from mlbasics.owndata.studying.metrics import metric_for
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
    """How far a score falls under a stricter split: 1 is all the way from perfect to guessing."""

    fall: float = 0.0
    is_beyond_luck: bool = False


def flattery(plan: Plan, stricter: Rule, hiding: Hashable = None) -> Flattery:
    """Predict the same training rows under the plan's rule and under a stricter one.

    `hiding` names a column that the models may not use. The test rows play no part.
    """
    problem = plan.problem
    recipes = tuple(recipe for recipe in problem.features if recipe.name != hiding)
    rows = _sample_with_relatives(
        plan, stricter.subjects if stricter.times is None else stricter.times
    )
    loose_folds = splitting.folds(problem, plan.rule, rows)
    strict_folds = splitting.folds(problem, stricter, rows, STRETCHES)
    scored = np.intersect1d(_scored_in(loose_folds), _scored_in(strict_folds))
    actual = problem.answers[scored]
    if not recipes or len(np.unique(actual)) < 2:
        return Flattery()

    features = as_features(problem.rows.iloc[rows], recipes)
    X = pd.DataFrame(models.make_encoder(features).fit_transform(features), index=rows)
    shares = models.class_shares(problem.answers[rows], len(problem.classes))
    metric = metric_for(1 / shares.clip(1 / len(rows)))

    def best_guesses(folds: list[Cut]) -> Guesses:
        each_model = _held_out(problem, X, folds, scored)
        return max(each_model, key=lambda guesses: metric.score(actual, guesses))

    loose, strict = best_guesses(loose_folds), best_guesses(strict_folds)
    chance = metric.chance(actual)
    if metric.score(actual, loose) <= chance:  # then there is nothing to flatter
        return Flattery()
    lead = stricter.bootstrap.of(scored).lead(metric, actual, loose, strict, FEW_DRAWS)
    return Flattery(lead.value / (1 - chance), is_beyond_luck=lead.low > 0)


def _scored_in(folds: list[Cut]) -> Positions:
    return np.concatenate([np.array([], np.intp), *(fold.scored for fold in folds)])


def _held_out(
    problem: Problem, X: pd.DataFrame, folds: list[Cut], scored: Positions
) -> list[Guesses]:
    """For a linear model and for a small forest, the guess of each row by a fit that missed it."""
    class_count = len(problem.classes)
    candidates = models.make_candidates(class_count, len(X))
    shares = models.class_shares(problem.answers[X.index], class_count)
    places = pd.Index(_scored_in(folds)).get_indexer(pd.Index(scored))

    each_model = []
    for model in (
        candidates[models.LINEAR],
        candidates[models.FOREST].set_params(n_estimators=TREES),
    ):
        each_fold: list[Floats] = []
        for fold in folds:
            y = problem.answers[fold.train]
            fitted = clone(model).fit(X.loc[fold.train].to_numpy(), y)
            guesses = models.guess(fitted, X.loc[fold.scored].to_numpy(), class_count)
            if class_count:  # the folds are scored as one, so each must speak of the same mix
                guesses = models.remixed(guesses, models.class_shares(y, class_count), shares)
            each_fold.append(guesses)
        each_model.append(np.concatenate(each_fold)[places])
    return each_model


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
