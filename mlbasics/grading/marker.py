"""The marker, which runs inside a student's kernel and sends each verdict to the grader."""

import builtins
import io
import random
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.checking import Judgement, judge
from mlbasics.grading import seal


class _Sink(io.StringIO):
    """A stream that forgets all that is written to it."""

    def write(self, text: str) -> int:
        return len(text)

    def __setattr__(self, name: str, value: object) -> None:
        """IPython would wrap `write`, to keep in memory all that an endless loop prints."""


class _Marker:
    """Sends verdicts to the grader as data, so that no mark depends on what a cell prints."""

    def __init__(self, publish: Callable[..., None], channel: str, checks: seal.Seal) -> None:
        self._publish = publish
        self._channel = channel
        self._checks = checks
        self._tampered = False

    def check(self, name: str, answer: object) -> None:
        self._tampered |= self._checks.restore()
        verdict = judge(name, answer)
        if self._checks.restore():
            self._tampered = True
            verdict = Judgement(name, "not right yet", "Your answer changed the check as it ran.")
        self._send(name=name, kind=verdict.kind, message=verdict.message)

    def finish(self) -> None:
        """Report any change that was made after the last check."""
        self._tampered |= self._checks.restore()
        self._send()

    def _send(self, **facts: str) -> None:
        self._publish({self._channel: {**facts, "tampered": self._tampered}})


def prepare(shell: Any, marker_name: str, channel: str) -> None:
    """Make IPython's `shell` ready for a student's code.

    The checks' cells find the marker by its name, and the grader knows a verdict by its channel.
    Both are new for each run, so a notebook cannot have them written into it.
    """
    marker = _Marker(shell.display_pub.publish, channel, seal.seal_the_checks())
    setattr(builtins, marker_name, marker)
    _forget_module(seal.__name__)
    _forget_module(__name__)
    _silence(shell)
    _fix_the_seeds()


def _forget_module(name: str) -> None:
    """Whoever imports the module after this gets a copy that nothing uses."""
    package, _, module = name.rpartition(".")
    del sys.modules[name]
    delattr(sys.modules[package], module)


def _silence(shell: Any) -> None:
    """Let nothing out but errors and verdicts, and let no cell end the kernel with `exit()`."""
    sys.stdout = sys.stderr = _Sink()
    shell.display_pub.publish = _do_nothing
    shell.ask_exit = _do_nothing
    shell.ast_node_interactivity = "none"
    shell.run_line_magic("xmode", "Minimal")  # tracebacks are slow to format, and are not used


def _do_nothing(*args: object, **kwargs: object) -> None:
    pass


def _fix_the_seeds() -> None:
    """Make chance the same on every run, even in code that gives no seed."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    seeds = np.random.SeedSequence(0)
    default_rng = np.random.default_rng

    def seeded(seed: Any = None) -> np.random.Generator:
        return default_rng(seeds.spawn(1)[0] if seed is None else seed)

    np.random.default_rng = seeded
