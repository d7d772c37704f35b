"""Permutation importance, by the table's own columns.

scikit-learn's would shuffle each encoded feature alone, or clean the raw rows again for every
shuffle. Here all the features that come from one column move together.
"""

import numpy as np
import pandas as pd

from mlbasics.owndata.studying.arrays import Floats, Positions
from mlbasics.owndata.studying.fitting import Fold
from mlbasics.owndata.studying.metrics import Metric
from mlbasics.owndata.studying.plan import Plan

CELLS_IN_A_BATCH = 4_000_000  # a model answers one large question faster than many small ones


def importances(plan: Plan, folds: list[Fold], winner: str, metric: Metric) -> pd.Series:
    """How far the validation score falls when each column is shuffled, largest fall first."""
    names = plan.problem.feature_names
    in_time = plan.rule.times is not None
    falls = [_falls(fold, winner, metric, len(names), in_time) for fold in folds]
    means = pd.DataFrame(falls, columns=pd.Index(names, tupleize_cols=False)).mean()
    return means.sort_values(ascending=False, kind="stable")


def _falls(fold: Fold, winner: str, metric: Metric, columns: int, in_time: bool) -> list[float]:
    rng = np.random.default_rng(0)
    rows = _some_rows(fold, rng, most=int(np.clip(40_000 // columns, 100, 2000)))
    repeats = int(np.clip(min(1500 // len(rows), 2000 // columns), 1, 5))
    X, actual = np.tile(fold.X[rows], (repeats, 1)), np.tile(fold.actual[rows], repeats)
    unshuffled_score = metric.score(fold.actual[rows], fold.guess(winner, fold.X[rows]))

    # In time, a slow column hardly varies within a fold, so the past lends its values too.
    donors = np.vstack([fold.X, fold.seen_X]) if in_time else fold.X
    lent = np.vstack([donors[rng.permutation(len(donors))[: len(rows)]] for _ in range(repeats)])

    falls = []
    batches = min(columns, 1 + columns * X.size // CELLS_IN_A_BATCH)
    for batch in np.array_split(np.arange(columns), batches):
        shuffled = [_with_lent_values(X, lent, fold, place) for place in batch]
        guesses = fold.guess(winner, np.vstack(shuffled))
        for its_guesses in np.split(guesses, len(batch)):
            falls.append(unshuffled_score - metric.score(actual, its_guesses))
    return falls


def _some_rows(fold: Fold, rng: np.random.Generator, most: int) -> Positions:
    """At most about so many validation rows, shared out among the classes so that none is lost."""
    shuffled = rng.permutation(len(fold.actual))
    if len(shuffled) <= most or not len(fold.shares):
        return shuffled[:most]
    place_in_its_class = pd.Series(shuffled).groupby(fold.actual[shuffled]).cumcount()
    return shuffled[np.argsort(place_in_its_class.to_numpy(), kind="stable")[:most]]


def _with_lent_values(X: Floats, lent: Floats, fold: Fold, recipe_place: int) -> Floats:
    return np.where(fold.recipe_places == recipe_place, lent, X)
