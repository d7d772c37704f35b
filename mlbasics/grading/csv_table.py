"""Change some cells of a CSV file and no other character, which the csv module cannot promise."""

import re
from dataclasses import dataclass
from functools import cached_property

# What may come before the first row: a byte order mark, and a line that tells Excel the delimiter.
PREAMBLE = re.compile(r"\ufeff?(sep=.\r?\n)?")
QUOTED_CELL = r'(?:"[^"]*")+'  # within it, a quotation mark is written twice
LINE_END = r"\r\n|\r|\n|\Z"


class MisplacedQuote(Exception):
    def __init__(self, line: int) -> None:
        super().__init__(line)
        self.line = line


@dataclass(frozen=True)
class Table:
    """A file's text, and the slice of it that each cell of each row takes up."""

    text: str
    delimiter: str
    cells: list[list[slice]]

    @cached_property
    def rows(self) -> list[list[str]]:
        """The values, without quotes or outer spaces. No row is shorter than the first."""
        rows = []
        for cells in self.cells:
            values = [_value(self.text[cell]) for cell in cells]
            missing = len(self.cells[0]) - len(values)
            rows.append(values + [""] * missing)
        return rows

    def with_values(self, column: int, values: dict[int, str]) -> str:
        """The text with new values in one column, by row. A value may hold no quotation mark."""
        pieces = []
        copied_to = 0
        for row_number, value in sorted(values.items()):
            cell, new_text = self._replacement(self.cells[row_number], column, value)
            pieces += [self.text[copied_to : cell.start], new_text]
            copied_to = cell.stop
        pieces.append(self.text[copied_to:])
        return "".join(pieces)

    def _replacement(self, row: list[slice], column: int, value: str) -> tuple[slice, str]:
        """Which slice of the text to replace, and with what. A quoted cell stays quoted."""
        has_cell = column < len(row)
        was_quoted = has_cell and self.text[row[column]].startswith('"')
        if was_quoted or self.delimiter in value:
            value = f'"{value}"'
        if has_cell:
            return row[column], value
        end_of_row = row[-1].stop
        missing_cells = column + 1 - len(row)
        return slice(end_of_row, end_of_row), self.delimiter * missing_cells + value


def parse(text: str, delimiter: str) -> Table:
    """The table in this text. Or raise MisplacedQuote."""
    bare_cell = rf'(?!")[^{delimiter}\r\n]*'
    next_cell = re.compile(f"(?P<cell>{QUOTED_CELL}|{bare_cell})(?P<end>{delimiter}|{LINE_END})")
    preamble = PREAMBLE.match(text)
    place = preamble.end() if preamble else 0

    rows: list[list[slice]] = []
    unfinished_row: list[slice] = []
    while unfinished_row or place < len(text):
        found = next_cell.match(text, place)
        if not found:
            lines_so_far = text[: place + 1].splitlines()
            raise MisplacedQuote(len(lines_so_far))
        unfinished_row.append(slice(found.start("cell"), found.end("cell")))
        if found["end"] != delimiter:
            rows.append(unfinished_row)
            unfinished_row = []
        place = found.end()
    return Table(text, delimiter, rows)


def _value(cell: str) -> str:
    if cell.startswith('"'):
        cell = cell.removeprefix('"').removesuffix('"').replace('""', '"')
    return cell.strip()
