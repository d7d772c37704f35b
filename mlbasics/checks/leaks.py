"""Whether a fitted model has learnt from rows that were held back.

The model is compared with its twins: the same model, fitted afresh on the training rows (the honest
twin), and on the held-back rows or on both (the leaky twins). It is accused only on evidence that
honest fitting would not leave.
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mlbasics.checks import models
from mlbasics.checks.models import Model, Split, Table

Seen = Literal["", "held back", "both"]
Target = Any  # a Series, an array, or a table of one column
Numbers = NDArray[np.number | np.bool_]

TIMES_NEARER = 50  # than to the honest twin, for a model to count as the same as a leaky one
MOST_PARTS = 10  # to look at in a list, such as the trees of a forest
ROUND_DECIMALS = 4  # a number with no more decimals than this can match by luck
MEMORISED_ERROR = 0.6  # a twin memorises if seeing the rows cuts its error to this share
STANDARD_ERRORS = 3  # by which a model must beat the honest twin, row by row
CHANCE_COPIES = 2  # held-back rows that an honest model of neighbours may hold by chance
SAME_ROW = 1e-6  # the distance within which two rows are one


@dataclass(frozen=True)
class Twin:
    model: Model
    row_count: int


def has_seen_the_held_back(fitted: Model, split: Split) -> bool:
    """Whether a model of any kind has learnt from a split's second part."""
    return bool(rows_seen(fitted, split))


def rows_seen(fitted: Model, split: Split) -> Seen:
    """What a model has learnt from, if it is more than the training rows."""
    model = getattr(fitted, "best_estimator_", fitted)  # a search refits on all that it was given
    X_train, X_held, y_train, y_held = split
    X, y = _joined(X_train, X_held), _joined(y_train, y_held)

    honest = _honest_twin(model, X_train, y_train)
    if honest is None:  # the model needs columns that we lack, so only its own records can tell
        return _seen_by_row_count(model, both=len(y), held_back=len(y_held))
    from_honest = _distance(model, honest, X)
    if from_honest == 0:
        return ""

    leaky: list[tuple[Seen, Twin]] = []
    leaky += [("both", twin) for twin in _twins(model, X, y)]
    leaky += [("held back", twin) for twin in _twins(model, X_held, y_held)]
    for seen, twin in leaky:
        answers_alike = _distance(model, twin.model, X) < from_honest / TIMES_NEARER
        if answers_alike or _shares_a_number(model, twin, honest):
            return seen

    if leaky:
        _, first_twin = leaky[0]
        if _remembers(model, first_twin.model, honest, X_held, y_held):
            return "both"
    if _count_stored(model, X_held) > _count_stored(honest, X_held) + CHANCE_COPIES:
        return "both"
    return ""


def _joined(first: Any, second: Any) -> Any:
    """Both parts, in the order of the table that they were cut from if that is known."""
    if isinstance(first, pd.DataFrame | pd.Series):
        return pd.concat([first, second]).sort_index(kind="stable")
    return np.concatenate([first, second])


# Twins


def _honest_twin(model: Model, X: Table, y: Target) -> Model | None:
    for rows, target in _ways_to_fit(X, y):
        if twin := _fit_twin(model, rows, target):
            return twin.model
    return None


def _twins(model: Model, X: Table, y: Target) -> list[Twin]:
    attempts = [_fit_twin(model, rows, target) for rows, target in _ways_to_fit(X, y)]
    return [twin for twin in attempts if twin]


def _ways_to_fit(X: Table, y: Target) -> list[tuple[Table, Target]]:
    """All the rows and, since a learner may drop those with missing values, the complete ones."""
    ways = [(X, y)]
    if isinstance(X, pd.DataFrame):
        complete = X.notna().all(axis=1).to_numpy()
        if not complete.all():
            ways.append((X[complete], y[complete]))
    return ways


def _fit_twin(model: Model, X: Table, y: Target) -> Twin | None:
    """A copy fitted on these rows, if it can be. It is seeded, so that the verdict never varies."""
    from sklearn.base import clone  # slow to load, and few checks need it

    try:
        twin = clone(model)
        for name, value in twin.get_params().items():
            if "random_state" in name and value is None:
                twin.set_params(**{name: 0})
        twin.fit(models.own_columns(model, X), y)
    except (ValueError, TypeError):
        return None
    return Twin(twin, len(y))


# Evidence from what a model answers


def _distance(model: Model, twin: Model, X: Table) -> float:
    """How far apart two models' answers are."""
    try:
        theirs, ours = models.outputs(model, X), models.outputs(twin, X)
    except ValueError:  # such as a category that the twin has not met
        return np.inf
    if theirs.shape != ours.shape:
        return np.inf
    if np.allclose(theirs, ours, rtol=1e-9):
        return 0
    return float(np.linalg.norm(theirs - ours))


def _remembers(model: Model, leaky: Model, honest: Model, X: Table, y: Target) -> bool:
    """Whether it does as well on the held-back rows, row after row, as only memory allows."""
    truth = np.reshape(y, (len(y), -1))
    if hasattr(honest, "classes_"):
        truth = truth == honest.classes_

    def row_errors(fitted: Model) -> NDArray[np.float64]:
        return np.asarray(np.square(models.outputs(fitted, X) - truth).sum(axis=1))

    try:
        errors, leaky_errors, honest_errors = map(row_errors, [model, leaky, honest])
    except ValueError:
        return False
    can_memorise = leaky_errors.mean() < MEMORISED_ERROR * honest_errors.mean()
    does_too_well = errors.mean() < (leaky_errors.mean() + honest_errors.mean()) / 2
    wins = np.count_nonzero(errors < honest_errors)
    losses = np.count_nonzero(errors > honest_errors)
    is_beyond_luck = wins - losses > STANDARD_ERRORS * np.sqrt(wins + losses)
    return bool(can_memorise and does_too_well and is_beyond_luck)


def _count_stored(model: Model, X: Table) -> int:
    """How many of these rows a model of neighbours finds among its own."""
    last = models.steps(model)[-1]
    if not hasattr(last, "kneighbors"):
        return 0
    distances, _ = last.kneighbors(models.prepared(model, X), 1)
    return int(np.sum(distances < SAME_ROW))


# Evidence from the numbers that a model holds


def _seen_by_row_count(model: Model, both: int, held_back: int) -> Seen:
    single_numbers = [value for value in _numbers_held(model).values() if value.ndim == 0]
    if both in single_numbers:
        return "both"
    return "held back" if held_back in single_numbers else ""


def _shares_a_number(model: Model, leaky: Twin, honest: Model) -> bool:
    """Whether it holds the leaky twin's count of rows, or one of its means to the last digit.

    Chance in the fitting changes neither. A round number, such as a median, can match by luck.
    """
    in_leaky, in_honest = _numbers_held(leaky.model), _numbers_held(honest)
    for place, value in _numbers_held(model).items():
        if place not in in_leaky or place not in in_honest or value.size == 0:
            continue
        only_in_leaky = _equal(value, in_leaky[place]) and not _equal(value, in_honest[place])
        if only_in_leaky and (np.all(value == leaky.row_count) or not _is_round(value)):
            return True
    return False


def _equal(a: Numbers, b: Numbers) -> bool:
    return a.shape == b.shape and np.allclose(a, b, rtol=1e-10, atol=0, equal_nan=True)


def _is_round(value: Numbers) -> bool:
    if value.dtype.kind != "f":  # whole numbers, or True and False
        return True
    return np.allclose(value, np.round(value, ROUND_DECIMALS), rtol=0, atol=1e-9)


def _numbers_held(thing: Any, place: str = "") -> dict[str, Numbers]:
    """The numbers that a model and its parts hold, and the lengths of their arrays, by place."""
    if hasattr(thing, "weighted_n_node_samples"):  # a tree: how many rows reached its root
        return {place: np.asarray(thing.n_node_samples[0])}
    if isinstance(thing, int | float | np.number | np.ndarray):
        array = np.asarray(thing)
        if array.dtype.kind not in "iufb":  # an array of other things, such as trees
            return _numbers_held(list(array.ravel()), place)
        if array.ndim == 0:
            return {place: array}
        return {place: array, f"{place} length": np.array(len(array))}
    found = {}
    for name, part in _parts(thing).items():
        found.update(_numbers_held(part, f"{place}/{name}"))
    return found


def _parts(thing: object) -> dict[Any, object]:
    """A model's attributes, a dict's entries, or the first items of a list."""
    if hasattr(thing, "fit") and not isinstance(thing, type):
        return getattr(thing, "__dict__", {})
    if isinstance(thing, list | tuple):
        return dict(enumerate(thing[:MOST_PARTS]))
    return thing if isinstance(thing, dict) else {}
