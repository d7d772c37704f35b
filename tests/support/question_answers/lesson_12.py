import re

import numpy as np
from sklearn.dummy import DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GroupKFold, KFold, cross_val_score

from . import numbers, plotted, printed


def three_folds_by_hand(text):
    y = np.array(numbers(text))
    metric = "neg_mean_absolute_error"
    return -cross_val_score(DummyRegressor(), y[:, None], y, cv=KFold(3), scoring=metric).mean()


def rows_behind_each_fit(text):
    rows, test, k = numbers(text)
    (size,) = {len(training) for training, _ in KFold(k).split(np.arange(test, rows))}
    return size


def best_score_on_a_sorted_table(text):
    *counts, k = numbers(text)
    y = np.repeat(range(3), counts)
    *_, (training, validation) = KFold(k).split(y)
    return np.isin(y[validation], y[training]).mean()


def most_folds_with_a_positive(text):
    each, patients, ill = numbers(text)
    groups = np.repeat(range(patients), each)
    for k in range(2, patients + 1):
        folds = GroupKFold(k).split(groups, groups=groups)
        if not all((groups[validation] >= patients - ill).any() for _, validation in folds):
            return k - 1
    raise AssertionError("Every number of folds works.")


def imputing_inside_a_round(text):
    ages = np.array(numbers(text), float)[:, None]
    place = "ABCD".index(re.search(r"fold (\w) is the validation fold", text)[1])
    training, _ = list(KFold(4).split(ages))[place]
    return SimpleImputer().fit(ages[training]).transform([[np.nan]]).item()


def fold_scores_in_a_picture(text):
    _, (_, held_out) = plotted(text)
    return held_out.mean()


def positives_in_the_last_round(text):
    return float(printed(text))
