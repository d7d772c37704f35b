"""Have nbgrader run a notebook, in a kernel and a temporary folder of its own."""

import logging
import os
import re
import secrets
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import Execute

from helpers.checking import Judgement
from helpers.resources import COURSE
from mlbasics.grading.notebooks import Cell

RESTARTS = 3
SETUP_SECONDS = 300
THREADS = ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "BLIS_NUM", "NUMEXPR_NUM", "VECLIB_MAXIMUM")
ENVIRONMENT = {
    "MLBASICS_STRICT": "0",
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "LOKY_MAX_CPU_COUNT": "1",
} | {f"{library}_THREADS": "1" for library in THREADS}
MISHAPS = {"CellTimeoutError": "ran out of time", "DeadKernelError": "crashed Python"}

_LOG = logging.Logger(__name__, logging.CRITICAL)  # what it would say goes in the status


@dataclass(frozen=True)
class Outcome:
    """What came of one cell."""

    mishap: str = ""
    error: str = ""  # the kind of error, such as NameError
    details: str = ""
    verdict: Judgement | None = None
    tampered: bool = False


class Runner:
    """Runs any number of notebooks at once, each from a thread of its own."""

    def __init__(self, timeout: int) -> None:
        self._timeout = timeout
        self._stopped = False
        self._kernels: set[AsyncKernelManager] = set()

    def run(self, setup: str, cells: list[Cell]) -> list[Outcome]:
        """An outcome for each cell, and one for a last look at the checks.

        A cell that takes the kernel with it is left out, and the notebook is run again.
        """
        lost: dict[int, Outcome] = {}
        while len(lost) <= RESTARTS:
            try:
                outcomes = self._attempt(setup, cells, lost)
            except RuntimeError:  # a kernel cannot start if another program has just taken its port
                outcomes = self._attempt(setup, cells, lost)
            if outcomes:
                return outcomes
        raise RuntimeError(f"more than {RESTARTS} cells crashed Python or would not stop")

    def stop(self) -> None:
        """End the kernels now. They do not hear Ctrl+C, and a cell may have minutes to go."""
        self._stopped = True
        for kernel in self._kernels.copy():
            if process := getattr(kernel.provisioner, "process", None):
                with suppress(OSError):
                    process.kill()

    def _attempt(self, setup: str, cells: list[Cell], lost: dict[int, Outcome]) -> list[Outcome]:
        """The outcomes; or none, once the cell at fault has been added to `lost`."""
        marker, channel = f"_{secrets.token_hex(8)}", f"application/{secrets.token_hex(8)}+json"
        prepare = "__import__('importlib').import_module('mlbasics.grading.kernel').prepare"
        first = f"{setup}\n{prepare}(get_ipython(), {marker!r}, {channel!r})"
        outcomes = []
        with self._kernel() as client:
            # Kept out of the history, where the student's code could read it.
            if failed := _outcome(_execute(client, first, remember=False), "", "").error:
                raise RuntimeError(f"the course's own setup failed with {failed}")
            client.timeout = self._timeout
            for index, cell in enumerate([*cells, Cell(f"{marker}.finish()")]):
                self._go_on()
                source = cell.source
                if cell.points:  # the student may have given the name `check` to something else
                    source = re.sub(r"^check\(", f"{marker}.check(", source, flags=re.MULTILINE)
                try:
                    outcomes.append(
                        lost.get(index)
                        or _outcome(_execute(client, source), channel, cell.grade_id)
                    )
                except (CellTimeoutError, DeadKernelError) as error:
                    lost[index] = Outcome(mishap=MISHAPS[type(error).__name__])
                    return []
        return outcomes

    @contextmanager
    def _kernel(self) -> Iterator[Any]:
        self._go_on()
        # With no folders to search, "python3" can only mean the Python that is running now.
        kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), log=_LOG)
        client = Execute(
            log=_LOG,
            timeout=SETUP_SECONDS,
            startup_timeout=SETUP_SECONDS,
            iopub_timeout=10,
            shutdown_kernel="immediate",
            store_widget_state=False,
            record_timing=False,
            extra_arguments=["--IPKernelApp.capture_fd_output=False"],
        )
        client.km = kernel
        self._kernels.add(kernel)
        try:
            with tempfile.TemporaryDirectory(
                prefix="mlbasics-", ignore_cleanup_errors=True
            ) as name:
                folder = Path(name)
                shutil.copytree(COURSE / "data", folder / "data")
                (folder / "exercises").mkdir()
                with client.setup_kernel(
                    cleanup_kc=True,
                    cwd=str(folder / "exercises"),
                    env={**os.environ, **ENVIRONMENT, "IPYTHONDIR": str(folder / "ipython")},
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                ):
                    yield client
        finally:
            self._kernels.discard(kernel)

    def _go_on(self) -> None:
        if self._stopped:
            raise RuntimeError("grading was stopped")


def _execute(client: Any, source: str, remember: bool = True) -> list[NotebookNode]:
    cell = v4.new_code_cell(source)
    client.nb = NotebookNode(cells=[cell])
    client.execute_cell(cell, 0, store_history=remember)
    outputs: list[NotebookNode] = cell.outputs
    return outputs


def _outcome(outputs: list[NotebookNode], channel: str, exercise: str) -> Outcome:
    reports = [output.data[channel] for output in outputs if channel in output.get("data", {})]
    tampered = any(report["tampered"] for report in reports)
    if errors := [output for output in outputs if output.output_type == "error"]:
        mishap = next((MISHAPS[error.ename] for error in errors if error.ename in MISHAPS), "")
        return Outcome(mishap, errors[0].ename, errors[0].evalue, tampered=tampered)
    verdicts = [
        Judgement(exercise, r.kind, r.message) for r in reports if r.get("name") == exercise
    ]
    return Outcome(verdict=verdicts[-1] if verdicts else None, tampered=tampered)
