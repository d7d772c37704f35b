"""What every live figure has in common."""

import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from helpers import explore, plots
from mlbasics.authoring.stills import WIDGET, keep_stills

ARGUMENTS = {
    "threshold": ([0, 1, 0, 1], [0.1, 0.9, 0.6, 0.4]),
    "rank": (np.random.default_rng(0).random((30, 40)),),
}


@pytest.mark.parametrize("name", explore.__all__)
def test_the_picture_moves_on_steady_axes_and_leaves_no_trace(open_panel, name):
    plots.use_style()
    panel = open_panel(getattr(explore, name), *ARGUMENTS.get(name, ()))

    def frame():
        return [(ax.axis(), ax.get_position().bounds) for ax in panel.figure.axes]

    picture, axes = panel.jpeg, frame()
    for n, slider in enumerate(panel.sliders):
        start, stops = slider.value, panel.values(n)
        for stop in {stops[0], stops[1], stops[-2]} - {start}:
            slider.value = stop
            assert panel.jpeg != picture
            assert frame() == axes
        slider.value = start
        assert panel.jpeg == picture


def test_saving_drops_our_widgets_and_keeps_a_learners_own():
    ours = new_output(
        "display_data", {WIDGET: {}, "image/png": ""}, metadata={"image/png": {"alt": "A curve."}}
    )
    theirs = new_output("display_data", {WIDGET: {}, "text/plain": "IntSlider()"})
    notebook = new_notebook(cells=[new_code_cell(outputs=[ours, theirs])])
    keep_stills(notebook)
    kinds = [list(output.data) for output in notebook.cells[0].outputs]
    assert kinds == [["image/png"], [WIDGET, "text/plain"]]
