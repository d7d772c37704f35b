"""What runs inside a student's kernel, beside the student's code."""

import io
import os
import random
import sys
from contextlib import redirect_stdout
from typing import Any
from unittest.mock import patch

import numpy as np
from IPython.core.getipython import get_ipython

from helpers import checking

_STDOUT: Any = sys.stdout


class _Sink(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)

    def __setattr__(self, name: str, value: object) -> None:
        """IPython would wrap `write`, to keep in memory all that an endless loop prints."""


def prepare(shell: Any) -> None:
    """Silence everything but errors and verdicts, and make chance the same on every run."""
    checking.catalogue()  # slow to import, which must not count against a student's cell
    sys.stdout = sys.stderr = _Sink()
    shell.display_pub.publish = shell.ask_exit = lambda *args, **kwargs: None

    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    seeds, default_rng = np.random.SeedSequence(0), np.random.default_rng

    def seeded(seed: Any = None) -> np.random.Generator:
        return default_rng(seeds.spawn(1)[0] if seed is None else seed)

    np.random.default_rng = seeded


def check(name: str, answer: object) -> None:
    """The course's check, made to raise, so that no mark depends on what is on stderr."""
    shell: Any = get_ipython()
    _STDOUT.set_parent(shell.get_parent())  # or the verdict would go to the first cell
    with patch.dict(os.environ, MLBASICS_STRICT="1"), redirect_stdout(_STDOUT):
        checking.check(name, answer)
    _STDOUT.flush()
