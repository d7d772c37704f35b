"""Fit every candidate to one fold."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.base import BaseEstimator

from mlbasics.owndata.studying import models, sampling
from mlbasics.owndata.studying.arrays import Answers, Codes, Floats, Guesses, Positions
from mlbasics.owndata.studying.cleaning import as_features, recipe_places
from mlbasics.owndata.studying.problem import Problem
from mlbasics.owndata.studying.splitting import Cut

MOST_SEEN_ROWS = 2000  # enough to give a training score


@dataclass(frozen=True)
class Fold:
    """The fitted candidates, and the encoded rows on which to judge them."""

    cut: Cut
    models: dict[str, BaseEstimator]
    X: Floats  # the validation rows
    actual: Answers
    seen_X: Floats  # some of the training rows
    seen_actual: Answers
    recipe_places: Codes  # for each column of X
    rows_learnt: int
    shares: Floats  # of the classes, in all the folds together
    shares_learnt: Floats  # the same, unless this fold trained on a sample

    def guess(self, name: str, X: Floats) -> Guesses:
        guesses = models.guess(self.models[name], X, len(self.shares))
        if np.array_equal(self.shares, self.shares_learnt):
            return guesses
        return models.remixed(guesses, self.shares_learnt, self.shares)

    @cached_property
    def guesses(self) -> dict[str, Guesses]:
        """Each candidate's guesses of the validation rows."""
        return {name: self.guess(name, self.X) for name in self.models}


def fit_fold(problem: Problem, all_rows: Positions, cut: Cut) -> Fold:
    """One of the folds into which `all_rows` were cut. The encoder sees only its training rows."""
    class_count = len(problem.classes)
    train = sampling.sample(problem, cut.train, sampling.rows_for_a_fold(problem))
    features = as_features(problem.rows.iloc[train], problem.features)
    encoder = models.make_encoder(features)
    X_train, y_train = encoder.fit_transform(features), problem.answers[train]
    X = encoder.transform(as_features(problem.rows.iloc[cut.scored], problem.features))

    candidates = models.make_candidates(class_count, len(all_rows))
    for candidate in candidates.values():
        candidate.fit(X_train, y_train)

    shares = models.class_shares(problem.answers[all_rows], class_count)
    was_sampled = len(train) < len(cut.train)
    step = 1 + len(train) // MOST_SEEN_ROWS
    return Fold(
        cut=cut,
        models=candidates,
        X=X,
        actual=problem.answers[cut.scored],
        seen_X=X_train[::step].copy(),
        seen_actual=y_train[::step],
        recipe_places=recipe_places(encoder.get_feature_names_out()),
        rows_learnt=len(train),
        shares=shares,
        shares_learnt=models.class_shares(y_train, class_count) if was_sampled else shares,
    )
