"""Put each student's total in their row of the gradebook, and leave the rest of it as it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from mlbasics.grading.gradebook import Gradebook, read_number
from mlbasics.grading.platforms import NUMBER, Student
from mlbasics.grading.totals import Total

TWO_DECIMALS = Decimal("0.01")
NAME_AND_ID = re.compile(r".* \((?P<id>.+)\)")


@dataclass(frozen=True)
class FilledGradebook:
    content: bytes
    summary: str
    remarks: list[str]


def match_rows(gradebook: Gradebook, students: Iterable[Student]) -> dict[Student, list[int]]:
    """The rows of each student who has any. A row that two students fit goes to neither."""
    rows_by_id: dict[str, list[int]] = defaultdict(list)
    for number, listed in gradebook.export.students.items():
        rows_by_id[listed.id.casefold()].append(number)

    fitting = {}
    for student in students:
        with_their_id = rows_by_id[_id(student).casefold()]
        if theirs := [number for number in with_their_id if _fits(gradebook, student, number)]:
            fitting[student] = theirs
    claims = Counter(rows[0] for rows in fitting.values())
    return {student: rows for student, rows in fitting.items() if claims[rows[0]] == 1}


def fill(gradebook: Gradebook, totals: dict[Student, Total]) -> FilledGradebook:
    """The export with the marks in it, and what the instructor should know before uploading it."""
    column, listed = gradebook.column, gradebook.export.students
    matched = match_rows(gradebook, totals)
    decimal_point = _decimal_point(gradebook)
    values, remarks = {}, []
    unclaimed = dict(listed)

    for student, total in totals.items():
        mark = _scaled(total, read_number(column.maximum))
        if student not in matched:
            earned = "" if mark is None else f" The mark would be {mark:f}."
            remarks.append(f"Not matched to a row of the gradebook: {student}.{earned}")
        for number in matched.get(student, []):
            unclaimed.pop(number, None)
            old = gradebook.table.rows[number][column.place]
            if mark is None:
                remarks.append(f"Left as it was: {student}, {total.remark}.")
            elif old.casefold() in gradebook.platform.excused:
                remarks.append(f"Left as it was: {student}, whose cell says {old}.")
            else:
                values[number] = gradebook.platform.write_mark(mark, decimal_point)
                if NUMBER.fullmatch(old) and read_number(old) != mark:
                    remarks.append(f"Changed from {old} to {values[number]}: {student}.")
                if total.remark:
                    remarks.append(f"Filled in, but look: {student}, {total.remark}.")
    for student in unclaimed.values():
        remarks.append(f"Left as it was: {student}, for whom no submission was found.")

    content = gradebook.table.with_values(column.place, values).encode(gradebook.encoding)
    summary = (
        f"Filled in {len(values)} of {len(listed)} rows of {column.title}, out of {column.maximum}."
    )
    return FilledGradebook(content, summary, sorted(remarks))


def _id(student: Student) -> str:
    """The student's id. A plain folder is called either by the id, or "Name (id)"."""
    if student.id:
        return student.id
    found = NAME_AND_ID.fullmatch(student.name)
    return found["id"] if found else student.name


def _fits(gradebook: Gradebook, student: Student, row_number: int) -> bool:
    """Whether a row with the student's id is theirs. An id from another platform means nothing."""
    if student.platform is None:
        return True
    row = gradebook.table.rows[row_number]
    return student.platform == gradebook.platform and gradebook.platform.is_own_row(student, row)


def _scaled(total: Total, maximum: Decimal) -> Decimal | None:
    """The total as a mark out of `maximum`, with no zeros after its last decimal."""
    if total.score is None:
        return None
    exact = maximum * total.score / total.out_of
    rounded = exact.quantize(TWO_DECIMALS, ROUND_HALF_UP)
    return min(rounded, maximum).normalize()


def _decimal_point(gradebook: Gradebook) -> str:
    """The decimal point of the export's own marks. If it has none, semicolons go with commas."""
    cells = [gradebook.column.maximum]
    for column in gradebook.export.columns:
        cells += [row[column.place] for row in gradebook.table.rows]
    for cell in cells:
        found = NUMBER.fullmatch(cell)
        if found and found["last_separator"]:
            return found["last_separator"]
    return "," if gradebook.table.delimiter == ";" else "."
