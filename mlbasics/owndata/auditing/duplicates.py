"""Find rows that were entered more than once."""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing.columns import plain_table
from mlbasics.owndata.auditing.findings import Finding

SMALL_TABLE = 100  # rows; in a larger table, a single repeat is not worth a finding
TIMES_CHANCE = 10  # how many times more repeats there must be than chance would give


def find_duplicates(table: pd.DataFrame, ids: list[Hashable]) -> Finding | None:
    """A finding if rows repeat, apart from their `ids`, far more often than chance explains.

    Its `values` are the positions of the exact copies. A row with an id of its own is not one.
    """
    table = plain_table(table)
    without_ids = table.drop(columns=ids)
    repeats = int(without_ids.duplicated().sum())
    repeats_needed = 1 if len(table) <= SMALL_TABLE else 2
    if repeats < repeats_needed or repeats < TIMES_CHANCE * _repeats_by_chance(without_ids):
        return None

    saw = f"{repeats:,} of the {len(table):,} rows repeat an earlier row"
    saw += f", apart from {ids[0]!r}." if ids else "."
    advice = (
        "A copy on each side of a split tests the model's memory. "
        "Keep them on one side or, if they are one case entered twice, keep one."
    )
    exact_copies = np.flatnonzero(table.duplicated()).tolist()
    return Finding("duplicates", None, saw, advice, "11", tuple(exact_copies))


def _repeats_by_chance(table: pd.DataFrame) -> float:
    """How many pairs of rows would be equal if the columns were independent."""
    chance_of_equal_rows = 1.0
    for _, column in table.items():
        shares = column.value_counts(dropna=False).to_numpy() / len(column)
        chance_of_equal_rows *= float(np.sum(shares**2))
    pairs_of_rows = len(table) ** 2 / 2
    return pairs_of_rows * chance_of_equal_rows
