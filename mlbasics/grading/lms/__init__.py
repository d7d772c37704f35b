"""The learning platforms, or learning management systems: one module for each.

To add one, put a module in this folder that defines `PLATFORM`. The fields of
`mlbasics.grading.platforms.Platform` say what it must provide. No other code lists the platforms.
"""

import importlib
import pkgutil

from mlbasics.grading.platforms import Platform


def platforms() -> list[Platform]:
    """The platform of each module in this folder, in alphabetical order."""
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return [importlib.import_module(f"{__name__}.{name}").PLATFORM for name in names]
