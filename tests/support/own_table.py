"""Run a lesson's "In practice" cell as a reader does who has put in a table of their own."""

import contextlib
import io
import re
import warnings
from typing import NamedTuple

import matplotlib.pyplot as plt
import nbformat
from guards import shape

from mlbasics import course

LINES_TO_CHANGE = re.compile(r"^# Change these lines.*\n((?:.+\n)+)", re.MULTILINE)


class Run(NamedTuple):
    printed: str
    names: dict  # the cell's variables, when it has finished


def run_in_practice(number, **changed):
    """The cell, with other values for the names that its lines to change set. Warnings fail."""
    path = course.lesson(number).notebook
    (cell,) = shape.in_practice_cells(nbformat.read(path, as_version=4))
    lines = LINES_TO_CHANGE.search(cell.source)
    assert lines, "The cell has no paragraph that begins '# Change these lines'."
    offered = set(re.findall(r"^(\w+) =", lines[1], re.MULTILINE))
    assert set(changed) <= offered, f"The reader is offered only {sorted(offered)}."

    names = {"__name__": "__main__"}
    with (
        contextlib.chdir(path.parent),
        contextlib.redirect_stdout(io.StringIO()) as printed,
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("error")
        warnings.filterwarnings("ignore", ".*non-interactive")  # plt.show(), with no screen
        exec(cell.source[: lines.end()], names)
        names.update(changed)
        try:
            exec(cell.source[lines.end() :], names)
        finally:
            plt.close("all")
    return Run(printed.getvalue(), names)
