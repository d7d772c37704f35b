"""The steps of `mlbasics grade`. All that can be refused is refused before any notebook runs."""

import io
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from mlbasics import CommandError
from mlbasics.grading import reports
from mlbasics.grading.archives import Item
from mlbasics.grading.collection import collect
from mlbasics.grading.entries import Entry
from mlbasics.grading.filled_gradebook import fill, match_rows
from mlbasics.grading.gradebook import Gradebook, read_gradebook
from mlbasics.grading.marking import mark_all
from mlbasics.grading.totals import sheets_that_count, totals


def run(
    submissions: Path,
    out: Path,
    timeout: int,
    export: Path | None,
    column: str | None,
    lessons: Sequence[str],
    workers: int | None,
) -> None:
    _check_options(timeout, export, column, lessons)
    gradebook = read_gradebook(export, column) if export else None
    entries, loose = collect(submissions, out)
    if gradebook:
        _take_names_from(gradebook, entries)
    entries.sort(key=_alphabetical)
    sheets = sheets_that_count(entries, lessons)
    reports.prepare(out, [str(entry.student) for entry in entries], export)

    about_sheets = _about_sheets(entries, sheets) if gradebook else []
    _say(*about_sheets)
    _mark_and_show_progress(entries, timeout, workers)

    filled = fill(gradebook, totals(entries, sheets)) if gradebook else None
    about_rows = [filled.summary, *filled.remarks] if filled else []
    about_entries = [_describe(entry) for entry in entries if entry.remarks]
    left_out = _about_loose_files(loose, submissions, export)
    lists = {
        "The gradebook": about_sheets + about_rows,
        "Submissions to look at": about_entries + left_out,
    }
    reports.write(out, entries, lists, filled.content if filled else None)

    _say(*left_out, *about_rows)
    _say(f"The marks are in {out / reports.GRADES}, and the feedback in {out / reports.FEEDBACK}")
    _say(f"What to teach again is in {out / reports.INSTRUCTOR}")
    if gradebook:
        _say(f"Upload {out / reports.GRADEBOOK} to {gradebook.platform.name}.")


def _check_options(
    timeout: int, export: Path | None, column: str | None, lessons: Sequence[str]
) -> None:
    if timeout < 1:
        raise CommandError("The time allowed for a cell must be 1 second or more.")
    if (column is not None or lessons) and not export:
        raise CommandError(
            "--column and --lessons say how to fill in a gradebook. Add --gradebook."
        )


def _take_names_from(gradebook: Gradebook, entries: list[Entry]) -> None:
    """Use the gradebook's name for a student whom the download calls "kingada" or a username."""
    rows = match_rows(gradebook, {entry.student for entry in entries})
    listed = gradebook.export.students
    if not rows:
        example = f", such as {listed[min(listed)]}" if listed else ""
        raise CommandError(
            f"None of the students, such as {entries[0].student}, matches a row of this "
            f"{gradebook.platform.name} gradebook{example}. Export it from the same assignment "
            "as the download. A plain folder must have the student's id for its name."
        )
    for entry in entries:
        student = entry.student
        if student in rows and not student.has_full_name:
            first_row = rows[student][0]
            entry.student = replace(student, name=listed[first_row].name or student.name)


def _alphabetical(entry: Entry) -> tuple[str, str]:
    name = str(entry.student)
    return name.casefold(), name


def _mark_and_show_progress(entries: list[Entry], timeout: int, workers: int | None) -> None:
    _say(f"Notebooks to run: {sum(len(entry.copies) for entry in entries)}")
    with closing(mark_all(entries, timeout, workers)) as marked:
        for number, entry in enumerate(marked, start=1):
            _say(f"[{number}/{len(entries)}] {_describe(entry)}")


def _about_sheets(entries: list[Entry], sheets: list[str]) -> list[str]:
    lines = [f"The gradebook's mark is the sum over {', '.join(sheets)}."]
    answered = {entry.handout.name for entry in entries if entry.answered}
    if others := sorted(answered - set(sheets)):
        lines.append(f"Graded, but not in that sum: {', '.join(others)}. To choose, use --lessons.")
    return lines


def _about_loose_files(loose: list[Item], submissions: Path, export: Path | None) -> list[str]:
    """A line for each file that belongs to no student, unless it is the exported gradebook."""
    lines = []
    for item in loose:
        if export and export.resolve() == submissions / item.name:
            continue
        reason = item.problem or "is in no student's folder"
        lines.append(f"Left out, because it {reason}: {item.name}")
    return lines


def _describe(entry: Entry) -> str:
    score = "" if entry.score is None else f"{entry.score}/{entry.handout.max_score}, "
    return f"{entry.student}, {entry.handout.name}: {score}{entry.status}"


def _say(*lines: str) -> None:
    """Print, with a space for a control code and "?" for a letter that the console lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    for line in lines:
        print("".join(letter if letter.isprintable() else " " for letter in line), flush=True)
