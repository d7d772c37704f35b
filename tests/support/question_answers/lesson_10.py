import re

import numpy as np
from scipy.spatial import distance
from sklearn import metrics, neighbors, preprocessing

from . import numbers, plotted, printed


def vote_of_five_neighbours(text):
    distances, parts = zip(*re.findall(r"\| ([\d.]+) \| (\w+) \|", text), strict=True)
    model = neighbors.KNeighborsClassifier(numbers(text)[-1])
    return model.fit(np.array(distances, float)[:, None], parts).predict([[0]])[0]


def distance_after_standardising(text):
    first, second, sds = np.reshape(numbers(text), (3, 2))
    return distance.seuclidean(first, second, sds**2)


def min_max_of_a_record_value(text):
    low, high, start, end, new = numbers(text)
    return preprocessing.MinMaxScaler((start, end)).fit([[low], [high]]).transform([[new]]).item()


def z_score_of_a_test_row(text):
    mean, sd, _, _, pulse = numbers(text)
    return (
        preprocessing.StandardScaler().fit([[mean - sd], [mean + sd]]).transform([[pulse]]).item()
    )


def robust_scaling_of_a_bill(text):
    low, lower, median, _, upper, high, bill = numbers(text)
    column = np.array([low, lower, median, upper, high])[:, None]
    return preprocessing.RobustScaler().fit(column).transform([[bill]]).item()


def nearest_in_a_picture(text):
    known, new = plotted(text)
    nearest = metrics.pairwise_distances_argmin(new.T, known.T)[0]
    return f"{known[0, nearest]} g"


def scaler_fitted_twice(text):
    return float(printed(text))
