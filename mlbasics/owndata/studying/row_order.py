"""Notice rows that are in order of time, or of subject, with no column that plainly says so.

A table that is merely sorted can look the same, so this only ever asks.
"""

from collections.abc import Hashable, Iterator

import numpy as np
import pandas as pd

from mlbasics.owndata.studying.arrays import Answers, Codes
from mlbasics.owndata.studying.plan import Plan
from mlbasics.owndata.studying.splitting import Rule
from mlbasics.owndata.studying.times import moments
from mlbasics.owndata.studying.trials import flattery

FALL = 0.2  # how far a score must fall, as a share of the way from perfect to guessing
MOST_COUNTERS = 2
BLOCKS = 25
NEIGHBOURS_DIFFER = 0.3  # at most this much, where rows taken at random differ by 1


def ask_if_the_order_matters(plan: Plan) -> None:
    for name, places in _orders(plan):
        if not _flatters(plan, places):
            continue
        if name is None:
            where = "in this table"
            if_time = 'number them, as in table["row"] = range(len(table)), and pass time="row"'
        else:
            where, if_time = f"by {name!r}", f"pass time={name!r}"
        raise ValueError(
            f"Are the rows in order of time? Neighbours {where} are so alike that a random split "
            f"would flatter the score. If they are in order of time, {if_time}. If neighbours "
            "share a subject or a place, name its column with group=. If new rows will be mixed in "
            "among these, pass group=False, time=False."
        )


def _orders(plan: Plan) -> Iterator[tuple[Hashable, Codes]]:
    """Each row's place by a column that counts in even steps, and then its place in the table."""
    rows = plan.problem.rows.drop(columns=[plan.problem.options.target])
    counters = [name for name in rows.columns if _counts_the_rows(rows[name])]
    for name in counters[:MOST_COUNTERS]:
        yield name, moments(rows, (name,))
    if not any(rows[name].is_monotonic_increasing for name in counters):
        yield None, np.arange(len(rows))


def _counts_the_rows(column: pd.Series) -> bool:
    if column.dtype.kind != "f" or column.hasnans or not column.is_unique:
        return False
    steps = np.diff(np.sort(column))
    return bool(np.isclose(steps, np.median(steps), rtol=0.05).mean() >= 0.75)


def _flatters(plan: Plan, places: Codes) -> bool:
    answers = plan.problem.answers[plan.train[np.argsort(places[plan.train])]]
    class_count = len(plan.problem.classes)
    shuffled = np.random.default_rng(0).permutation(answers)
    if _step_size(answers, class_count) > NEIGHBOURS_DIFFER * _step_size(shuffled, class_count):
        return False

    # A sorted table always does badly when tested forward. It can still be tested in blocks.
    sorted_by = _features_in_order(plan, places)
    if _wanders(answers, class_count) and not sorted_by:
        found = flattery(plan, Rule(np.arange(len(places)), places))
    else:
        # Holding out a block would hold out a whole category, so those are hidden.
        categories = [name for name in sorted_by if plan.problem.recipes[name].kind == "category"]
        found = flattery(plan, Rule(places * BLOCKS // len(places)), hiding=categories)
    return found.fall > FALL and found.is_beyond_luck


def _step_size(answers: Answers, class_count: int) -> float:
    """How much the target changes from one row to the next, on average."""
    steps = np.diff(answers)
    return float(np.mean(steps != 0) if class_count else np.mean(steps**2))


def _wanders(answers: Answers, class_count: int) -> bool:
    """Whether the target goes both up and down, again and again, as a sorted one does not."""
    steps = np.diff(answers)
    rises, falls = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    return bool(min(rises, falls) >= max(0.2 * (rises + falls), 5, 2 * class_count))


def _features_in_order(plan: Plan, places: Codes) -> list[Hashable]:
    """Numbers that only rise or only fall, and categories that come in blocks."""
    rows = plan.problem.rows.iloc[np.argsort(places)]
    names = []
    for recipe in plan.problem.features:
        column = rows[recipe.name].dropna()
        if recipe.kind == "category":
            in_order = (column != column.shift()).sum() <= 2 * column.nunique() < len(column)
        else:
            in_order = column.is_monotonic_increasing or column.is_monotonic_decreasing
        if in_order:
            names.append(recipe.name)
    return names
