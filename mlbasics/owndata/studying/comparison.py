"""Compare the candidates by cross-validation, on the training rows alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.pipeline import make_pipeline

from mlbasics.owndata.studying import models, sampling, splitting
from mlbasics.owndata.studying.arrays import Floats, Positions
from mlbasics.owndata.studying.baselines import Baselines, make_baselines
from mlbasics.owndata.studying.cleaning import Cleaner, as_features
from mlbasics.owndata.studying.fitting import Fold, fit_fold
from mlbasics.owndata.studying.importance import importances
from mlbasics.owndata.studying.metrics import Metric, metric_for
from mlbasics.owndata.studying.plan import Plan
from mlbasics.owndata.studying.problem import Problem

MARGIN = 0.01  # by which a candidate must beat a simpler one
ROWS_FOR_A_CLAIM = 1500  # once so many have been scored, further folds add little


@dataclass(frozen=True)
class Comparison:
    scores: pd.DataFrame  # a row for each fold, and a column for the baseline and each candidate
    training_scores: pd.Series
    winner: str
    baseline: str  # the best of `baselines` in the folds
    baselines: Baselines
    importances: pd.Series
    class_weights: Floats  # a row's label is the class with the largest probability times weight
    model: BaseEstimator  # the winner, from raw rows to answers, and not yet fitted
    rows: Positions  # for it to learn from: the training rows, or a sample of them
    log: list[str]

    @property
    def metric(self) -> Metric:
        return metric_for(self.class_weights)


def compare(plan: Plan) -> Comparison:
    problem = plan.problem
    if not problem.features:
        raise ValueError(f"No column is left to predict from. {' '.join(plan.log)}")
    rows = sampling.sample(problem, plan.train, sampling.rows_for_the_winner(problem))
    cuts = splitting.folds(problem, plan.rule, rows)
    if not cuts:
        raise splitting.too_alike(problem)

    print("Cross-validating: fold", end="")
    folds = []
    for number, cut in enumerate(cuts, start=1):
        print(f" {number}", end="", flush=True)
        folds.append(fit_fold(problem, rows, cut))
    print(". Measuring each column's importance.", flush=True)

    metric = _metric(problem, rows)
    if plan.rule.times is not None:
        metric = metric.for_stretches_of(np.concatenate([fold.actual for fold in folds]))
    scores = _scores(folds, metric)
    winner = _winner(scores.mean())

    baselines = make_baselines(plan)
    baseline_scores = _baseline_scores(baselines, folds, metric)
    baseline = str(baseline_scores.mean().round(9).idxmax())
    scores.insert(0, "baseline", baseline_scores[baseline])

    return Comparison(
        scores=scores,
        training_scores=_training_scores(folds, _metric(problem, rows)),
        winner=winner,
        baseline=baseline,
        baselines=baselines,
        importances=importances(plan, folds, winner, metric),
        class_weights=_class_weights(problem, plan.train),
        model=_unfitted_model(plan, rows, folds, winner),
        rows=rows,
        log=_notes_on_sampling(plan, rows, folds),
    )


def score_under(problem: Problem, rule: splitting.Rule, rows: Positions) -> float:
    """About what the winner would score if these rows were split by another rule."""
    rows = sampling.sample(problem, rows, sampling.rows_for_the_winner(problem))
    folds: list[Fold] = []
    for cut in splitting.folds(problem, rule, rows):
        if sum(len(fold.actual) for fold in folds) < ROWS_FOR_A_CLAIM:
            folds.append(fit_fold(problem, rows, cut))
    if not folds:
        return np.nan
    means = _scores(folds, _metric(problem, rows)).mean()
    return float(means[_winner(means)])


def _class_weights(problem: Problem, rows: Positions) -> Floats:
    """Weights by which every class matters equally, unless the user said what a miss costs."""
    shares = models.class_shares(problem.answers[rows], len(problem.classes))
    if len(shares) == 2:
        return np.array([1, problem.options.miss_cost or shares[0] / shares[1]])
    return np.divide(1, shares, where=shares > 0, out=np.zeros(len(shares)))


def _metric(problem: Problem, rows: Positions) -> Metric:
    return metric_for(_class_weights(problem, rows))


def _scores(folds: list[Fold], metric: Metric) -> pd.DataFrame:
    each_fold = []
    for fold in folds:
        each_fold.append({name: metric.score(fold.actual, x) for name, x in fold.guesses.items()})
    return pd.DataFrame(each_fold)


def _training_scores(folds: list[Fold], metric: Metric) -> pd.Series:
    each_fold = []
    for fold in folds:
        seen = {name: fold.guess(name, fold.seen_X) for name in fold.models}
        each_fold.append({name: metric.score(fold.seen_actual, x) for name, x in seen.items()})
    return pd.DataFrame(each_fold).mean()


def _baseline_scores(baselines: Baselines, folds: list[Fold], metric: Metric) -> pd.DataFrame:
    each_fold = []
    for fold in folds:
        guesses = baselines.guesses(fold.cut)
        each_fold.append({name: metric.score(fold.actual, x) for name, x in guesses.items()})
    return pd.DataFrame(each_fold)


def _winner(means: pd.Series) -> str:
    """The simplest candidate, unless a later one is better by the margin."""
    winner = means.index[0]
    for name in means.index[1:]:
        if means[name] > means[winner] + MARGIN:
            winner = name
    return str(winner)


def _unfitted_model(plan: Plan, rows: Positions, folds: list[Fold], winner: str) -> BaseEstimator:
    problem = plan.problem
    encoder = models.make_encoder(as_features(problem.rows.iloc[:1], problem.features))
    pipeline = make_pipeline(Cleaner(problem.features), encoder, clone(folds[0].models[winner]))
    if not problem.classes:
        return pipeline

    actual = np.concatenate([fold.actual for fold in folds])
    held_out = np.concatenate([fold.guesses[winner] for fold in folds])
    power = models.calibrating_power(actual, held_out, folds[0].shares)
    real_shares = None
    if len(rows) < len(plan.train):
        real_shares = models.class_shares(problem.answers[plan.train], len(problem.classes))
    weights = _class_weights(problem, plan.train)
    return models.Classifier(pipeline, problem.classes, weights, power, real_shares)


def _notes_on_sampling(plan: Plan, rows: Positions, folds: list[Fold]) -> list[str]:
    notes = []
    if len(rows) < len(plan.train):
        notes.append(
            f"To save time, the model learnt from a random sample of {len(rows):,} of the "
            f"{len(plan.train):,} training rows. The test set was not sampled."
        )
        if plan.problem.classes:
            notes[0] += " Rare classes were kept whole, and the probabilities allow for that."
    if any(fold.rows_learnt < len(fold.cut.train) for fold in folds):
        most = sampling.rows_for_a_fold(plan.problem)
        notes.append(
            f"To save time, each fold trained on a sample of about {most:,} rows. "
            f"The winner is fitted on {len(rows):,}."
        )
    return notes
