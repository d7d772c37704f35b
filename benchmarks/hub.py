"""A class logs in to a real JupyterHub and runs one lesson, all at once.

    MLBASICS_HUB_INSTALL=/opt/ml-basics python benchmarks/hub.py [STUDENTS]

It needs root, as it makes a Unix account for each student, and removes them afterwards. Memory is
PSS, which divides a shared page among the processes that use it, so the figures can be added up.
RSS counts such a page in full for each. Both are read after the lesson, with its kernel open.
"""

import contextlib
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests/install"))
from classroom import Visitor, classroom

LESSON = "notebooks/03_metrics.ipynb"


def megabytes(processes, kind="pss"):
    return sum(getattr(process.memory_full_info(), kind) for process in processes) / 1e6


def all_at_once(title, task, visitors):
    start = time.perf_counter()

    def timed(visitor):
        task(visitor)
        return time.perf_counter() - start

    with ThreadPoolExecutor(len(visitors)) as pool:
        seconds = list(pool.map(timed, visitors))
    print(f"{title}: median {statistics.median(seconds):.0f} s, last {max(seconds):.0f} s")


def arrive(visitor):
    assert visitor.log_in()
    visitor.start_server()


def run_lesson(visitor, open_kernels):
    notebook = visitor.ask("GET", f"{visitor.server}api/contents/{LESSON}").json()["content"]
    run = open_kernels.enter_context(visitor.kernel("notebooks"))
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            run(cell["source"])


def main(size=20):
    with classroom(size) as (hub, accounts), contextlib.ExitStack() as open_kernels:
        hub.class_list.write_text("\n".join(account.name for account in accounts))
        hub.start()
        visitors = [Visitor(hub, account) for account in accounts]
        print(f"Students: {size}. Lesson: {LESSON}")
        all_at_once("first login, until the server is ready", arrive, visitors)
        idle = statistics.mean(megabytes(account.processes()) for account in accounts)
        all_at_once("Run All", lambda visitor: run_lesson(visitor, open_kernels), visitors)

        each = [megabytes(account.processes()) for account in accounts]
        alone = max(megabytes(account.processes(), "rss") for account in accounts)
        own = megabytes(process for process in hub.processes() if process.username() == "root")
        print(f"each student, server only: {idle:.0f} MB")
        print(
            f"each student, server and kernel: {statistics.mean(each):.0f} MB "
            f"(largest {max(each):.0f} MB; RSS {alone:.0f} MB)"
        )
        print(f"the hub and its proxy: {own:.0f} MB")
        print(f"in all: {own + sum(each):.0f} MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
