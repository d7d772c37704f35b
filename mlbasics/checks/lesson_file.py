"""Load a lesson's exercises from its file in exercises/checks."""

import importlib.util
import sys
from dataclasses import replace
from pathlib import Path

from mlbasics.checks.function import Function
from mlbasics.checks.verdicts import Exercise


def load_exercises(path: Path, master_sheet: Path) -> dict[str, Exercise]:
    """The file's `EXERCISES`, with each `Function` told which sheet holds its starting code.

    The file is not on Python's path. Its module is named after its place in the course, such as
    `exercises.checks.lesson_03`.
    """
    name = ".".join(path.with_suffix("").parts[-3:])
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules[name] = module
    spec.loader.exec_module(module)

    exercises: dict[str, Exercise] = module.EXERCISES
    for key, exercise in exercises.items():
        if isinstance(exercise, Function):
            exercises[key] = replace(exercise, master_sheet=master_sheet)
    return exercises
