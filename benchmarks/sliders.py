"""Time every live figure beside plain `interact`, from key press to repaint, in real JupyterLab.

`interact` gets the same axes, already drawn, and the same drawing function, and shows the result
in the usual way. The same figure is also timed as the site and the decks show it, from frames drawn
ahead. The three take turns, so that all meet the same load on the machine.
"""

import statistics
import sys
import tempfile
from pathlib import Path

import nbformat

from mlbasics.files import write_whole
from mlbasics.publishing import cells, frames, live_figure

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


def time_one_press(page, figure, key):
    page.bring_to_front()
    figure.get_by_role("slider").first.focus()
    page.wait_for_timeout(250)
    page.evaluate(STOPWATCH)
    page.keyboard.press(key)
    return page.evaluate("window.lap")


def write_page(notebook, folder):
    """A page with no kernel that holds our figures, in their order."""
    ours = nbformat.v4.new_notebook(cells=[c for c in notebook.cells if "# plain" not in c.source])
    for cell in ours.cells:
        if "# ours" in cell.source:
            cell.metadata["tags"] = [cells.LIVE]
    nbformat.write(ours, folder / "ours.ipynb")
    figures = frames.draw([folder / "ours.ipynb"])["ours"]
    for name, source in live_figure.files_for([figures]).items():
        write_whole(folder / name, source.read_bytes())
    head = '<link rel="stylesheet" href="live/live.css"><script src="live/live.js"></script>'
    page = head + "".join(figure.html() for figure in figures.values())
    write_whole(folder / "page.html", page.encode())
    return (folder / "page.html").as_uri()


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
        address = write_page(notebook, Path(scratch))
        with lab.browser_page() as page:
            site = page.context.new_page()
            site.goto(address)
            lab.open_notebook(page, details, "sliders.ipynb")
            lab.run_all(page)
            print("| Figure | `interact` (ms) | JupyterLab (ms) | Ratio | Site (ms) | Ratio |")
            for number, name in enumerate(FIGURES):
                laps = [
                    (
                        time_one_press(page, lab.show_cell(page, f"# plain: {name}"), key),
                        time_one_press(page, lab.show_cell(page, f"# ours: {name}"), key),
                        time_one_press(site, site.locator(".live").nth(number), key),
                    )
                    for key in ["ArrowRight", "ArrowLeft"] * (PRESSES // 2)
                ]
                plain, *ours = map(statistics.median, zip(*laps, strict=True))
                results = " | ".join(f"{time:.0f} | {time / plain:.2f}" for time in ours)
                print(f"| `{name}` | {plain:.0f} | {results} |", flush=True)
