"""Find in a sheet's XML what the libraries do not report.

Lines count from 1, as a spreadsheet shows them. Columns count from 0.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

from mlbasics.owndata.tables import files

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"

_MERGE = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_FORMULA = re.compile(
    rb"""
    <c\ r="(?P<letters>[A-Z]+)(?P<line>\d+)" (?P<attributes>[^>]*)>
    <f(?:[^>]*/>|[^>]*>(?P<formula>[^<]*)</f>)
    (?:<v\s*/>|<v>(?P<value>[^<]*)</v>)?
    </c>
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Merge:
    """The first and last line, and the first and last column, of a merged cell."""

    top: int
    bottom: int
    left: int
    right: int


@dataclass(frozen=True)
class Formula:
    """A formula that was saved without its value."""

    line: int
    letters: str  # of its column
    text: str


@dataclass(frozen=True)
class Details:
    merges: list[Merge]
    unsaved: list[Formula] = field(default_factory=list)
    codes: dict[tuple[int, int], str] = field(default_factory=dict)  # by line and column


def awaits_calculation(content: bytes) -> bool:
    """Whether an .xlsx file asks to have its formulas worked out when it is opened."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    settings = [name for name in archive.namelist() if name.endswith("workbook.xml")]
    return any(b'fullCalcOnLoad="1"' in archive.read(name) for name in settings)


def xlsx_details(xml: bytes, is_uncalculated: bool) -> Details:
    """The merged cells and the unsaved formulas of an .xlsx sheet."""
    from openpyxl.utils import range_boundaries

    merges = []
    for area in _MERGE.findall(xml):
        left, top, right, bottom = range_boundaries(area.decode())
        merges.append(Merge(top, bottom, left - 1, right - 1))

    formulas = list(_FORMULA.finditer(xml))
    # Some programs save 0 as the value of every formula.
    has_stand_ins = is_uncalculated and all(cell["value"] == b"0" for cell in formulas)
    unsaved = []
    for cell in formulas:
        gives_text = b't="str"' in cell["attributes"]  # which may well be empty
        if has_stand_ins or not (cell["value"] or gives_text):
            text = (cell["formula"] or b"").decode()
            unsaved.append(Formula(int(cell["line"]), cell["letters"].decode(), text))
    return Details(merges, unsaved)


def ods_details(content: bytes, sheet: str) -> Details:
    """The merged cells, the unsaved formulas and the codes with leading zeros of an .ods sheet."""
    from openpyxl.utils import get_column_letter

    merges, unsaved, codes = [], [], {}
    for lines, columns, cell in _ods_cells(content, sheet):
        line, column = lines[0], columns[0]
        height, width = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
        if height > 1 or width > 1:
            merges.append(Merge(line, line + height - 1, column, column + width - 1))

        kind, shown = cell.get(f"{_OFFICE}value-type"), cell.findtext(f"{_TEXT}p")
        formula = cell.get(f"{_TABLE}formula")
        if formula and kind is None and shown is None:
            unsaved.append(Formula(line, get_column_letter(column + 1), formula))
        if kind == "float" and shown and re.fullmatch(r"0\d+", shown):
            files.check_shape(lines[-1], columns[-1] + 1)
            for repeat in lines:
                codes.update({(repeat, place): shown for place in columns})
    return Details(merges, unsaved, codes)


def _ods_cells(content: bytes, sheet: str) -> Iterator[tuple[range, range, ElementTree.Element]]:
    """Each cell, with the lines and the columns over which it is repeated."""
    line = 1
    for row in _ods_rows(content, sheet):
        lines = range(line, line + _number(row, "rows-repeated"))
        column = 0
        for cell in row:
            columns = range(column, column + _number(cell, "columns-repeated"))
            yield lines, columns, cell
            column = columns.stop
        line = lines.stop


def _ods_rows(content: bytes, sheet: str) -> Iterator[ElementTree.Element]:
    xml = zipfile.ZipFile(io.BytesIO(content)).read("content.xml")
    current_sheet = None
    for event, element in ElementTree.iterparse(io.BytesIO(xml), ["start", "end"]):
        if event == "start" and element.tag == f"{_TABLE}table":
            current_sheet = element.get(f"{_TABLE}name")
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            if current_sheet == sheet:
                yield element
            element.clear()  # so that a large sheet is never all in memory


def _number(element: ElementTree.Element, what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}", 1)), 1)
