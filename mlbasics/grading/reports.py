"""Write the table of marks, and a page of feedback for each student."""

import csv
import io
from html import escape
from itertools import groupby
from pathlib import Path

from mlbasics import CommandError
from mlbasics.files import write_whole
from mlbasics.grading.collecting import Entry

GRADES, FEEDBACK = "grades.csv", "feedback"
COLUMNS = ("student", "notebook", "score", "max_score", "status")
SIGNATURE = '<meta name="generator" content="mlbasics grade">'
STYLE = """
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem;
       color: #1a1a1a; background: #fff; overflow-wrap: anywhere }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #ccc }
h3 { font-size: 1rem; margin: 0 }
pre { white-space: pre-wrap; margin: .3rem 0; font-size: .875rem }
section { border-left: 4px solid #d55e00; background: #f6f6f6; margin: .8rem 0; padding: .5rem 1em }
section.right { border-color: #0072b2 }
"""


def prepare(out: Path, students: set[str]) -> None:
    """Find out before the long wait whether the results can be written, and at no one's cost."""
    signs = {out / GRADES: ",".join(COLUMNS)} | {_page_path(out, s): SIGNATURE for s in students}
    try:
        for path, sign in signs.items():
            if path.exists():
                with path.open("r+b") as file:
                    start = file.read(200).decode("utf-8-sig", "replace")
                if sign not in start.splitlines():
                    raise CommandError(
                        f"{path} was not written by this command, or has been changed since. "
                        "Move it, or name another folder for the marks."
                    )
        (out / FEEDBACK).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _cannot_write(error) from error


def write(out: Path, entries: list[Entry]) -> None:
    try:
        for student, theirs in groupby(entries, lambda entry: entry.student):
            page = _page(student, list(theirs))
            write_whole(_page_path(out, student), page.encode(errors="replace"))
        # Excel reads UTF-8 only if it starts with a byte order mark.
        write_whole(out / GRADES, _table(entries).encode("utf-8-sig", "replace"))
    except OSError as error:
        raise _cannot_write(error) from error


def _cannot_write(error: OSError) -> CommandError:
    return CommandError(
        f"Cannot write {error.filename2 or error.filename}: {error.strerror}. "
        "Close it if it is open in another program, or name another folder for the marks."
    )


def _page_path(out: Path, student: str) -> Path:
    return out / FEEDBACK / f"{student}.html"


def _table(entries: list[Entry]) -> str:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(COLUMNS)
    for entry in entries:
        is_formula = entry.student.lstrip().startswith(("=", "+", "-", "@"))
        student = f"'{entry.student}" if is_formula else entry.student
        handout = entry.handout
        table.writerow([student, handout.name, entry.score, handout.max_score, entry.status])
    return text.getvalue()


def _page(student: str, entries: list[Entry]) -> str:
    lines = [
        "<!doctype html>",
        '<html lang="en-GB">',
        '<meta charset="utf-8">',
        SIGNATURE,
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>Feedback for {escape(student)}</title>",
        f"<style>{STYLE}</style>",
        f"<h1>Feedback for {escape(student)}</h1>",
    ]
    for entry in entries:
        score = "no mark" if entry.score is None else f"{entry.score} of {entry.handout.max_score}"
        file = f" File: {entry.work.name}" if entry.work else ""
        lines.append(f"<h2>{escape(entry.handout.name)}: {score}</h2>")
        lines.append(f"<p>{escape(f'{entry.status[0].upper()}{entry.status[1:]}.{file}')}</p>")
        for mark in entry.marks:
            lines.append(
                f'<section class="{"right" if mark.score == mark.points else "wrong"}">'
                f"<h3>{escape(mark.title)} ({mark.score} of {mark.points})</h3>"
                f"<pre>{escape(mark.message)}</pre></section>"
            )
        if entry.errors:
            lines.append("<h3>Cells of yours that did not run to the end</h3>")
        for source, message in entry.errors:
            lines.append(
                f"<section><pre>{escape(source)}</pre>"
                f"<pre><strong>{escape(message)}</strong></pre></section>"
            )
    return "\n".join([*lines, "</html>", ""])
