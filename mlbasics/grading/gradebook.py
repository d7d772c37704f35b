"""Read a platform's exported gradebook, and find the column that the marks belong in."""

import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from mlbasics import CommandError
from mlbasics.grading import lms
from mlbasics.grading.csv_table import MisplacedQuote, Table, parse
from mlbasics.grading.platforms import Column, Export, Platform, Row, folded

DELIMITERS = (",", ";", "\t")
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
EARLIER_SEPARATOR = re.compile(r"[.,](?=.*[.,])")
FEWEST_COLUMNS = 2


@dataclass(frozen=True)
class Gradebook:
    platform: Platform
    encoding: str
    table: Table
    export: Export
    column: Column  # the one to fill in


def read_gradebook(path: Path, column: str | None = None) -> Gradebook:
    """The gradebook in this file. `column` names the assignment, if there are several."""
    # An .xls that is text is Excel's "Unicode Text". Either way, a byte order mark stays in the
    # text, and is written back.
    encoding = "utf-16-le" if path.suffix.lower() == ".xls" else "utf-8"
    text = _read_text(path, encoding)
    misplaced_quotes = []
    for delimiter in DELIMITERS:
        try:
            table = parse(text, delimiter)
        except MisplacedQuote as error:
            if error.line > 1:  # on the first line, it means only that the delimiter is another
                misplaced_quotes.append(error.line)
            continue
        if recognised := _recognise(table.rows):
            platform, export = recognised
            chosen = _choose_column(path, platform, export, table.rows[0], column)
            return Gradebook(platform, encoding, table, export, chosen)
    raise _not_a_gradebook(path, misplaced_quotes)


def read_number(text: str) -> Decimal:
    """The number in a cell, where the last comma or full stop is the decimal point."""
    return Decimal(EARLIER_SEPARATOR.sub("", text).replace(",", "."))


def _read_text(path: Path, encoding: str) -> str:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise CommandError(f"Cannot read the gradebook, {path}: {error.strerror}.") from error
    if content.startswith(WORKBOOK_STARTS):
        raise CommandError(f"{path} is a workbook. Export the gradebook as CSV.")
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        raise CommandError(
            f"{path} is not in {encoding.upper()}. Use the file as the platform exported it, under "
            'its own name. Or open it in a spreadsheet, and save it as "CSV UTF-8".'
        ) from error


def _recognise(rows: list[Row]) -> tuple[Platform, Export] | None:
    """The platform that wrote these rows, and what it finds in them."""
    if not rows or len(rows[0]) < FEWEST_COLUMNS:
        return None
    guess = None
    for platform in lms.platforms():
        export = platform.read_export(rows)
        if export and export.is_guess:
            guess = platform, export
        elif export:
            return platform, export
    return guess


def _choose_column(
    path: Path, platform: Platform, export: Export, headings: Row, name: str | None
) -> Column:
    if not export.columns:
        raise CommandError(
            f"{path} has no column of marks with a maximum. The assignment must be graded in "
            f"points in {platform.name}, and not on a scale."
        )
    fitting = export.columns if name is None else _columns_called(name, export.columns, headings)
    if len(fitting) != 1:
        found = "several assignments" if fitting else "no assignment"
        called = "" if name is None else f" called {name!r}"
        choices = "".join(f"\n    {headings[each.place]}" for each in fitting or export.columns)
        raise CommandError(f"{path} has {found}{called}. Choose one with --column:{choices}")
    column = fitting[0]
    if column.shown_as or read_number(column.maximum) == 0:
        raise CommandError(
            f"{column.title} is shown as {column.shown_as or 'points'}, out of {column.maximum}. "
            f"In {platform.name}, have it show a score with a maximum above 0, and export again."
        )
    return column


def _columns_called(name: str, columns: list[Column], headings: Row) -> list[Column]:
    """The columns with this title or whole heading or, failing that, with this id."""
    wanted = folded(name)
    titled = []
    for column in columns:
        if wanted in (folded(column.title), folded(headings[column.place])):
            titled.append(column)
    return titled or [column for column in columns if column.id == wanted]


def _not_a_gradebook(path: Path, misplaced_quotes: list[int]) -> CommandError:
    lines = [
        f"{path} is not a gradebook that this command knows. "
        'It needs one of these, saved as "CSV UTF-8":'
    ]
    lines += [f"    {platform.export_needed}" for platform in lms.platforms()]
    if misplaced_quotes:
        lines.append(f"Or a quotation mark is out of place, on line {misplaced_quotes[0]}.")
    return CommandError("\n".join(lines))
