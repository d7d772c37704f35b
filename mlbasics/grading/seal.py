"""Notice, and undo, changes to the code that judges answers. This runs in a student's kernel."""

import builtins
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType, ModuleType
from typing import Any

from helpers.checking import catalogue

# With copies of its own, this module works even after a student has replaced `len` or `vars`.
globals().update({name: value for name, value in vars(builtins).items() if name[0] != "_"})

COURSE_CODE = ("helpers.", "mlbasics_checks")
LIBRARIES = ("builtins", "math", "numpy", "pandas")
SET_BY_IPYTHON = ("input", "display", "get_ipython", "exit", "quit")
_ABSENT = object()


@dataclass(frozen=True)
class _Record:
    thing: Any
    contents: dict[Any, Any]
    closed: bool  # to add to it is to change it


class Seal:
    """A record of the checks' modules, classes, functions and answers, as they are now."""

    def __init__(self) -> None:
        catalogue()
        helpers = sys.modules["helpers"]
        vars(helpers).update(check=helpers.check, judge=helpers.judge)
        ours = {name: module for name, module in sys.modules.items() if _is_ours(module)}
        self._records = [
            _Record(part, dict(_contents(part)), closed=True)
            for part in _parts([catalogue(), *ours.values()], set())
        ]
        self._records.append(_Record(sys.modules, ours, closed=False))
        for module in (helpers, *(sys.modules[name] for name in LIBRARIES if name in sys.modules)):
            functions = {
                name: value
                for name, value in vars(module).items()
                if callable(value) and name[0] != "_" and name not in SET_BY_IPYTHON
            }
            self._records.append(_Record(module, functions, closed=False))

    def restore(self) -> bool:
        """Put everything back as it was, and say whether anything had been changed."""
        changed = False
        for record in self._records:
            thing, then, now = record.thing, record.contents, _contents(record.thing)
            wrong = [key for key, value in then.items() if now.get(key, _ABSENT) is not value]
            if record.closed:
                wrong += [key for key in now.keys() - then if not _is_routine(thing, key, now[key])]
            for key in wrong:
                # What a check has worked out and kept is thrown away too, but is no one's fault.
                changed |= not isinstance(getattr(type(thing), str(key), None), cached_property)
                _put_back(thing, key, then)
        return changed


def _is_ours(thing: Any) -> bool:
    home = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", "")
    return isinstance(home, str) and home.startswith(COURSE_CODE)


def _parts(things: list[Any], seen: set[int]) -> Iterator[Any]:
    """All that can be changed in these. A list or dict that starts empty is a check's own store."""
    for thing in things:
        if isinstance(thing, property):
            thing = thing.fget
        if id(thing) in seen:
            continue
        seen.add(id(thing))
        if type(thing) is tuple:
            yield from _parts(list(thing), seen)
        elif (
            thing if type(thing) in (dict, list) else _is_ours(thing) and hasattr(thing, "__dict__")
        ):
            yield thing
            inside = [value for key, value in _contents(thing).items() if str(key)[:2] != "__"]
            yield from _parts([*inside, getattr(thing, "__wrapped__", None)], seen)


def _contents(thing: Any) -> Any:
    if isinstance(thing, dict):
        return thing
    if isinstance(thing, list):
        return dict(enumerate(thing))
    if isinstance(thing, FunctionType):
        return {"__code__": thing.__code__, "__defaults__": thing.__defaults__}
    return vars(thing)


def _is_routine(thing: Any, key: Any, value: Any) -> bool:
    """Whether Python itself adds such a thing, when it imports, warns or copies."""
    is_submodule = isinstance(value, ModuleType) and hasattr(thing, "__path__")
    return is_submodule or str(key).startswith(("__warningregistry", "__slotnames", "__annotat"))


def _put_back(thing: Any, key: Any, then: dict[Any, Any]) -> None:
    if isinstance(thing, list):
        thing[:] = then.values()
    elif isinstance(thing, type | FunctionType):
        setattr(thing, key, then[key]) if key in then else delattr(thing, key)
    elif key in then:
        _contents(thing)[key] = then[key]
    else:
        del _contents(thing)[key]
