"""What `helpers.check` knows: for each lesson, the right answers and the usual mistakes."""

from .functions import Function
from .values import Choice, Task, Value
from .verdicts import Exercise, Mistake

__all__ = ["Choice", "Exercise", "Function", "Mistake", "Task", "Value"]
