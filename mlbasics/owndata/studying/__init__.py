"""Take a table through the whole method. See docs/own-data.md.

To read the code, follow `study` below. The steps, and their files:

1. Clean the table and settle the target: problem, recipes, cleaning, target.
2. Set the test rows aside, and leave out leaks: plan, splitting.
3. Look for a stricter split: search, subjects, times, row_order, trials.
4. Cross-validate: comparison, fitting, models, baselines, importance, sampling.
5. Test once: outcome, metrics, bootstrap, breakdown.
6. Report: results, report, pictures, saving.
"""

import os
from collections.abc import Hashable
from dataclasses import replace

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from mlbasics.owndata.arguments import check_table
from mlbasics.owndata.studying import report
from mlbasics.owndata.studying.comparison import compare, score_under
from mlbasics.owndata.studying.options import Names, Options, check_options, read_options
from mlbasics.owndata.studying.results import Study
from mlbasics.owndata.studying.search import Choice, choose_plan
from mlbasics.owndata.studying.splitting import Rule
from mlbasics.owndata.tables import read_quietly


def study(
    table: pd.DataFrame | str | os.PathLike[str],
    target: Hashable,
    *,
    task: str | None = None,
    positive: object = None,
    group: Hashable = None,
    time: Names = None,
    leave_out: Names = (),
    keep: Names = (),
    miss_cost: float | None = None,
) -> Study:
    """Clean a table, set test rows aside, and compare models of `target` on the rest.

    `group` names the column of subjects, to test on new ones, and `time` the column of dates, to
    test on later ones. Left empty, each is looked for. False says that there is none.
    `task` is "number" or "classes". `keep` overrules the audit. `miss_cost` is what one false
    negative costs, counted in false positives.
    """
    if isinstance(table, str | os.PathLike):
        table = read_quietly(table, amounts=True)  # its notes go in the log
    check_table(table)
    if table.index.has_duplicates:
        raise ValueError("Two rows share an index label. Pass table.reset_index() instead.")
    options = read_options(
        target,
        task=task,
        positive=positive,
        miss_cost=miss_cost,
        leave_out=leave_out,
        keep=keep,
        group=group,
        time=time,
    )
    table, options = _with_index_as_columns(table, options)
    check_options(options, table)

    # Boosting's threads gain little on a table of this size, and crawl on a busy computer.
    with threadpool_limits(1):
        choice = choose_plan(table, options)
        done = Study(choice, compare(choice.plan), _claim_of_the_first_plan(choice))
    report.show("study.html", done.report_values(), drawings={})
    return done


def _with_index_as_columns(table: pd.DataFrame, options: Options) -> tuple[pd.DataFrame, Options]:
    """A copy of the table, with a column for an index that has a name or holds dates.

    Such a column can say which rows belong together. It is no feature, since new rows may come
    without it.
    """
    table, added = table.copy(), []
    for level, name in enumerate(table.index.names):
        values = table.index.get_level_values(level)
        if name is None and isinstance(values, pd.DatetimeIndex | pd.PeriodIndex):
            name = "index"
        if name is not None and name not in table.columns:
            table[name] = values
            added.append(name)
    return table, replace(options, from_index=tuple(added))


def _claim_of_the_first_plan(choice: Choice) -> float:
    """What the looser split would have scored, measured on the training rows of the strict one."""
    if not (choice.found_group or choice.found_time):
        return np.nan
    problem, first = choice.plan.problem, choice.first_plan.problem
    if first.options.group is not None:
        return score_under(problem, Rule(choice.plan.rule.subjects), choice.plan.train)
    group = problem.options.group
    if group in first.feature_names:  # a random split would have let the model use it
        rows = problem.rows.copy()
        rows[group] = first.rows[group]
        problem = replace(problem, rows=rows, features=(*problem.features, first.recipes[group]))
    return score_under(problem, Rule(np.arange(len(problem.rows))), choice.plan.train)
