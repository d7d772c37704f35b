"""A case is the inputs for one call of a function. A style says which types they arrive as."""

import copy
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Case = tuple[Any, ...]
Conversion = Callable[[NDArray[np.generic]], object]
Style = Sequence[Conversion]  # for each input, what to make of the arrays in it


class AsList(list[Any]):
    """An input that the task promises as a list. Any other list in a case becomes an array."""


def with_arrays(case: Case) -> Case:
    """The case with an array in place of each ordinary list."""
    return tuple(np.array(value) if type(value) is list else value for value in case)


def array_style(case: Case) -> Style:
    return [np.array] * len(case)


def other_styles(case: Case) -> list[Style]:
    """Lists for every input, and pandas objects for every input."""
    return [[_as_list] * len(case), [_as_pandas] * len(case)]


def mixed_styles(case: Case) -> list[Style]:
    """Each way to give lists for one input, and arrays for the rest."""
    styles: list[Style] = []
    for place, value in enumerate(case):
        if isinstance(value, np.ndarray | AsList):
            style = list(array_style(case))
            style[place] = _as_list
            styles.append(style)
    return styles


def fresh_inputs(case: Case, style: Style) -> list[object]:
    """Copies of the inputs in this style, so that a function cannot spoil the case."""
    return [_fresh(value, convert) for value, convert in zip(case, style, strict=True)]


def _fresh(value: object, convert: Conversion) -> object:
    if isinstance(value, AsList):
        return [_fresh(item, convert) for item in value]
    if isinstance(value, np.ndarray):
        return convert(value.copy())
    return copy.deepcopy(value)


def _as_list(array: NDArray[np.generic]) -> object:
    return array.tolist()


def _as_pandas(array: NDArray[np.generic]) -> object:
    if array.ndim == 1:
        return pd.Series(array)
    if array.ndim == 2:
        return pd.DataFrame(array)
    return array
