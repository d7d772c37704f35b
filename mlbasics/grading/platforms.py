"""What the grader asks of a learning platform, and the forms of the answers. See `lms`."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

from mlbasics.grading.archives import Item

NUMBER = re.compile(r"\d+(?:(?P<last_separator>[.,])\d+)*")  # such as 20, 6,67 or 1,500.00

Row = list[str]


@dataclass(frozen=True)
class Student:
    name: str
    id: str = ""
    has_full_name: bool = True  # if not, the name in the gradebook takes its place
    platform: "Platform | None" = None  # the grader sets this; a plain folder has none

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name


@dataclass(frozen=True)
class Label:
    """What a platform says in the name of a file or a folder at the top of its download."""

    student: Student
    file: str = ""  # the student's own name for it; empty if the platform added it

    # For a platform that dates each attempt. Only the latest at each assignment counts.
    assignment: str = ""
    time: str = ""  # written so that a later time sorts after an earlier one

    # For a platform that numbers each upload. It replaces earlier ones with the same original name.
    upload_number: int = 0
    original_name: str = ""  # the file's name when it was first uploaded


@dataclass(frozen=True)
class Column:
    """An assignment's column in an exported gradebook."""

    place: int  # counted from 0
    title: str
    maximum: str  # as the export writes it
    id: str = ""
    shown_as: str = ""  # empty if the marks are shown as points


@dataclass(frozen=True)
class Export:
    """Where the students and the assignments are in an exported gradebook."""

    students: dict[int, Student]  # by the number of the row, where the headings are row 0
    columns: list[Column]
    is_guess: bool = False  # no heading shows whose it is, so any other platform comes first


def plain_decimal(mark: Decimal, decimal_point: str) -> str:
    """The mark with no more digits than it needs, such as 20, 14.29 or 6,67."""
    return f"{mark:f}".replace(".", decimal_point)


def _any_row(student: Student, row: Row) -> bool:
    return True


@dataclass(frozen=True)
class Platform:
    """All that is particular to one learning platform."""

    name: str

    # The file to export, as the instructor is told when they give some other file.
    export_needed: str

    # Given the files and folders at the top of a download: a label for each name that it knows.
    read_names: Callable[[list[Item]], dict[str, Label]]

    # Given the rows of a CSV file: what they hold, or None if this platform did not write them.
    read_export: Callable[[list[Row]], Export | None]

    # Given a mark and the export's decimal point: the text for the student's cell.
    write_mark: Callable[[Decimal, str], str]

    # Whether a row that has a student's id is really theirs.
    is_own_row: Callable[[Student, Row], bool] = _any_row

    # What a cell says, in lower case, when the student is excused. Such a cell is never filled.
    excused: tuple[str, ...] = ("ex", "excused", "exempt", "n/a")

    # True if a student might give a file such a name by chance. The names are then believed only
    # where most of a download has them.
    has_plain_names: bool = False


def folded(text: str) -> str:
    """The text in a form for comparing: capitals and the way accents are stored do not matter."""
    return unicodedata.normalize("NFKD", text).strip().casefold()
