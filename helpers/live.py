"""One mechanism for every live figure: sliders that redraw part of a Matplotlib figure.

Draw what never changes, write a function that adds the rest and returns a sentence, and call
`show`. The fixed part is painted once and reused, which is what keeps a drag smooth.
"""

import html
import io
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import ipywidgets
import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from helpers import figures
from helpers.style import GREY


@dataclass(frozen=True)
class Slider:
    """A control that steps through `values`, each shown by the format string `text`."""

    label: str
    values: Sequence[object]
    start: object
    text: str = "{}"


Paint = Callable[..., tuple[Image.Image, str]]  # from the sliders' values, a picture and a sentence
LETTERS_PER_INCH = 10.5  # in the sentence under a still picture
HINT = "Run all the cells down to this one to get the slider."
recorders: list[Callable[[Paint, Sequence[Slider], str], None]] = []  # each is given every figure


def show(figure: Figure, draw: Callable[..., str], *sliders: Slider, alt: str) -> None:
    """Display `figure`, and call `draw` with the sliders' values whenever one of them moves.

    What `draw` adds to the axes is removed before the next call. Axis limits stay as they are now.
    Where no kernel is running, readers see the starting position as a still picture.
    """
    plt.close(figure)
    canvas = FigureCanvasAgg(figure)
    figure.set_dpi(figures.SCREEN_DPI * figures.SHARPNESS)
    canvas.draw()
    figure.set_layout_engine("none")
    for ax in figure.axes:
        ax.set_autoscale_on(False)
    backdrop = canvas.copy_from_bbox(figure.bbox)

    controls = [_control(slider) for slider in sliders]
    width = f"{figure.get_figwidth() * figures.SCREEN_DPI:.0f}px"
    picture = ipywidgets.Image(format="jpeg", layout={"width": "100%", "margin": "0"})
    caption = ipywidgets.HTML(layout={"min_height": "4em"})

    def paint(*values: object) -> tuple[Image.Image, str]:
        canvas.restore_region(backdrop)
        with _temporary(figure) as added:
            sentence = draw(*values)
            for artist in sorted(added(), key=Artist.get_zorder):
                figure.draw_artist(artist)
        pixels = bytes(canvas.buffer_rgba())
        return Image.frombuffer("RGBX", canvas.get_width_height(), pixels), sentence

    def redraw(_: object = None) -> None:
        pixels, sentence = paint(*(control.value for control in controls))
        jpeg = io.BytesIO()  # several times quicker to pack than a PNG
        pixels.save(jpeg, "jpeg", quality=90, subsampling=0)
        picture.value = jpeg.getvalue()
        style = "font-size:1.15em;line-height:1.5"
        caption.value = f'<div role="status" style="{style}">{html.escape(sentence)}</div>'

    for record in recorders:
        record(paint, sliders, alt)
    redraw()
    for control in controls:
        control.observe(redraw, "value")
    panel = ipywidgets.VBox([*controls, picture, caption], layout={"max_width": width})
    panel.add_class("live-figure")  # for the course's JupyterLab extension

    with _temporary(figure):
        sentence = draw(*(slider.start for slider in sliders))
        lines = textwrap.fill(sentence, int(figure.get_figwidth() * LETTERS_PER_INCH))
        figure.text(0.01, -0.02, lines, va="top", parse_math=False)
        figure.text(0.01, 1.01, HINT, color=GREY, size=10)
        figures.publish(figure, alt, widget=panel)


def _control(slider: Slider) -> ipywidgets.SelectionSlider:
    return ipywidgets.SelectionSlider(
        options=[(slider.text.format(value), value) for value in slider.values],
        value=slider.start,
        description=slider.label,
        style={"description_width": "9em"},
        layout={"width": "95%"},
    )


@contextmanager
def _temporary(figure: Figure) -> Iterator[Callable[[], list[Artist]]]:
    """Give a function that lists what has been drawn since, and remove all of that at the end."""

    def everything() -> list[Artist]:
        artists: list[Artist] = list(figure.texts)
        for ax in figure.axes:
            artists += ax.get_children()
        return artists

    before = set(everything())

    def added() -> list[Artist]:
        return [artist for artist in everything() if artist not in before]

    try:
        yield added
    finally:
        for artist in added():
            artist.remove()
        for ax in figure.axes:
            ax.containers.clear()
            ax.set_prop_cycle(None)
