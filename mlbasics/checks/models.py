"""What a fitted model does, whatever pipeline or search it is wrapped in."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mlbasics.checks.verdicts import Unusable

Model = Any  # scikit-learn publishes no types, and a learner may bring a class of their own
Table = pd.DataFrame
Split = Sequence[Any]  # X_train, X_held, y_train, y_held, as `train_test_split` returns them


def steps(fitted: Model) -> list[Model]:
    """What a row passes through, once every search and pipeline is opened. The last predicts."""
    if hasattr(fitted, "best_estimator_"):
        return steps(fitted.best_estimator_)
    if not hasattr(fitted, "steps"):
        return [fitted]
    found = []
    for _, step in fitted.steps:
        if hasattr(step, "fit"):  # a step may be just the word "passthrough"
            found += steps(step)
    return found


def fit_on(model: Model, split: Split, parts: slice) -> Model:
    """The model, fitted on these parts of a split: 0 is the training rows, and 1 is held back."""
    X_train, X_held, y_train, y_held = split
    tables, targets = [X_train, X_held], [y_train, y_held]
    return model.fit(pd.concat(tables[parts]), pd.concat(targets[parts]))


def own_columns(fitted: Model, table: Table) -> Table:
    """The columns of `table` that a model was fitted on."""
    if not hasattr(fitted, "feature_names_in_"):
        return table
    names: list[str] = list(fitted.feature_names_in_)
    for name in names:
        if name not in table:
            raise Unusable(
                f"Your model wants {name!r}, which is not in the task's table. The check can "
                "give it only the task's columns."
            )
    return table[names]


def predict(fitted: Model, table: Table) -> NDArray[Any]:
    """A label or a number for each row, even if the model's target was a table of one column."""
    return np.ravel(fitted.predict(own_columns(fitted, table)))


def outputs(fitted: Model, table: Table) -> NDArray[np.float64]:
    """The most detailed answer that a model gives, as a row of numbers for each row."""
    rows = own_columns(fitted, table)
    if hasattr(fitted, "predict_proba"):
        found = fitted.predict_proba(rows)
    elif hasattr(fitted, "decision_function"):
        found = fitted.decision_function(rows)
    elif hasattr(fitted, "classes_"):  # only labels, which become a column for each class
        found = np.asarray(fitted.predict(rows)).reshape(-1, 1) == fitted.classes_
    else:
        found = fitted.predict(rows)
    return np.asarray(found).reshape(len(found), -1).astype(float)


def prepared(fitted: Model, table: Table) -> Any:
    """The rows as they reach the model's last step: a table, an array or a sparse matrix."""
    rows = own_columns(fitted, table)
    for step in steps(fitted)[:-1]:
        rows = step.transform(rows)
    return rows


def columns_used(fitted: Model, table: Table) -> set[str]:
    """The columns that change a model's answers. A pipeline may be given some that it drops."""
    rows = own_columns(fitted, table)
    before = outputs(fitted, rows)
    order = np.random.default_rng(0).permutation(len(rows))
    used = set()
    for name in rows.columns:
        shuffled = rows.copy()
        shuffled[name] = rows[name].iloc[order].set_axis(rows.index)
        if not np.allclose(before, outputs(fitted, shuffled)):
            used.add(name)
    return used
