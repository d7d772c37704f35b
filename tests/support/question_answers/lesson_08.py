import re

import numpy as np
from scipy import optimize, stats
from sklearn import metrics
from sklearn.impute import SimpleImputer

from . import numbers, plotted, printed


def mean_without_the_false_zeros(text):
    rows, reported, zeros = numbers(text)
    is_zero = np.arange(rows) < zeros
    return optimize.brentq(lambda pulse: np.where(is_zero, 0, pulse).mean() - reported, 0, 200)


def share_of_rows_dropped(text):
    readings, percent = numbers(text)
    return stats.binom.sf(0, readings, percent / 100)


def error_on_hidden_values(text):
    ages = numbers(text)
    imputed = SimpleImputer().fit_transform(np.c_[[np.nan] * 3 + ages[3:]])
    return metrics.mean_absolute_error(ages[:3], imputed[:3])


def bias_from_dropping_rows(text):
    people, answered, hours = np.reshape(numbers(text), (2, 3)).T
    return np.repeat(hours, people).mean() - np.repeat(hours, answered).mean()


def value_imputed_in_the_test_set(text):
    lines = re.findall(r"set: (.*)", text.replace("missing", "nan"))
    train, test = (np.array(line.split(", "), dtype=float)[:, None] for line in lines)
    return SimpleImputer(strategy="median").fit(train).transform(test)[np.isnan(test)].item()


def prediction_with_an_indicator(text):
    intercept, *weights, median = numbers(text)
    imputer = SimpleImputer(strategy="median", add_indicator=True).fit([[median], [np.nan]])
    return imputer.transform([[np.nan]])[0] @ weights + intercept


def false_zeros_in_a_picture(text):
    rooms = np.repeat(*plotted(text)[0])
    return rooms[rooms > 0].mean()


def what_an_imputer_prints(text):
    return float(printed(text))
