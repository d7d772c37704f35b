"""`read_table`, and the steps from a file to a typed table."""

import os
import sys
import warnings
from collections.abc import Iterable
from typing import Any, Literal

import pandas as pd

from mlbasics.owndata.tables import (
    blocks,
    columns,
    delimited,
    files,
    footnotes,
    headers,
    names,
    records,
    totals,
    workbooks,
)
from mlbasics.owndata.tables.grid import Column, Grid
from mlbasics.owndata.tables.options import Options, check_options

RECORD = "read_table"  # in a table's `attrs`: its file, the notes, and how values were written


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

    source = None
    if file.suffix in files.RECORDS:
        grid, column_names = records.read(file, chosen.encoding)
        data = names.named_columns(grid, column_names, notes)
    else:
        if file.suffix in files.WORKBOOKS:
            grid = workbooks.read(file, chosen.sheet, notes)
        else:
            source = delimited.prepare(files.decode(file, chosen.encoding), chosen, notes)
            grid = delimited.read(source, notes)
        grid, data = _data_in(grid, source, chosen, notes)
    data = totals.without_totals(data, grid, notes)

    # Workbooks and files with semicolons also come from countries where 1.234 means 1234.
    any_country = file.suffix in files.WORKBOOKS or (source is not None and source.separator == ";")
    table, forms = columns.convert(data, chosen, notes, any_country)
    table.attrs[RECORD] = {"file": found.name, "warnings": notes, "forms": forms}
    return table


def _data_in(
    grid: Grid, source: delimited.Source | None, options: Options, notes: list[str]
) -> tuple[Grid, list[Column]]:
    """The rows between the header and the footnotes, and the same cells as named columns."""
    grid = blocks.choose(grid, options)
    header, body = headers.divide(grid, options, notes)
    body = footnotes.without_footnotes(body, notes)
    if header is None:
        return body, names.numbered_columns(body)
    if source is not None:
        delimited.check_lengths(source, header, body, notes)
    return body, names.named_columns(body, header.cells, notes)


def _in_notebook() -> bool:
    """Whether this runs in a Jupyter kernel, which will have loaded IPython already."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")
