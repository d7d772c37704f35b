"""Tell a learner whether an answer is right. The exercises themselves are in exercises/checks."""

import difflib
import importlib.util
import io
import os
import sys
import textwrap
import warnings
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from typing import Any

from helpers.resources import COURSE


def check(name: str, answer: object) -> None:
    """Judge the answer to an exercise: a function, a number, an array, a letter or a model.

    Anything but a right answer is reported on stderr, so that Run All carries on and a grader gives
    no marks. With the environment variable MLBASICS_STRICT=1 it raises AssertionError instead.

    >>> check("specificity", lambda actual, predicted: (predicted[actual == 0] == 0).mean())
    specificity: right.
    """
    exercises = catalogue()
    if not isinstance(name, str):
        raise ValueError('The name goes first, in quotes, as in check("f1", f1).')
    if name not in exercises:
        (nearest,) = difflib.get_close_matches(name.lower(), exercises, n=1, cutoff=0)
        raise ValueError(f"There is no exercise called {name!r}. Did you mean {nearest!r}?")
    lesson, exercise = exercises[name]
    # The answer is run many times. Its chatter would bury the verdict, and stderr costs marks.
    unseen = io.StringIO()
    with warnings.catch_warnings(action="ignore"), redirect_stdout(unseen), redirect_stderr(unseen):
        verdict = exercise.judge(answer)

    text = f"{name}: {verdict.kind}. {verdict.message}"
    if verdict.reread:
        text += f'\nReread "{verdict.reread}" in lesson {lesson}.'
    text = "\n".join(x if x[:1] == " " else textwrap.fill(x, 90) for x in text.splitlines())
    if verdict.kind == "right":
        print(text)
    elif os.environ.get("MLBASICS_STRICT") == "1":
        raise AssertionError(text)
    else:
        print(text, file=sys.stderr)


@cache
def catalogue() -> dict[str, tuple[str, Any]]:
    """Every exercise by name, with its lesson's number. The folder is not on Python's path."""
    folder = COURSE / "exercises/checks"
    spec = importlib.util.spec_from_file_location("mlbasics_checks", folder / "__init__.py")
    assert spec and spec.loader
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    return {
        name: (path.stem[-2:], exercise)
        for path in sorted(folder.glob("lesson_*.py"))
        for name, exercise in importlib.import_module(f"{spec.name}.{path.stem}").EXERCISES.items()
    }
