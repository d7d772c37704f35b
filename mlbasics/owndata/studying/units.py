"""Refuse new rows whose numbers are in other units than those that a model learnt from."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlbasics.owndata.tables import numbers


@dataclass(frozen=True)
class Scale:
    """How a column's numbers were written in training."""

    unit: str  # such as "%" or "kg", or "" for plain numbers
    typical: float
    remarks: tuple[str, ...]


def typical_size(values: pd.Series) -> float:
    """The median size of the numbers that are not 0, or 0 if there are none."""
    sizes = np.abs(values.to_numpy(float, na_value=np.nan))
    sizes = sizes[(sizes > 0) & np.isfinite(sizes)]
    return float(np.median(sizes)) if len(sizes) else 0.0


def check_units(column: pd.Series, form: tuple[str, ...], trained: Scale) -> None:
    """Stop if the column is on another scale. `form` is how `read_table` found it written."""
    unit_in_file = form[1] if len(form) > 1 else ""
    # A workbook hides its currency signs, so a model of one may rightly meet them in a CSV file.
    if unit_in_file not in ("", trained.unit) and (trained.unit or unit_in_file == "%"):
        raise _other_unit(column, f"was written in {unit_in_file}", trained)

    if column.dtype.kind not in "iuf":
        for text in map(str, column.dropna().unique()):
            unit = numbers.unit_of(text.strip())
            if unit and unit != trained.unit and text.strip() not in trained.remarks:
                raise _other_unit(column, f"holds {text!r}", trained)

    if trained.unit == "%" and unit_in_file != "%":
        plain = pd.to_numeric(column, errors="coerce")
        if _look_like_fractions(plain, trained.typical):
            example = plain[plain.abs() > 0].iloc[0]
            raise ValueError(
                f"Column {column.name!r} holds {example:g}, and the model learnt from percentages "
                f"such as {trained.typical:.3g}%. A workbook stores 51% as 0.51. If these are "
                "fractions, multiply them by 100. If they are percentages, write them with % signs."
            )


def _look_like_fractions(values: pd.Series, typical_percentage: float) -> bool:
    """Whether the numbers are nearer to a hundredth of the training rows' than to those."""
    size = typical_size(values)
    plausible_as_fraction = size <= max(1, typical_percentage / 25)
    return size > 0 and plausible_as_fraction and size < typical_percentage / 10


def _other_unit(column: pd.Series, found: str, trained: Scale) -> ValueError:
    expected = f"in {trained.unit}" if trained.unit else "with no unit"
    return ValueError(
        f"Column {column.name!r} {found}, and the model learnt from numbers {expected}, such as "
        f"{trained.typical:.3g}. Write the new rows in the same way."
    )
