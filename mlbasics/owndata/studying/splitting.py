"""Set the test rows aside, and cut the rest into folds, as the real job would."""

import warnings
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedGroupKFold

from mlbasics.owndata.auditing import find_duplicates
from mlbasics.owndata.studying.arrays import Codes, Positions
from mlbasics.owndata.studying.bootstrap import Bootstrap
from mlbasics.owndata.studying.problem import Problem
from mlbasics.owndata.studying.times import FEWEST_TIMES, moments

FOLDS = 5
FEWEST_ROWS = 14
FEWEST_GROUPS = 7
TEST_STRETCH = (0.8, 1.0)  # in time, as shares of the rows
FOLD_STRETCHES = tuple(np.linspace(0.4, 1, FOLDS + 1))
MOST_GROUPS_TO_STRATIFY = 1000  # past this, StratifiedGroupKFold is slow


class Cut(NamedTuple):
    train: Positions
    scored: Positions


@dataclass(frozen=True)
class Rule:
    """Which rows must stay together, and which must come later."""

    subjects: Codes
    times: Codes | None = None

    @property
    def bootstrap(self) -> Bootstrap:
        return Bootstrap(self.subjects, self.times)


def rule_for(problem: Problem, log: list[str]) -> Rule:
    """The rule that the problem's `group` and `time` ask for."""
    rows, options = problem.rows, problem.options
    if len(rows) < FEWEST_ROWS:
        raise ValueError(
            f"There are too few rows: it takes {FEWEST_ROWS}, and {len(rows)} are usable."
        )
    times = moments(rows, options.time) if options.time else None
    if options.group is not None:
        subjects, _ = pd.factorize(rows[options.group])
    elif options.time:
        subjects = np.arange(len(rows))
    else:
        subjects = _sets_of_copies(problem, log)

    _insist_on(FEWEST_GROUPS, "groups", subjects)
    if times is not None:
        _insist_on(FEWEST_TIMES, "times", times)
    return Rule(subjects, times)


def _insist_on(fewest: int, what: str, codes: Codes) -> None:
    count = len(np.unique(codes))
    if count < fewest:
        raise ValueError(f"There are too few {what}: it takes {fewest}, and not {count}.")


def hold_out(problem: Problem, rule: Rule, log: list[str]) -> Cut:
    """The training rows, and a fifth of the rows for the test."""
    everything = np.arange(len(problem.rows))
    cut = _cuts(problem, rule, everything, TEST_STRETCH)[0]
    if not _varies(problem, cut):
        raise too_alike(problem)
    unused = len(everything) - len(cut.train) - len(cut.scored)
    if unused:
        log.append(
            f"Left out {unused:,} of {len(everything):,} rows, so that the test has both later "
            f"times and new values of {problem.options.group!r}. To forecast for the same ones, "
            "pass `time` alone."
        )
    return cut


def folds(
    problem: Problem, rule: Rule, rows: Positions, stretches: tuple[float, ...] = FOLD_STRETCHES
) -> list[Cut]:
    """The rows cut into folds, less any fold in which the target does not vary."""
    if len(np.unique(rule.subjects[rows])) < 2:
        return []
    return [cut for cut in _cuts(problem, rule, rows, stretches) if _varies(problem, cut)]


def too_alike(problem: Problem) -> ValueError:
    return ValueError(
        f"Too few rows, groups or times differ in {problem.options.target!r} to make a fair test."
    )


def _varies(problem: Problem, cut: Cut) -> bool:
    return all(len(np.unique(problem.answers[part])) > 1 for part in cut)


def _cuts(problem: Problem, rule: Rule, rows: Positions, stretches: tuple[float, ...]) -> list[Cut]:
    subjects = rule.subjects[rows]
    if rule.times is None:
        cuts = _shuffled(problem, rows, subjects)
    else:
        cuts = [_with_new_subjects(cut, subjects) for cut in _forward(rule.times[rows], stretches)]
    return [Cut(rows[cut.train], rows[cut.scored]) for cut in cuts]


def _shuffled(problem: Problem, rows: Positions, subjects: Codes) -> list[Cut]:
    """Folds of whole subjects, each with about the same mix of classes."""
    answers = problem.answers[rows]
    _, first_rows = np.unique(subjects, return_index=True)
    some_repeat = len(first_rows) < len(rows)
    if problem.classes and some_repeat and FOLDS <= len(first_rows) <= MOST_GROUPS_TO_STRATIFY:
        splitter = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0)
        with warnings.catch_warnings(action="ignore"):  # about a class that some fold must lack
            return [Cut(*parts) for parts in splitter.split(answers, answers, subjects)]

    # Deal the subjects out like cards, class by class. This is quick for any number of them.
    deck = np.random.default_rng(0).permutation(first_rows)
    if problem.classes:
        deck = deck[np.argsort(answers[deck], kind="stable")]
    fold_of_subject = np.zeros(subjects.max() + 1, int)
    fold_of_subject[subjects[deck]] = np.arange(len(deck)) % FOLDS
    fold_of_row = fold_of_subject[subjects]
    return [
        Cut(np.flatnonzero(fold_of_row != fold), np.flatnonzero(fold_of_row == fold))
        for fold in range(FOLDS)
    ]


def _forward(times: Codes, stretches: tuple[float, ...]) -> list[Cut]:
    """Stretches of time to score, each with all that came before it. No time is cut in two."""
    ends = np.quantile(times, stretches, method="inverted_cdf")
    last_but_one = times[times < times.max()].max(initial=times.min())
    ends[:-1] = np.minimum(ends[:-1], last_but_one)  # so that something is left to score
    cuts = []
    for last_known, last_scored in pairwise(np.unique(ends)):
        is_scored = (times > last_known) & (times <= last_scored)
        cuts.append(Cut(np.flatnonzero(times <= last_known), np.flatnonzero(is_scored)))
    return cuts


def _with_new_subjects(cut: Cut, subjects: Codes) -> Cut:
    """Of the subjects on both sides, a third lose their past, and the rest their future."""
    on_both_sides = np.intersect1d(subjects[cut.train], subjects[cut.scored])
    shuffled = np.random.default_rng(0).permutation(on_both_sides)
    new, known = np.split(shuffled, [len(shuffled) // 3])
    return Cut(
        cut.train[~np.isin(subjects[cut.train], new)],
        cut.scored[~np.isin(subjects[cut.scored], known)],
    )


def _sets_of_copies(problem: Problem, log: list[str]) -> Codes:
    """The same number for rows whose features are identical, unless that is mere chance."""
    each_alone = np.arange(len(problem.rows))
    features = problem.rows[problem.feature_names]
    if features.empty:
        return each_alone
    sets, distinct = pd.factorize(pd.util.hash_pandas_object(features, index=False))
    if len(distinct) == len(sets):
        return each_alone

    # Where rows repeat by chance, new ones will too, and parting a few large sets skews the test.
    are_varied = len(distinct) >= min(len(sets) / 2, 2 * features.nunique().max())
    are_small = np.bincount(sets).max() <= max(10, len(sets) / 20)
    beyond_chance = find_duplicates(problem.rows, problem.row_ids) is not None
    repeats = len(sets) - len(distinct)
    copies = f"Apart from the target, {repeats:,} of {len(sets):,} rows repeat another."
    if len(distinct) >= 25 and (beyond_chance or (are_varied and are_small)):
        log.append(f"{copies} All were kept, and identical rows stay on one side of every split.")
        return sets
    log.append(f"{copies} All were kept, and split freely, as new rows are likely to repeat too.")
    return each_alone
