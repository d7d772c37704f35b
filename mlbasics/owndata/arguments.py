"""Check the table and the column names that a user passes in."""

import difflib
from collections.abc import Hashable

import pandas as pd

from mlbasics.owndata.wording import listed


def check_table(table: object) -> None:
    """Stop unless this is a DataFrame with some rows, and a usable name for each column."""
    if not isinstance(table, pd.DataFrame) or table.empty:
        raise ValueError("`table` must be a DataFrame with some rows, such as `read_table` gives.")
    if isinstance(table.columns, pd.MultiIndex):
        raise ValueError(
            "The columns have several levels of names (a MultiIndex). Give each one name, as in "
            'table.columns = [" ".join(map(str, levels)) for levels in table.columns].'
        )
    for place, name in enumerate(table.columns):
        # pandas and our own options give these names another meaning.
        if pd.api.types.is_bool(name) or pd.isna(name) is True:
            raise ValueError(
                f"Column {place + 1} is called {name!r}, which cannot be used as a name. "
                "Make the names text, as in table.columns = [str(name) for name in table.columns]."
            )
    repeated = table.columns[table.columns.duplicated()]
    if len(repeated):
        raise ValueError(f"Two columns are called {repeated[0]!r}.")


def check_columns(table: pd.DataFrame, *names: object) -> None:
    """Stop unless the table has each of these columns, and suggest the nearest name."""
    for name in names:
        if not isinstance(name, Hashable):
            raise ValueError('Give the name of a column, such as "status", and not its values.')
        if name not in list(table.columns):
            known = {str(column).lower(): column for column in table.columns}
            nearest = difflib.get_close_matches(str(name).lower(), known, n=1, cutoff=0)[0]
            raise ValueError(
                f"The table has no column called {name!r}. Did you mean {known[nearest]!r}? "
                f"Its columns are {listed(list(table.columns), 12)}."
            )
