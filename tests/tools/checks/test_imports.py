"""The engine, the lessons' checks and `helpers` import only what each of them may."""

import ast
import subprocess
import sys

from helpers.resources import COURSE


def our_imports(path):
    """The course's own modules that a file imports. A relative import starts with a dot."""
    modules = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            modules.add("." * node.level + (node.module or ""))
    ours = (".", "helpers", "mlbasics", "exercises", "lesson_")
    return {module for module in modules if module.startswith(ours)}


def strays(pattern, allowed):
    """By file, the imports of ours that start with none of the `allowed` names."""
    paths = sorted(COURSE.glob(pattern))
    assert paths
    found = {}
    for path in paths:
        if modules := {name for name in our_imports(path) if not name.startswith(allowed)}:
            found[path.name] = modules
    return found


def test_the_engine_imports_nothing_else_of_ours():
    assert strays("mlbasics/checks/*.py", "mlbasics.checks") == {}


def test_a_lessons_checks_import_no_other_lessons():
    assert strays("exercises/checks/*.py", ("mlbasics.checks", "helpers")) == {}


def test_only_checking_leads_from_helpers_to_the_tools():
    assert list(strays("helpers/**/*.py", "helpers")) == ["checking.py"]


def test_the_engine_waits_for_the_first_check_which_loads_no_slow_library():
    code = """
import sys
from helpers import check
assert not {"mlbasics", "pandas"} & set(sys.modules)
check("choose_measure", "d")
assert not {"sklearn", "matplotlib", "nbformat"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
