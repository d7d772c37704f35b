"""The report's two pictures."""

import base64
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from sklearn.metrics import confusion_matrix

from helpers import Confusion, plots
from helpers.style import THEME
from mlbasics.owndata import wording
from mlbasics.owndata.studying.outcome import TOO_FEW_ROWS, Outcome, Scored
from mlbasics.owndata.studying.problem import Problem

MOST_POINTS = 1500
MOST_BARS = 10
MOST_CLASSES_WITH_COUNTS = 10
MOST_CLASS_LABELS = 16


@contextmanager
def course_style() -> Iterator[None]:
    """Draw and save inside this. A $ stays a dollar sign, and an SVG keeps its words as text."""
    settings = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "0"}
    with mpl.rc_context(THEME | settings), warnings.catch_warnings():  # type: ignore[arg-type]
        # The browser shows the letters that our font lacks.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        yield


def as_address(figure: Figure) -> str:
    """The figure as the `src` of an image that needs no other file."""
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"


def draw_outcome(outcome: Outcome, problem: Problem, winner: str) -> Figure:
    """Left, the score beside the baseline's. Right, predicted against actual."""
    figure = Figure(figsize=(9.4, 3.8))
    left, right = figure.subplots(1, 2, width_ratios=[2, 3])
    _draw_scores(left, outcome, winner)
    if problem.classes:
        _draw_confusion(right, outcome.scored, [_short(label, 12) for label in problem.classes])
    else:
        _draw_numbers(right, outcome.scored, _short(problem.options.target, 22))
    return figure


def _draw_scores(ax: Axes, outcome: Outcome, winner: str) -> None:
    score, low, high = np.round(outcome.score, 2)
    baseline = round(outcome.baseline_score, 2)
    if outcome.verdict != TOO_FEW_ROWS:
        ax.vlines(0, low, high, color=plots.ROLES["test"], linewidth=7)
        winner += ",\nwith its interval"
    ax.plot([0, 1], [score, baseline], "o", color=plots.INK, markersize=9)
    ax.text(0.12, score, wording.score(outcome.score.value), va="center")
    ax.text(1.12, baseline, wording.score(outcome.baseline_score), va="center")
    ax.set_xticks([0, 1], [winner, "baseline"])
    ax.set(xlim=(-0.6, 1.6), ylabel=f"{outcome.scored.metric.name} on the test set", ymargin=0.12)
    ax.set_title(outcome.verdict.capitalize())


def _draw_numbers(ax: Axes, scored: Scored, target: str) -> None:
    step = 1 + len(scored.actual) // MOST_POINTS
    ax.plot(scored.predicted[::step], scored.actual[::step], "o", markersize=4, alpha=0.4)
    middle = scored.actual.mean()
    ax.axline((middle, middle), slope=1, color=plots.INK, lw=1, label="exactly right")
    ax.set(xlabel=f"predicted {target}", ylabel=f"actual {target}")
    ax.xaxis.set_major_locator(MaxNLocator(4))  # few, so that six digits have room
    ax.legend()


def _draw_confusion(ax: Axes, scored: Scored, names: list[str]) -> None:
    counts = confusion_matrix(scored.actual, scored.predicted, labels=range(len(names)))
    if len(names) == 2:
        tn, fp, fn, tp = counts.ravel()
        plots.matrix(Confusion(tp=tp, fp=fp, fn=fn, tn=tn), classes=names, ax=ax)
        return

    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    ax.imshow(shares, vmin=0, vmax=1.6, aspect="auto")  # pale enough to write on
    if len(names) <= MOST_CLASSES_WITH_COUNTS:
        for (row, column), count in np.ndenumerate(counts):
            ax.text(column, row, str(count), ha="center", va="center", size=10)
    step = 1 + (len(names) - 1) // MOST_CLASS_LABELS
    places = range(0, len(names), step)
    ax.set_xticks(places, names[::step], rotation=45, ha="right", size=9)
    ax.set_yticks(places, names[::step], size=9)
    ax.set(xlabel="predicted", ylabel="actual", title="Right answers lie on the diagonal")


def draw_importances(importances: pd.Series, metric_name: str) -> Figure:
    top = importances.iloc[:MOST_BARS].round(2)
    figure = Figure(figsize=(8, 1.3 + 0.3 * len(top)))
    ax = figure.subplots()
    bars = ax.barh(range(len(top)), top)
    ax.bar_label(bars, [wording.score(fall) for fall in top], padding=4)
    ax.set_yticks(range(len(top)), [_short(name, 24) for name in top.index])
    ax.set(ylim=(len(top) - 0.5, -0.5), xmargin=0.12)
    ax.set_xlabel(f"fall in validation {metric_name} when the column is shuffled")
    if top.iloc[0] > 0:
        ax.set_title(f"The model relies most on {_short(top.index[0], 24)}")
    else:
        ax.set_title("The model relies little on any one column")
    return figure


def _short(label: object, most: int) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in str(label))
    return text if len(text) <= most else f"{text[: most - 1]}…"
