"""The test's result by class and by subgroup, since one score can hide a failure."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlbasics.owndata.studying.arrays import Flags
from mlbasics.owndata.studying.bootstrap import FEW_DRAWS, Estimate
from mlbasics.owndata.studying.outcome import Scored
from mlbasics.owndata.wording import written

MOST_SUBGROUPS = 60
MOST_SINGLE_VALUES = 10  # more numbers or dates than this are cut into quarters


@dataclass(frozen=True)
class Line:
    """A line of a table: the facts that say which rows it is about, and then their figures."""

    facts: dict[str, object]
    figures: dict[str, Estimate]


def by_class(scored: Scored, classes: list[Hashable]) -> list[Line]:
    lines = []
    for place, label in enumerate(classes):
        is_actual, is_predicted = scored.actual == place, scored.predicted == place
        figures = {
            "recall": _share(scored, is_predicted, among=is_actual),
            "precision": _share(scored, is_actual, among=is_predicted),
        }
        lines.append(Line({"class": label, "rows": int(is_actual.sum())}, figures))
    return lines


def by_subgroup(scored: Scored, columns: pd.DataFrame) -> list[Line]:
    """A line for each subgroup of each column. `columns` holds the test rows."""
    lines = []
    for name in columns.columns:
        subgroups = _subgroups(columns[name])
        for value in subgroups.categories:
            its = scored.of(np.asarray(subgroups == value))
            facts: dict[str, object] = {"column": name, "value": value, "rows": len(its.actual)}
            if scored.class_count == 2:
                facts["positives"] = int(its.actual.sum())
            lines.append(Line(facts, {"score": _score(its), **_mistakes(its)}))
    return lines


def as_table(lines: list[Line]) -> pd.DataFrame:
    """The lines as a DataFrame, with a column for each figure and each end of its interval."""
    records = []
    for line in lines:
        record = dict(line.facts)
        for name, (value, low, high) in line.figures.items():
            prefix = "" if name == "score" else f"{name} "
            record |= {name: value, f"{prefix}low": low, f"{prefix}high": high}
        records.append(record)
    return pd.DataFrame(records)


def _share(scored: Scored, flags: Flags, among: Flags) -> Estimate:
    return scored.bootstrap.of(among).share(flags[among])


def _score(scored: Scored) -> Estimate:
    if scored.are_enough:
        return scored.bootstrap.score(scored.metric, scored.actual, scored.guesses, FEW_DRAWS)
    return Estimate(scored.metric.score(scored.actual, scored.guesses), np.nan, np.nan)


def _mistakes(scored: Scored) -> dict[str, Estimate]:
    actual, predicted = scored.actual, scored.predicted
    if scored.class_count == 0:
        return {"mean absolute error": scored.bootstrap.mean(np.abs(actual - predicted))}
    if scored.class_count > 2:
        return {"accuracy": scored.bootstrap.share(actual == predicted)}
    return {
        "recall": _share(scored, predicted == 1, among=actual == 1),
        "false positive rate": _share(scored, predicted == 1, among=actual == 0),
    }


def _subgroups(column: pd.Series) -> "pd.Categorical[str]":
    """Each row's subgroup: its value or, among many numbers or dates, its quarter."""
    is_ordered = column.dtype.kind in "fM"
    if is_ordered and column.nunique() > MOST_SINGLE_VALUES:
        names = _quarters(column)
    else:
        names = column.map(written, na_action="ignore")

    if is_ordered:
        order = list(names.loc[column.sort_values().index].dropna().unique())
    else:
        order = list(names.value_counts().index)
    shown, merged = order[:MOST_SUBGROUPS], order[MOST_SUBGROUPS:]
    names = names.astype(object).mask(names.isin(merged), "(all others)").fillna("(missing)")
    return pd.Categorical(names, shown + sorted(set(names) - set(shown)))


def _quarters(column: pd.Series) -> pd.Series:
    quarters = (column.rank(method="min") - 1) * 4 // column.count()
    lowest = column.groupby(quarters).min().map(written)
    highest = column.groupby(quarters).max().map(written)
    return quarters.map(lowest.where(lowest == highest, lowest + " to " + highest))
