"""The reader's judgements, for a DataFrame that is already in memory."""

from collections.abc import Hashable

import pandas as pd

from mlbasics.owndata.tables import columns, totals
from mlbasics.owndata.tables.grid import Column, column_of
from mlbasics.owndata.tables.options import Options


def type_columns(
    table: pd.DataFrame,
) -> tuple[pd.DataFrame, dict[Hashable, columns.Form], list[str]]:
    """The table as `read_table(amounts=True)` would type it, its forms, and notes on the changes.

    Only the columns that became numbers or dates have a form. The index is kept.

    >>> typed, forms, notes = type_columns(pd.DataFrame({"price": ["$5", "$7.50"]}))
    >>> typed["price"].tolist(), forms
    ([5.0, 7.5], {'price': ('.', '$')})
    """
    notes: list[str] = []
    typed, forms = columns.convert(_columns(table), Options(amounts=True), notes)
    if len(table.columns):
        typed.index = table.index
    else:
        typed = table.copy()
    changes = [note for note in notes if "kept as text" not in note]
    return typed, forms, changes


def total_rows(table: pd.DataFrame) -> list[int]:
    """The positions of the rows that hold totals or averages of other rows, labelled or not.

    >>> total_rows(pd.DataFrame({"shop": ["Ash", "Elm", "Total"], "sales": [20, 30, 50]}))
    [2]
    """
    return totals.find(_columns(table)) if table.size else []


def _columns(table: pd.DataFrame) -> list[Column]:
    return [column_of(name, cells.to_numpy()) for name, cells in table.items()]
