"""Read, run and answer exercise sheets, without a kernel."""

import ast
import re

import nbformat

from helpers import judge
from helpers.checking import catalogue
from helpers.resources import COURSE
from mlbasics import course

MISTAKE, NOT_YET, RAISED = "a known mistake", "not right yet", "your code raised"
STORED = COURSE / "tests/stored"
VERDICT = re.compile(r"^(\w+): ([a-z ]+)\.", re.MULTILINE)  # as `check` prints it


def released_exercises():
    """The lesson's number and the name of each exercise that learners may hold."""
    lines = (STORED / "exercise_names.txt").read_text().splitlines()
    return [tuple(line.split()) for line in lines]


def assert_verdict(name, answer, kind, words=None):
    verdict = judge(name, answer)
    assert verdict.kind == kind, str(verdict)
    if words is not None:
        assert words and words in verdict.message, str(verdict)


def read(path):
    return nbformat.read(path, as_version=4)


def code_cells(path):
    """The source of each code cell, by its id."""
    return {cell.id: cell.source for cell in read(path).cells if cell.cell_type == "code"}


def names_in(notebook):
    """The exercises on a sheet."""
    labels = [cell.metadata.get("nbgrader", {}) for cell in notebook.cells]
    return [label["grade_id"] for label in labels if label.get("grade")]


def stored_verdicts(notebook):
    """By exercise, the verdict that is saved in the sheet."""
    verdicts = {}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            verdicts.update(VERDICT.findall(output.get("text", "")))
    return verdicts


def run_all(notebook, capsys):
    """By exercise, the verdict that Run All gives."""
    namespace = {}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            exec(cell.source, namespace)
    out, err = capsys.readouterr()
    verdicts = dict(VERDICT.findall(out + err))
    return {name: verdicts[name] for name in names_in(notebook)}


def given(name):
    """The variables that a student's sheet provides for an exercise."""
    return _after_setup(_cell_of(name, "given"), name)


def edited(name, old, new):
    """A function from a student's sheet, after one change."""
    source = _cell_of(name, "answer")
    assert old in source
    return _after_setup(source.replace(old, new), name)[name]


def _sheet_of(name):
    number, _ = catalogue()[name]
    return code_cells(course.lesson(number).sheet)


def _cell_of(name, role):
    return _sheet_of(name)[f"{name.replace('_', '-')}-{role}"]


def _after_setup(source, name):
    variables = {}
    exec(_sheet_of(name)["setup"], variables)
    exec(source, variables)
    return variables


def shared_answers(cells):
    """Each answer variable that a cell outside its own exercise sets too, with that cell's id."""
    shared = []
    stems = [key.removesuffix("-check") for key in cells if key.endswith("-check")]
    for stem in stems:
        check = ast.parse(cells[f"{stem}-check"])
        checked = {node.id for node in ast.walk(check) if isinstance(node, ast.Name)}
        own = checked & _variables(cells[f"{stem}-answer"])
        assert own, f"{stem}-check reads nothing that its answer cell sets"
        for key, source in cells.items():
            if key not in (f"{stem}-answer", f"{stem}-given"):
                shared += [(name, key) for name in own & _variables(source)]
    return shared


def _variables(source):
    """The names that a cell sets for the whole notebook."""
    found, waiting = set(), list(ast.parse(source).body)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.add(node.id)
        elif not isinstance(node, ast.comprehension):
            waiting += ast.iter_child_nodes(node)
    return found
