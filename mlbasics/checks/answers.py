"""The answer to an open task, as numbers, a mask or a model, or a ValueError that says why not."""

from collections.abc import Collection, Hashable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mlbasics.checks.models import Model
from mlbasics.checks.plain_values import plain


def as_numbers(answer: object, count: int, wanted: str) -> NDArray[np.float64]:
    """An array of `count` numbers. `wanted` finishes the sentence "The answer should be"."""
    try:
        values = np.array(plain(answer), dtype=float).squeeze()
    except (TypeError, ValueError):
        raise ValueError(f"The answer should be {wanted}.") from None
    if answer is None:
        raise ValueError(f"The answer should be {wanted}, and yours is None.")
    if values.ndim > 1:
        raise ValueError(f"The answer should be {wanted}, and yours is a table.")
    if values.size != count:
        raise ValueError(f"The answer should be {wanted}, and yours has {values.size:,} in all.")
    return values.reshape(count)


def as_mask(answer: object, count: int) -> NDArray[np.bool_]:
    """A True or False for each of `count` rows."""
    wanted = f"a True or False for each of the {count:,} rows"
    values = as_numbers(in_row_order(answer, range(count)), count, wanted)
    if not np.isin(values, [0, 1]).all():
        raise ValueError(f"The answer should be {wanted}, and yours holds other values.")
    return values.astype(bool)


def as_model(answer: Any) -> Model:
    """A scikit-learn model that has been fitted on a table with named columns."""
    from sklearn.utils.validation import check_is_fitted  # slow to load, and few checks need it

    if isinstance(answer, type) or not hasattr(answer, "fit"):
        raise ValueError("The answer should be the model itself, after you have called its `fit`.")
    if getattr(answer, "refit", True) is False:
        raise ValueError("This search keeps no model to predict with. Leave out `refit=False`.")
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


def in_row_order(answer: Any, labels: Collection[Hashable]) -> Any:
    """The answer, put in the order of `labels` if they are its index in another order."""
    if not isinstance(answer, pd.Series | pd.DataFrame):
        return answer
    has_these_rows = len(answer) == len(labels) and set(answer.index) == set(labels)
    return answer.reindex(list(labels)) if has_these_rows else answer
