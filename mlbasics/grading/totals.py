"""Decide which sheets the class handed in, and add up each student's marks on them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from mlbasics import CommandError, course
from mlbasics.grading.entries import Entry
from mlbasics.grading.platforms import Student
from mlbasics.grading.scoring import TAMPERED


@dataclass(frozen=True)
class Total:
    score: int | None  # None if any number would be a guess
    out_of: int
    remark: str = ""


def sheets_that_count(entries: list[Entry], lessons: Sequence[str] = ()) -> list[str]:
    """The sheets of `lessons`, or else those answered half as often as the commonest, or more.

    So one student's stray sheet, or the blank ones in a copy of the whole course, cost no marks.
    """
    handed_in = {entry.handout.name for entry in entries}
    if lessons:
        chosen = course.lessons(lessons)
        for lesson in chosen:
            if lesson.name not in handed_in:
                raise CommandError(f"Nobody handed in the sheet of lesson {lesson.number}.")
        return [lesson.name for lesson in chosen]
    answers = Counter(entry.handout.name for entry in entries if entry.answered)
    needed = max(answers.values(), default=0) / 2
    return [sheet for sheet in sorted(handed_in) if answers[sheet] >= needed]


def totals(entries: list[Entry], sheets: list[str]) -> dict[Student, Total]:
    """Each student's sum over these sheets."""
    by_student: dict[Student, list[Entry]] = defaultdict(list)
    for entry in entries:
        if entry.handout.name in sheets:
            by_student[entry.student].append(entry)
    return {student: _total(theirs) for student, theirs in by_student.items()}


def _total(entries: list[Entry]) -> Total:
    scores = [entry.score for entry in entries if entry.score is not None]
    may_be_more = any(entry.result.problem or entry.in_doubt for entry in entries)
    remarks = [_remark(entry) for entry in entries]
    return Total(
        score=sum(scores) if scores and not may_be_more else None,
        out_of=sum(entry.handout.max_score for entry in entries),
        remark="; ".join(remark for remark in remarks if remark),
    )


def _remark(entry: Entry) -> str:
    """Why the instructor should look at this part of a total, or nothing if all is well."""
    if entry.score is None or TAMPERED in entry.result.notes:
        return f"{entry.handout.name} {entry.status}"
    if entry.in_doubt:
        return f"{entry.handout.name} is blank, beside a file that was not read"
    return ""
