"""The candidates, and the classifier that is handed over.

Saved models refer to `Classifier` by name, so its name and fields are a stored format. A new field
needs a default on the class, which is what a model saved without it gets.
"""

from collections.abc import Hashable
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.compose import ColumnTransformer
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    HistGradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from mlbasics.owndata.studying.arrays import Answers, Floats, Guesses

LINEAR, FOREST, BOOSTED = "linear model", "forest", "boosted model"
MOST_ROWS_FOR_A_TREE = 6000
SMALLEST_PROBABILITY = 1e-4  # a forest says 0 of what it has not seen, which is too sure


def make_encoder(features: pd.DataFrame) -> ColumnTransformer:
    """Every step that learns how to make numbers of a Cleaner's features."""
    numbers = [name for name in features.columns if name.endswith("number")]
    categories = [name for name in features.columns if name.endswith("category")]
    texts = [name for name in features.columns if name.endswith("text")]

    impute = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
    most_categories = max(30, 200 // max(len(categories), 1))
    one_hot = OneHotEncoder(handle_unknown="ignore", max_categories=most_categories)
    words = TfidfVectorizer(max_features=300, token_pattern=r"\w+|^$")  # an empty note is a word
    routes: list[tuple[str, BaseEstimator, list[str] | str]] = [
        ("numbers", make_pipeline(impute, StandardScaler()), numbers),
        ("kinds", one_hot, categories),
    ]
    for name in texts:
        routes.append((name, words, name))
    return ColumnTransformer(routes, sparse_threshold=0)


def make_candidates(class_count: int, rows: int) -> dict[str, BaseEstimator]:
    """The models to compare, simplest first. The limits keep a large table quick."""
    if class_count:
        linear = LogisticRegression(solver="newton-cg")
        forest = RandomForestClassifier()
        boosted = HistGradientBoostingClassifier()
    else:
        linear = Ridge()
        forest = RandomForestRegressor(max_features=0.4)
        boosted = HistGradientBoostingRegressor()

    forest.set_params(
        n_estimators=50,
        min_samples_leaf=3,
        max_samples=min(1.0, MOST_ROWS_FOR_A_TREE / rows),
        random_state=0,
    )
    rounds = int(np.clip(300 // max(class_count, 1), 8, 100))  # a round has a tree for each class
    boosted.set_params(
        max_iter=rounds,
        learning_rate=min(0.3, 10 / rounds),
        max_leaf_nodes=8 if rows < 5000 or class_count > 10 else 31,
        min_samples_leaf=int(np.clip(rows // 20, 3, 20)),
        l2_regularization=1,
        early_stopping=False,
        random_state=0,
    )
    return {LINEAR: linear, FOREST: forest, BOOSTED: boosted}


def guess(model: BaseEstimator, X: Floats | pd.DataFrame, class_count: int) -> Guesses:
    """A number for each row, or a probability for each class, even one that was never seen."""
    if not class_count:
        return np.asarray(model.predict(X))
    probabilities = np.zeros((len(X), class_count))
    probabilities[:, model.classes_] = model.predict_proba(X)
    return probabilities


def class_shares(answers: Answers, class_count: int) -> Floats:
    """The share of the rows in each class. A number has no classes, and so no shares."""
    if not class_count:
        return np.array([])
    return np.bincount(answers, minlength=class_count) / len(answers)


def remixed(probabilities: Guesses, learnt_from: Floats, meant_for: Floats) -> Guesses:
    """Probabilities that were learnt from one mix of the classes, made true of another.

    A class that was ten times commoner in the sample gets a tenth of the odds.

    >>> remixed(np.array([[0.5, 0.5]]), np.array([0.5, 0.5]), np.array([0.9, 0.1]))
    array([[0.9, 0.1]])
    """
    return _summing_to_one(probabilities * meant_for / learnt_from.clip(1e-9))


def tempered(probabilities: Guesses, shares: Floats, power: float) -> Guesses:
    """Probabilities moved towards the classes' shares by a power under 1, or away by one above."""
    times_as_likely = (probabilities + SMALLEST_PROBABILITY) / shares.clip(1e-9)
    return _summing_to_one(shares * times_as_likely**power)


def calibrating_power(actual: Answers, held_out: Guesses, shares: Floats) -> float:
    """The power with the least log loss, on rows that the model was not trained on."""

    def log_loss(power: float) -> float:
        of_the_actual_class = tempered(held_out, shares, power)[np.arange(len(actual)), actual]
        return float(-np.log(of_the_actual_class + 1e-12).mean())

    return round(float(minimize_scalar(log_loss, bounds=(0.05, 2.5)).x), 2)


def _summing_to_one(rows: Floats) -> Guesses:
    return np.asarray(rows / rows.sum(axis=1, keepdims=True))


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Answers with the label whose probability, times its weight, is the largest.

    The `pipeline` works with places in `labels`, and `power` calibrates its probabilities.
    `real_shares` is the mix of the classes in the world, if the training rows have another.
    """

    real_shares: Floats | None = None

    def __init__(
        self,
        pipeline: Pipeline,
        labels: list[Hashable],
        weights: Floats,
        power: float,
        real_shares: Floats | None = None,
    ) -> None:
        self.pipeline = pipeline
        self.labels = labels
        self.weights = weights
        self.power = power
        self.real_shares = real_shares

    def fit(self, X: pd.DataFrame, y: Answers) -> Self:
        places = pd.Index(self.labels).get_indexer(pd.Index(y))
        if (places < 0).any():
            raise ValueError(f"Every label must be one of {self.labels}.")
        self.pipeline_ = clone(self.pipeline).fit(X, places)
        self.shares_ = class_shares(places, len(self.labels))
        self.classes_ = np.array(pd.Series(sorted(self.labels, key=numbers_first)).to_numpy())
        return self

    def predict(self, X: pd.DataFrame) -> NDArray[np.generic]:
        places = (self.probabilities(X) * self.weights).argmax(axis=1)
        return np.asarray(pd.Series(self.labels).to_numpy()[places])

    def predict_proba(self, X: pd.DataFrame) -> Guesses:
        """A column for each label in `classes_`, which is sorted, as scikit-learn's always is."""
        places = [self.labels.index(label) for label in self.classes_]
        return self.probabilities(X)[:, places]

    def probabilities(self, X: pd.DataFrame) -> Guesses:
        """A column for each of `labels`."""
        calibrated = tempered(guess(self.pipeline_, X, len(self.labels)), self.shares_, self.power)
        if self.real_shares is None:
            return calibrated
        return remixed(calibrated, self.shares_, self.real_shares)


def numbers_first(label: Hashable) -> tuple[bool, Hashable]:
    """A key by which labels can be sorted even if some are numbers and some are text."""
    return isinstance(label, str), label
