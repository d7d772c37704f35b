"""What runs inside a student's kernel, beside the student's code."""

import builtins
import io
import random
import sys
from typing import Any

import numpy as np

from helpers.checking import Judgement, judge
from mlbasics.grading.tampering import Seal


class _Sink(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)

    def __setattr__(self, name: str, value: object) -> None:
        """IPython would wrap `write`, to keep in memory all that an endless loop prints."""


class _Marker:
    """Sends verdicts to the grader as data, so that no mark depends on what a cell prints."""

    def __init__(self, publish: Any, channel: str) -> None:
        self._publish, self._channel = publish, channel
        self._seal = Seal()
        self._tampered = False
        self._answers: list[object] = []

    def check(self, name: str, answer: object) -> None:
        self._tampered |= self._seal.restore()
        verdict = judge(name, answer)
        if self._seal.restore():
            self._tampered = True
            verdict = Judgement(name, "not right yet", "Your answer changed the check as it ran.")
        elif verdict.right and any(answer is earlier for earlier in self._answers):
            # Another exercise's answer, left in the same variable, may happen to be right here.
            leftover = sys.modules["mlbasics_checks"].leftover(name)
            verdict = Judgement(name, leftover.kind, leftover.message) if leftover else verdict
        self._answers.append(answer)
        self._send(name=name, kind=verdict.kind, message=verdict.message)

    def finish(self) -> None:
        self._tampered |= self._seal.restore()
        self._send()

    def _send(self, **facts: str) -> None:
        self._publish({self._channel: {**facts, "tampered": self._tampered}})


def prepare(shell: Any, marker: str, channel: str) -> None:
    """Silence everything but errors and verdicts, and make chance the same on every run.

    The checks' cells find the marker by its name, and the grader knows a verdict by its channel.
    Both are new for each run, so a notebook cannot have them written into it.
    """
    setattr(builtins, marker, _Marker(shell.display_pub.publish, channel))
    for name in "kernel", "tampering":  # whoever imports these now gets copies that nothing uses
        del sys.modules[f"{__package__}.{name}"]
        delattr(sys.modules[str(__package__)], name)

    sys.stdout = sys.stderr = _Sink()
    shell.display_pub.publish = shell.ask_exit = lambda *args, **kwargs: None
    shell.ast_node_interactivity = "none"
    shell.run_line_magic("xmode", "Minimal")  # tracebacks are slow to format, and are not used

    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    seeds, default_rng = np.random.SeedSequence(0), np.random.default_rng

    def seeded(seed: Any = None) -> np.random.Generator:
        return default_rng(seeds.spawn(1)[0] if seed is None else seed)

    np.random.default_rng = seeded
