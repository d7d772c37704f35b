import math

import numpy as np
from scipy.sparse.linalg import svds
from scipy.spatial import distance

from . import numbers, plotted, printed


def distance_between_two_ratings(text):
    first, second = np.reshape(numbers(text), (2, 3))
    return distance.minkowski(first, second, p=1 if "L1" in text else 2)


def one_entry_of_the_predictions(text):
    *entries, intercept = numbers(text)
    predicted = np.reshape(entries[:6], (3, 2)) @ entries[6:] + intercept
    return predicted[["first", "second", "third"].index(text.split("What is the ")[1].split()[0])]


def eigenvalue_of_a_given_vector(text):
    found = np.reshape(numbers(text), (3, 2))
    values, vectors = np.linalg.eigh(found[:2])
    (value,) = values[np.isclose(np.abs(found[2] @ vectors), np.linalg.norm(found[2]))]
    return value


def moving_a_point_with_eigenvectors(text):
    found = numbers(text)
    vectors, values, point = np.c_[found[:2], found[3:5]], [found[2], found[5]], found[6:8]
    return (vectors @ np.diag(values) @ np.linalg.inv(vectors) @ point)[0]


def numbers_in_a_low_rank_copy(text):
    rows, columns, rank = numbers(text)
    sales = np.random.default_rng(0).random((rows, columns))
    return sum(part.size for part in svds(sales, k=rank))


def distance_in_a_picture(text):
    return math.dist(*plotted(text)[0].T)


def shape_that_code_prints(text):
    return f"`{printed(text)}`"
