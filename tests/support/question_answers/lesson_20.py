import numpy as np
import pandas as pd
from sklearn import metrics, model_selection, preprocessing, tree

from . import numbers, plotted, printed


def error_of_the_seasonal_baseline(text):
    return pd.Series(numbers(text)).diff(4).abs().mean()


def training_rows_in_a_round(text):
    rows, rounds, size = numbers(text)
    (nth,) = [n for n, word in enumerate(["second", "third", "fourth"], 1) if word in text]
    splits = model_selection.TimeSeriesSplit(rounds, test_size=size).split(range(rows))
    return len(list(splits)[nth][0])


def newest_mean_without_a_leak(text):
    *calls, horizon, day = numbers(text)[9:]
    return pd.Series(calls, range(1, 10)).shift(horizon).rolling(3).mean()[day]


def forgotten_scaler(text):
    intercept, weight, centre, spread, today = numbers(text)
    scaler = preprocessing.StandardScaler().fit([[centre - spread], [centre + spread]])
    right, faulty = np.polyval([weight, intercept], [scaler.transform([[today]]).item(), today])
    return faulty - right


def rolling_error_today(text):
    *cells, window, _ = numbers(text)
    _, actual, forecast = np.reshape(cells, (3, 6))[:, -window:]
    return metrics.mean_absolute_error(actual, forecast)


def tree_in_a_later_year(text):
    *cells, year = numbers(text)
    years, members = np.reshape(cells, (2, 5))
    return tree.DecisionTreeRegressor().fit(years[:, None], members).predict([[year]]).item()


def seasonal_forecast_in_a_picture(text):
    ((days, sales),) = plotted(text)
    return sales[days % 7 == numbers(text)[1] % 7][-1]


def shift_in_code(text):
    return float(printed(text))
