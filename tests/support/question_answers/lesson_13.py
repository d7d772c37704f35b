import numpy as np
from scipy import stats
from sklearn.model_selection import KFold, ParameterGrid

from . import numbers, plotted, printed


def depth_from_a_validation_curve(text):
    depths, training, validation = np.reshape(numbers(text), (-1, 3)).T
    assert (training > 0).all()
    assert (np.diff(training) < 0).all()
    return depths[validation.argmin()]


def bias_of_four_fits(text):
    truth, *fits = numbers(text)
    return np.polyfit(range(len(fits)), np.subtract(fits, truth), deg=0)[0]


def room_above_the_noise(text):
    sd, error = numbers(text)
    return error - stats.norm(scale=sd).expect(np.square)


def total_that_ridge_minimises(text):
    """Ridge is least squares with an extra row for each weight."""
    *weights, _, errors, alpha = numbers(text)
    extra_errors = np.sqrt(alpha) * np.eye(len(weights)) @ weights
    return errors + extra_errors @ extra_errors


def fits_in_a_grid_search(text):
    depths, leaves, k = numbers(text)
    grid = ParameterGrid({"depth": range(depths), "leaf": range(leaves)})
    fits = [(settings, fold) for settings in grid for fold in KFold(k).split(range(k))]
    return len([*fits, "refit"])


def learning_curve_that_overfits(text):
    training, validation = np.reshape([errors[-1] for _, errors in plotted(text)], (4, 2)).T
    sign = validation - training if "overfits" in text else training
    return f"Panel {sign.argmax() + 1}"


def degree_in_a_picture(text):
    _, (degrees, errors) = plotted(text)
    return degrees[errors.argmin()]


def search_with_a_bug(text):
    return float(printed(text))
