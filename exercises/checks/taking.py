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
        found = "None" if answer is None else f"of shape {values.shape}"
        raise ValueError(f"The answer should be {wanted}, and yours is {found}.")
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
            "This model was fitted on bare numbers, so there is no telling which columns it takes. "
            "Fit it on the DataFrame itself, with any preparation inside a pipeline."
        )
    return answer


def own_columns(fitted: Any, table: Any) -> Any:
    """The columns of `table` that a model was fitted on."""
    unknown = [name for name in fitted.feature_names_in_ if name not in table]
    if unknown:
        raise ValueError(f"the model wants {unknown[0]!r}, which is not in the task's table")
    return table[list(fitted.feature_names_in_)]
