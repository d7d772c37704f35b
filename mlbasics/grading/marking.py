"""Mark a whole class on every core, and keep each student's best copy of each sheet.

The work is done in the kernels, which are processes of their own. A thread waits on each.
"""

from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor, wait

from joblib import cpu_count  # type: ignore[import-untyped, unused-ignore]

from helpers.checking import catalogue
from mlbasics.grading.entries import Entry, Result
from mlbasics.grading.notebooks import Cell, Handout
from mlbasics.grading.old_sheets import cells_to_run
from mlbasics.grading.runner import Runner
from mlbasics.grading.scoring import score

LONGEST_PROBLEM = 200
WAIT_SECONDS = 0.5  # on Windows, Ctrl+C cannot break into a wait that has no time limit


def mark_all(
    entries: list[Entry], timeout: int, workers: int | None = None
) -> Generator[Entry, None, None]:
    """Each entry in turn, once it is filled in. Notebooks with the same code are run once."""
    catalogue()  # loaded before the threads, which would race to do it
    runner = Runner(timeout)
    # A kernel spends part of its short life waiting, so one more than the cores keeps them busy.
    pool = ThreadPoolExecutor(workers or cpu_count() + 1)
    started: dict[tuple[str, tuple[Cell, ...]], Future[Result]] = {}

    def start(handout: Handout, theirs: list[Cell]) -> Future[Result]:
        key = handout.name, tuple(cell for cell in theirs if cell.is_code or cell.grade_id)
        if key not in started:
            started[key] = pool.submit(_mark, runner, handout, theirs)
        return started[key]

    try:
        queue = []
        for entry in entries:
            jobs = [start(entry.handout, copy.cells) for copy in entry.copies]
            queue.append((entry, jobs))
        for entry, jobs in queue:
            if results := _wait_for(jobs):
                best = results.index(max(results, key=_worth))
                entry.work, entry.result = entry.copies[best], results[best]
            yield entry
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        runner.stop()
        pool.shutdown()


def _mark(runner: Runner, handout: Handout, theirs: list[Cell]) -> Result:
    try:
        cells = cells_to_run(handout, theirs)
        return score(handout, cells, runner.run(handout.setup, cells))
    except Exception as error:  # whatever it was, the rest of the class is still marked
        one_line = " ".join(str(error).split())
        return Result(problem=one_line[:LONGEST_PROBLEM] or type(error).__name__)


def _wait_for(jobs: list[Future[Result]]) -> list[Result]:
    while wait(jobs, timeout=WAIT_SECONDS).not_done:
        pass
    return [job.result() for job in jobs]


def _worth(result: Result) -> int:
    """Its score. Even a score of 0 is worth more than a copy that could not be graded."""
    return -1 if result.score is None else result.score
