"""Run a cell as a reader would who pasted it into an empty file, without the course."""

import contextlib
import io
import multiprocessing
import runpy
import sys
from concurrent.futures import ProcessPoolExecutor

# Importing these takes longer than most cells do. On Linux, one process imports them and does
# nothing else, and each cell runs in a fresh fork of it. Elsewhere a fork is not safe.
SLOW_TO_IMPORT = [
    "matplotlib.pyplot",
    "pandas",
    "pytest",
    "sklearn.ensemble",
    "sklearn.linear_model",
]


def printed_by(script, folder):
    """What `script` prints when it runs in `folder`, in a process in which nothing else has run."""
    if sys.platform == "linux":
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(SLOW_TO_IMPORT)
    else:
        context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context) as process:
        return process.submit(_run, script, folder).result()


def _run(script, folder):
    import matplotlib

    matplotlib.use("agg")
    sys.modules.update(helpers=None, mlbasics=None)  # so that importing either of them fails
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()) as printed:
        runpy.run_path(str(script), run_name="__main__")
    return printed.getvalue()
