"""Turn raw rows into features, by the same recipes in training and afterwards.

Saved models refer to `Recipe` and `Cleaner` by name, so their names and fields are a stored format.
A new field needs a default, which is what a model saved without it gets.
"""

import re
import unicodedata
import warnings
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from mlbasics.owndata.auditing import NO, YES
from mlbasics.owndata.studying import units
from mlbasics.owndata.studying.arrays import Codes
from mlbasics.owndata.tables import RECORD, blanks, dates, grid, numbers
from mlbasics.owndata.wording import listed

LARGEST_NUMBER = 1e30  # a tree works in 32 bits
FEW_LABELS = 30  # a column with more, such as towns, is expected to bring new ones
SECONDS_IN_A_DAY = 86_400


def simplified(label: object) -> str:
    """What is left of a label when its letter case, its spacing and its type make no difference.

    >>> simplified(" With_Parents"), simplified(7.0), simplified("007")
    ('withparents', '7', '7')
    """
    text = unicodedata.normalize("NFKC", str(label)).casefold().strip()
    spaces, point_zero, leading_zeros = r"[\s_]+", r"(?<=\d)\.0$", r"^0+(?=\d+$)"
    return re.sub(f"{spaces}|{point_zero}|{leading_zeros}", "", text)


def in_plain_types(column: pd.Series) -> pd.Series:
    """A column whose values are numbers, dates or text, whichever types pandas held them in."""
    if column.dtype.kind in "iufM":
        return column
    values = column.astype(object) if column.dtype == "category" else column
    match pd.api.types.infer_dtype(values):
        case "period":
            return pd.Series(pd.PeriodIndex(values).to_timestamp(), values.index, name=column.name)
        case "date" | "datetime" | "datetime64":
            return _as_dates(values)
        case "timedelta" | "timedelta64":
            return pd.to_timedelta(values).dt.total_seconds() / SECONDS_IN_A_DAY
        case "decimal":
            return values.astype(float)
        case "mixed":
            return values.map(lambda value: value if pd.api.types.is_scalar(value) else str(value))
    return column.infer_objects()


def _as_dates(values: pd.Series) -> pd.Series:
    """A column can have only one time zone. With several, each time is kept as its clock showed."""
    zones = {str(getattr(value, "tzinfo", None)) for value in values.dropna()}
    if len(zones) > 1:
        values = values.map(lambda value: pd.Timestamp(value).tz_localize(None), na_action="ignore")
    return pd.to_datetime(values, errors="coerce")


@dataclass(frozen=True)
class Recipe:
    """How to clean one column."""

    name: Hashable
    kind: str  # "number", "date", "category" or "text"
    form: tuple[str, ...] = ()  # a date's format, or a number's decimal mark, unit and remarks
    codes: tuple[object, ...] = ()  # the values that stand for a missing one
    spellings: dict[str, str] = field(default_factory=dict)  # each label seen, and its usual form
    zone: tzinfo | None = None  # the time zone of the training rows
    typical: float | None = None  # the usual size of its numbers, by which new rows are checked

    @property
    def unit(self) -> str:
        return self.form[1] if len(self.form) > 1 else ""

    @property
    def remarks(self) -> tuple[str, ...]:
        """The texts among its numbers, such as "tbc", which were taken as missing."""
        return self.form[2:]

    def clean(self, raw: pd.Series) -> pd.Series:
        """Floats, dates or text, with a missing value wherever the column cannot be read."""
        raw = in_plain_types(raw)
        if self.kind == "number" and raw.dtype.kind in "iuf":
            return self._usable(raw.astype(float))
        if self.zone and isinstance(raw.dtype, pd.DatetimeTZDtype):
            raw = raw.dt.tz_convert(self.zone)

        # Each different value is read once, and then handed to all the rows that hold it.
        places, distinct = raw.factorize()
        values = pd.Series([grid.clean(value) for value in distinct.tolist()], dtype=object)
        read = self._read(values)
        self._warn_of_surprises(values, read)
        read = read.mask(read.isin(["", *map(grid.clean, self.codes)]))
        return pd.Series(read.array.take(places, allow_fill=True), raw.index, name=self.name)

    def _read(self, values: pd.Series) -> pd.Series:
        if self.kind == "number":
            return self._numbers(values)
        if self.kind == "date":
            return self._dates(values)
        return self._labels(values)

    def _numbers(self, values: pd.Series) -> pd.Series:
        decimal_mark = self.form[0] if self.form else "."
        read = numbers.read(values, decimal_mark, self.unit)
        return self._usable(read.mask(values.isin(self.remarks)))

    def _usable(self, read: pd.Series) -> pd.Series:
        values = read.to_numpy()
        codes = [code for code in self.codes if not isinstance(code, str)]
        usable = (np.abs(values) < LARGEST_NUMBER) & ~np.isin(values, np.array(codes))
        return pd.Series(np.where(usable, values, np.nan), read.index, name=self.name)

    def _dates(self, values: pd.Series) -> pd.Series:
        texts = values.map(str)
        as_in_training = dates.read(texts, self.form[0] if self.form else "ISO8601")
        return as_in_training.fillna(dates.read(texts, "ISO8601"))

    def _labels(self, values: pd.Series) -> pd.Series:
        usual = {simplified(seen): label for seen, label in self.spellings.items()}
        if len(set(usual.values())) <= 3:  # a yes-or-no column: "Y" and "true" mean what "yes" does
            usual = _with_synonyms(_with_synonyms(usual, YES), NO)
        labels = []
        for text in map(str, values):
            if text in self.spellings:
                labels.append(self.spellings[text])
            else:
                labels.append(usual.get(simplified(text), text))
        return pd.Series(labels, dtype="str")

    def _warn_of_surprises(self, values: pd.Series, read: pd.Series) -> None:
        unknown = read.isna()
        if self.kind == "category" and len(self.spellings) <= FEW_LABELS:
            unknown |= ~read.isin(list(self.spellings))
        expected = values.isin(["", *blanks.BLANKS, *self.codes, *self.remarks])
        if self.kind == "number":  # a code such as -999 may have been typed as text
            expected |= pd.to_numeric(values, errors="coerce").notna()
        surprises = values[unknown & ~expected].tolist()
        if surprises:
            warnings.warn(
                f"Column {self.name!r} holds {listed(surprises)}, unlike the values that the model "
                "learnt from. It was treated as unknown.",
                stacklevel=2,
            )


def _with_synonyms(usual: dict[str, str], synonyms: Iterable[str]) -> dict[str, str]:
    seen = [word for word in sorted(synonyms) if word in usual]
    if not seen:
        return usual
    return dict.fromkeys(synonyms, usual[seen[0]]) | usual


class Cleaner(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """The first step of every model. It takes raw rows, with their columns in any order."""

    def __init__(self, recipes: tuple[Recipe, ...]) -> None:
        self.recipes = recipes

    def fit(self, X: pd.DataFrame, y: object = None) -> Self:
        return self

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        if not isinstance(X, pd.DataFrame):
            raise ValueError("Give the rows as a DataFrame, with the names of their columns.")
        forms = X.attrs.get(RECORD, {}).get("forms", {})
        rows = pd.DataFrame(X).reset_index(drop=True)  # without `attrs`, which pandas keeps copying
        cleaned = {}
        for recipe in self.recipes:
            name = _column_called(recipe.name, rows)
            if recipe.typical is not None:
                trained = units.Scale(recipe.unit, recipe.typical, recipe.remarks)
                units.check_units(rows[name], forms.get(name, ()), trained)
            cleaned[recipe.name] = recipe.clean(rows[name])
        return as_features(pd.DataFrame(cleaned), self.recipes)


def as_features(rows: pd.DataFrame, recipes: tuple[Recipe, ...]) -> pd.DataFrame:
    """Clean rows, under names such as "c3_number" that give each feature's recipe and its kind."""
    features = {}
    for place, recipe in enumerate(recipes):
        values = rows[recipe.name]
        if recipe.kind == "date":
            features[f"c{place}_year_number"] = values.dt.year + values.dt.day_of_year / 366
            features[f"c{place}_hour_number"] = values.dt.hour
            features[f"c{place}_month_category"] = values.dt.month_name().fillna("")
            features[f"c{place}_weekday_category"] = values.dt.day_name().fillna("")
        elif recipe.kind == "number":
            features[f"c{place}_number"] = values
        else:
            features[f"c{place}_{recipe.kind}"] = values.fillna("")
    return pd.DataFrame(features)


def recipe_places(feature_names: Iterable[str]) -> Codes:
    """The place of the recipe that each encoded feature came from."""
    return np.array([int(re.findall(r"c(\d+)_", name)[0]) for name in feature_names])


def _column_called(name: Hashable, rows: pd.DataFrame) -> Hashable:
    if rows.columns.is_unique and name in rows.columns:
        return name
    matches = [column for column in rows.columns if column == name]
    if not matches:
        matches = [column for column in rows.columns if simplified(column) == simplified(name)]
    if len(matches) != 1:
        raise ValueError(
            f"The model needs one column called {name!r}, and these rows have {len(matches)}. "
            f"Their columns are {listed(list(rows.columns), 12)}."
        )
    return matches[0]
