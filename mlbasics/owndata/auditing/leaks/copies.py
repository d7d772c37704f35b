"""Find exact copies of the target, the only leaks that show in a table of very few rows."""

import math
from collections import Counter
from collections.abc import Hashable

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing.columns import as_codes, as_floats, correlation, holds_numbers

MIN_ROWS = 10
MIN_DISTINCT_NUMBERS = 6  # fewer can fall on a line by chance
MIN_CORRELATION = 0.99999  # a copy in other units may have been rounded
MAX_CHANCE = 0.01  # that any column of the table matches by luck


def exact_copies(columns: list[pd.Series], target: pd.Series) -> list[Hashable]:
    """The names of the columns that are the target itself, perhaps in other units or words."""
    if len(target) < MIN_ROWS:
        return []
    distinct = target.nunique()
    could_match = [column for column in columns if column.nunique() == distinct]
    luck_is_unlikely = len(could_match) * _chance_of_a_match(target) <= MAX_CHANCE

    names = []
    for column in columns:
        if column.hasnans:
            continue
        if _is_rescaled(column, target) or (luck_is_unlikely and _is_renamed(column, target)):
            names.append(column.name)
    return names


def _is_rescaled(column: pd.Series, target: pd.Series) -> bool:
    """Whether the two lie on a straight line, as Celsius and Fahrenheit do."""
    if not (holds_numbers(column) and holds_numbers(target)):
        return False
    numbers, answers = as_floats(column), as_floats(target)
    if target.nunique() < MIN_DISTINCT_NUMBERS or not np.isfinite([numbers, answers]).all():
        return False
    return abs(correlation(numbers, answers)) >= MIN_CORRELATION


def _is_renamed(column: pd.Series, target: pd.Series) -> bool:
    """Whether each value of the column goes with one value of the target, and the reverse."""
    pairs = set(zip(as_codes(column), as_codes(target), strict=True))
    return len(pairs) == column.nunique() == target.nunique()


def _chance_of_a_match(target: pd.Series) -> float:
    """The chance that a shuffled copy of the target still puts the same rows together."""
    class_sizes = target.value_counts().tolist()
    shuffles_within_classes = math.prod(math.factorial(size) for size in class_sizes)
    classes_of_each_size = Counter(class_sizes).values()
    swaps_of_whole_classes = math.prod(math.factorial(count) for count in classes_of_each_size)
    return shuffles_within_classes * swaps_of_whole_classes / math.factorial(len(target))
