"""Guesses that need no model. A model is worth having only if it beats them."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from mlbasics.owndata.studying.arrays import Codes, Floats, Guesses
from mlbasics.owndata.studying.plan import Plan
from mlbasics.owndata.studying.splitting import Cut

SEASONS = {"month": "month", "day of the week": "day_of_week", "hour": "hour"}
MOST_SERIES_COLUMNS = 8
NEARLY_ALL = 0.95


@dataclass(frozen=True)
class Baselines:
    """What a baseline may know: the target and, in time, the calendar and each row's series."""

    outcomes: pd.DataFrame  # the target. Classes get a column each, so that a mean gives shares
    has_classes: bool
    times: Codes | None
    seasons: dict[str, Codes]
    series_name: str  # such as "'shop'", or "" if the table is one series
    series: Codes
    previous: dict[str, Floats]  # a feature that holds the series' previous value, if there is one

    def guesses(self, cut: Cut) -> dict[str, Guesses]:
        """Each baseline's guesses of the scored rows, under words that can follow "guesses"."""
        known = self.outcomes.iloc[cut.train]
        everyone = np.zeros(len(self.outcomes), np.intp)
        plain = "by the sizes of the classes" if self.has_classes else "the training mean"
        found = {plain: _mean_for_each(everyone, known, cut)}
        if self.times is not None:
            last = _mean_for_each(everyone, self._latest(everyone, known), cut)
            found["the last training value"] = last
        if self.series_name:
            own = _mean_for_each(self.series, self._latest(self.series, known), cut)
            found[f"the last training value of each {self.series_name}"] = own
        for season, codes in self.seasons.items():
            name = f"by the {season}" if self.has_classes else f"the mean for that {season}"
            found[name] = _mean_for_each(codes, known, cut)
        if self.has_classes:
            return found
        numbers = {name: guesses[:, 0] for name, guesses in found.items()}
        for name, values in self.previous.items():
            numbers[name] = np.nan_to_num(values[cut.scored], nan=numbers[plain][0])
        return numbers

    def _latest(self, series: Codes, known: pd.DataFrame) -> pd.DataFrame:
        """The rows at which each series was last seen."""
        times = pd.Series(self.times).iloc[known.index]
        return known[times == times.groupby(series[known.index]).transform("max")]


def _mean_for_each(codes: Codes, known: pd.DataFrame, cut: Cut) -> Guesses:
    """For each scored row, the mean of the known rows with its code, or else of all of them."""
    means = known.groupby(codes[known.index]).mean()
    return means.reindex(codes[cut.scored]).fillna(known.mean()).to_numpy()


def make_baselines(plan: Plan) -> Baselines:
    problem, times = plan.problem, plan.rule.times
    has_classes = bool(problem.classes)
    if has_classes:
        outcomes = pd.DataFrame(np.eye(len(problem.classes))[problem.answers])
    else:
        outcomes = pd.DataFrame(problem.answers)
    if times is None:
        return Baselines(outcomes, has_classes, None, {}, "", np.array([], np.intp), {})

    columns = _series_columns(plan, times, outcomes)
    series = _series(problem.rows, columns)
    previous = {} if has_classes else _previous_values(plan, times, series)
    name = " and ".join(map(repr, columns))
    return Baselines(outcomes, has_classes, times, _seasons(plan), name, series, previous)


def _seasons(plan: Plan) -> dict[str, Codes]:
    rows = plan.problem.rows
    first, *finer = plan.problem.options.time
    parts = {repr(name): rows[name] for name in finer}
    if rows[first].dtype.kind == "M":
        parts |= {season: getattr(rows[first].dt, part) for season, part in SEASONS.items()}
    return {name: pd.factorize(part)[0] for name, part in parts.items() if part.nunique() > 1}


def _series(rows: pd.DataFrame, columns: tuple[Hashable, ...]) -> Codes:
    if not columns:
        return np.zeros(len(rows), np.intp)
    return rows.groupby(list(columns), dropna=False).ngroup().to_numpy().astype(np.intp)


def _series_columns(plan: Plan, times: Codes, outcomes: pd.DataFrame) -> tuple[Hashable, ...]:
    """The column, or the two, that divide the training rows into series, such as shops.

    A series has one row for each time. Of the columns that allow this, we take those by which the
    previous row foretells the next one best.
    """
    options, in_order = plan.problem.options, plan.train[np.argsort(times[plan.train])]
    if options.group is not None:  # the test has only new subjects, who have no past
        return ()
    rows, past = plan.problem.rows.iloc[in_order], outcomes.iloc[in_order]
    labels = []
    for name in rows.columns:
        is_repeated = 1 < rows[name].nunique() <= len(rows) / 1.5
        if is_repeated and name != options.target and name not in options.time:
            labels.append(name)

    def has_a_row_for_each_time(columns: tuple[Hashable, ...]) -> bool:
        cells = pd.DataFrame({"series": _series(rows, columns), "time": times[in_order]})
        return bool(len(cells.drop_duplicates()) >= NEARLY_ALL * len(rows))

    def error(columns: tuple[Hashable, ...]) -> float:
        previous = past.groupby(_series(rows, columns)).shift().fillna(past.mean())
        return float(((past - previous) ** 2).to_numpy().mean())

    labels = sorted(labels, key=lambda name: error((name,)))[:MOST_SERIES_COLUMNS]
    keys: list[tuple[Hashable, ...]] = [(name,) for name in labels]
    keys += combinations(labels, 2)
    fitting = [columns for columns in keys if has_a_row_for_each_time(columns)]
    best = min(fitting, key=error, default=keys[0] if keys else ())
    return best if error(best) < error(()) else ()


def _previous_values(plan: Plan, times: Codes, series: Codes) -> dict[str, Floats]:
    """A model that is told yesterday's value must do better than repeat it."""
    problem, in_order = plan.problem, plan.train[np.argsort(times[plan.train])]
    previous = pd.Series(problem.answers[in_order]).groupby(series[in_order]).shift()
    for recipe in problem.features:
        if recipe.kind == "number":
            values = problem.rows[recipe.name].to_numpy()
            if np.isclose(values[in_order], previous)[previous.notna()].mean() >= 0.8:
                return {f"the previous value, from {recipe.name!r}": values}
    return {}
