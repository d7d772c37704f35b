"""Loading, drawing, counting and checking for the Machine Learning Basics notebooks.

Whatever a lesson teaches is written out in the lesson. Only the distractions live here.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from helpers import datasets, explore, plots
    from helpers.checking import check, judge
    from helpers.metrics import Confusion, confusion

__all__ = [
    "Confusion",
    "check",
    "confusion",
    "datasets",
    "explore",
    "judge",
    "plots",
]

_DEFINED_IN = {
    "Confusion": "metrics",
    "check": "checking",
    "judge": "checking",
    "confusion": "metrics",
}


def __getattr__(name: str) -> object:
    """Import each public name on first use, so that `import helpers` loads nothing heavy."""
    if name in _DEFINED_IN:
        return getattr(import_module(f"helpers.{_DEFINED_IN[name]}"), name)
    if name in __all__:
        return import_module(f"helpers.{name}")
    raise AttributeError(f"module 'helpers' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
