"""Make a student's notebook from its master in exercises/solutions, with nbgrader."""

import re
from pathlib import Path

import nbformat

from mlbasics import CommandError
from mlbasics.files import read_notebook, write_notebook

# Inside a function, a solution gives way to this. Elsewhere it follows the code that the student
# is given, and simply goes. nbgrader's own stub raises, which would stop Run All.
STUB = "return ...  # replace this line with your code"


def make_handout(master: Path) -> bool:
    """Write the student's notebook in the folder above, and say whether its file changed."""
    from nbgrader import preprocessors as steps

    notebook, handout = read_notebook(master), master.parents[1] / master.name
    if handout.exists() and any(
        cell.get("execution_count") for cell in read_notebook(handout).cells
    ):
        raise CommandError(f"{handout} has been run, and may hold answers. Move it away first.")
    try:
        for number, cell in enumerate(notebook.cells):
            stub = STUB if re.search(r"^ +### BEGIN SOLUTION", cell.source, re.MULTILINE) else ""
            clear = steps.ClearSolutions(code_stub={"python": stub})
            clear.preprocess_cell(cell, {"language": "python"}, number)
        for step in steps.ClearMarkScheme, steps.ClearOutput, steps.LockCells:
            step().preprocess(notebook, {})
        for cell in notebook.cells:
            cell.source = cell.source.strip().replace("](../../", "](../")
        notebook.cells = [cell for cell in notebook.cells if cell.source]
        for step in steps.ComputeChecksums, steps.CheckCellMetadata:
            step().preprocess(notebook, {})
    except (RuntimeError, nbformat.ValidationError) as error:
        raise CommandError(f"nbgrader cannot use {master.name}: {error}") from error
    return write_notebook(handout, notebook)
