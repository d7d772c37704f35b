"""Read a table as people really save it, or say what is in the way. See docs/helpers.md."""

import os
import re
import warnings
from collections.abc import Iterable

import pandas as pd

from helpers.tables import columns, files, rows
from helpers.tables.columns import Style

_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|totale?|suma|somme)\b.{0,20}", re.I)


def read_table(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    encoding: str = "utf-8",
    separator: str | None = None,
    header_row: int | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    missing: Iterable[object] = (),
) -> pd.DataFrame:
    """Read a .csv, .tsv, .txt or .xlsx file of up to 200 MB.

    Where a file can be read in two ways, a ValueError names the option that settles it. Whatever
    is left out or looks doubtful gets a warning.

    >>> from helpers.resources import COURSE
    >>> read_table(COURSE / "data/penguins.csv", missing=["Dream"])["island"].count()
    np.int64(220)
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal={decimal!r} must be "." or ",".')
    if day_first not in (None, True, False):
        raise ValueError(f"day_first={day_first!r} must be True or False.")
    listed = (
        missing if isinstance(missing, Iterable) and not isinstance(missing, str) else [missing]
    )
    codes = [str(code) for code in listed]

    text, from_workbook = files.as_text(path, sheet, encoding)
    notes: list[str] = []
    layout = rows.find_layout(text, "," if from_workbook else separator, header_row, notes)
    style = Style(decimal, day_first, codes, layout.separator == ";", from_workbook)
    table = _convert(rows.read_cells(text, layout, style, notes), style, notes)
    columns.restore_whole_numbers(table, layout.unmarked)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return table


def _convert(cells: pd.DataFrame, style: Style, notes: list[str]) -> pd.DataFrame:
    """Give each column its type, after deciding whether the last row is a row of totals."""
    last = cells.iloc[-1].dropna()
    label = str(last.iloc[0]).strip()
    labelled = _TOTAL.fullmatch(label) and (cells[last.index[0]] == last.iloc[0]).sum() == 1
    if len(cells) > 2 and (labelled or last.index[0] != cells.columns[0]):
        its_notes: list[str] = []
        above = columns.convert(cells.iloc[:-1], style, its_notes)
        sums = above.select_dtypes("number").sum()
        adds_up = [columns.could_be(cell, sums.get(str(name))) for name, cell in last.items()]
        only_sums = all(adds_up) and len(cells) > 4
        if only_sums or (labelled and any(adds_up)):
            notes += [f"The last row, starting {label!r}, holds totals and was left out."]
            notes += its_notes
            return above
    if labelled or (len(last) == 1 and cells.shape[1] > 2):
        notes.append(
            f"The last row, starting {label!r}, may be a total or a note, and was kept. "
            "If it is not data, delete it from the file."
        )
    return columns.convert(cells, style, notes)
