"""Learn from a sample of a large table, without losing its rare classes."""

import numpy as np
import pandas as pd

from mlbasics.owndata.studying.arrays import Positions
from mlbasics.owndata.studying.problem import Problem

# Work is counted in rows, times encoded features, times a fifth of the classes.
FINAL_WORK, FINAL_ROWS = 4_000_000, (4_000, 40_000)  # for the winner, with the fewest and most rows
FOLD_WORK, FEWEST_FOLD_ROWS = 600_000, 2_500  # for each candidate in each fold

_FEATURES_FROM = {"number": 1, "date": 21, "text": 300}
_MOST_FEATURES_FROM_A_CATEGORY = 30


def rows_for_the_winner(problem: Problem) -> int:
    return int(np.clip(FINAL_WORK / _work_per_row(problem), *FINAL_ROWS))


def rows_for_a_fold(problem: Problem) -> int:
    return int(max(FOLD_WORK / _work_per_row(problem), FEWEST_FOLD_ROWS))


def _work_per_row(problem: Problem) -> float:
    features = 0
    for recipe in problem.features:
        if recipe.kind == "category":
            features += min(len(recipe.spellings), _MOST_FEATURES_FROM_A_CATEGORY)
        else:
            features += _FEATURES_FROM[recipe.kind]
    return max(features, 1) * max(len(problem.classes) / 5, 1)


def sample(problem: Problem, rows: Positions, most: int) -> Positions:
    """About `most` of the rows, drawn at random. The rarer classes are kept whole.

    That changes the mix of the classes, so a model's probabilities must be put right afterwards,
    by `models.remixed`.
    """
    if len(rows) <= 1.02 * most:  # it is not worth sampling to save so little
        return rows
    shuffled = np.random.default_rng(0).permutation(rows)
    if not problem.classes:
        return np.sort(shuffled[:most])

    guaranteed = most // (2 * len(problem.classes))
    kept = []
    for _, members in pd.Series(shuffled).groupby(problem.answers[shuffled]):
        in_proportion = round(most * len(members) / len(rows))
        kept.append(members.to_numpy()[: max(in_proportion, guaranteed)])
    return np.sort(np.concatenate(kept))
