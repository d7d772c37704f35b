"""Decide whether one column gives the target away. The rows must be shuffled."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing.columns import (
    Floats,
    Integers,
    Mask,
    as_codes,
    as_floats,
    correlation,
    count_distinct,
    holds_numbers,
    holds_text,
)

MIN_ROWS = 20
MIN_ROWS_ON_EACH_SIDE = 5
FEW_VALUES = 10  # a column of so few numbers is judged as categories

MIN_CORRELATION_WITH_A_CLASS = 0.9
MIN_SHARE_OF_A_CLASS = 0.5
MAX_CHANCE = 1e-9

MAX_SLIP_SHARE = 0.05  # of the rows outside the commonest class
MIN_CHANGES_BY_CHANCE = 9
TIMES_FEWER_CHANGES = 30

MIN_RANK_CORRELATION = 0.995
MIN_ROWS_PER_BAND = 5  # on average
MIN_ROWS_OUTSIDE_LARGEST_BAND = 8

CLASS_QUANTILES = (0.01, 0.99)  # the range of a class, without its slips
MAX_WIDTH_OF_ONE_VALUE = 0.01  # as a share of the other class's interquartile range


@dataclass(frozen=True)
class Target:
    codes: Integers  # 0 for the lowest value or the first class, 1 for the next, and so on
    has_classes: bool


def leaks_by_being_missing(column: pd.Series, target: Target) -> bool:
    """Whether the column is missing for one class, or for one end of a numeric target."""
    if not column.hasnans:
        return False
    is_missing = column.isna().to_numpy()
    if target.has_classes:
        return _mark_a_class(is_missing, target.codes) or _mark_a_class(~is_missing, target.codes)
    return _are_bands(is_missing.astype(np.intp), target.codes)


def leaks_by_its_values(column: pd.Series, target: Target) -> bool:
    """Whether the column predicts the target almost perfectly, in the rows where it is known."""
    codes = as_codes(column)
    is_known = codes >= 0
    if is_known.sum() < max(MIN_ROWS, len(column) / 2):
        return False
    values, answers = codes[is_known], target.codes[is_known]
    if target.has_classes:
        return _tell_the_class(values, answers, have_an_order=not holds_text(column))
    if holds_numbers(column) and count_distinct(values) > FEW_VALUES:
        return abs(correlation(_ranks(values), _ranks(answers))) >= MIN_RANK_CORRELATION
    return _are_bands(values, answers)


def leaks_by_one_value(column: pd.Series, target: Target) -> bool:
    """Whether one of two classes sits at one number, which the other class seldom has.

    The spending on a credit card is 0 for everyone who was refused the card.
    """
    has_two_classes = target.has_classes and target.codes.max() == 1
    if not (has_two_classes and holds_numbers(column)):
        return False
    numbers = as_floats(column)
    is_known = np.isfinite(numbers)
    numbers, is_first = numbers[is_known], target.codes[is_known] == 0
    if min(is_first.sum(), (~is_first).sum()) < MIN_ROWS or count_distinct(numbers) <= FEW_VALUES:
        return False
    return _sits_at_one_value(numbers, is_first) or _sits_at_one_value(numbers, ~is_first)


def _sits_at_one_value(numbers: Floats, in_class: Mask) -> bool:
    low, high = np.quantile(numbers[in_class], CLASS_QUANTILES)
    is_there = (low <= numbers) & (numbers <= high)
    if correlation(is_there, in_class) < MIN_CORRELATION_WITH_A_CLASS:
        return False
    lower_quartile, upper_quartile = np.quantile(numbers[~in_class], [0.25, 0.75])
    return bool(high - low <= MAX_WIDTH_OF_ONE_VALUE * (upper_quartile - lower_quartile))


def _mark_a_class(is_marked: Mask, classes: Integers) -> bool:
    """Whether the marked rows are of one class, and make up most of it."""
    if min(is_marked.sum(), (~is_marked).sum()) < MIN_ROWS_ON_EACH_SIDE:
        return False
    their_usual_class = np.bincount(classes[is_marked]).argmax()
    in_class = classes == their_usual_class
    if correlation(is_marked, in_class) >= MIN_CORRELATION_WITH_A_CLASS:
        return True
    all_are_in_it = in_class[is_marked].all()
    share_of_class = is_marked[in_class].mean()
    chance = in_class.mean() ** is_marked.sum()
    return bool(all_are_in_it and share_of_class >= MIN_SHARE_OF_A_CLASS and chance < MAX_CHANCE)


def _tell_the_class(values: Integers, classes: Integers, have_an_order: bool) -> bool:
    """Whether the values say which class a row is in, apart from a few slips."""
    outside_commonest = _rows_outside_commonest(classes)
    if outside_commonest < MIN_ROWS_ON_EACH_SIDE:
        return False
    may_be_the_classes_renamed = count_distinct(values) <= count_distinct(classes) + 1
    if may_be_the_classes_renamed:
        slips = 0
        for value in np.unique(values):
            slips += _rows_outside_commonest(classes[values == value])
        return slips <= MAX_SLIP_SHARE * outside_commonest
    return _neighbours_share_a_class(values, classes, have_an_order)


def _rows_outside_commonest(classes: Integers) -> int:
    return len(classes) - int(np.bincount(classes).max())


def _neighbours_share_a_class(values: Integers, classes: Integers, have_an_order: bool) -> bool:
    """Whether, with the rows sorted by value, the class changes far less often than by chance."""
    order = np.argsort(values, kind="stable")
    class_changes = np.diff(classes[order]) != 0  # from each row to the next
    if have_an_order:
        unavoidable_changes = count_distinct(classes) - 1
    else:  # only rows with the same word are neighbours
        same_word = np.diff(values[order]) == 0
        class_changes = class_changes[same_word]
        unavoidable_changes = 0

    neighbours = len(class_changes)
    shares = np.bincount(classes) / len(classes)
    changes_by_chance = neighbours * (1 - np.sum(shares**2))
    if neighbours <= len(classes) / 2 or changes_by_chance <= MIN_CHANGES_BY_CHANCE:
        return False
    changes = class_changes.sum() - unavoidable_changes
    return bool(changes <= changes_by_chance / TIMES_FEWER_CHANGES)


def _ranks(codes: Integers) -> Floats:
    """Each row's place in sorted order. Equal values share the mean of their places."""
    counts = np.bincount(codes)
    last_places = np.cumsum(counts)
    mean_places: Floats = last_places - (counts - 1) / 2
    return mean_places[codes]


def _are_bands(values: Integers, answers: Integers) -> bool:
    """Whether each value has a stretch of the target to itself, as "cheap" and "dear" do."""
    if count_distinct(values) > len(values) / MIN_ROWS_PER_BAND:
        return False
    if _rows_outside_commonest(values) < MIN_ROWS_OUTSIDE_LARGEST_BAND:
        return False
    order = np.argsort(answers)
    value_changes = np.diff(values[order]) != 0  # from each row to the next
    answer_changes = np.diff(answers[order]) != 0
    each_has_one_stretch = value_changes.sum() == count_distinct(values) - 1
    stretches_overlap = np.any(value_changes & ~answer_changes)
    return bool(each_has_one_stretch and not stretches_overlap)
