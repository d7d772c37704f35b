"""Accept the answer to an open task, or say what kind of thing was wanted."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .comparing import plain


def numbers(answer: Any, count: int, wanted: str) -> NDArray[np.float64]:
    try:
        values = np.array(plain(answer), dtype=float).squeeze()
    except (TypeError, ValueError):
        raise ValueError(f"The answer should be {wanted}.") from None
    if answer is None or values.ndim > 1 or values.size != count:
        found = "is a table" if values.ndim > 1 else f"has {values.size:,} in all"
        found = "is None" if answer is None else found
        raise ValueError(f"The answer should be {wanted}, and yours {found}.")
    return values.reshape(count)


def mask(answer: Any, count: int) -> NDArray[np.bool_]:
    wanted = f"a True or False for each of the {count:,} rows"
    values = numbers(answer, count, wanted)
    if not np.isin(values, [0, 1]).all():
        raise ValueError(f"The answer should be {wanted}, and yours holds other values.")
    return values.astype(bool)


def model(answer: Any) -> Any:
    """A scikit-learn model that has been fitted on a table with named columns."""
    from sklearn.utils.validation import check_is_fitted

    if isinstance(answer, type) or not hasattr(answer, "fit"):
        raise ValueError("The answer should be the model itself, after you have called its `fit`.")
    if not hasattr(answer, "predict"):
        raise ValueError("This cannot predict. A pipeline's last step has to be a model.")
    try:
        check_is_fitted(answer)
    except ValueError:
        raise ValueError("This model has learnt nothing yet. Call its `fit` first.") from None
    if not hasattr(answer, "feature_names_in_"):
        raise ValueError(
            "The check gives your model the task's raw, named columns, but it was fitted on an "
            "array. Fit it on the DataFrame itself. Anything that you do to the rows first, such "
            "as scaling, has to be part of the model."
        )
    return answer


def has_seen_the_held_back(fitted: Any, split: Any) -> bool:
    """Whether a model is just what fitting on a split's second part, or on both, would give."""
    import pandas as pd
    from sklearn.base import clone

    method = "predict_proba" if hasattr(fitted, "predict_proba") else "predict"
    for X, y in split[1::2], [pd.concat(split[:2]), pd.concat(split[2:])]:
        rows = own_columns(fitted, X)
        twin = clone(fitted).fit(rows, y)
        if np.allclose(getattr(twin, method)(rows), getattr(fitted, method)(rows)):
            return True
    return False


def own_columns(fitted: Any, table: Any) -> Any:
    """The columns of `table` that a model was fitted on."""
    unknown = [name for name in fitted.feature_names_in_ if name not in table]
    if unknown:
        raise ValueError(f"the model wants {unknown[0]!r}, which is not in the task's table")
    return table[list(fitted.feature_names_in_)]
