"""Lesson 17's own functions and live figures, against SciPy and scikit-learn."""

import re

import numpy as np
import pytest
from running import check_live_figures, run_lesson
from scipy import signal, special
from sklearn.datasets import make_moons
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler


@pytest.fixture(scope="module")
def names():
    return run_lesson("17").names


@pytest.fixture(scope="module")
def moons():
    X, y = make_moons(1200, noise=0.2, random_state=0)
    X = StandardScaler().fit(X[:200]).transform(X)
    return (X[:200], y[:200]), (X[200:], y[200:])


def library_epochs(network, X, y):
    """scikit-learn's network after each epoch of plain descent, on its own backpropagation."""
    W, b, v, c = network
    mlp = MLPClassifier([len(b)], alpha=0).partial_fit(X, y, classes=[0, 1])
    mlp.coefs_, mlp.intercepts_ = [W.copy(), v[:, None].copy()], [b.copy(), np.array([c])]
    while True:
        *_, weights, intercepts = mlp._backprop(
            X, y[:, None], None, [X, None, None], [None] * 2, [None] * 2, [None] * 2
        )
        for part, slope in zip(mlp.coefs_ + mlp.intercepts_, weights + intercepts, strict=True):
            part -= 0.5 * slope
        yield mlp


def after(epochs, training):
    for _ in range(epochs):
        mlp = next(training)
    return mlp


def decimals(sentence):
    return [float(number) for number in re.findall(r"\d\.\d+", sentence)]


@pytest.mark.parametrize("seed", range(5))
def test_backpropagation_gives_the_derivative_of_every_parameter(names, seed):
    rng = np.random.default_rng(seed)
    X, y, parameters = rng.normal(size=(30, 3)), rng.integers(0, 2, 30), rng.normal(size=21)

    def unpack(p):
        return [p[:12].reshape(3, 4), p[12:16], p[16:20], p[20]]

    def loss(p):
        W, b, v, c = unpack(p)
        return log_loss(y, special.expit((X @ W + b).clip(min=0) @ v + c))

    ours = np.concatenate([np.ravel(part) for part in names["gradient"](X, y, unpack(parameters))])
    slopes = [(loss(parameters + h) - loss(parameters - h)) / 2e-5 for h in 1e-5 * np.eye(21)]
    assert ours == pytest.approx(slopes, abs=1e-6)


def test_training_leaves_the_starting_network_alone(names):
    for kept, fresh in zip(names["start"], names["new_network"](16), strict=True):
        assert np.array_equal(kept, fresh)


@pytest.mark.parametrize("size", [1, 2, 3, 5])
def test_convolve_is_scipys_cross_correlation(names, size):
    rng = np.random.default_rng(size)
    image, weights = rng.random((8, 8)), rng.normal(size=(size, size))
    assert names["convolve"](image, weights) == pytest.approx(
        signal.correlate2d(image, weights, "valid")
    )


def test_pooled_keeps_the_peak_of_each_feature_map(names):
    images, filters = names["images_test"][:3], names["filters"].T.reshape(-1, 5, 5)
    peaks = [[signal.correlate2d(image, f, "same").max() for f in filters] for image in images]
    assert names["pooled"](images) == pytest.approx(np.clip(peaks, 0, None))


def test_the_shift_moves_almost_no_ink_round_the_edge(names):
    assert np.array_equal(names["shifted_test"][:, :, 1:], names["images_test"][:, :, :-1])
    assert names["shifted_test"][:, :, 0].sum() < 0.005 * names["images_test"].sum()


def test_every_epochs_sentence(names, moons):
    panel, (training, validation) = run_lesson("17").panels[0], moons
    epochs, done, validation_losses = library_epochs(names["new_network"](16), *training), 0, {}
    for epoch in panel.values():
        mlp, done = after(epoch - done, epochs), epoch
        losses = [log_loss(y, mlp.predict_proba(X)) for X, y in moons]
        expected = [*losses, mlp.score(*validation)]
        assert decimals(panel.move(epoch)) == pytest.approx(expected, abs=0.0051)
        validation_losses[epoch] = losses[1]
    assert min(validation_losses, key=validation_losses.get) == 1000


def test_every_sizes_sentence(names, moons):
    panel, ((X, y), validation) = run_lesson("17").panels[1], moons
    successes = {}
    for units in panel.values():
        starts = [names["new_network"](units, seed) for seed in range(5)]
        tries = [after(1000, library_epochs(start, X, y)) for start in starts]
        best = min(tries, key=lambda mlp: log_loss(y, mlp.predict_proba(X)))
        accuracies = np.array([mlp.score(*validation) for mlp in tries])
        expected = [best.score(*validation), accuracies.min()]
        assert decimals(panel.move(units)) == pytest.approx(expected, abs=0.0051)
        successes[units] = (accuracies > 0.93).sum()
    assert [successes[units] for units in (1, 2, 3, 16)] == [0, 0, 1, 5]


def test_the_live_figures_work_at_every_position():
    check_live_figures("17")
