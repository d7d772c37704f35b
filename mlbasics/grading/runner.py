"""The runner, which has nbgrader run a notebook in a kernel and a temporary folder of its own."""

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
OUTPUT_SECONDS = 10  # to wait for a cell's output, once the cell has ended
ENVIRONMENT = {
    "MLBASICS_STRICT": "0",
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    # One thread each, because there is already a kernel for every core.
    "LOKY_MAX_CPU_COUNT": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "BLIS_NUM_THREADS": "1",
    "NUMEXPR_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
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

    @property
    def failed(self) -> bool:
        return bool(self.error or self.mishap)


class _KernelLost(Exception):
    """A cell crashed the kernel, or would not stop."""

    def __init__(self, place: int, mishap: str) -> None:
        self.place = place
        self.mishap = mishap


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
        left_out: dict[int, Outcome] = {}
        while len(left_out) <= RESTARTS:
            try:
                return self._run_with_retry(setup, cells, left_out)
            except _KernelLost as lost:
                left_out[lost.place] = Outcome(mishap=lost.mishap)
        raise RuntimeError(f"more than {RESTARTS} cells crashed Python or would not stop")

    def stop(self) -> None:
        """End the kernels now. They do not hear Ctrl+C, and a cell may have minutes to go."""
        self._stopped = True
        for kernel in self._kernels.copy():
            if process := getattr(kernel.provisioner, "process", None):
                with suppress(OSError):
                    process.kill()

    def _run_with_retry(
        self, setup: str, cells: list[Cell], left_out: dict[int, Outcome]
    ) -> list[Outcome]:
        try:
            return self._run_once(setup, cells, left_out)
        except RuntimeError:  # a kernel cannot start if another program has just taken its port
            return self._run_once(setup, cells, left_out)

    def _run_once(
        self, setup: str, cells: list[Cell], left_out: dict[int, Outcome]
    ) -> list[Outcome]:
        marker = f"_{secrets.token_hex(8)}"
        channel = f"application/{secrets.token_hex(8)}+json"
        outcomes = []
        with self._kernel() as client:
            _set_up(client, setup, marker, channel)
            client.timeout = self._timeout
            for place, cell in enumerate([*cells, Cell(f"{marker}.finish()")]):
                self._raise_if_stopped()
                if place in left_out:
                    outcomes.append(left_out[place])
                    continue
                try:
                    outputs = _execute(client, _source_to_run(cell, marker))
                except (CellTimeoutError, DeadKernelError) as error:
                    raise _KernelLost(place, MISHAPS[type(error).__name__]) from error
                outcomes.append(_read_outcome(outputs, channel, cell.grade_id))
        return outcomes

    @contextmanager
    def _kernel(self) -> Iterator[Execute]:
        self._raise_if_stopped()
        # With no folders to search, "python3" can only mean the Python that is running now.
        kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), log=_LOG)
        client = _new_client(kernel)
        self._kernels.add(kernel)
        try:
            with (
                _course_folder() as folder,
                client.setup_kernel(
                    cleanup_kc=True,
                    cwd=str(folder / "exercises"),
                    env={**os.environ, **ENVIRONMENT, "IPYTHONDIR": str(folder / "ipython")},
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                ),
            ):
                yield client
        finally:
            self._kernels.discard(kernel)

    def _raise_if_stopped(self) -> None:
        if self._stopped:
            raise RuntimeError("grading was stopped")


def _new_client(kernel: AsyncKernelManager) -> Execute:
    client = Execute(
        log=_LOG,
        timeout=SETUP_SECONDS,
        startup_timeout=SETUP_SECONDS,
        iopub_timeout=OUTPUT_SECONDS,
        shutdown_kernel="immediate",
        store_widget_state=False,
        record_timing=False,
        extra_arguments=["--IPKernelApp.capture_fd_output=False"],
    )
    client.km = kernel
    return client


@contextmanager
def _course_folder() -> Iterator[Path]:
    """A temporary folder that is laid out like a learner's, so that "../data" can be read."""
    with tempfile.TemporaryDirectory(prefix="mlbasics-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        shutil.copytree(COURSE / "data", folder / "data")
        (folder / "exercises").mkdir()
        yield folder


def _set_up(client: Execute, setup: str, marker: str, channel: str) -> None:
    """Run the sheet's own setup, and start the marker without leaving any name behind."""
    module = "__import__('importlib').import_module('mlbasics.grading.marker')"
    source = f"{setup}\n{module}.prepare(get_ipython(), {marker!r}, {channel!r})"
    # Kept out of the history, where the student's code could read it.
    if errors := _errors(_execute(client, source, store_history=False)):
        raise RuntimeError(f"the course's own setup failed with {errors[0].ename}")


def _source_to_run(cell: Cell, marker: str) -> str:
    """A check calls the marker, as the student may have given the name `check` to other things."""
    if not cell.is_check:
        return cell.source
    return re.sub(r"^check\(", f"{marker}.check(", cell.source, flags=re.MULTILINE)


def _execute(client: Execute, source: str, store_history: bool = True) -> list[NotebookNode]:
    cell = v4.new_code_cell(source)
    client.nb = NotebookNode(cells=[cell])
    client.execute_cell(cell, 0, store_history=store_history)
    outputs: list[NotebookNode] = cell.outputs
    return outputs


def _errors(outputs: list[NotebookNode]) -> list[NotebookNode]:
    return [output for output in outputs if output.output_type == "error"]


def _read_outcome(outputs: list[NotebookNode], channel: str, exercise: str) -> Outcome:
    reports = [output.data[channel] for output in outputs if channel in output.get("data", {})]
    tampered = any(report["tampered"] for report in reports)
    if errors := _errors(outputs):
        mishap = next((MISHAPS[error.ename] for error in errors if error.ename in MISHAPS), "")
        return Outcome(mishap, errors[0].ename, errors[0].evalue, tampered=tampered)
    verdict = None
    for report in reports:
        if report.get("name") == exercise:
            verdict = Judgement(exercise, report.kind, report.message)
    return Outcome(verdict=verdict, tampered=tampered)
