"""What counts as a valid list of labels or scores, and which label is the positive one."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Set
from numbers import Real
from typing import cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Column = NDArray[np.generic]  # of labels, which may be numbers, text or True and False
Scores = NDArray[np.integer | np.floating]
Flags = NDArray[np.bool_]

LABELS_SHOWN = 6  # in an error message


def from_labels(actual: object, predicted: object, positive: object) -> tuple[Flags, Flags]:
    """Return, for each row, whether it is positive and whether it was called positive."""
    truth, calls = _pair(actual, predicted, "predicted")
    true_labels, called_labels = _distinct(truth, "actual"), _distinct(calls, "predicted")
    unknown = [label for label in called_labels if label not in true_labels[:2]]
    scores = [label for label in unknown if _is_fraction(label)]
    if scores and len(true_labels) <= 2:
        raise ValueError(
            f"`predicted` holds scores such as {scores[0]:.3g}, not labels. "
            "Pass threshold=0.5 to turn them into labels."
        )
    positive = _choose_positive(list(dict.fromkeys(true_labels + unknown)), positive)
    return truth == positive, calls == positive


def from_scores(
    actual: object, scores: object, positive: object, name: str
) -> tuple[Flags, Scores]:
    """Return whether each row is positive, and its score. Messages call the scores `name`."""
    truth, numbers = _pair(actual, scores, name)
    if numbers.dtype.kind not in "biuf":  # booleans, integers or floats
        for position, value in enumerate(numbers.tolist()):
            if not isinstance(value, Real):
                raise ValueError(
                    f"A threshold needs numeric scores, but `{name}` holds {value!r} at position "
                    f"{position}. Pass numbers, or leave the threshold out if these are labels."
                )
        numbers = numbers.astype(float)
    is_positive = truth == _choose_positive(_distinct(truth, "actual"), positive)
    return is_positive, cast(Scores, numbers)


def _pair(actual: object, other: object, name: str) -> tuple[Column, Column]:
    first, second = _column(actual, "actual"), _column(other, name)
    if len(first) != len(second):
        raise ValueError(
            f"`actual` and `{name}` have different lengths, {len(first)} and {len(second)}. "
            "They need one entry for each row: check that both come from the same rows."
        )
    if (
        isinstance(actual, pd.Series | pd.DataFrame)
        and isinstance(other, pd.Series | pd.DataFrame)
        and not actual.index.equals(other.index)
    ):
        warnings.warn(
            f"`actual` and `{name}` have different indexes, and were paired by position. "
            f"To pair them by index, pass {name}.loc[actual.index].",
            stacklevel=4,
        )
    return first, second


def _column(values: object, name: str) -> Column:
    if isinstance(values, str | bytes | Mapping | Set) or not isinstance(values, Iterable):
        raise ValueError(
            f"`{name}` must be a list, array or Series with one entry for each row, "
            f"but its type is {type(values).__name__}."
        )
    if isinstance(values, Iterator):
        values = list(values)
    if np.ma.isMaskedArray(values):
        values = np.where(np.ma.getmaskarray(values), None, values)  # type: ignore[call-overload]
    # Left to itself, NumPy would turn a list such as ["cat", nan] into ["cat", "nan"].
    column = np.asarray(values, dtype=None if hasattr(values, "shape") else object)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        raise ValueError(
            f"`{name}` must be a single column, but its shape is {column.shape}. "
            "If it came from predict_proba, take the positive class's column, such as [:, 1]."
        )
    if len(column) == 0:
        raise ValueError(f"`{name}` is empty: there are no rows to count.")
    can_be_missing = column.dtype.kind not in "biuU"  # unlike booleans, integers and plain text
    if can_be_missing and (missing := pd.isna(column)).any():
        raise _missing(name, missing)
    if column.dtype == object and not isinstance(column[0], str):
        column = pd.Series(column).infer_objects().to_numpy()
    return column


def _missing(name: str, missing: Flags) -> ValueError:
    return ValueError(
        f"`{name}` has a missing value at position {missing.argmax()} (counting from 0), and "
        f"{missing.sum()} in all. Fill them in, or leave those rows out of both lists."
    )


def _distinct(column: Column, name: str) -> list[object]:
    """The labels in `column`. Two comparisons settle the usual case, without sorting or hashing."""
    first = column[:1]
    is_first = column == first
    other_place = is_first.argmin()  # of the first row that differs, or else 0
    second = column[other_place : other_place + 1]
    two_at_most = (is_first | (column == second)).all()
    labels = np.append(first, second).tolist() if two_at_most else column.tolist()
    try:
        labels = [x.item() if isinstance(x, np.generic) else x for x in dict.fromkeys(labels)]
    except TypeError as error:
        raise ValueError(f"`{name}` must hold one label for each row, not lists.") from error
    for label in labels:
        if isinstance(label, str) and not label.strip():
            raise _missing(name, column == label)
    return labels


def _is_fraction(label: object) -> bool:
    return isinstance(label, float) and not label.is_integer()


def _spelling(label: object) -> str:
    return str(label).strip().casefold()


def _listed(labels: list[object]) -> str:
    shown = ", ".join(repr(label) for label in labels[:LABELS_SHOWN])
    return f"{shown}, ..." if len(labels) > LABELS_SHOWN else shown


def _require_two_classes(labels: list[object]) -> None:
    """Raise ValueError unless the labels are of one kind, and name two classes at most."""
    found = _listed(labels)
    by_spelling: dict[str, object] = {}
    for label in labels:
        twin = by_spelling.setdefault(_spelling(label), label)
        if twin is not label:
            raise ValueError(
                f"{twin!r} and {label!r} look like two spellings of one label. "
                "Write it the same way everywhere."
            )
    if len({isinstance(label, str) for label in labels}) > 1:
        raise ValueError(
            f"The labels mix text and numbers: {found}. "
            "Use the same two labels throughout or, for scores, pass a threshold."
        )
    if len(labels) > 2:
        advice = (
            "If these are scores, they go second, after the actual labels, with threshold=."
            if len(labels) > LABELS_SHOWN or any(map(_is_fraction, labels))
            else "Judge one class against the rest, or use scikit-learn's confusion_matrix."
        )
        raise ValueError(f"This needs two classes, but there are {len(labels)}: {found}. {advice}")


def _choose_positive(labels: list[object], positive: object) -> object:
    """The positive label: the one that was asked for, or 1 if the labels are 0 and 1."""
    _require_two_classes(labels)
    found = _listed(labels)
    zero_one = set(labels) <= {0, 1}
    if positive is None:
        if zero_one:
            return 1
        raise ValueError(
            f"Which label is positive? The labels found are {found}. "
            f"Name the one you are looking for, for example positive={labels[0]!r}."
        )
    if pd.api.types.is_scalar(positive):
        if positive in labels or (zero_one and positive in (0, 1)):
            return positive
        same_kind = isinstance(positive, str) == isinstance(labels[0], str)
        is_misspelt = _spelling(positive) == _spelling(labels[0])
        if len(labels) == 1 and same_kind and not zero_one and not is_misspelt:
            warnings.warn(
                f"positive={positive!r} never occurs: every label is {found}, "
                "so every row counts as negative.",
                stacklevel=4,
            )
            return positive
    raise ValueError(f"positive={positive!r} is not one of the labels found: {found}.")
