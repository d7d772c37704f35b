"""Find the columns that could say which rows come from one subject, such as a patient.

An ordinary category, such as a kind of job, also repeats. These signs tell the two apart.
"""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing import labelled_like_subjects, named_like_a_subject
from mlbasics.owndata.studying.arrays import Codes, Floats
from mlbasics.owndata.studying.times import MOSTLY_KNOWN, is_about_time

FEWEST_VALUES = 4
FEWEST_FOR_A_NAME = 10  # three sites or five shops are categories, whatever they are called
LEAST_REPEATED = 0.1  # the share of the values that must have several rows
ALIKE = 0.5  # from here on, rows that share a value count as alike in another column
MOST_COLUMNS_COMPARED = 60
FEWEST_PAIRS = 20
ONE_IN_A_MILLION = 1e-6


@dataclass(frozen=True)
class Suspect:
    """A column that may hold subjects."""

    name: Hashable
    count: int  # of different values
    is_plainly_a_subject: bool
    has_one_answer: bool  # all the rows of a value have the same target
    likeness: float  # of the rows that share a value, in the column where they are most alike


def find_suspects(rows: pd.DataFrame, answers: pd.Series) -> list[Suspect]:
    """The columns that show some sign of holding subjects, likeliest first.

    `rows` has every column but the target. `answers` is the target, without the test rows'.
    """
    times = [name for name in rows.columns if is_about_time(rows[name])]
    compared = {name: _comparable(rows[name]) for name in rows.columns[:MOST_COLUMNS_COMPARED]}
    target = _Comparable(answers.to_numpy(float), is_category=True)

    suspects = []
    for name in rows.columns:
        column = rows[name]
        if name in times or not _repeats(column):
            continue
        pairs = _pairs(column)
        has_one_answer = _has_one_answer(target, pairs)
        is_plainly_a_subject = _could_label_subjects(column) and (
            _is_named(column)
            or labelled_like_subjects(column)
            or any(_is_followed(column, rows[time]) for time in times)
            # A number that merely sorts the rows by their answer is a leak, and has no likeness.
            or (has_one_answer and _likeness(target, pairs) >= ALIKE)
        )
        likenesses = [_likeness(compared[other], pairs) for other in compared if other != name]
        likeness = max(likenesses, default=0.0)
        if is_plainly_a_subject or likeness >= ALIKE:
            count = column.nunique()
            suspects.append(Suspect(name, count, is_plainly_a_subject, has_one_answer, likeness))

    def likelihood(suspect: Suspect) -> tuple[bool, int, bool, bool]:
        is_named, is_label = named_like_a_subject(suspect.name), _is_label(rows[suspect.name])
        return suspect.is_plainly_a_subject, suspect.count, is_named, is_label

    return _without_synonyms(sorted(suspects, key=likelihood, reverse=True), rows)


def codes_of(column: pd.Series) -> Codes:
    """The same number for rows with the same value. A row with none gets a number of its own."""
    codes, distinct = pd.factorize(column)
    missing = codes < 0
    codes[missing] = len(distinct) + np.arange(missing.sum())
    return codes


def _repeats(column: pd.Series) -> bool:
    counts = column.value_counts()
    known = counts.sum()
    if len(counts) < FEWEST_VALUES or known < MOSTLY_KNOWN * len(column):
        return False
    return bool((counts > 1).mean() >= LEAST_REPEATED and counts.max() <= known / 2)


def _is_label(column: pd.Series) -> bool:
    """Whether it holds text or whole numbers, as an id does and most measurements do not."""
    return column.dtype.kind != "f" or bool((column.dropna() % 1 == 0).all())


def _could_label_subjects(column: pd.Series) -> bool:
    return _is_label(column) and column.nunique() >= FEWEST_FOR_A_NAME


def _is_named(column: pd.Series) -> bool:
    """A few numbers under a name such as "school" are as likely to count years of it."""
    are_few_numbers = column.dtype.kind == "f" and column.nunique() < 2 * FEWEST_FOR_A_NAME
    return named_like_a_subject(column.name) and not are_few_numbers


def _is_followed(column: pd.Series, time: pd.Series) -> bool:
    """Whether each value has one row for each of several times, as a subject under study has.

    That can be chance, so the values and times must also fill half of their grid, or the table
    must give each value's rows together, in order of time.
    """
    cells = len(pd.DataFrame({"subject": column, "time": time}).drop_duplicates())
    if cells < 0.95 * len(column):
        return False
    if cells >= column.nunique() * time.nunique() / 2:
        return True
    if time.dtype.kind not in "fM":
        return False
    same_as_before = column == column.shift()
    come_together = (~same_as_before).sum() == column.nunique()
    is_later = time > time.shift()
    clock_restarts = is_later[~same_as_before].mean() < 0.5
    return bool(come_together and is_later[same_as_before].all() and clock_restarts)


@dataclass(frozen=True)
class _Pairs:
    """Three ways to pair rows up. Each is an array with two positions to a row."""

    same: Codes  # the two share a value
    neighbours: Codes  # their values come next to each other, if the values are numbers
    strangers: Codes


def _pairs(column: pd.Series) -> _Pairs:
    shuffled = np.random.default_rng(0).permutation(np.flatnonzero(column.notna()))
    codes, _ = pd.factorize(column.iloc[shuffled], sort=True)
    order = np.argsort(codes, kind="stable")
    in_line = np.column_stack([shuffled[order][:-1], shuffled[order][1:]])
    share_a_value = np.diff(codes[order]) == 0
    strangers = np.column_stack([shuffled[:-1], shuffled[1:]])
    neighbours = in_line[~share_a_value] if column.dtype.kind == "f" else strangers
    return _Pairs(in_line[share_a_value], neighbours, strangers)


@dataclass(frozen=True)
class _Comparable:
    values: Floats  # ranks, so that no outlier decides, or the codes of categories
    is_category: bool

    def gaps(self, pairs: Codes) -> Floats:
        """The difference within each pair whose two values are known."""
        gaps: Floats = self.values[pairs[:, 0]] - self.values[pairs[:, 1]]
        return gaps[~np.isnan(gaps)]

    def difference(self, pairs: Codes) -> float:
        """How much the two rows of a pair differ, on average."""
        gaps = self.gaps(pairs)
        if not len(gaps):
            return np.nan
        return float(np.mean(gaps != 0) if self.is_category else np.mean(gaps**2))


def _comparable(column: pd.Series) -> _Comparable:
    if column.dtype.kind in "fM":
        return _Comparable(column.rank().to_numpy().astype(np.float64), is_category=False)
    codes, _ = pd.factorize(column)
    return _Comparable(codes.astype(float), is_category=True)


def _likeness(other: _Comparable, pairs: _Pairs) -> float:
    """How much more alike in another column two rows are for sharing a value: 1 is identical.

    People aged 40 are alike, but they are as like people aged 41, so age scores about 0.
    Patient 40 is no more like patient 41 than like anyone else.
    """
    strangers = other.difference(pairs.strangers)
    if (
        np.count_nonzero(other.gaps(pairs.strangers)) < FEWEST_PAIRS
        or len(pairs.same) < FEWEST_PAIRS
    ):
        return 0.0
    neighbours = min(other.difference(pairs.neighbours), strangers)
    return float(np.nan_to_num((neighbours - other.difference(pairs.same)) / strangers))


def _has_one_answer(target: _Comparable, pairs: _Pairs) -> bool:
    """Whether rows that share a value always share their answer, too often for it to be chance."""
    gaps = target.gaps(pairs.same)
    by_chance = (1 - target.difference(pairs.strangers)) ** len(gaps)
    return bool(not gaps.any() and by_chance < ONE_IN_A_MILLION)


def _without_synonyms(suspects: list[Suspect], rows: pd.DataFrame) -> list[Suspect]:
    """Of columns that group the rows in the same way, such as a name and a code, the first."""
    by_grouping: dict[bytes, Suspect] = {}
    for suspect in suspects:
        by_grouping.setdefault(codes_of(rows[suspect.name]).tobytes(), suspect)
    return list(by_grouping.values())
