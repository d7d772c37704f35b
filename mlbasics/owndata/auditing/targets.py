"""Decide whether the target holds classes or numbers, and find class imbalance."""

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing.columns import (
    are_whole,
    as_floats,
    holds_dates,
    holds_numbers,
    plain_column,
)
from mlbasics.owndata.auditing.findings import Finding
from mlbasics.owndata.wording import listed

MIN_NUMERIC_SHARE = 0.8  # above this, the text in a target is remarks among numbers
MAX_NUMBERED_CLASSES = 10
MIN_ROWS_PER_CLASS = 5
IMBALANCE_RATIO = 8  # rows of the commonest class for each row of the rarest


def holds_classes(column: pd.Series) -> bool:
    """Whether a target is text, has the category type, or has two values or a few whole ones.

    >>> holds_classes(pd.Series([1, 2, 3])), holds_classes(pd.Series([1.5, 2, 3]))
    (True, False)
    """
    if isinstance(column.dtype, pd.CategoricalDtype):
        return True
    column = plain_column(column)
    numbers = read_numbers(column)
    if numbers.count() <= MIN_NUMERIC_SHARE * column.count():
        return True
    distinct = numbers.nunique()
    return distinct <= 2 or (distinct <= MAX_NUMBERED_CLASSES and are_whole(as_floats(numbers)))


def is_taken_as_classes(target: pd.Series, task: str | None) -> bool:
    """Whether to take the target as classes. The user's `task` overrules what it holds."""
    if task is None:
        return holds_classes(target)
    if not isinstance(task, str) or task not in ("number", "classes"):
        raise ValueError(
            f'`task` is {listed([task])}. Pass "number" or "classes", '
            "or None to let the target's values decide."
        )
    if task == "number" and read_numbers(plain_column(target)).count() == 0:
        examples = listed(target.dropna().astype("str").unique().tolist(), most=3)
        raise ValueError(
            f'`task` is "number", but {target.name!r} holds {examples or "nothing"}, and no '
            'numbers. Convert it to numbers, or pass task="classes".'
        )
    return task == "classes"


def read_numbers(column: pd.Series) -> pd.Series:
    """The numbers in a plain column. Whatever is not a number becomes missing."""
    if holds_numbers(column):
        return column
    if holds_dates(column):
        return pd.Series(np.nan, index=column.index, name=column.name)
    return pd.to_numeric(column, errors="coerce")


def find_imbalance(target: pd.Series) -> Finding | None:
    """A finding if a class is too rare to split, or far rarer than the commonest one."""
    counts = target.value_counts()  # the commonest class comes first
    if len(counts) < 2:
        return None
    too_rare = counts[counts < MIN_ROWS_PER_CLASS].index.tolist()
    if too_rare:
        saw = (
            f"{target.name!r} has classes too rare to split, "
            f"with under {MIN_ROWS_PER_CLASS} rows: {listed(too_rare)}."
        )
        advice = (
            "They cannot be both learnt and tested. Collect more, merge them, or leave them out."
        )
        return Finding("imbalance", target.name, saw, advice, "11", tuple(too_rare))

    if counts.max() < IMBALANCE_RATIO * counts.min():
        return None
    classes = counts.index.tolist()
    commonest, rarest = classes[0], classes[-1]
    saw = f"{target.name!r} is {rarest!r} in only {counts.min():,} of {counts.sum():,} rows."
    advice = (
        f"Always answering {commonest!r} is right {counts.max() / counts.sum():.0%} of the time, "
        "so accuracy will mislead. Stratify, and look at each class's recall."
    )
    return Finding("imbalance", target.name, saw, advice, "03", (rarest,))
