"""Settle what is to be predicted: a number, or one of some classes."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing import YES, holds_classes
from mlbasics.owndata.studying.arrays import Answers
from mlbasics.owndata.studying.cleaning import in_plain_types, simplified
from mlbasics.owndata.studying.models import numbers_first
from mlbasics.owndata.studying.options import Options
from mlbasics.owndata.studying.recipes import Column
from mlbasics.owndata.tables import numbers
from mlbasics.owndata.wording import listed

FEWEST_IN_A_CLASS = 7
MOST_CLASSES = 200
MOST_CODES = 50  # a target with more different whole numbers is surely a number
POSITIVE_WORDS = {*YES, "+", "positive", "pos"}


@dataclass(frozen=True)
class Target:
    rows: pd.Index  # those that have a usable target
    answers: Answers
    classes: list[Hashable]  # as the table writes them. Of two, the positive one is last
    doubt: str  # how to take the target in the other way, if that could be meant


def read_target(
    values: pd.Series, raw: pd.Series, column: Column, options: Options, log: list[str]
) -> Target:
    """The target of the rows in `values`, which is clean. `raw` is the column as it was given."""
    _check_usable(values, column, options)
    if _has_classes(column, options):
        target = _as_classes(values, raw, column, options, log)
    else:
        target = _as_number(values)
        if options.positive is not None:
            log.append(f"positive={options.positive!r} was ignored, as the target is a number.")
    if options.miss_cost and len(target.classes) != 2:
        log.append("miss_cost was ignored, as the target does not have two classes.")
    if target.doubt and options.task is None:
        log.append(target.doubt)
    return target


def _check_usable(values: pd.Series, column: Column, options: Options) -> None:
    name, kind = values.name, column.recipe.kind
    if kind == "date":
        raise ValueError(f"{name!r} holds dates. Predict a number, such as days, in their place.")
    if values.nunique() == 1 and column.typed.hasnans:
        only = column.typed.dropna().tolist()[0]
        other = "No" if isinstance(only, str) else type(only)(0)
        raise ValueError(
            f"{name!r} is either {only!r} or empty, as a tick box leaves it. Does empty mean No? "
            f"If so, say it first: table[{name!r}] = table[{name!r}].fillna({other!r}). If empty "
            "means unknown, you need some rows with the other answer."
        )
    if values.nunique() < 2:
        raise ValueError(f"{name!r} never varies, so there is nothing to predict.")
    if kind == "number" or options.task == "classes":
        return
    not_plain = [text for text in values.unique() if not numbers.is_plain(text)]
    if options.task == "number" or _mostly_amounts(values):
        raise ValueError(
            f"{name!r} cannot be read as numbers, because of {listed(not_plain or [*values[:3]])}. "
            'Write plain numbers in one unit or, if these are classes, pass task="classes".'
        )


def _mostly_amounts(labels: pd.Series) -> bool:
    """Whether a target that stayed text is a measurement, such as masses in mixed units."""
    distinct = labels.unique()
    amounts = sum(numbers.is_amount(text) for text in distinct)
    is_coded = any(numbers.CODE.fullmatch(text) for text in distinct)
    return amounts > 10 and amounts > len(distinct) / 2 and not is_coded


def _has_classes(column: Column, options: Options) -> bool:
    if options.task is not None:
        return options.task == "classes"
    if column.recipe.kind != "number":
        return True
    return holds_classes(column.typed[~column.typed.isin(column.recipe.codes)])


def _as_number(values: pd.Series) -> Target:
    doubt = ""
    if values.nunique() <= MOST_CODES and (values % 1 == 0).all():
        doubt = (
            f"{values.name!r} was taken as a number. If its {values.nunique()} values are codes "
            'for classes, pass task="classes".'
        )
    return Target(values.index, values.to_numpy(float), classes=[], doubt=doubt)


def _as_classes(
    labels: pd.Series, raw: pd.Series, column: Column, options: Options, log: list[str]
) -> Target:
    own_labels = _as_the_table_writes_them(labels, raw)
    positive = _positive_label(own_labels, column, options)
    if options.positive is not None and len(own_labels) > 2:
        rest = f"not {own_labels[positive]}"
        labels = labels.astype(object).where(labels == positive, rest)
        log.append(f"Every class but {own_labels[positive]!r} was merged into one, {rest!r}.")
        own_labels = {positive: own_labels[positive], rest: rest}

    common = _common_labels(labels, own_labels, log)
    if len(common) > 2:
        common.sort(key=numbers_first)
    elif common[0] == positive:  # otherwise the rarer one is last, and so is the positive one
        common.reverse()

    doubt = ""
    if len(common) > 2 and all(isinstance(label, float) for label in common):
        doubt = (
            f"{labels.name!r} was taken as {len(common)} classes, in no order. If it is a rating "
            'or a count, pass task="number".'
        )
    kept = labels[labels.isin(common)]
    places = kept.map({label: place for place, label in enumerate(common)})
    return Target(kept.index, places.to_numpy(int), [own_labels[x] for x in common], doubt)


def _as_the_table_writes_them(labels: pd.Series, raw: pd.Series) -> dict[Hashable, Hashable]:
    """For each clean label, commonest first, its commonest form in the table."""
    as_given = in_plain_types(raw).loc[labels.index].astype(object)
    pairs = pd.DataFrame({"label": labels, "given": as_given}).value_counts().index
    own_labels: dict[Hashable, Hashable] = {}
    for label, given in pairs:
        given = given.item() if isinstance(given, np.generic) else given
        # A missing value makes pandas hold the labels 0 and 1 as 0.0 and 1.0.
        is_whole = isinstance(given, float) and given.is_integer()
        own_labels.setdefault(label, int(given) if is_whole else given)
    return own_labels


def _positive_label(
    own_labels: dict[Hashable, Hashable], column: Column, options: Options
) -> Hashable:
    """The clean label that the user named, or else one that means yes, or else None."""
    if options.positive is None:
        return next((label for label in own_labels if simplified(label) in POSITIVE_WORDS), None)
    wanted = column.recipe.spellings.get(str(options.positive), options.positive)
    for label in own_labels:
        if label == wanted or simplified(label) == simplified(wanted):
            return label
    raise ValueError(
        f"positive={options.positive!r} is not in {options.target!r}, which holds "
        f"{listed(list(own_labels.values()), 10)}. Name one of those, or None."
    )


def _common_labels(
    labels: pd.Series, own_labels: dict[Hashable, Hashable], log: list[str]
) -> list[Hashable]:
    """The classes that have enough rows to split, commonest first."""
    counts = labels.value_counts()
    common = counts.index[counts >= FEWEST_IN_A_CLASS].tolist()
    if not 2 <= len(common) <= MOST_CLASSES:
        raise ValueError(
            f"{labels.name!r} holds {len(counts):,} different values, such as "
            f"{listed([own_labels[label] for label in counts.index[:3]])}, and {len(common)} of "
            f"them have {FEWEST_IN_A_CLASS} rows or more. From 2 to {MOST_CLASSES} such classes "
            'are needed, or a column of numbers with task="number".'
        )
    rare = counts[counts < FEWEST_IN_A_CLASS]
    if len(rare):
        names = listed([own_labels[label] for label in rare.index], most=MOST_CLASSES)
        log.append(
            f"Left out {rare.sum():,} of {len(labels):,} rows, whose classes have under "
            f"{FEWEST_IN_A_CLASS} rows each: {names}."
        )
    return common
