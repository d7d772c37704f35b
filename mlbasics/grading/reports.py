"""Write the results, and replace or remove only what an earlier run wrote."""

import csv
import hashlib
import io
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, fields
from pathlib import Path

from mlbasics import CommandError
from mlbasics.files import write_whole
from mlbasics.grading import pages
from mlbasics.grading.entries import Entry
from mlbasics.grading.page_names import page_names
from mlbasics.grading.questions import Question, questions

GRADES = "grades.csv"
QUESTIONS = "questions.csv"
GRADEBOOK = "gradebook.csv"
INSTRUCTOR = "instructor.html"
FEEDBACK = "feedback"

GRADE_COLUMNS = ("student", "notebook", "score", "max_score", "status")
QUESTION_COLUMNS = tuple(field.name for field in fields(Question))
SIGNED_WITHIN = 200  # bytes from the start of a file
FORMULA_STARTS = ("=", "+", "-", "@")


def prepare(out: Path, students: Iterable[str], export: Path | None) -> None:
    """Make the folder, or stop now if writing the results would fail or destroy someone's file."""
    signatures = {
        out / GRADES: ",".join(GRADE_COLUMNS),
        out / QUESTIONS: ",".join(QUESTION_COLUMNS),
        out / INSTRUCTOR: pages.SIGNATURE,
    }
    for name in page_names(students).values():
        signatures[out / FEEDBACK / name] = pages.SIGNATURE
    try:
        if export and (out / GRADEBOOK).exists():
            _check_is_not_the_export(out / GRADEBOOK, export)
            _check_can_replace(out / GRADEBOOK, is_ours=_holds_our_gradebook(out))
        for path, signature in signatures.items():
            if path.exists():
                _check_can_replace(path, is_ours=_is_signed(path, signature))
        (out / FEEDBACK).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _cannot_write(error) from error


def write(
    out: Path, entries: list[Entry], lists: dict[str, list[str]], gradebook: bytes | None
) -> None:
    """Write every result. `lists` go on the instructor's page, each under its heading."""
    asked = questions(entries)
    sheets = sorted({entry.handout.name for entry in entries if entry.answered})
    overview = pages.instructor(asked, sheets, lists, _stamp(gradebook) if gradebook else "")
    try:
        _write_feedback(out / FEEDBACK, entries)
        write_whole(out / GRADES, _csv(GRADE_COLUMNS, [_grade_row(entry) for entry in entries]))
        write_whole(out / QUESTIONS, _csv(QUESTION_COLUMNS, [astuple(each) for each in asked]))
        if gradebook:
            write_whole(out / GRADEBOOK, gradebook)
        elif _holds_our_gradebook(out):  # its marks are no longer those of grades.csv
            (out / GRADEBOOK).unlink()
        write_whole(out / INSTRUCTOR, overview)
    except OSError as error:
        raise _cannot_write(error) from error


def _write_feedback(folder: Path, entries: list[Entry]) -> None:
    """Write each student's page, and remove the pages of those who have left."""
    by_student: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_student[str(entry.student)].append(entry)
    names = page_names(by_student)
    for path in folder.glob("*.html"):
        if path.name not in names.values() and _is_signed(path, pages.SIGNATURE):
            path.unlink()
    for student, name in names.items():
        write_whole(folder / name, pages.feedback(student, by_student[student]))


def _check_is_not_the_export(path: Path, export: Path) -> None:
    if path.samefile(export):
        raise CommandError(
            f"The filled-in gradebook would replace your export, {export}. "
            "Rename the export, or name another folder for the marks."
        )


def _check_can_replace(path: Path, is_ours: bool) -> None:
    if not is_ours:
        raise CommandError(
            f"{path} was not written by this command, or has been changed since. "
            "Move it, or name another folder for the marks."
        )
    path.open("r+b").close()  # fails on Windows while Excel has the file open


def _is_signed(path: Path, signature: str) -> bool:
    """Whether one of the file's first lines is the one that this command always writes."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        opening = file.read(SIGNED_WITHIN).decode("utf-8-sig", errors="replace")
    return signature in opening.splitlines()


def _stamp(gradebook: bytes) -> str:
    """The gradebook's fingerprint. It can carry no signature, so the instructor's page has this."""
    return f"{GRADEBOOK} {hashlib.sha256(gradebook).hexdigest()}"


def _holds_our_gradebook(out: Path) -> bool:
    gradebook, overview = out / GRADEBOOK, out / INSTRUCTOR
    if not (gradebook.is_file() and overview.is_file()):
        return False
    return _stamp(gradebook.read_bytes()).encode() in overview.read_bytes()


def _cannot_write(error: OSError) -> CommandError:
    return CommandError(
        f"Cannot write {error.filename2 or error.filename}: {error.strerror}. "
        "Close it if it is open in another program, or name another folder for the marks."
    )


def _grade_row(entry: Entry) -> tuple[object, ...]:
    sheet = entry.handout
    return str(entry.student), sheet.name, entry.score, sheet.max_score, entry.status


def _csv(columns: Sequence[str], rows: list[tuple[object, ...]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    for row in rows:
        writer.writerow([_never_a_formula(value) for value in row])
    # Excel reads UTF-8 only if it starts with a byte order mark.
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _never_a_formula(value: object) -> object:
    """The value, with an apostrophe in front if a spreadsheet would run it as a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS)
    return f"'{value}" if is_formula else value
