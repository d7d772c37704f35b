"""Turn a figure into notebook output: the picture, its alt text and a summary of its data.

nbval compares text and ignores pictures. So the plain-text form of every figure lists its words
and checksums of what it plots, and a figure whose data changes fails like any other output.
"""

import base64
import html
import io
import re
from collections.abc import Iterator
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from matplotlib.quiver import Quiver
from matplotlib.text import Annotation
from PIL import Image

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


def publish(figure: Figure, alt: str, widget: Any = None) -> None:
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
        kinds: dict[str, list[Any]] = {}
        for kind, values in _data(ax):
            kinds.setdefault(kind, []).append(np.ma.filled(np.ma.ravel(values) * 1.0, 0))
        sums = (f"{kind} {_checksum(np.concatenate(parts))}" for kind, parts in kinds.items())
        checksums.append(f"checksums: {ax.get_xscale()} by {ax.get_yscale()}, {', '.join(sums)}")
    return "\n".join(["Figure", *(" ".join(text.split()) for text in words if text), *checksums])


def _words(ax: Axes) -> list[str]:
    legend = ax.get_legend()
    texts = [*ax.texts, *(legend.get_texts() if legend else [])]
    # Numeric ticks are Matplotlib's own choice, and vary with its version.
    ticks = [*ax.get_xticklabels(), *ax.get_yticklabels()]
    texts += [tick for tick in ticks if re.match(r"[^$]*[^\W\d]", tick.get_text())]
    titles = [ax.get_title("left"), ax.get_title(), ax.get_xlabel(), ax.get_ylabel()]
    return titles + [text.get_text() for text in texts]


def _data(ax: Axes) -> Iterator[tuple[str, Any]]:
    points: list[Any] = [line.get_xydata() for line in ax.lines]
    for patch in ax.patches:
        if not isinstance(patch, FancyArrowPatch):  # its outline depends on the layout
            points.append(patch.get_patch_transform().transform(patch.get_path().vertices))
            yield "colours", patch.get_facecolor()
    for collection in ax.collections:
        points.append(collection.get_offsets())
        yield "colours", collection.get_facecolor()
        if isinstance(collection, Quiver):
            yield "values", [collection.U, collection.V]
        elif (values := collection.get_array()) is not None:
            yield "values", values
        if not isinstance(collection, PathCollection | QuadMesh | Quiver):
            points += [path.vertices for path in collection.get_paths()]
    points += [[text.xy] for text in ax.texts if isinstance(text, Annotation)]
    for image in ax.images:
        yield "values", image.get_array()
    for xy in points:
        x, y = np.ma.reshape(np.ma.asarray(xy), (-1, 2)).T
        yield "x", x
        yield "y", y


def _checksum(values: Any) -> str:
    values = np.nan_to_num(values, posinf=0, neginf=0)
    # Uneven weights, so that swapping two values changes the sum.
    weights = 1 + np.arange(1, len(values) + 1) ** 2 * np.sqrt(2) % 1
    return f"{round(float(values @ weights), 6) + 0:.7g}"
