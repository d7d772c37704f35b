"""Find a column that never varies."""

import pandas as pd

from mlbasics.owndata.auditing.findings import Finding
from mlbasics.owndata.wording import listed


def find_constant(column: pd.Series, is_target: bool) -> Finding | None:
    """A finding if every row holds the same value.

    A feature with one value among missing ones is a tick box, and does vary.
    """
    if column.nunique(dropna=is_target) > 1:
        return None
    values = column.dropna().head(1).tolist()
    value = listed(values) if values else "missing"
    saw = f"{column.name!r} is {value} in every row."
    if is_target:
        advice = "There is nothing to predict."
    else:
        advice = "It can tell a model nothing. Drop it."
    return Finding("constant", column.name, saw, advice, "10")
