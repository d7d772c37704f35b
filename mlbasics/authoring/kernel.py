"""Run one of the course's own notebooks."""

from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from mlbasics import CommandError


def run_notebook(notebook: NotebookNode, path: Path) -> None:
    """Run `notebook` as if it were the file at `path`. Only the one in memory gets the outputs."""
    # With no folders to search, "python3" can only mean the Python that is running now.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        kernel,
        timeout=600,
        extra_arguments=["--log-level=ERROR"],
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        resources={"metadata": {"path": str(path.parent)}},
    )
    try:
        client.execute(cleanup_kc=True)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise CommandError(f"{path.name} failed, and was left as it was.\n{error}") from error
