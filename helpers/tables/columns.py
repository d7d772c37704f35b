"""Decide whether a column of text holds numbers, dates or words, and convert it."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from helpers.tables import dates

# These never mean anything but a blank.
ERRORS = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"]
SURE_BLANKS = ["N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "?", *ERRORS]
# Among numbers or dates, so do these. Among words, "NA" may be North America.
WORDS = ["NA", "na", "n.a.", "None", "none", "Unknown", "unknown", "Missing", "missing", "Null"]
BLANKS = [*SURE_BLANKS, *WORDS, "-", "--", "–", "—", "."]

# How a number is written, for each decimal mark.
NUMBER = {
    mark: re.compile(
        rf"[-+−]?(?:(?:(?:0|[1-9]\d{{0,14}}|[1-9]\d{{0,2}}(?:[{other} \xa0\u202f'’]\d{{3}})+)"
        rf"(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?|[iI]nf(?:inity)?)",
        re.ASCII,
    )
    for mark, other in [(".", ","), (",", ".")]
}
# What a person would read as a number: $5, 12 kg, 30%, (4.5).
AMOUNT = re.compile(
    r"[-+−(<>~]? ?[$€£¥]? ?-?\d(?:[\d.,\s']*\d)?(?:[)%€$£-]| [^\W\d]{1,7}|[kcm]?[gml]|lbs?|°[CF]?)?"
)
CODE = re.compile(r"0\d+|\d{16,}")
TOO_LONG = 1e15  # from 16 digits on, a float may not keep every digit


@dataclass(frozen=True)
class Style:
    """The caller's options, and what the kind of file says about a lone point, as in 1.234."""

    decimal: str | None
    day_first: bool | None
    missing: list[str]
    semicolons: bool  # files from countries that write 1.234,5 are separated by these
    from_workbook: bool  # whose stored numbers reach us with points, whatever the country

    @property
    def any_country(self) -> bool:
        return self.semicolons or self.from_workbook


def clean(cell: str) -> str:
    """Without stray spaces, and with each accent stored in one way."""
    return unicodedata.normalize("NFC", cell.strip())


def plain_numbers(sample: list[tuple[str, ...]], style: Style) -> list[int]:
    """The columns whose first rows hold numbers that pandas is sure to read rightly."""
    found = [[cell for cell in column if cell and cell not in BLANKS] for column in sample]
    marks = [_marks(values) for values in found]
    points_in_doubt = style.any_country or style.decimal == "," or {","} in marks
    return [
        n
        for n, values in enumerate(found)
        if values
        and "." in marks[n]
        and all(re.fullmatch(r"[-+\d.eE]+", value) for value in values)
        and (not points_in_doubt or (marks[n] == {"."} and not style.decimal))
    ]


def convert(cells: pd.DataFrame, style: Style, notes: list[str]) -> pd.DataFrame:
    """Each different value is looked at once, however many rows have it."""
    text = {name: _distinct(cells[name], style) for name in cells if cells[name].dtype.kind == "O"}
    known = {name: values[~blank] for name, (_, values, blank) in text.items()}
    marks = {name: _marks(values.to_numpy()) for name, values in known.items()}
    proven = {mark for found in marks.values() if len(found) == 1 for mark in found}
    if style.semicolons and len(text) < cells.shape[1]:
        proven.add(".")

    table = {}
    for name in cells:
        column = cells[name].reset_index(drop=True)
        if name in text:
            positions, values, blank = text[name]
            typed = _typed(str(name), known[name], marks[name], proven, style, notes)
            values = (
                _words(str(name), values, blank, notes)
                if typed is None
                else typed.reindex(values.index)
            )
            column = pd.Series(values.array.take(positions, allow_fill=True))
        table[name] = _tidy(column, style)
    return pd.DataFrame(table, copy=False)


def restore_whole_numbers(table: pd.DataFrame, names: set[str]) -> None:
    """A blank in a row that was left out must not turn whole numbers into decimals."""
    for name in names.intersection(table.select_dtypes(float)):
        if (table[name].abs() < TOO_LONG).all() and (table[name] % 1 == 0).all():
            table[name] = table[name].astype("int64")


def could_be(cell: object, total: float | None) -> bool:
    """Whether a cell, read with either decimal mark, gives this total."""
    cells = pd.Series([str(cell).strip()])
    readings = [_numbers(cells, mark).iloc[0] for mark in _marks(list(cells))]
    return bool(total) and any(np.isclose(x, total or 0, rtol=0.002) for x in readings)


def _distinct(column: "pd.Series[Any]", style: Style) -> tuple[Any, "pd.Series[Any]", Any]:
    """Each row's place among the different values, those values, and which may be blanks."""
    positions, distinct = column.factorize()
    values = pd.Series(list(map(clean, np.asarray(distinct))), dtype=object)
    blank = values.isin(["", *BLANKS, *style.missing])
    values[blank] = values[blank].mask(values[blank].isin(["", *SURE_BLANKS, *style.missing]))
    return positions, values, blank


def _marks(values: Any) -> set[str]:
    """The decimal marks with which every one of these values is a number."""
    return {mark for mark, number in NUMBER.items() if all(map(number.fullmatch, values))}


def _numbers(values: "pd.Series[Any]", mark: str) -> "pd.Series[Any]":
    plain = dict.fromkeys(".,' \xa0\u202f’") | {mark: ".", "−": "-"}
    return pd.to_numeric(values.str.translate(str.maketrans(plain)))


def _typed(
    name: str,
    values: "pd.Series[Any]",
    marks: set[str],
    proven: set[str],
    style: Style,
    notes: list[str],
) -> "pd.Series[Any] | None":
    """The values as numbers or dates, or None if they are words."""
    if values.empty:
        return None
    if not marks:
        return dates.parse(name, values, style.day_first, notes)
    marked = values[values.str.contains("[.,]")] if len(marks) == 2 else values[:0]
    if marked.empty:
        if style.decimal and style.decimal not in marks and not style.from_workbook:
            notes.append(f"Column {name!r} has another decimal mark than {style.decimal!r}.")
        return _numbers(values, min(marks))
    if style.decimal or len(proven) == 1:
        return _numbers(values, style.decimal or min(proven))
    if not style.any_country and not marked.str.contains(",").any():
        return _numbers(values, ".")
    example = marked.iloc[0]
    raise ValueError(
        f"Column {name!r} holds {example}, which is ambiguous: is that a decimal mark, or a "
        f'thousands mark? Pass decimal="." to read it as {_numbers(marked[:1], ".").iloc[0]:g}, or '
        f'decimal="," to read it as {_numbers(marked[:1], ",").iloc[0]:g}.'
    )


def _words(name: str, values: "pd.Series[Any]", blank: Any, notes: list[str]) -> "pd.Series[Any]":
    if doubtful := list(dict.fromkeys(values[blank].dropna())):
        notes.append(
            f"Column {name!r} holds {' and '.join(map(repr, doubtful))}, kept as text. "
            f"To treat that as missing, pass missing={doubtful!r}."
        )
    first = [value for value in values[:200].dropna() if value not in BLANKS]
    amounts = [value for value in first if AMOUNT.fullmatch(value) and not CODE.fullmatch(value)]
    if 2 * len(amounts) > len(first) and not any(map(CODE.fullmatch, values.dropna())):
        usual = max(
            NUMBER.values(), key=lambda number: sum(map(bool, map(number.fullmatch, first)))
        )
        odd = next(x for x in values.dropna() if x not in BLANKS and not usual.fullmatch(x))
        alone = odd == first[0] and not re.search(r"\d", odd)
        where = " If that is a unit or a second header, delete its row." if alone else ""
        notes.append(
            f"Column {name!r} looks like numbers, but was kept as text because of {odd!r}.{where} "
            "Write plain numbers, or list a code for a blank in missing=."
        )
    if first and {value.lower() for value in first} <= {"true", "false"}:
        truths = values.str.lower().map({"true": True, "false": False})
        if truths.count() == values.count():
            return truths
    return values.astype("str") if doubtful or not blank.all() else values.astype(float)


def _tidy(column: "pd.Series[Any]", style: Style) -> "pd.Series[Any]":
    if column.dtype.kind in "if" and style.missing:
        return column.mask(column.isin(pd.to_numeric(pd.Series(style.missing), errors="coerce")))
    return column.infer_objects()
