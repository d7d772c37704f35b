"""`read_table`, and the steps from a file to a typed table."""

import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from mlbasics.owndata.tables import (
    blocks,
    columns,
    delimited,
    files,
    footnotes,
    headers,
    long_files,
    names,
    records,
    totals,
    workbooks,
)
from mlbasics.owndata.tables.amounts import Numerals
from mlbasics.owndata.tables.grid import Column, Grid, Positions, Row
from mlbasics.owndata.tables.options import Options, check_options

RECORD = "read_table"  # in a table's `attrs`: its file, the notes, and how values were written


@dataclass(frozen=True)
class Data:
    """A table's columns before they are typed, whatever kind of file they came from."""

    columns: list[Column]
    lines: Positions  # each row's line number
    any_country: bool = False  # this kind of file also comes from where 1.234 means 1234
    samples: Sequence[Numerals] = ()  # how any columns that are already numbers were written


def read_table(
    path: str | os.PathLike[str],
    *,
    member: str | None = None,
    sheet: str | None = None,
    table: int | Literal["all"] | None = None,
    encoding: str = "utf-8-sig",
    separator: str | None = None,
    quotes: bool | None = None,
    header_row: int | None = None,
    header: bool = True,
    decimal: str | None = None,
    day_first: bool | None = None,
    missing: Iterable[object] = (),
    amounts: bool = False,
) -> pd.DataFrame:
    """The table in a file of up to 200 MB. `amounts=True` makes numbers of $5 and 12%.

    Where a file can be read in two ways, a ValueError names the option that settles it. Whatever
    is left out or looks doubtful gets a note: printed in a notebook, and a warning elsewhere.

    >>> from helpers.resources import COURSE
    >>> read_table(COURSE / "data/penguins.csv", missing=["Dream"])["island"].count()
    np.int64(220)
    """
    result = read_quietly(
        path,
        member=member,
        sheet=sheet,
        table=table,
        encoding=encoding,
        separator=separator,
        quotes=quotes,
        header_row=header_row,
        header=header,
        decimal=decimal,
        day_first=day_first,
        missing=missing,
        amounts=amounts,
    )
    for note in result.attrs[RECORD]["warnings"]:
        if _in_notebook():
            print(f"Note: {note}")  # a warning's pink block would look like a failure
        else:
            warnings.warn(note, stacklevel=2)
    return result


def read_quietly(path: str | os.PathLike[str], **options: Any) -> pd.DataFrame:
    """The table that `read_table` gives, with its notes in `attrs` and nothing shown."""
    chosen = Options(**options)
    check_options(chosen)
    notes: list[str] = []
    found = files.find(path)
    file = files.unpack(found, chosen.member)

    if file.suffix in files.RECORDS:
        data = _from_records(file, chosen, notes)
    elif file.suffix in files.WORKBOOKS:
        data = _from_workbook(file, chosen, notes)
    else:
        data = _from_text(file, chosen, notes)

    kept = totals.without_totals(data.columns, data.lines, notes)
    table, forms = columns.convert(kept, chosen, notes, data.any_country, data.samples)
    table.attrs[RECORD] = {"file": found.name, "warnings": notes, "forms": forms}
    return table


def _from_records(file: files.File, options: Options, notes: list[str]) -> Data:
    grid, column_names = records.read(file, options.encoding)
    return Data(names.named_columns(grid, column_names, notes), grid.lines)


def _from_workbook(file: files.File, options: Options, notes: list[str]) -> Data:
    header, body = _header_and_body(workbooks.read(file, options.sheet, notes), options, notes)
    return Data(_columns(header, body, notes), body.lines, any_country=True)


def _from_text(file: files.File, options: Options, notes: list[str]) -> Data:
    source = delimited.prepare(files.decode(file, options.encoding), options, notes)
    any_country = source.separator == ";"
    if shortcut := long_files.read(source, options):
        notes += shortcut.notes
        lines = np.arange(2, source.line_count + 1)
        return Data(shortcut.columns, lines, any_country, shortcut.samples)

    header, body = _header_and_body(delimited.read(source, notes), options, notes)
    if header is not None:
        delimited.check_lengths(source, header, body, notes)
    return Data(_columns(header, body, notes), body.lines, any_country)


def _header_and_body(grid: Grid, options: Options, notes: list[str]) -> tuple[Row | None, Grid]:
    """The header, if there is one, and the rows between it and the footnotes."""
    header, body = headers.divide(blocks.choose(grid, options), options, notes)
    return header, footnotes.without_footnotes(body, notes)


def _columns(header: Row | None, body: Grid, notes: list[str]) -> list[Column]:
    if header is None:
        return names.numbered_columns(body)
    return names.named_columns(body, header.cells, notes)


def _in_notebook() -> bool:
    """Whether this runs in a Jupyter kernel, which will have loaded IPython already."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
