"""Live figures about preparing data: scaling it and splitting it."""

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

from helpers import datasets, live
from helpers.style import BLUE, GOLD, GREY, INK, ROLES


def outlier() -> None:
    """Add one wrong bill length to 20 real ones, and see what three scalers make of the 20.

    >>> outlier()  # doctest: +ELLIPSIS
    {...With an outlier of 200 mm...
    """
    from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

    bills = datasets.load_penguins()[["bill_length_mm"]].dropna().to_numpy()
    bills = bills[::17][:20]  # spread through the table, to take in all three species
    scalers = [MinMaxScaler(), StandardScaler(), RobustScaler()]
    names = ["min-max", "z-score", "robust scaling"]
    limits = [(-0.03, 1.03), (-2.2, 4.8), (-2.2, 4.8)]
    figure, axes = plt.subplots(3, figsize=(9, 4.2))
    figure.suptitle("One outlier squeezes the rest, under min-max and z-scores alike")
    for ax, scaler, name, ends in zip(axes, scalers, names, limits, strict=True):
        ax.plot(scaler.fit_transform(bills), np.ones(20), "o", color=GREY, fillstyle="none")
        ax.set(xlim=ends, ylim=(-0.6, 1.6))
        ax.set_yticks([1, 0], ["without it", "with it"])
        ax.set_title(name, size=12, pad=2)
    axes[-1].set_xlabel("scaled bill length")

    def draw(length: int) -> str:
        spans, places = [], []
        for ax, scaler, (_, edge) in zip(axes, scalers, limits, strict=True):
            *others, odd = scaler.fit_transform(np.vstack([bills, [length]])).ravel()
            ax.plot(others, np.zeros(20), "o", color=BLUE, alpha=0.6)
            # An outlier that has left the picture becomes an arrowhead at the edge.
            ax.plot(min(odd, edge), 0, "D" if odd < edge else ">", color=GOLD, ms=11, clip_on=False)
            spans.append(np.ptp(others))
            places.append(odd)
        return (
            f"With an outlier of {length} mm, the other 20 bills span {spans[0]:.2f} under "
            f"min-max, {spans[1]:.2f} as z-scores and {spans[2]:.2f} under robust scaling. "
            f"The outlier itself is at {places[0]:.2f}, {places[1]:.2f} and {places[2]:.2f}."
        )

    lengths = [55, 60, 65, 70, 80, 90, 100, 120, 150, 200, 300, 400, 600, 1000]
    alt = (
        "Bill lengths under three scalings, without and with an outlier. Min-max and z-scores "
        "squeeze the ordinary bills into a clump; robust scaling leaves them spread out."
    )
    live.show(figure, draw, live.Slider("outlier", lengths, 200, "{} mm"), alt=alt)


def split() -> None:
    """Score one algorithm on the Wisconsin samples, and vary only the seed and the test share.

    >>> split()  # doctest: +ELLIPSIS
    {...Seed 0 gets 204 of 210 test rows right...
    """
    samples = datasets.load_wisconsin()
    X = samples.drop(columns=["sample_id", "diagnosis"]).to_numpy()
    y = (samples["diagnosis"] == "malignant").to_numpy()

    seeds, shares = range(20), [0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.95]
    results = {}
    for share in shares:
        results[share] = [_right_on_test_rows(X, y, seed, share) for seed in seeds]
    scores = {share: np.mean(results[share], axis=1) for share in shares}
    across = np.linspace(-0.3, 0.3, len(seeds))  # each seed has its own place within a column
    figure, ax = plt.subplots(figsize=(9, 3.9))
    for column, share in enumerate(shares):
        ax.plot(column + across, scores[share], "o", color=GREY, markersize=4)
    ax.set_xticks(range(len(shares)), [f"{share:.0%}" for share in shares])
    ax.set(xlabel="share of the rows in the test set", ylabel="test accuracy")
    ax.set_title("Same data, same algorithm: each dot is only a different seed")

    def draw(seed: int, share: float) -> str:
        column, right, accuracies = shares.index(share), results[share][seed], scores[share]
        ax.axvspan(column - 0.42, column + 0.42, color=ROLES["test"], alpha=0.15, linewidth=0)
        ax.plot(column + across[seed], accuracies[seed], "D", color=INK, markersize=10)
        return (
            f"Seed {seed} gets {right.sum()} of {len(right)} test rows right, after training on "
            f"{len(y) - len(right)}: accuracy {accuracies[seed]:.3f}. With a test share of "
            f"{share:.0%}, the 20 seeds run from {accuracies.min():.3f} to {accuracies.max():.3f}."
        )

    alt = (
        "Test accuracy for 20 seeds at each test share. The dots scatter widely when the test set "
        "is tiny, draw together in the middle, and scatter again when the training set is tiny."
    )
    sliders = live.Slider("seed", seeds, 0), live.Slider("test share", shares, 0.3, "{:.0%}")
    live.show(figure, draw, *sliders, alt=alt)


def _right_on_test_rows(
    X: NDArray[np.float64], y: NDArray[np.bool_], seed: int, share: float
) -> NDArray[np.bool_]:
    """Whether each test row is predicted rightly.

    This is a median imputer and `GaussianNB`, without the checks that would slow so many fits.
    """
    from sklearn.model_selection import StratifiedShuffleSplit

    splitter = StratifiedShuffleSplit(1, test_size=share, random_state=seed)
    train, test = next(splitter.split(X, y))
    medians = [np.median(column[~np.isnan(column)]) for column in X[train].T]
    imputed = np.where(np.isnan(X), medians, X)
    X_train, X_test = imputed[train], imputed[test]
    smoothing = 1e-9 * X_train.var(axis=0).max()

    def cost(rows: NDArray[np.float64]) -> NDArray[np.float64]:
        """For each test row, how unlikely the class of these rows is, on a logarithmic scale."""
        variance = rows.var(axis=0) + smoothing
        misfit = (X_test - rows.mean(axis=0)) ** 2 / variance + np.log(variance)
        return np.asarray(misfit.sum(axis=1) / 2 - np.log(len(rows)))

    predicted = cost(X_train[y[train]]) < cost(X_train[~y[train]])
    return np.asarray(predicted == y[test])
