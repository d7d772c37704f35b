"""Live figures about matrices and chance."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers import live
from helpers.metrics import Confusion
from helpers.style import BLUE, GOLD, GREY, INK, PALE

Vector = NDArray[np.float64]


def unit_circle(matrix: ArrayLike = ((1.5, 1), (1, 1.5))) -> None:
    """Move an arrow round the unit circle, and see where a 2 by 2 matrix sends it.

    >>> unit_circle([[2, 0], [0, 1]])  # doctest: +ELLIPSIS
    {...an eigenvector, with eigenvalue 2.00...
    """
    A = _matrix(matrix, "matrix")
    if A.shape != (2, 2):
        raise ValueError(f"`matrix` has shape {A.shape}. Give it 2 by 2, as in [[2, 1], [1, 2]].")
    stretch = float(np.linalg.norm(A, 2))
    # The slider stops every 5 degrees, and at any eigenvector that lies between two stops.
    angles = sorted({*range(0, 361, 5), *_eigenvector_angles(A)})

    around = np.linspace(0, 2 * np.pi, 200)
    circle = np.array([np.cos(around), np.sin(around)])
    figure, ax = plt.subplots(figsize=(8, 4.4))
    figure.suptitle("A matrix stretches arrows, and usually turns them")
    ax.plot(*circle, "--", color=BLUE, linewidth=1.2, label="every v of\nlength 1")
    ax.plot(*(A @ circle), color=GOLD, linewidth=1.2, label="every Av")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    edge = 1.3 * max(float(np.abs(A @ circle).max()), 1)
    ax.set(xlim=(-edge, edge), ylim=(-edge, edge), aspect="equal")
    ax.set(xlabel="first entry", ylabel="second entry")

    def arrow(tip: Vector, name: str, colour: str, width: float, gap: Vector) -> None:
        """Draw an arrow, with its name just past the tip and moved aside by `gap`."""
        look = {"arrowstyle": "->", "color": colour, "lw": width, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", tuple(tip), (0, 0), arrowprops=look)
        length = np.hypot(*tip) or 1
        x, y = tip + 0.1 * edge * tip / length + gap
        label = ax.text(x, y, name, color=colour, weight="bold", ha="center", va="center")
        label.set_bbox({"color": "white", "pad": 1})

    def draw(angle: float) -> str:
        v = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        moved, sideways = A @ v, np.array([-v[1], v[0]])
        along, off = moved @ v, moved @ sideways
        ax.axline((0, 0), tuple(v), color=GREY, linestyle=":", linewidth=1)
        side = 0.06 * edge * sideways * (1 if off > -1e-9 else -1)
        arrow(moved, "Av", GOLD, width=4, gap=side)
        arrow(v, "v", BLUE, width=2, gap=-side)
        if abs(off) <= 2e-5 * stretch:
            return (
                f"At {angle:g}°, Av is on v's line: an eigenvector, with eigenvalue {along:z.2f}."
            )
        turn, length = abs(np.degrees(np.arctan2(off, along))), np.hypot(along, off)
        return f"At {angle:g}°, the matrix turns v by {turn:.1f}° and gives it length {length:.2f}."

    alt = "An arrow v on the unit circle, and the arrow Av that the matrix makes of it."
    live.show(figure, draw, live.Slider("direction of v", angles, 0, "{:g}°"), alt=alt)


def rank(picture: ArrayLike) -> None:
    """Rebuild a grey picture, given as a matrix, from more and more of its strongest layers.

    >>> rank(np.eye(40))  # doctest: +ELLIPSIS
    {...Rank 10 takes 810 numbers...
    """
    pixels = _matrix(picture, "picture")
    U, strengths, Vt = np.linalg.svd(pixels, full_matrices=False)
    most = len(strengths)
    ranks = [k for k in (*range(1, 21), 25, 30, 40, 60, 80) if k < most] + [most]
    shades: dict[str, Any] = {
        "cmap": "gray",
        "vmin": pixels.min(),
        "vmax": pixels.max(),
        "interpolation": "none",
    }

    figure, (left, right) = plt.subplots(1, 2, figsize=(8.5, 3.8))
    figure.suptitle("The more layers you keep, the closer the copy")
    for ax, name in (left, "the original"), (right, "rebuilt from its strongest layers"):
        ax.imshow(pixels, **shades).set_visible(ax is left)
        ax.set(xticks=[], yticks=[], xlabel=name, frame_on=False)

    def draw(k: int) -> str:
        rebuilt = (U[:, :k] * strengths[:k]) @ Vt[:k]
        right.imshow(rebuilt, **shades)
        stored = k * (sum(pixels.shape) + 1)
        return (
            f"Rank {k} takes {stored:,} numbers, {stored / pixels.size:.0%} of the original's "
            f"{pixels.size:,}. The mean pixel error is {np.abs(rebuilt - pixels).mean():.3f}."
        )

    alt = "A picture, beside a copy rebuilt from its strongest layers. More layers sharpen it."
    live.show(figure, draw, live.Slider("rank", ranks, min(10, most)), alt=alt)


def sample_size(accuracy: float = 0.7, baseline: float = 0.6) -> None:
    """Get the same accuracy on ever more test rows, and compare its interval with a baseline.

    >>> sample_size()  # doctest: +ELLIPSIS
    {...14 right of 20: the 95% interval is 0.481 to 0.855...
    """
    if not (0 <= accuracy <= 1 and 0 <= baseline <= 1):
        raise ValueError("Give accuracy and baseline between 0 and 1: for 70%, write 0.7.")
    sizes = [*range(10, 101, 10), *range(120, 201, 20), 300, 400, 500, 600, 800, 1000, 1600, 2000]
    right = {n: round(accuracy * n) for n in sizes}
    ends = {n: Confusion(tp=k, fn=n - k, fp=0, tn=0).interval("accuracy") for n, k in right.items()}

    figure, ax = plt.subplots(figsize=(8.5, 3.9))
    lows, highs = zip(*ends.values(), strict=True)
    ax.fill_between(sizes, lows, highs, color=PALE)
    ax.axhline(baseline, color=INK, linestyle="--", linewidth=1.5)
    ax.annotate("baseline", (sizes[-1], baseline), (0, -15), textcoords="offset points", ha="right")
    ax.set(xscale="log", ylabel="accuracy", ymargin=0.1)
    ax.set_xlabel("test rows (the steps are not equal)")
    ticks = [10, 20, 50, 100, 200, 500, 1000, 2000]
    ax.set_xticks(ticks, [f"{n:,}" for n in ticks])
    ax.minorticks_off()
    ax.set_title("More test rows narrow the interval, but slowly")

    def draw(n: int) -> str:
        low, high = ends[n]
        ax.plot([n, n], [low, high], "_-", color=BLUE, markersize=14, markeredgewidth=2)
        ax.plot(n, right[n] / n, "o", color=BLUE, markersize=10)
        if low > baseline:
            verdict = "is above"
        elif high < baseline:
            verdict = "is below"
        else:
            verdict = "includes"
        return (
            f"{right[n]:,} right of {n:,}: the 95% interval is {low:.3f} to {high:.3f}. "
            f"It is {high - low:.3f} wide, and {verdict} the baseline of {baseline:.2f}."
        )

    alt = "A funnel of intervals that narrows as the test set grows, and a line for the baseline."
    live.show(figure, draw, live.Slider("test rows", sizes, 20, "{:,}"), alt=alt)


def _eigenvector_angles(A: NDArray[np.float64]) -> list[float]:
    """In degrees, both directions along each real eigenvector."""
    angles = []
    for vector in np.linalg.eig(A).eigenvectors.T:
        if np.allclose(vector.imag, 0):
            x, y = vector.real
            angle = float(np.degrees(np.arctan2(y, x)))
            angles += [round(angle % 360, 3), round((angle + 180) % 360, 3)]
    return angles


def _matrix(values: ArrayLike, name: str) -> NDArray[np.float64]:
    try:
        matrix = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"`{name}` must hold only numbers, in rows of equal length.") from None
    if matrix.ndim != 2 or not matrix.size:
        hint = f" For a colour picture, pass {name}.mean(axis=2)." if matrix.ndim == 3 else ""
        raise ValueError(f"`{name}` needs rows and columns, but has shape {matrix.shape}.{hint}")
    if not np.isfinite(matrix).all():
        raise ValueError(f"`{name}` holds a missing or infinite value. Replace it with a number.")
    return matrix
