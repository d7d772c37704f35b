"""Moodle: the ZIP file from "Download all submissions", and the grading worksheet."""

import re

from mlbasics.grading.archives import Item
from mlbasics.grading.platforms import (
    NUMBER,
    Column,
    Export,
    Label,
    Platform,
    Row,
    Student,
    folded,
    plain_decimal,
)

# Such as "Ada King_7_assignsubmission_file", a folder, or the same followed by "_work.ipynb".
FILE_NAME = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
PARTICIPANT = re.compile(r"\D+(?P<id>\d+)")  # "Participant 7", in any language
USUAL_NAME_PLACE = 1


def read_names(items: list[Item]) -> dict[str, Label]:
    labels = {}
    for item in items:
        if found := FILE_NAME.fullmatch(item.name):
            labels[item.name] = Label(Student(found["name"], found["id"]), found["file"] or "")
    return labels


def read_export(rows: list[Row]) -> Export | None:
    """The worksheet's students and its one assignment, if half of the rows name a participant.

    The headings are in the teacher's language, so the worksheet is known by what its cells hold.
    """
    headings = [heading.casefold() for heading in rows[0]]
    name_place = headings.index("full name") if "full name" in headings else USUAL_NAME_PLACE
    students = {}
    for number, row in enumerate(rows[1:], start=1):
        if found := PARTICIPANT.fullmatch(row[0]):
            students[number] = Student(row[name_place], found["id"])

    filled_rows = [row for row in rows[1:] if any(row)]
    if not students or len(students) < len(filled_rows) / 2:
        return None
    column = _grade_column(rows[0], [rows[number] for number in students])
    return Export(students, [column] if column else [], is_guess=True)


def is_own_row(student: Student, row: Row) -> bool:
    """Whether the row has the student's name, since a group's number can be a participant's too.

    The name in a download has lost its punctuation, and may have the student's group in front.
    """
    name = _letters(student.name)
    cells = [_letters(cell) for cell in row]
    return not name or any(name.endswith(cell) for cell in cells if cell)


def _grade_column(headings: Row, participants: list[Row]) -> Column | None:
    """The column of grades: by its English heading, or else the last one before a maximum."""
    english = [heading.casefold() for heading in headings]
    if "grade" in english and "maximum grade" in english:
        place = english.index("grade")
        maximum = _shared_number(participants, english.index("maximum grade"))
        return Column(place, headings[place], maximum) if maximum else None

    for place in reversed(range(1, len(headings) - 1)):
        grades = [row[place] for row in participants if row[place]]
        maximum = _shared_number(participants, place + 1)
        if maximum and all(NUMBER.fullmatch(grade) for grade in grades):
            return Column(place, headings[place], maximum)
    return None


def _shared_number(rows: list[Row], place: int) -> str | None:
    """The number that every row has in this column, if there is one."""
    first = rows[0][place]
    is_shared = all(row[place] == first for row in rows)
    return first if is_shared and NUMBER.fullmatch(first) else None


def _letters(text: str) -> str:
    return "".join(character for character in folded(text) if character.isalpha())


PLATFORM = Platform(
    name="Moodle",
    export_needed="Moodle's grading worksheet for the assignment",
    read_names=read_names,
    read_export=read_export,
    write_mark=plain_decimal,
    is_own_row=is_own_row,
)
