"""The course's look, and diagrams too long to draw in a lesson.

Every diagram takes `ax=`, the axes to draw on, and returns them. End a figure with `show`.
"""

import math
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import Rectangle
from matplotlib.patheffects import Normal, PathPatchEffect
from numpy.typing import ArrayLike

from helpers import labels
from helpers.figures import show
from helpers.metrics import SHARES, Confusion
from helpers.style import BLUE, GOLD, GREY, INK, LAYOUT, OUTCOMES, PALE, PINK, ROLES, SKY, THEME

__all__ = [
    "BLUE",
    "GOLD",
    "GREY",
    "INK",
    "OUTCOMES",
    "PALE",
    "PINK",
    "ROLES",
    "SKY",
    "boundary",
    "crowd",
    "matrix",
    "patients",
    "show",
    "sorted_patients",
    "splits",
    "use_style",
]

_POINTS_AT_ONCE = 8000  # that `boundary` gives to a model, to save memory
_SIDES = ("negative", "positive")
_CELLS = {**SHARES, "f1": (("tp",), ("tp", "fp", "fn")), "mcc": SHARES["accuracy"]}


def use_style() -> None:
    """Give every later figure the course's colours and large type.

    >>> use_style()
    """
    plt.rcParams.update(THEME)  # type: ignore[arg-type]


def matrix(
    c: Confusion,
    *,
    measure: str | None = None,
    classes: Sequence[str] = _SIDES,
    ax: Axes | None = None,
) -> Axes:
    """Draw a confusion matrix. `classes` names the negative class, then the positive one.

    With a `measure`, only the cells it uses are lit, and those it counts as hits are framed.

    >>> ax = matrix(Confusion(tp=9, fp=3, fn=3, tn=5), measure="precision")
    """
    if measure is not None and measure not in _CELLS:
        raise ValueError(f"Cannot light up {measure!r}. Choose from {', '.join(_CELLS)}.")
    framed, lit = _CELLS[measure] if measure else ((), tuple(OUTCOMES))
    ax = matrix_frame(ax, classes)
    matrix_cells(ax, c, lit, framed)
    return ax


def matrix_frame(
    ax: Axes | None, classes: Sequence[str] = _SIDES, size: tuple[float, float] = (6, 4)
) -> Axes:
    """The part of `matrix` that a live figure draws once: the two named axes."""
    ax = _bare(ax, size)
    ax.set(xlim=(0, 2), ylim=(2, 0), xlabel="predicted", ylabel="actual")
    ax.xaxis.set(ticks_position="top", label_position="top")
    ax.set_xticks([0.5, 1.5], classes, parse_math=False)
    ax.set_yticks([0.5, 1.5], classes, parse_math=False, rotation=90, va="center")
    ax.xaxis.label.set_fontweight("bold")
    ax.yaxis.label.set_fontweight("bold")
    return ax


def matrix_cells(
    ax: Axes, c: Confusion, lit: Container[str] = OUTCOMES, framed: Container[str] = ()
) -> None:
    """The part of `matrix` that a live figure redraws: the four counts."""
    for (row, column), key in np.ndenumerate(LAYOUT):
        name, colour, ink = OUTCOMES[key]
        if key not in lit:
            colour, ink = PALE, GREY
        cell = Rectangle((column + 0.02, row + 0.02), 0.96, 0.96, facecolor=colour, clip_on=False)
        cell.set(edgecolor=INK, linewidth=5 if key in framed else 0)
        if key in framed:  # a white line keeps the frame apart from a dark cell
            cell.set_path_effects([Normal(), _outline("white", 11), _outline(INK, 5)])
        ax.add_artist(cell)
        count = f"{key.upper()} {getattr(c, key):,}"
        _write(ax, column + 0.5, row + 0.42, count, color=ink, size=16, weight="bold")
        _write(ax, column + 0.5, row + 0.72, f"{name}s", color=ink, size=11)


def patients(
    actual: ArrayLike, predicted: ArrayLike, *, outcomes: bool = False, ax: Axes | None = None
) -> Axes:
    """Draw a short list of 0/1 labels above the predictions, and optionally each one's outcome.

    >>> ax = patients([1, 0, 1], [1, 1, 0], outcomes=True)
    """
    rows = labels.from_labels(actual, predicted, None)
    names = ["actual", "predicted", "outcome"] if outcomes else ["actual", "predicted"]
    ax = _bare(ax, size=(9.5, 1.1 + 0.5 * len(names)))
    numbers = range(1, len(rows[0]) + 1)
    for y, flags in enumerate(rows):
        fills = np.where(flags, INK, "white").tolist()
        ax.scatter(numbers, np.full(len(flags), y), s=430, c=fills, edgecolors=INK, linewidths=1.2)
        for x, flag in zip(numbers, flags, strict=True):
            _write(ax, x, y, str(int(flag)), color="white" if flag else INK)
    if outcomes:
        for x, truth, call in zip(numbers, *rows, strict=True):
            key = LAYOUT[int(truth)][int(call)]
            ax.add_patch(Rectangle((x - 0.45, 1.6), 0.9, 0.8, color=OUTCOMES[key].colour))
            _write(ax, x, 2, key.upper(), color=OUTCOMES[key].ink, weight="bold", size=11)
    ax.set(xlim=(0.4, len(numbers) + 0.6), ylim=(len(names) - 0.5, -0.5), xlabel="patient")
    ax.set_xticks(numbers)
    ax.set_yticks(range(len(names)), names)
    return ax


def sorted_patients(
    actual: ArrayLike,
    predicted: ArrayLike,
    *,
    classes: Sequence[str] = _SIDES,
    ax: Axes | None = None,
) -> Axes:
    """Draw each of a few numbered patients inside their cell of the confusion matrix.

    >>> ax = sorted_patients([1, 0, 1], [1, 1, 0])
    """
    is_positive, called = labels.from_labels(actual, predicted, None)
    ax = matrix_frame(ax, classes, size=(8, 4.6))
    for (row, column), key in np.ndenumerate(LAYOUT):
        name, colour, ink = OUTCOMES[key]
        numbers = np.flatnonzero((is_positive == row) & (called == column)) + 1
        if len(numbers) > 10:
            raise ValueError(f"A cell has room for 10 patients, not {len(numbers)}. Use matrix().")
        ax.add_patch(Rectangle((column + 0.01, row + 0.02), 0.98, 0.96, color=colour))
        heading = f"{name}s: {key.upper()} {len(numbers)}"
        _write(ax, column + 0.5, row + 0.17, heading, color=ink, weight="bold", size=13)
        for place, number in enumerate(numbers):
            down, across = divmod(place, 5)
            x, y = column + 0.18 + 0.16 * across, row + 0.46 + 0.32 * down
            ax.scatter(x, y, s=620, color="white", edgecolors=INK)
            _write(ax, x, y, str(number))
    return ax


def crowd(c: Confusion, *, per_row: int = 20, ax: Axes | None = None) -> Axes:
    """Draw one square for each person, coloured by outcome, with the actual positives first.

    >>> ax = crowd(Confusion(tp=95, fn=5, fp=5, tn=95))
    """
    ax = _bare(ax, size=(8, 4))
    counts = {key: getattr(c, key) for key in ("tp", "fn", "fp", "tn")}
    squares = np.repeat(np.arange(4.0), list(counts.values()))
    unfilled = math.ceil(len(squares) / per_row) * per_row - len(squares)  # in the last row
    squares = np.pad(squares, (0, unfilled), constant_values=np.nan)
    colours = ListedColormap([OUTCOMES[key].colour for key in counts])
    gap = min(1.5, 30 / per_row)
    ax.pcolormesh(squares.reshape(-1, per_row), cmap=colours, vmin=0, vmax=3, ec="white", lw=gap)
    ax.set(xticks=[], yticks=[], aspect="equal", ylim=(len(squares) / per_row, 0))
    present = [key for key in counts if counts[key]]
    swatches = [Rectangle((0, 0), 1, 1, color=OUTCOMES[key].colour) for key in present]
    names = [f"{key.upper()} {counts[key]:,}" for key in present]
    ax.legend(swatches, names, loc="upper left", bbox_to_anchor=(1, 1), handlelength=0.8)
    return ax


def splits(
    rounds: Iterable[Mapping[str, ArrayLike]],
    *,
    names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw which rows do which job, one strip for each round of splitting.

    A round maps "training", "validation" and "test" (any of them) to row numbers.

    >>> ax = splits([{"training": [0, 1, 2], "test": [3]}, {"training": [1, 2, 3], "test": [0]}])
    """
    rounds = list(rounds)
    ax = _bare(ax, size=(8, 1.7 + 0.4 * len(rounds)))
    hatches = {"training": "", "validation": "///", "test": "xx"}
    swatches = {}
    for y, parts in enumerate(rounds):
        for role, rows in parts.items():
            spans = _unbroken_runs(rows)
            swatches[role] = ax.broken_barh(
                spans, (y - 0.4, 0.8), fc=ROLES[role], hatch=hatches[role], ec="white", lw=0
            )
    ax.set_yticks(range(len(rounds)), names or [f"round {y + 1}" for y in range(len(rounds))])
    ax.set(ylim=(len(rounds) - 0.5, -0.5), xlabel="row number", xmargin=0)
    ax.legend(swatches.values(), swatches.keys(), loc="upper left", bbox_to_anchor=(1, 1))
    return ax


def boundary(
    model: Any, X: pd.DataFrame, y: ArrayLike, *, steps: int = 200, ax: Axes | None = None
) -> Axes:
    """Shade what a fitted classifier predicts over two features, with the rows on top.

    The model is asked about a grid of `steps` by `steps` points.

    >>> from sklearn.tree import DecisionTreeClassifier
    >>> X, y = pd.DataFrame({"size": [1, 2, 8], "tail": [3, 2, 5]}), ["cat", "cat", "dog"]
    >>> ax = boundary(DecisionTreeClassifier().fit(X, y), X, y)
    """
    classes, colours = model.classes_, [BLUE, GOLD, PINK, SKY]
    if X.shape[1] != 2 or len(classes) > len(colours):
        raise ValueError(
            "boundary() draws two features and up to four classes, "
            f"not {X.shape[1]} and {len(classes)}."
        )
    ax = ax or plt.subplots(figsize=(7, 4.4))[1]
    # The uneven margins keep grid points off the midpoints between rows, where ties are broken.
    spread = X.max() - X.min()
    low, high = X.min() - 0.0613 * spread, X.max() + 0.0587 * spread
    (left, bottom), (right, top) = low, high
    across, up = np.meshgrid(np.linspace(left, right, steps), np.linspace(bottom, top, steps))
    grid = pd.DataFrame(np.column_stack([across.ravel(), up.ravel()]), columns=X.columns)
    starts = range(0, len(grid), _POINTS_AT_ONCE)
    pieces = [model.predict(grid[start : start + _POINTS_AT_ONCE]) for start in starts]
    regions = np.searchsorted(classes, np.concatenate(pieces)).reshape(across.shape)
    extent = (across.min(), across.max(), up.min(), up.max())
    shading = ax.imshow(regions, ListedColormap(colours), extent=extent, origin="lower", alpha=0.2)
    shading.set_clim(0, 3)
    for label, colour, marker in zip(classes, colours, "o^sD", strict=False):
        points = X[np.asarray(y) == label].to_numpy()
        ax.scatter(*points.T, color=colour, marker=marker, ec="white", lw=0.5, label=str(label))
    ax.set(xlabel=X.columns[0], ylabel=X.columns[1], aspect="auto")
    return ax


def _unbroken_runs(rows: ArrayLike) -> list[tuple[float, float]]:
    """The start and the length of each run of consecutive row numbers."""
    ordered = np.sort(np.asarray(rows))
    after_gaps = np.flatnonzero(np.diff(ordered) > 1) + 1
    return [(run[0], len(run)) for run in np.split(ordered, after_gaps) if len(run)]


def _bare(ax: Axes | None, size: tuple[float, float]) -> Axes:
    ax = ax or plt.subplots(figsize=size)[1]
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    return ax


def _outline(colour: str, width: float) -> PathPatchEffect:
    return PathPatchEffect(facecolor="none", edgecolor=colour, linewidth=width)


def _write(ax: Axes, x: float, y: float, text: str, **look: Any) -> None:
    ax.text(x, y, text, ha="center", va="center", **look)
