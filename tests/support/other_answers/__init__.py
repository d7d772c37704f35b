"""Right answers, written neither as the checks nor as the solutions write them.

Each is named after its exercise, in any module of this folder. Some take only lists or only pandas
objects, and most lean on a library for an independent result. An open task's function takes
nothing, and returns the answer. A new exercise may do without.
"""

import importlib
import pkgutil

_MODULES = [importlib.import_module(f".{m.name}", __name__) for m in pkgutil.iter_modules(__path__)]


def __getattr__(name):
    for module in _MODULES:
        if name in vars(module):
            return vars(module)[name]
    raise AttributeError(f"Write a right answer called {name} in tests/support/other_answers.")
