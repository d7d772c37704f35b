"""Mark a class's exercise notebooks with nbgrader, and write the marks and the feedback."""

import sys
from pathlib import Path

from mlbasics import CommandError, need_teach_extra


def grade(submissions: Path, out: Path, timeout: int = 60) -> None:
    """Write grades.csv and feedback/STUDENT.html in `out`. A cell may run for `timeout` seconds."""
    need_teach_extra("nbgrader")
    # Every student's kernel imports this package, and has no use for these.
    from mlbasics.grading import collecting, marking, reports

    if timeout < 1:
        raise CommandError("The time allowed for a cell must be 1 second or more.")
    submissions, out = submissions.resolve(), out.resolve()
    entries = collecting.collect(submissions, out)
    reports.prepare(out, {entry.student for entry in entries})
    loose = collecting.loose_files(submissions)

    print(f"Notebooks to run: {sum(bool(entry.work) for entry in entries)}", flush=True)
    for number, entry in enumerate(marking.mark_all(entries, timeout), 1):
        score = "" if entry.score is None else f"{entry.score}/{entry.handout.max_score}, "
        _say(
            f"[{number}/{len(entries)}] {entry.student}, {entry.handout.name}: "
            f"{score}{entry.status}"
        )
    reports.write(out, entries)
    for name in loose:
        _say(f"Left out, because it is in no student's folder: {name}")
    _say(f"The marks are in {out / reports.GRADES}, and the feedback in {out / reports.FEEDBACK}")


def _say(text: str) -> None:
    """Print, even a name that the console has no letters for."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), flush=True)
