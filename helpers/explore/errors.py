"""Live figures about a classifier's two kinds of error."""

import math

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from helpers import labels, live, plots
from helpers.metrics import Confusion
from helpers.style import BLUE, GREY, INK, OUTCOMES

MOST_STEPS = 60  # on the threshold's slider


def prevalence(sensitivity: float = 0.95, specificity: float = 0.95) -> None:
    """Screen 10,000 people with one test, and vary how many of them are ill.

    >>> prevalence(specificity=0.99)  # doctest: +ELLIPSIS
    {...95 of the 194 people who test positive are ill...
    """
    if not (0 <= sensitivity <= 1 and 0 <= specificity <= 1):
        raise ValueError("Give sensitivity and specificity between 0 and 1: for 95%, write 0.95.")

    def screen(share: float) -> Confusion:
        ill = round(10_000 * share)
        tp, tn = round(ill * sensitivity), round((10_000 - ill) * specificity)
        return Confusion(tp=tp, fn=ill - tp, tn=tn, fp=10_000 - ill - tn)

    shares = [n / 1000 for n in (2, 4, 6, 8, 10, 14, 20, 30, 40, 50, 70, 100, 140, 200, 300, 500)]
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.7))
    figure.suptitle("The rarer the disease, the less a positive result means")
    plots.matrix_frame(left, ("healthy", "ill"))
    right.plot(shares, [screen(share).precision for share in shares])
    right.set(xscale="log", ylim=(0, 1.03), ylabel="precision")
    right.set_xlabel("prevalence (the steps are not equal)")
    right.set_xticks([0.002, 0.01, 0.05, 0.2, 0.5], ["0.2%", "1%", "5%", "20%", "50%"])
    right.minorticks_off()

    def draw(share: float) -> str:
        c = screen(share)
        plots.matrix_cells(left, c)
        right.plot(share, c.precision, "o", color=INK, markersize=11)
        return (
            f"At a prevalence of {share:.1%}, {c.tp:,} of the {c.tp + c.fp:,} people who test "
            f"positive are ill: precision is {_share(c.precision)}."
        )

    alt = "A confusion matrix for 10,000 people, beside a curve: precision rises with prevalence."
    live.show(figure, draw, live.Slider("prevalence", shares, 0.01, "{:.1%}"), alt=alt)


def threshold(actual: ArrayLike, scores: ArrayLike, *, positive: object = None) -> None:
    """Move the threshold over any scores, and watch the matrix and both curves follow.

    >>> threshold([0, 1, 1], [0.2, 0.9, 0.4])  # doctest: +ELLIPSIS
    {...finds 1 of the 2 positives...
    """
    is_positive, values = labels.from_scores(actual, scores, positive, "scores")
    if is_positive.all() or not is_positive.any():
        raise ValueError("`actual` holds only one class. The curves need positives and negatives.")
    if not np.isfinite(values).all():
        raise ValueError(f"`scores` is infinite at position {np.isfinite(values).argmin()}.")
    negatives, positives = np.sort(values[~is_positive]), np.sort(values[is_positive])

    def count(cut: float) -> Confusion:
        # Sorted once, so that each move costs two binary searches however many scores there are.
        tn, fn = _count_below(negatives, cut), _count_below(positives, cut)
        return Confusion(tn=tn, fn=fn, fp=len(negatives) - tn, tp=len(positives) - fn)

    cuts, digits, crowded = _slider_stops(values)
    figure, axes = plt.subplot_mosaic("HHH;MRP", figsize=(9.4, 5.4), width_ratios=[1.7, 1, 1])
    top, roc, pr = axes["H"], axes["R"], axes["P"]

    # The histogram of the negatives rises from the middle, and that of the positives hangs down.
    edges = np.arange(len(cuts)) if crowded else np.array(cuts)
    up, down = _bar_heights(negatives, cuts), -_bar_heights(positives, cuts)
    _histogram_frame(top, edges, highest=up.max(), lowest=down.min())
    if crowded:
        top.set_xticks(edges[1::10], [f"{cut:g}" for cut in cuts[1::10]])
        top.set_xlabel("score (the first and last bars hold all that lie beyond them)")

    plots.matrix_frame(axes["M"])
    steps = np.unique(np.quantile(values * 1.0, np.linspace(0, 1, 1001), method="lower"))
    curve = [count(cut) for cut in sorted([*steps.tolist(), *cuts, math.inf])]
    _draw_curves(roc, pr, curve, share_positive=is_positive.mean())

    def draw(cut: float) -> str:
        c, at = count(cut), cuts.index(cut)
        called = np.arange(len(up)) >= at  # whether each bar is called positive
        _fill_bars(top, edges, np.where(called, 0, up), "tn")
        _fill_bars(top, edges, np.where(called, up, 0), "fp")
        _fill_bars(top, edges, np.where(called, 0, down), "fn")
        _fill_bars(top, edges, np.where(called, down, 0), "tp")
        top.axvline(edges[at], color=INK, clip_on=False)
        plots.matrix_cells(axes["M"], c)
        roc.plot(c.fpr, c.recall, "o", color=INK, markersize=10)
        pr.plot(c.recall, c.precision, "o", color=INK, markersize=10)
        return (
            f"A threshold of {cut:.{digits}f} finds {c.tp:,} of the {len(positives):,} positives "
            f"and raises false alarms on {c.fp:,} of the {len(negatives):,} negatives: "
            f"recall {c.recall:.3f}, precision {_share(c.precision)}."
        )

    alt = (
        "The scores of the actual positives and negatives, cut by a threshold. Below are the "
        "confusion matrix, and the ROC and precision-recall curves with the threshold as a dot."
    )
    slider = live.Slider("threshold", cuts, cuts[len(cuts) // 2], f"{{:.{digits}f}}")
    live.show(figure, draw, slider, alt=alt)


def _count_below(ordered: labels.Scores, cut: float) -> int:
    # In the scores' own precision, as `scores >= cut` would compare them.
    rounded_cut = np.result_type(ordered, cut).type(cut)
    return int(np.searchsorted(ordered, rounded_cut))


def _bar_heights(ordered: labels.Scores, cuts: list[float]) -> NDArray[np.int64]:
    """How many scores lie between each cut and the next. The last bar includes its right edge."""
    below = [_count_below(ordered, cut) for cut in cuts[:-1]]
    return np.diff([*below, len(ordered)])


def _histogram_frame(ax: Axes, edges: labels.Scores, highest: float, lowest: float) -> None:
    room = 0.25 * (highest - lowest)
    ceiling, floor = highest + room, lowest - room
    ax.set(xlim=(edges[0], edges[-1]), ylim=(floor, ceiling), xlabel="score")
    ax.set_title("Moving the threshold trades one kind of error for the other")
    ax.set_yticks([ceiling / 2, floor / 2], ["actual\nnegatives", "actual\npositives"])
    corners = {"tn": (0.025, 0.93), "fp": (0.975, 0.93), "fn": (0.025, 0.07), "tp": (0.975, 0.07)}
    for key, (x, y) in corners.items():
        name = ax.text(x, y, key.upper(), ha="center", va="center", transform=ax.transAxes)
        name.set(color=OUTCOMES[key].ink, bbox={"color": OUTCOMES[key].colour, "pad": 1})


def _fill_bars(ax: Axes, edges: labels.Scores, heights: NDArray[np.int64], outcome: str) -> None:
    """Draw all the bars as one shape, which is quicker than a rectangle for each."""
    outline = [0, *np.repeat(heights, 2), 0]
    ax.fill(np.repeat(edges, 2), outline, color=OUTCOMES[outcome].colour, linewidth=0)


def _draw_curves(roc: Axes, pr: Axes, curve: list[Confusion], share_positive: float) -> None:
    roc.plot([c.fpr for c in curve], [c.recall for c in curve], color=BLUE)
    roc.plot([0, 1], [0, 1], ":", color=GREY)
    pr.plot([c.recall for c in curve], [c.precision for c in curve], color=BLUE)
    pr.axhline(share_positive, linestyle=":", color=GREY)
    roc.set(title="ROC", xlabel="false positive rate", ylabel="recall")
    pr.set(title="Precision-recall", xlabel="recall", ylabel="precision")
    for ax in roc, pr:
        ax.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])


def _slider_stops(scores: labels.Scores) -> tuple[list[float], int, bool]:
    """The thresholds, their decimals, and whether most scores crowd into a small part of the range.

    If they do, all but the first and the last threshold lie in that part.
    """
    cuts, digits = _round_cuts(float(scores.min()), float(scores.max()))
    low, high = np.quantile(scores * 1.0, [0.05, 0.95], method="nearest").tolist()
    crowded = 0 < high - low < (cuts[-1] - cuts[0]) / 10
    if crowded:
        middle, digits = _round_cuts(low, high, whole=False)
        cuts = sorted({cuts[0], *middle, cuts[-1]})
    return cuts, digits, crowded


def _round_cuts(low: float, high: float, whole: bool = True) -> tuple[list[float], int]:
    """Round thresholds that span the scores, and how many decimals they need."""
    if whole and low >= 0 and 0.1 < high <= 1:  # probabilities get their whole range
        low, high = 0, 1
    span = (high - low) or abs(high) or 1  # the scores may all be equal, or all be 0
    least = span / MOST_STEPS
    power = math.floor(math.log10(least))
    step = next(m * 10.0**power for m in (1, 2, 5, 10) if m * 10.0**power >= least)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return [round(n * step, -power) for n in range(first, last + 1)], max(0, -power)


def _share(value: float) -> str:
    return "undefined (0/0)" if math.isnan(value) else f"{value:.3f}"
