import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import datasets, explore


def numbers(sentence):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", sentence)]


def readings(panel):
    """The numbers in the sentence at each position of the slider, after the position itself."""
    return {value: numbers(panel.move(value))[1:] for value in panel.values()}


def thermometer():
    """The training and validation rows of lesson 13."""
    rng = np.random.default_rng(9)

    def read(hours):
        return hours, 15 - 6 * np.sin(np.pi * (hours + 2) / 12) + rng.normal(0, 2, len(hours))

    return read(np.arange(0, 25, 2)), read(rng.uniform(0, 24, 200))


def polynomial(x, y, degree):
    """Least squares by QR on cosines, a different route from the figure's."""

    def columns(hours):
        return np.cos(np.outer(np.arccos(hours / 12 - 1), np.arange(degree + 1)))

    q, r = np.linalg.qr(columns(x))
    weights = np.linalg.solve(r, q.T @ y)
    return lambda hours: columns(hours) @ weights


@pytest.mark.parametrize("explorer", [explore.folds, explore.degree])
def test_each_position_has_its_own_picture_and_leaves_no_trace(open_panel, explorer):
    panel = open_panel(explorer)
    there, back = {}, {}
    for pictures, values in (there, panel.values()), (back, panel.values()[::-1]):
        for value in values:
            panel.move(value)
            pictures[value] = panel.jpeg
    assert len(set(there.values())) == len(there)
    assert there == back


def test_folds_matches_a_plain_loop(open_panel):
    panel = open_panel(explore.folds)
    penguins = datasets.load_penguins().dropna().sample(frac=1, random_state=0)
    features = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
    X, y = penguins[features].to_numpy(), penguins["sex"].to_numpy()
    low, high = panel.figure.axes[1].get_xlim()
    for k in panel.values():
        scores = []
        for fold in np.array_split(np.arange(len(y)), k):
            model = make_pipeline(StandardScaler(), LogisticRegression())
            model.fit(np.delete(X, fold, axis=0), np.delete(y, fold))
            scores.append(np.mean(model.predict(X[fold]) == y[fold]))
        expected = [k, round(100 * (k - 1) / k), min(scores), max(scores), np.mean(scores)]
        assert numbers(panel.move(k)) == pytest.approx(expected, abs=0.00051)
        assert low < min(scores) <= max(scores) < high


def test_two_folds_agree_best_and_the_mean_hardly_moves(open_panel):
    found = readings(open_panel(explore.folds))
    widths = {k: high - low for k, (_, low, high, _) in found.items()}
    means = {k: mean for k, (*_, mean) in found.items()}
    assert min(widths, key=widths.get) == 2
    assert max(widths, key=widths.get) == 20
    assert max(means.values()) - min(means.values()) < 0.015


def test_degree_matches_least_squares(open_panel):
    panel = open_panel(explore.degree)
    training, validation = thermometer()
    assert panel.values() == list(range(1, 13))
    for degree in panel.values():
        curve = polynomial(*training, degree)
        errors = [np.mean((y - curve(x)) ** 2) for x, y in (training, validation)]
        assert numbers(panel.move(degree)) == pytest.approx([degree, *errors], abs=0.0051)


def test_training_error_only_falls_and_validation_error_makes_a_valley(open_panel):
    found = readings(open_panel(explore.degree))
    training, validation = np.array(list(found.values())).T
    assert (np.diff(training) <= 0).all()
    assert training[-1] == 0
    assert validation.argmin() + 1 in (3, 4, 5)
    assert min(validation[0], validation[-1]) > 3 * validation.min()
    assert (found[7], found[8]) == ([2.23, 6.01], [0.60, 9.24])


def test_the_worst_swings_are_at_the_ends_of_the_day():
    training, _ = thermometer()
    hours = np.linspace(0, 24, 241)
    signal = 15 - 6 * np.sin(np.pi * (hours + 2) / 12)
    misses = abs(polynomial(*training, 12)(hours) - signal)
    assert min(misses[hours < 2].max(), misses[hours > 22].max()) > misses[20:-20].max()
