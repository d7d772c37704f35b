"""The engine that judges an answer. It imports nothing else of the course's.

An exercise is a `Value`, a `Choice`, a `Function` or a `Task`, and its `judge` returns a `Verdict`.
The exercises themselves are in exercises/checks, and docs/teaching.md says how to write one.
"""

from mlbasics.checks.cases import AsList
from mlbasics.checks.choice import Choice
from mlbasics.checks.function import Function
from mlbasics.checks.task import Task
from mlbasics.checks.value import Value
from mlbasics.checks.verdicts import Exercise, Mistake

__all__ = ["AsList", "Choice", "Exercise", "Function", "Mistake", "Task", "Value"]
