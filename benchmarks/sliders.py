"""Time every live figure beside plain `interact`, from key press to repaint, in real JupyterLab.

`interact` gets the same axes, already drawn, and the same drawing function, and shows the result
in the usual way. The two take turns, so that both meet the same load on the machine.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import nbformat

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/browser"))
import lab

PRESSES = 20
FIGURES = {
    "prevalence": "",
    "threshold": "actual, scores",
    "unit_circle": "",
    "rank": "rng.random((120, 160))",
    "sample_size": "",
    "outlier": "",
    "split": "",
    "folds": "",
    "degree": "",
}

SET_UP = """
from unittest.mock import patch
import ipywidgets, matplotlib.pyplot as plt, numpy as np
from helpers import explore, live, plots

plots.use_style()
rng = np.random.default_rng(0)
actual = rng.integers(0, 2, 100_000)
scores = 1 / (1 + np.exp(rng.normal(1 - 2 * actual)))

def with_interact(figure, draw, *sliders, alt):
    plt.close(figure)
    for ax in figure.axes:
        ax.set_autoscale_on(False)

    def redraw(**values):
        with live._temporary(figure):
            sentence = draw(*values.values())
            display(figure)
        print(sentence)

    ipywidgets.interact(redraw, **{f"s{n}": live._control(s) for n, s in enumerate(sliders)})
"""

# Resolves to the milliseconds from the next key press to the frame after the next picture loads.
STOPWATCH = """() => {
    window.lap = new Promise(done => document.addEventListener("keydown", press =>
        document.addEventListener("load", () =>
            requestAnimationFrame(() => done(performance.now() - press.timeStamp)),
        {capture: true, once: true}),
    {capture: true, once: true}));
}"""


def time_one_press(page, marker, key):
    handle = lab.show_cell(page, marker).get_by_role("slider").first
    handle.focus()
    page.wait_for_timeout(250)
    page.evaluate(STOPWATCH)
    page.keyboard.press(key)
    return page.evaluate("window.lap")


def main():
    sources = [SET_UP]
    for name, arguments in FIGURES.items():
        call = f"explore.{name}({arguments})"
        sources.append(f"{call}  # ours: {name}")
        sources.append(f"with patch.object(live, 'show', with_interact): {call}  # plain: {name}")
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}

    with tempfile.TemporaryDirectory() as scratch, lab.server(Path(scratch)) as details:
        nbformat.write(notebook, Path(scratch, "course/sliders.ipynb"))
        with lab.browser_page() as page:
            lab.open_notebook(page, details, "sliders.ipynb")
            lab.run_all(page)
            print("| Figure | Ours (ms) | `interact` (ms) | Ratio |\n|---|---|---|---|")
            for name in FIGURES:
                laps = [
                    [time_one_press(page, f"# {side}: {name}", key) for side in ("ours", "plain")]
                    for key in ["ArrowRight", "ArrowLeft"] * (PRESSES // 2)
                ]
                ours, plain = map(statistics.median, zip(*laps, strict=True))
                print(f"| `{name}` | {ours:.0f} | {plain:.0f} | {ours / plain:.2f} |", flush=True)
