"""Find the columns that could say which rows come from one subject, such as a patient.

An ordinary category, such as a kind of job, also repeats. These signs tell the two apart.
"""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing import named_like_a_subject
from mlbasics.owndata.studying.arrays import Codes, Floats
from mlbasics.owndata.studying.times import MOSTLY_KNOWN, is_about_time

FEWEST_VALUES = 4
FEWEST_FOR_A_NAME = 10  # three sites or five shops are categories, whatever they are called
LEAST_REPEATED = 0.1  # the share of rows that must repeat an earlier row's value
ALIKE = 0.5  # from here on, rows that share a value count as alike in another column
MOST_COLUMNS_COMPARED = 60


@dataclass(frozen=True)
class Suspect:
    """A column that may hold subjects, and the signs that it does."""

    name: Hashable
    count: int  # of different values
    is_label: bool  # as against a measurement
    is_named: bool  # as subjects are: "patient", "customer_id"
    is_followed: bool  # each value has one row for each time
    has_one_answer: bool  # all the rows of a value have the same target
    likeness: float  # of the rows that share a value, in the columns where they are most alike

    @property
    def is_plainly_a_subject(self) -> bool:
        many = self.count >= FEWEST_FOR_A_NAME
        return self.is_label and many and (self.is_named or self.is_followed or self.has_one_answer)


def find_suspects(rows: pd.DataFrame, target: Hashable, has_classes: bool) -> list[Suspect]:
    """The columns that show some sign of holding subjects, likeliest first."""
    others = [name for name in rows.columns if name != target]
    times = [name for name in others if is_about_time(rows[name])]
    compared = _comparable(rows[others[:MOST_COLUMNS_COMPARED]])
    answers = _comparable(rows[[target]].astype(str) if has_classes else rows[[target]])

    suspects = []
    for name in others:
        column = rows[name]
        if name in times or not _repeats(column):
            continue
        pairs = _pairs(column)
        likenesses = [_likeness(compared[x], pairs) for x in compared if x != name]
        suspect = Suspect(
            name=name,
            count=column.nunique(),
            is_label=column.dtype.kind != "f" or bool((column.dropna() % 1 == 0).all()),
            is_named=named_like_a_subject(name),
            is_followed=any(_is_followed(column, rows[time]) for time in times),
            has_one_answer=_has_one_answer(answers[target], pairs),
            likeness=max(likenesses, default=0.0),
        )
        if suspect.is_plainly_a_subject or suspect.likeness >= ALIKE:
            suspects.append(suspect)
    suspects.sort(key=_likelihood, reverse=True)
    return _without_synonyms(suspects, rows)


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
    return bool(known - len(counts) >= LEAST_REPEATED * known and counts.max() <= known / 2)


def _is_followed(column: pd.Series, time: pd.Series) -> bool:
    """Whether subjects and times make a grid that is at least half full, with one row to a cell."""
    cells = len(pd.DataFrame({"subject": column, "time": time}).drop_duplicates())
    one_row_each = cells >= 0.95 * len(column)
    return one_row_each and cells >= column.nunique() * time.nunique() / 2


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

    def difference(self, pairs: Codes) -> float:
        """How much the two rows of a pair differ, on average."""
        gaps = self.values[pairs[:, 0]] - self.values[pairs[:, 1]]
        gaps = gaps[~np.isnan(gaps)]
        if not len(gaps):
            return np.nan
        return float(np.mean(gaps != 0) if self.is_category else np.mean(gaps**2))


def _comparable(rows: pd.DataFrame) -> dict[Hashable, _Comparable]:
    columns: dict[Hashable, _Comparable] = {}
    for name in rows.columns:
        if rows[name].dtype.kind in "fM":
            columns[name] = _Comparable(rows[name].rank().to_numpy(), is_category=False)
        else:
            columns[name] = _Comparable(pd.factorize(rows[name])[0].astype(float), is_category=True)
    return columns


def _likeness(other: _Comparable, pairs: _Pairs) -> float:
    """How much more alike in another column two rows are for sharing a value: 1 is identical.

    People aged 40 are alike, but they are as like people aged 41, so age scores about 0.
    Patient 40 is no more like patient 41 than like anyone else.
    """
    strangers = other.difference(pairs.strangers)
    if not strangers > 0:
        return 0.0
    neighbours = min(other.difference(pairs.neighbours), strangers)
    return float(np.nan_to_num((neighbours - other.difference(pairs.same)) / strangers))


def _has_one_answer(answers: _Comparable, pairs: _Pairs) -> bool:
    """A number that merely sorts the rows by their answer is a leak, and does not count."""
    return answers.difference(pairs.same) == 0 and _likeness(answers, pairs) >= ALIKE


def _likelihood(suspect: Suspect) -> tuple[bool, bool, bool, bool, float]:
    return (
        suspect.is_plainly_a_subject,
        suspect.is_followed,
        suspect.is_named,
        suspect.is_label,
        suspect.count * suspect.likeness if not suspect.is_plainly_a_subject else suspect.count,
    )


def _without_synonyms(suspects: list[Suspect], rows: pd.DataFrame) -> list[Suspect]:
    """Of columns that group the rows in the same way, such as a name and a code, the first."""
    by_grouping: dict[bytes, Suspect] = {}
    for suspect in suspects:
        by_grouping.setdefault(codes_of(rows[suspect.name]).tobytes(), suspect)
    return list(by_grouping.values())
