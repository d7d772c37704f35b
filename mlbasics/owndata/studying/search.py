"""Choose the honest split: look for subjects and for time, and try whether they matter.

`subjects.py` and `times.py` name the suspects, and `trials.py` tries each. The bars here were
found on real tables, by `benchmarks/splits.py`.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from mlbasics.owndata.studying.arrays import Codes
from mlbasics.owndata.studying.options import Options
from mlbasics.owndata.studying.plan import Plan, make_plan
from mlbasics.owndata.studying.splitting import FEWEST_UNITS, Rule
from mlbasics.owndata.studying.subjects import Suspect, codes_of, find_suspects
from mlbasics.owndata.studying.times import Clock, find_clocks, moments
from mlbasics.owndata.studying.trials import flattery
from mlbasics.owndata.wording import listed

# How far a score must fall, as a share of the way from perfect to guessing.
FALL_FOR_PLAIN_SUBJECTS = 0.02
FALL_FOR_TIME = 0.05
FALL_FOR_DOUBTFUL_SUBJECTS = 0.1
FALL_FOR_ROW_ORDER = 0.2

MOST_TRIALS = 3  # of each kind
FEWEST_TO_BE_SURE = 20  # a doubtful column with fewer values may well be an ordinary category
SUBJECTS_FOR_A_VERDICT = 50  # with fewer, the test set has under ten of them
BLOCKS_OF_ROWS = 25
NEIGHBOURS_ALIKE = 0.5


@dataclass(frozen=True)
class Choice:
    """A plan, and what the search added to the user's options to arrive at it."""

    plan: Plan
    first_plan: Plan  # from the user's options alone
    time_passed_over: tuple[Hashable, ...] = ()  # it flatters too, but answers another question
    group_passed_over: Hashable = None

    @property
    def found_group(self) -> bool:
        return self.plan.problem.options.group != self.first_plan.problem.options.group

    @property
    def found_time(self) -> bool:
        return self.plan.problem.options.time != self.first_plan.problem.options.time


def choose_plan(table: pd.DataFrame, options: Options) -> Choice:
    """The plan that the options ask for or, if its split flatters the score, a stricter one."""
    first = make_plan(table, options)
    if options.time:  # a forecast is for the same subjects, and its baseline knows them
        return Choice(first, first)
    if options.group is not None:
        return Choice(_with_time_if_it_matters(first), first)

    suspect = _flattering_subjects(first) if options.may_find_group else None
    clock = _flattering_clock(first, _clocks(first))
    if suspect and not _is_better_tested_in_time(suspect, clock):
        _ask_if_unsure(suspect)
        plan = make_plan(table, replace(options, group=suspect.name))
        plan = _with_time_if_it_matters(plan)
        passed_over = clock.columns if clock and not plan.problem.options.time else ()
        return Choice(plan, first, time_passed_over=passed_over)
    if clock:
        plan = make_plan(table, replace(options, time=clock.columns))
        sure = suspect and suspect.is_plainly_a_subject
        return Choice(plan, first, group_passed_over=suspect.name if suspect and sure else None)
    if options.may_find_time:
        _ask_if_the_order_matters(first)
    return Choice(first, first)


def _is_better_tested_in_time(suspect: Suspect, clock: Clock | None) -> bool:
    """A few series, such as a dozen shops, are too few to test on new ones, and can be forecast."""
    if clock is None:
        return False
    if not suspect.is_plainly_a_subject:
        return True
    return clock.is_calendar and suspect.count < SUBJECTS_FOR_A_VERDICT


def _flattering_subjects(plan: Plan) -> Suspect | None:
    problem = plan.problem
    target = problem.options.target
    suspects = find_suspects(problem.rows.iloc[plan.train], target, bool(problem.classes))
    for suspect in suspects[:MOST_TRIALS]:
        rule = Rule(codes_of(problem.rows[suspect.name]))
        if not suspect.is_plainly_a_subject:
            # Any useful category is missed when it is new. A subject can also be recognised
            # from its other columns, so that is what a doubtful column must show.
            found = flattery(plan, rule, hiding=suspect.name)
            flatters = found.fall > FALL_FOR_DOUBTFUL_SUBJECTS and found.is_beyond_luck
        elif suspect.has_one_answer:  # every test row's answer would be in the training rows
            flatters = True
        else:
            flatters = flattery(plan, rule).fall > FALL_FOR_PLAIN_SUBJECTS
        if flatters:
            return suspect
    return None


def _clocks(plan: Plan) -> list[Clock]:
    options = plan.problem.options
    if not options.may_find_time:
        return []
    others = [name for name in plan.problem.rows if name not in (options.target, options.group)]
    return find_clocks(plan.problem.rows[others].iloc[plan.train])


def _flattering_clock(plan: Plan, clocks: list[Clock]) -> Clock | None:
    for clock in clocks[:MOST_TRIALS]:
        rows = plan.problem.rows
        has_a_time = rows[list(clock.columns)].notna().all(axis=1).to_numpy()
        timed = replace(plan, train=plan.train[has_a_time[plan.train]])
        subjects = (
            np.arange(len(rows)) if plan.problem.options.group is None else plan.rule.subjects
        )
        found = flattery(timed, Rule(subjects, moments(rows, clock.columns)))
        if found.fall > FALL_FOR_TIME and found.is_beyond_luck:
            return clock
    return None


def _with_time_if_it_matters(plan: Plan) -> Plan:
    """New subjects may still share their dates with the training rows, and that may flatter."""
    calendars = [clock for clock in _clocks(plan) if clock.is_calendar]
    clock = _flattering_clock(plan, calendars)
    if clock is None:
        return plan
    return make_plan(plan.problem.table, replace(plan.problem.options, time=clock.columns))


def _ask_if_unsure(suspect: Suspect) -> None:
    if suspect.is_plainly_a_subject or suspect.count >= FEWEST_TO_BE_SURE:
        return
    if suspect.count >= FEWEST_UNITS:
        if_new = f"pass group={suspect.name!r}"
    else:
        if_new = f"collect more: a fair test takes at least {FEWEST_UNITS} groups"
    raise ValueError(
        f"Will new rows have new values of {suspect.name!r}? A model can recognise each of its "
        f"{suspect.count} values from the other columns, and does clearly worse on one that it has "
        f"not seen. If they are subjects, such as patients, and you will predict for new ones, "
        f"{if_new}. If new rows will have these same values, pass group=False."
    )


def _ask_if_the_order_matters(plan: Plan) -> None:
    """Rows may be in order of time, or of subject, with no column that plainly says so."""
    for name, places in _orders(plan):
        if not _neighbours_are_alike(plan, places):
            continue
        found = flattery(plan, Rule(places * BLOCKS_OF_ROWS // len(places)))
        if found.fall <= FALL_FOR_ROW_ORDER or not found.is_beyond_luck:
            continue
        if name is None:
            in_order = "in this table"
            if_time = 'number them, as in table["row"] = range(len(table)), and pass time="row"'
        else:
            in_order, if_time = f"by {listed([name])}", f"pass time={name!r}"
        raise ValueError(
            f"Are the rows in order of time? Neighbours {in_order} are so alike that a random "
            f"split would flatter the score. If they are in order of time, {if_time}. If "
            "neighbours share a subject or a place, name its column with group=. If new rows will "
            "be mixed in among these, pass group=False, time=False."
        )


def _orders(plan: Plan) -> Iterator[tuple[Hashable, Codes]]:
    """Each row's place by a column that counts in even steps, and then its place in the table."""
    rows = plan.problem.rows
    counters = []
    for name in rows.columns:
        if name != plan.problem.options.target and _counts_the_rows(rows[name]):
            counters.append(name)
    for name in counters[:MOST_TRIALS]:
        yield name, moments(rows, (name,))
    if not any(rows[name].is_monotonic_increasing for name in counters):
        yield None, np.arange(len(rows))


def _counts_the_rows(column: pd.Series) -> bool:
    if column.dtype.kind != "f" or column.hasnans or not column.is_unique:
        return False
    steps = np.diff(np.sort(column))
    return bool(np.isclose(steps, np.median(steps), rtol=0.05).mean() >= 0.75)


def _neighbours_are_alike(plan: Plan, places: Codes) -> bool:
    """Whether the target changes far less from one training row to the next than by chance."""
    answers = plan.problem.answers[plan.train[np.argsort(places[plan.train])]]
    shuffled = np.random.default_rng(0).permutation(answers)
    if plan.problem.classes:
        changes, by_chance = (np.mean(np.diff(line) != 0) for line in (answers, shuffled))
    else:
        changes, by_chance = (np.mean(np.diff(line) ** 2) for line in (answers, shuffled))
    return bool(changes < (1 - NEIGHBOURS_ALIKE) * by_chance)
