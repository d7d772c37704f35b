import re

import numpy as np
import pandas as pd
from scipy.spatial import distance
from sklearn.neighbors import NearestCentroid

from . import numbers


def run(text):
    """The question's first piece of code is a statement, and its second is what it asks for."""
    statement, expression = re.findall(r"`(.+?)`", text)
    names = {"np": np}
    exec(statement, names)
    return eval(expression, names)


def cells_run_out_of_order(text):
    cells, names = dict(re.findall(r"\| (\w) \| `(.+)` \|", text)), {}
    for cell in re.findall(r"(?:run|then) ([ABC])\b", text):
        exec(cells[cell], names)
    return names["stock"]


def sum_of_a_slice(text):
    return run(text)


def mean_of_a_mask(text):
    return run(text)


def largest_group_mean(text):
    orders = pd.DataFrame({"shop": re.findall("north|south", text), "price": numbers(text)})
    return orders.groupby("shop").mean()["price"].max()


def distance_between_two_leaves(text):
    return distance.euclidean(*np.reshape(numbers(text), (2, 2)))


def boundary_between_centroids(text):
    limes, lemons = (numbers(row) for row in re.findall(r"\| (?:lime|lemon) \|.*", text))
    model = NearestCentroid().fit(np.c_[limes + lemons], [0] * len(limes) + [1] * len(lemons))
    low, high = min(limes), max(lemons)
    while high - low > 1e-5:
        middle = (low + high) / 2
        low, high = (low, middle) if model.predict([[middle]])[0] else (middle, high)
    return low
