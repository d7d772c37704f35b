"""Turn a figure into notebook output: the picture, its alt text and a summary of its data.

nbval compares text and ignores pictures. So the plain-text form of every figure lists its words
and checksums of what it plots, and a figure whose data changes fails like any other output.
"""

import base64
import html
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from matplotlib.quiver import Quiver
from matplotlib.text import Annotation
from numpy.typing import ArrayLike, NDArray
from PIL import Image

if TYPE_CHECKING:
    from ipywidgets import Widget

SCREEN_DPI = 96
SHARPNESS = 1.5  # pixels drawn for each pixel shown, for projectors and fine screens


def show(alt: str) -> None:
    """Like `plt.show()`, with a description for readers who cannot see the figure.

    >>> lines = plt.plot([1, 2, 3])
    >>> show("A line that climbs from 1 to 3.")  # doctest: +ELLIPSIS
    {...
    """
    figure = plt.gcf()
    plt.close(figure)
    publish(figure, alt)


def publish(figure: Figure, alt: str, widget: "Widget | None" = None) -> None:
    """Display `figure`. A running JupyterLab shows the `widget`, if there is one, in its place."""
    from IPython.display import display

    png = io.BytesIO()
    dpi = SCREEN_DPI * SHARPNESS
    figure.savefig(png, dpi=dpi, bbox_inches="tight", metadata={"Software": None})
    forms = widget._repr_mimebundle_() if widget else {}
    forms["image/png"] = base64.b64encode(png.getvalue()).decode()
    forms["text/plain"] = summary(figure)
    about = {"alt": alt, "width": round(Image.open(png).width / SHARPNESS)}
    display(forms, metadata={"image/png": about}, raw=True)
    # Exports read the alt text above, but JupyterLab does not. This hands it to screen readers.
    unseen = f'<div style="height:1px;width:1px;overflow:hidden">{html.escape(alt)}</div>'
    display({"text/html": unseen}, raw=True)


def summary(figure: Figure) -> str:
    """The words in a figure, and checksums of its data that change if any value moves."""
    words = [text.get_text() for text in figure.texts]
    checksums = []
    for ax in figure.axes:
        if ax.get_label() == "<colorbar>":
            continue
        words += _words(ax)
        checksums.append(f"checksums: {ax.get_xscale()} by {ax.get_yscale()}, {_checksums(ax)}")
    lines = [" ".join(text.split()) for text in words if text]
    return "\n".join(["Figure", *lines, *checksums])


def _words(ax: Axes) -> list[str]:
    legend = ax.get_legend()
    texts = [*ax.texts, *(legend.get_texts() if legend else [])]
    # Numeric ticks are Matplotlib's own choice, and vary with its version.
    ticks = [*ax.get_xticklabels(), *ax.get_yticklabels()]
    texts += [tick for tick in ticks if _has_a_letter(tick.get_text())]
    titles = [ax.get_title("left"), ax.get_title(), ax.get_xlabel(), ax.get_ylabel()]
    return titles + [text.get_text() for text in texts]


def _has_a_letter(text: str) -> bool:
    """Whether there is a letter before any mathematics, which starts with a dollar sign."""
    before_maths = text.partition("$")[0]
    return bool(re.search(r"[^\W\d]", before_maths))


def _checksums(ax: Axes) -> str:
    """A checksum for each kind of data in the axes."""
    by_kind: dict[str, list[NDArray[np.float64]]] = defaultdict(list)
    for kind, values in _data(ax):
        numbers = np.ma.ravel(values) * 1.0
        by_kind[kind].append(np.ma.filled(numbers, 0))
    sums = [f"{kind} {_checksum(np.concatenate(parts))}" for kind, parts in by_kind.items()]
    return ", ".join(sums)


def _data(ax: Axes) -> Iterator[tuple[str, ArrayLike]]:
    """All that the axes plot, each with its kind: "colours", "values", "x" or "y"."""
    points: list[ArrayLike] = [line.get_xydata() for line in ax.lines]
    for patch in ax.patches:
        if not isinstance(patch, FancyArrowPatch):  # its outline depends on the layout
            points.append(patch.get_patch_transform().transform(patch.get_path().vertices))
            yield "colours", np.asarray(patch.get_facecolor())
    for collection in ax.collections:
        points.append(collection.get_offsets())
        yield "colours", np.asarray(collection.get_facecolor())
        if isinstance(collection, Quiver):
            yield "values", np.ma.array([collection.U, collection.V])
        elif (values := collection.get_array()) is not None:
            yield "values", values
        if not isinstance(collection, PathCollection | QuadMesh | Quiver):
            points += [path.vertices for path in collection.get_paths()]
    points += [[text.xy] for text in ax.texts if isinstance(text, Annotation)]
    for image in ax.images:
        if (pixels := image.get_array()) is not None:
            yield "values", pixels
    for xy in points:
        x, y = np.ma.reshape(np.ma.asarray(xy), (-1, 2)).T
        yield "x", x
        yield "y", y


def _checksum(values: NDArray[np.float64]) -> str:
    """A weighted sum. The weights are uneven, so that swapping two values changes it."""
    values = np.nan_to_num(values, posinf=0, neginf=0)
    positions = np.arange(1, len(values) + 1)
    weights = 1 + (positions**2 * np.sqrt(2)) % 1
    total = round(float(values @ weights), 6)
    return f"{total:z.7g}"  # z writes -0 as 0
