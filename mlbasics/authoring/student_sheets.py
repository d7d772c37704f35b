"""Make a student's sheet from its master in exercises/solutions, with nbgrader."""

import re
from pathlib import Path

from nbformat import NotebookNode, ValidationError

from mlbasics import CommandError
from mlbasics.files import read_notebook, write_notebook

# Inside a function, a solution gives way to this. Elsewhere it follows the code that the student
# is given, and simply goes. nbgrader's own stub raises, which would stop Run All.
STUB = "return ...  # replace this line with your code"
INDENTED_SOLUTION = re.compile(r"^ +### BEGIN SOLUTION", re.MULTILINE)


def make_handout(master: Path) -> bool:
    """Whether the student's sheet, in the folder above `master`, changed when it was remade."""
    notebook = read_notebook(master)
    handout = master.parent.parent / master.name
    if handout.exists() and _has_been_run(read_notebook(handout)):
        raise CommandError(f"{handout} has been run, and may hold answers. Move it away first.")
    try:
        _turn_into_handout(notebook)
    except (RuntimeError, ValidationError) as error:
        raise CommandError(f"nbgrader cannot use {master.name}: {error}") from error
    return write_notebook(handout, notebook)


def _has_been_run(notebook: NotebookNode) -> bool:
    return any(cell.get("execution_count") for cell in notebook.cells)


def _turn_into_handout(notebook: NotebookNode) -> None:
    from nbgrader import preprocessors  # only the teach extra has it

    for place, cell in enumerate(notebook.cells):
        stub = STUB if INDENTED_SOLUTION.search(cell.source) else ""
        clear_solutions = preprocessors.ClearSolutions(code_stub={"python": stub})
        clear_solutions.preprocess_cell(cell, {"language": "python"}, place)
    preprocessors.ClearMarkScheme().preprocess(notebook, {})
    preprocessors.ClearOutput().preprocess(notebook, {})
    preprocessors.LockCells().preprocess(notebook, {})

    for cell in notebook.cells:
        # The sheet is one folder higher than its master, so its links climb one folder less.
        cell.source = cell.source.strip().replace("](../../", "](../")
    notebook.cells = [cell for cell in notebook.cells if cell.source]

    preprocessors.ComputeChecksums().preprocess(notebook, {})
    preprocessors.CheckCellMetadata().preprocess(notebook, {})
