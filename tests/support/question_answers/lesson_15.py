import numpy as np
from scipy import special, stats
from sklearn import metrics

from . import numbers, plotted, printed


def derivative_of_the_mse(text):
    *cells, w = numbers(text)
    distance, minutes = np.reshape(cells, (-1, 2)).T
    above, below = (metrics.mean_squared_error(minutes, v * distance) for v in (w + 0.5, w - 0.5))
    return above - below


def weight_after_one_step(text):
    weight, derivative, rate = numbers(text)
    # The step ends at the lowest point of the tangent plus (distance moved)² / (2 × rate).
    moved = np.polynomial.Polynomial([0, derivative, 1 / (2 * rate)]).deriv().roots()[0]
    return weight + moved


def probability_from_weights(text):
    intercept, *cells = numbers(text)
    return stats.logistic.cdf(intercept + np.dot(cells[::2], cells[1::2]))


def log_loss_of_two_days(text):
    return metrics.log_loss([1, 0], numbers(text))


def probability_after_an_odds_ratio(text):
    weight, p = numbers(text)
    return special.expit(special.logit(p) + weight)


def learning_rate_in_a_picture(text):
    changes = np.array([losses[-1] - losses[0] for _, losses in plotted(text)])
    place = changes.argmax() if "the largest rate" in text else abs(changes).argmin()
    return f"Panel {place + 1}"


def two_steps_in_a_loop(text):
    return float(printed(text))
