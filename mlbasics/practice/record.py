"""The learner's record of drill answers, and when each question is due again.

The file is only ever added to, one line of JSON for an answer. So a damaged line, a line from a
later version, or a second notebook writing at the same moment costs no other answer.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path

FILE = "drill.jsonl"
VERSION = 1
BELIEVABLE_YEARS = range(2001, 3000)

# A miss goes back to the first wait. Each right answer that was due moves on to the next.
WAITS = (
    timedelta(minutes=3),
    timedelta(hours=18),
    timedelta(days=3),
    timedelta(days=7),
    timedelta(days=21),
    timedelta(days=60),
)
RIGHT_FIRST_TIME = WAITS.index(timedelta(days=7))  # the stage at which such a question starts
LAST_STAGE = len(WAITS) - 1


@dataclass(frozen=True)
class Answer:
    question: str  # the question's id
    time: datetime
    right: bool


@dataclass(frozen=True)
class Standing:
    """How well a question is known."""

    stage: int  # a place in WAITS
    due: datetime
    last_asked: datetime


def add(folder: Path, answer: Answer) -> None:
    fields = {
        "version": VERSION,
        "question": answer.question,
        "time": answer.time.isoformat(timespec="seconds"),
        "right": answer.right,
    }
    with (folder / FILE).open("ab", buffering=0) as file:
        # The newline comes first, to end any line that a crash left unfinished.
        file.write(f"\n{json.dumps(fields)}".encode())


def read(folder: Path) -> list[Answer]:
    """Every readable answer in the folder's record, oldest first."""
    path = folder / FILE
    if not path.is_file():
        return []
    answers = []
    for line in path.read_text("utf-8-sig", errors="replace").split("\n"):
        try:
            answers.append(_read_line(line))
        except ValueError:
            continue
    return answers


def standings(answers: Iterable[Answer]) -> dict[str, Standing]:
    """Where each question stands after these answers, by its id."""
    found: dict[str, Standing] = {}
    for answer in answers:
        found[answer.question] = _standing_after(answer, found.get(answer.question))
    return found


def _read_line(line: str) -> Answer:
    """The answer on one line. A damaged line, or one of another version, raises ValueError."""
    match json.loads(line):
        case {"version": version, "question": str(name), "time": str(when), "right": bool(right)}:
            time = datetime.fromisoformat(when)
            if version == VERSION and time.tzinfo and time.year in BELIEVABLE_YEARS:
                return Answer(name, time, right)
    raise ValueError(f"This is not an answer of version {VERSION}: {line}")


def _standing_after(answer: Answer, before: Standing | None) -> Standing:
    if not answer.right:
        stage = 0
    elif before is None:
        stage = RIGHT_FIRST_TIME
    elif answer.time < before.due:  # answering early does not lengthen the wait
        return replace(before, last_asked=answer.time)
    else:
        stage = min(before.stage + 1, LAST_STAGE)
    return Standing(stage, due=answer.time + WAITS[stage], last_asked=answer.time)
