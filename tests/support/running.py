"""Run a live figure, or a whole lesson, and drive its sliders without a browser."""

import contextlib
import cProfile
import html
import io
import itertools
import pstats
import re
import warnings
from functools import cache
from typing import NamedTuple

import ipywidgets
import nbformat
import pytest
from matplotlib.figure import Figure
from PIL import Image

from helpers import figures, plots
from mlbasics import course


class Panel:
    """A live figure, driven through its widgets as the browser would drive it."""

    def __init__(self, figure, widget):
        self.figure = figure
        self.sliders = [w for w in widget.children if isinstance(w, ipywidgets.SelectionSlider)]
        self._picture, self._caption = widget.children[-2:]
        self.start = [slider.value for slider in self.sliders]
        self.first = self.sentence, self.jpeg

    def values(self, slider=0):
        return [value for _, value in self.sliders[slider].options]

    def move(self, *values):
        """Set the sliders, in order, and return the sentence."""
        for slider, value in zip(self.sliders, values, strict=True):
            slider.value = value
        return self.sentence

    @property
    def sentence(self):
        return html.unescape(re.sub("<[^>]+>", "", self._caption.value))

    @property
    def jpeg(self):
        return bytes(self._picture.value)

    @property
    def image(self):
        return Image.open(io.BytesIO(self.jpeg))


@contextlib.contextmanager
def _catching_panels():
    panels = []

    def publish(figure, alt, widget=None):
        if widget:
            panels.append(Panel(figure, widget))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(figures, "publish", publish)
        yield panels


def open_panel(explorer, *args, **kwargs):
    with _catching_panels() as panels:
        explorer(*args, **kwargs)
    (panel,) = panels
    return panel


class Lesson(NamedTuple):
    panels: list  # its live figures, in order
    names: dict  # its variables and functions, as they are after Run All


@cache
def run_lesson(number):
    """The lesson after Run All, without a kernel.

    That is slow, and is remembered only within one process. pytest keeps a file's tests in one
    process, so all the tests that run a lesson belong in one file.
    """
    with _catching_panels() as panels, _opened(number) as (sources, names):
        for source in sources:
            exec(source, names)
    return Lesson(panels, names)


def figures_drawn_twice(number):
    """What each drawing cell plots during Run All, and what it plots when run again afterwards."""
    first, again, drawn = {}, {}, []

    def publish(figure, alt, widget=None):
        drawn.append(figures.summary(figure))

    def run(source, results):
        drawn.clear()
        exec(source, names)
        if drawn:
            results[source] = list(drawn)

    with pytest.MonkeyPatch.context() as patch, _opened(number) as (sources, names):
        patch.setattr(figures, "publish", publish)
        patch.setattr(Figure, "draw", lambda figure, renderer: None)  # no picture is compared
        for source in sources:
            run(source, first)
        for source in first:
            run(source, again)
    return first, again


@contextlib.contextmanager
def _opened(number):
    """The source of a lesson's code cells, and fresh variables to run them in, quietly."""
    path = course.lesson(number).notebook
    cells = nbformat.read(path, as_version=4).cells
    with (
        contextlib.chdir(path.parent),
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", ".*non-interactive")  # plt.show(), with no screen
        sources = [cell.source for cell in cells if cell.cell_type == "code"]
        yield sources, {"__name__": "__main__", "display": print}


def check_live_figures(number):
    """Drag each of the lesson's figures to every position.

    That is done after Run All, because a later cell may reuse a name that a figure needs.
    """
    panels = run_lesson(number).panels
    assert panels, "The lesson shows no live figure."
    plots.use_style()
    for panel in panels:
        limits = [ax.axis() for ax in panel.figure.axes]
        values = [panel.values(slider) for slider in range(len(panel.sliders))]
        positions = list(itertools.product(*values))
        pictures = set()
        for position in positions:
            words = panel.move(*position).replace(".", " ").split()
            assert "nan" not in words and "inf" not in words, panel.sentence
            assert [ax.axis() for ax in panel.figure.axes] == limits, f"Axes move at {position}."
            pictures.add(panel.jpeg)
        assert len(pictures) == len(positions), "Two positions give the same picture."

        with cProfile.Profile() as profile:
            panel.move(*positions[0])
            panel.move(*panel.start)
        called = pstats.Stats(profile).get_stats_profile().func_profiles
        assert "fit" not in called and "partial_fit" not in called, "Dragging trains a model."
        assert (panel.sentence, panel.jpeg) == panel.first, "Dragging leaves a trace."
