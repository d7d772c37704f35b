"""Re-run notebooks and store their outputs, with nothing that differs from one run to the next."""

from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from mlbasics import CommandError
from mlbasics.files import read_notebook, write_notebook
from mlbasics.stills import keep_stills

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> bool:
    """Run one notebook and say whether its file changed. If a cell fails, the file is kept."""
    notebook = read_notebook(path)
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
    notebook.metadata.update(METADATA)
    keep_stills(notebook)
    return write_notebook(path, notebook)
