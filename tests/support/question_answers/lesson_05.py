import re

import numpy as np
from sklearn import metrics

from . import labelled_rows, numbers, plotted, printed


def precision_of_one_class(text):
    names = np.array(["glass", "metal", "paper"])
    cells = np.repeat(range(9), numbers(text))
    asked = text.split()[-1].rstrip("?")
    return metrics.precision_score(names[cells // 3] == asked, names[cells % 3] == asked)


def macro_recall_from_counts(text):
    actual, predicted = [], []
    for label, (size, right) in enumerate(np.reshape(numbers(text), (3, 2))):
        actual += [label] * size
        predicted += [label] * right + [(label + 1) % 3] * (size - right)
    return metrics.recall_score(actual, predicted, average="macro")


def rmse_of_four_deliveries(text):
    found = numbers(text)
    return metrics.root_mean_squared_error(found[::2], found[1::2])


def r_squared_from_two_rmses(text):
    model, baseline = numbers(text)
    rents = np.array([1000 - baseline, 1000 + baseline])
    return metrics.r2_score(rents, rents + model)


def silhouette_on_a_line(text):
    *ages, asked = numbers(text)
    return metrics.silhouette_samples(np.c_[ages], [0, 0, 0, 1, 1])[ages.index(asked)]


def one_class_in_a_picture(text):
    actual, predicted = labelled_rows(text)
    fruit = re.search(r"Take “(\w+)”", text)[1]
    return np.sum((predicted == fruit) & (actual != fruit))


def pattern_in_a_residual_plot(text):
    ((predicted, residuals),) = plotted(text)
    if residuals.min() > 0:
        return "too low"
    if residuals.max() < 0:
        return "too high"
    curve = np.polyval(np.polyfit(predicted, residuals, 2), predicted)
    return "bend" if metrics.r2_score(residuals, curve) > 0.8 else "grow"


def mae_with_a_bug(text):
    return float(printed(text))
