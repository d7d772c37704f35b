"""Turn a table into a problem: clean rows, a target, and the columns that may be features."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlbasics.owndata.studying.arrays import Answers, Positions
from mlbasics.owndata.studying.cleaning import Recipe
from mlbasics.owndata.studying.options import Options
from mlbasics.owndata.studying.recipes import Column, understand
from mlbasics.owndata.studying.target import read_target
from mlbasics.owndata.tables import RECORD, total_rows
from mlbasics.owndata.wording import listed

OWN_ID = 0.8  # an id is each row's own if it has this many different values for each row


@dataclass(frozen=True)
class Problem:
    options: Options
    table: pd.DataFrame  # as it was given
    rows: pd.DataFrame  # every column, clean. The index holds positions in `table`
    recipes: dict[Hashable, Recipe]
    features: tuple[Recipe, ...]
    row_ids: list[Hashable]  # the columns in which each row has a value of its own
    answers: Answers
    classes: list[Hashable]  # empty if the target is a number

    @property
    def feature_names(self) -> list[Hashable]:
        return [recipe.name for recipe in self.features]

    def labels(self, rows: Positions) -> Answers:
        """The target of these rows, with each class as the table writes it."""
        if not self.classes:
            return self.answers[rows]
        return np.asarray(pd.Series(self.classes).to_numpy()[self.answers[rows]])

    @property
    def file(self) -> str:
        """The name of the file that the table was read from, if it is known."""
        return str(self.table.attrs.get(RECORD, {}).get("file", ""))


def pose(table: pd.DataFrame, options: Options, log: list[str]) -> Problem:
    """The problem that these options ask about. Every change is added to `log`."""
    record = table.attrs.get(RECORD, {})
    log += [note for note in record.get("warnings", []) if _still_holds(note)]
    raw = pd.DataFrame(table).reset_index(drop=True)  # without `attrs`, which pandas keeps copying
    if not record:
        is_total = raw.index.isin(total_rows(raw))
        raw = _without(raw, pd.Series(is_total), "they hold totals or averages of other rows", log)

    columns = understand(raw, record.get("forms", {}), options, log)
    features = _choose_features(columns, options, log)
    for name in [options.target, options.group, *(recipe.name for recipe in features)]:
        log += [] if name is None else columns[name].changes
    recipes = {name: column.recipe for name, column in columns.items()}
    rows = pd.DataFrame({name: recipe.clean(raw[name]) for name, recipe in recipes.items()})

    row_ids = [name for name, column in columns.items() if _is_row_id(column)]
    if row_ids:
        typed = pd.DataFrame({name: column.typed for name, column in columns.items()})
        rows = _without(rows, typed.duplicated(), "each repeats an earlier row, id and all", log)
    for name in [options.target, *options.split_columns]:
        rows = _without(rows, rows[name].isna(), f"they have no {name!r}", log)

    name = options.target
    target = read_target(rows[name], raw[name], columns[name], options, log)
    rows = rows.loc[target.rows]
    return Problem(options, table, rows, recipes, features, row_ids, target.answers, target.classes)


def _still_holds(note: str) -> bool:
    """Text that the reader left alone gets a second look here, and the log gives the outcome."""
    return "kept as text" not in note or "looks like dates" in note


def _choose_features(
    columns: dict[Hashable, Column], options: Options, log: list[str]
) -> tuple[Recipe, ...]:
    if options.leave_out:
        log.append(left_out_columns(list(options.leave_out), "your choice"))
    features = []
    flawed: dict[str, list[Hashable]] = {}
    for name, column in columns.items():
        if name in options.not_features:
            continue
        if column.flaw and name not in options.time:
            flawed.setdefault(column.flaw, []).append(name)
        else:
            features.append(column.recipe)
    for flaw, names in flawed.items():
        log.append(left_out_columns(names, flaw))
    return tuple(features)


def left_out_columns(names: list[Hashable], why: str) -> str:
    """The log's sentence about columns that are not used."""
    noun = "column" if len(names) == 1 else "columns"
    return f"Left out the {noun} {listed(names, most=30)}: {why}."


def _is_row_id(column: Column) -> bool:
    return column.is_id and column.typed.nunique() >= OWN_ID * len(column.typed)


def _without(rows: pd.DataFrame, unwanted: pd.Series, why: str, log: list[str]) -> pd.DataFrame:
    if not unwanted.any():
        return rows
    log.append(f"Left out {unwanted.sum():,} of {len(rows):,} rows: {why}.")
    return rows[~unwanted]
