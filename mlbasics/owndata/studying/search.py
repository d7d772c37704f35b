"""Choose the honest split: look for subjects and for time, and try whether they matter.

`subjects.py` and `times.py` name the suspects, and `trials.py` tries each. The bars here were
found on real tables, by `benchmarks/splits.py`.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing import named_like_a_subject
from mlbasics.owndata.studying.options import Options
from mlbasics.owndata.studying.plan import Plan, make_plan
from mlbasics.owndata.studying.row_order import ask_if_the_order_matters
from mlbasics.owndata.studying.splitting import FEWEST_GROUPS, Rule
from mlbasics.owndata.studying.subjects import Suspect, codes_of, find_suspects
from mlbasics.owndata.studying.times import Clock, find_clocks, moments
from mlbasics.owndata.studying.trials import flattery

# How far a score must fall, as a share of the way from perfect to guessing.
FALL_FOR_PLAIN_SUBJECTS = 0.02
FALL_FOR_TIME = 0.05
FALL_FOR_DOUBTFUL_SUBJECTS = 0.1
FALL_FOR_FEW_DOUBTFUL_SUBJECTS = 0.3

MOST_TRIALS = 3  # of each kind
FEWEST_TO_BE_SURE = 20  # a doubtful column with fewer values may well be an ordinary category
SUBJECTS_FOR_A_VERDICT = 50  # with fewer, the test set has under ten of them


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
        ask_if_the_order_matters(first)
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
    answers = pd.Series(problem.answers, dtype=float)
    answers.iloc[plan.test] = np.nan
    suspects = find_suspects(problem.rows.drop(columns=[problem.options.target]), answers)
    for suspect in suspects[:MOST_TRIALS]:
        if _flatters(plan, suspect):
            return suspect
    return None


def _flatters(plan: Plan, suspect: Suspect) -> bool:
    rows = plan.problem.rows
    rule = Rule(codes_of(rows[suspect.name]))
    if not suspect.is_plainly_a_subject:
        # Any useful category is missed when it is new. A subject can also be recognised from its
        # other columns, so that is what a doubtful column must show.
        synonyms = [name for name in rows if np.array_equal(codes_of(rows[name]), rule.subjects)]
        found = flattery(plan, rule, hiding=synonyms)
        are_few = suspect.count < FEWEST_TO_BE_SURE
        bar = FALL_FOR_FEW_DOUBTFUL_SUBJECTS if are_few else FALL_FOR_DOUBTFUL_SUBJECTS
        return found.fall > bar and found.is_beyond_luck
    if suspect.has_one_answer:  # every test row's answer would be among the training rows
        return True
    found = flattery(plan, rule)
    # Splitting by many patients or customers costs nothing, so there is no need to be sure.
    costs_nothing = named_like_a_subject(suspect.name) and suspect.count >= SUBJECTS_FOR_A_VERDICT
    return found.exceeds(FALL_FOR_PLAIN_SUBJECTS) and (found.is_beyond_luck or costs_nothing)


def _clocks(plan: Plan) -> list[Clock]:
    options = plan.problem.options
    if not options.may_find_time:
        return []
    others = [name for name in plan.problem.rows if name not in (options.target, options.group)]
    return find_clocks(plan.problem.rows[others])


def _flattering_clock(plan: Plan, clocks: list[Clock]) -> Clock | None:
    for clock in clocks[:MOST_TRIALS]:
        rows = plan.problem.rows
        has_a_time = rows[list(clock.columns)].notna().all(axis=1).to_numpy()
        timed = replace(plan, train=plan.train[has_a_time[plan.train]])
        subjects = (
            np.arange(len(rows)) if plan.problem.options.group is None else plan.rule.subjects
        )
        found = flattery(timed, Rule(subjects, moments(rows, clock.columns)))
        if found.exceeds(FALL_FOR_TIME) and found.is_beyond_luck:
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
    if suspect.count >= FEWEST_GROUPS:
        if_new = f"pass group={suspect.name!r}"
    else:
        if_new = f"collect more: a fair test takes at least {FEWEST_GROUPS} groups"
    raise ValueError(
        f"Will new rows have new values of {suspect.name!r}? A model can recognise each of its "
        f"{suspect.count} values from the other columns, and does clearly worse on one that it has "
        f"not seen. If they are subjects, such as patients, and you will predict for new ones, "
        f"{if_new}. If new rows will have these same values, pass group=False."
    )
