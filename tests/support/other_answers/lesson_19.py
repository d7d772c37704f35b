"""Lesson 19."""

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import metrics, model_selection

from helpers import datasets


def fall_in_accuracy(X, actual, column, order):
    mixed = [
        [*row[:column], X[other][column], *row[column + 1 :]]
        for row, other in zip(X, order, strict=True)
    ]
    before, after = (metrics.accuracy_score(actual, np.dot(t, [1, 2, 0]) >= 10) for t in (X, mixed))
    return before - after


def false_positive_gap(actual, scores, young, threshold):
    table = pd.DataFrame({"actual": actual, "flagged": scores >= threshold, "young": young})
    rates = table.query("actual == 0").groupby("young")["flagged"].mean()
    return rates[True] - rates[False]


def mcnemar_p(actual, first, second):
    cells = metrics.confusion_matrix(first == actual, second == actual, labels=[False, True])
    b, c = cells[0, 1], cells[1, 0]
    return min(1, 2 * stats.binom.cdf(min(b, c), b + c, 0.5))


def gain_from_weight(seed=1, method="BCa"):
    cars = datasets.load_mpg().dropna().assign(one=1)
    train, test = model_selection.train_test_split(cars, test_size=0.5, random_state=0)
    errors = []
    for features in ["one", "horsepower"], ["one", "horsepower", "weight"]:
        weights = np.linalg.lstsq(train[features], train["mpg"])[0]
        errors.append(abs(test[features] @ weights - test["mpg"]))
    gains = (errors[0] - errors[1],)
    return stats.bootstrap(
        gains, np.mean, n_resamples=2000, method=method, rng=seed
    ).confidence_interval
