"""Lesson 20."""

import numpy as np
from sklearn import dummy, model_selection, neighbors, pipeline, preprocessing


def backtest_the_mean(values, size, rounds):
    folds = model_selection.TimeSeriesSplit(rounds, test_size=size)
    return -model_selection.cross_val_score(
        dummy.DummyRegressor(), values[:, None], values, cv=folds, scoring="neg_mean_absolute_error"
    )


def recent_sales(sales, horizon):
    known = [sales[: max(day - horizon + 1, 0)] for day in range(len(sales))]
    return [sum(days[-3:]) / 3 if len(days) >= 3 else np.nan for days in known]


def model_to_save(X, y):
    scaler = preprocessing.StandardScaler().fit(X)
    model = neighbors.KNeighborsRegressor(3, algorithm="brute").fit(scaler.transform(X), y)
    return pipeline.Pipeline([("scale", scaler), ("model", model)])


def first_alarm(errors, window, limit):
    totals = np.convolve(np.abs(errors), np.ones(window), "valid")
    return next((at + window - 1 for at, total in enumerate(totals) if total > limit * window), -1)


def forecast_lives():
    return lambda table: (table.iloc[-1] + table.diff().iloc[-1].median()).sort_values()
