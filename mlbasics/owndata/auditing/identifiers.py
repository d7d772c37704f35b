"""Find columns that name a row or a subject, and do not describe it."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing.columns import (
    are_whole,
    as_floats,
    holds_dates,
    holds_numbers,
    holds_text,
)
from mlbasics.owndata.auditing.findings import Finding
from mlbasics.owndata.tables.numbers import is_amount

ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|key)$)"  # id, order_id, API key
    r"|(?i:^id[\W_])"  # id_client
    r"|[a-z](Id|ID)$"  # PassengerId
)
SERIAL_NAME = re.compile(r"(?i)(^|[\W_])(number|num|no|nr|code|phone|account|ref|serial)\W*$")
SUBJECT_NAME = re.compile(
    r"(?i)(patient|subject|participant|person|respondent|customer|client|user|member|student|child"
    r"|employee|player|animal|mouse|household|family|firm|company|school|hospital|store|shop|site"
    r"|machine|device|subj|speaker|litter)([\W_]*(id|no|nr|name|number))?"
)
TIME_NAME = re.compile(r"(?i)year|date|time|month|week|day|period|quarter|^yr$")
NUMBERED_LABEL = re.compile(r"[A-Za-z]+[-_ ]?\d{2,}")  # P01, shop-12

MIN_DISTINCT = 10  # fewer values than this are ordinary categories
MIN_DISTINCT_SHARE = 0.95  # of the rows, for a column that is not named like an id
MIN_ROW_ID_SHARE = 0.8  # an id with fewer values than this belongs to subjects, not rows

TEXTS_TO_READ = 200
MAX_AMOUNT_SHARE = 0.5
WORDS_IN_PROSE = 5

MAX_COUNTER_STEP = 1.25  # on average, since a few rows may have been deleted
FIRST_YEAR, LAST_YEAR = 1500, 2100
SMALLEST_SERIAL = 10_000

MIN_ROWS_PER_SUBJECT = 1.2  # on average
MIN_UNNAMED_SUBJECTS = 20
MIN_REGULAR_SHARE = 0.8  # of the subjects, which have the usual number of rows


def named_like_a_subject(name: Hashable) -> bool:
    """Whether a column's name suggests an id, or a subject such as a patient or a shop.

    >>> [named_like_a_subject(name) for name in ["order_id", "Patient no", "paid"]]
    [True, True, False]
    """
    return bool(ID_NAME.search(str(name)) or SUBJECT_NAME.fullmatch(str(name)))


def labels_single_rows(ids: pd.Series) -> bool:
    """Whether most rows have an id of their own, and do not share one with a subject's others."""
    return ids.nunique() >= MIN_ROW_ID_SHARE * ids.count()


def find_identifier(column: pd.Series) -> Finding | None:
    """A finding if the column is named like an id, or gives nearly every row its own label."""
    if holds_dates(column) or _has_fractions(column):
        return None
    known = column.dropna()
    distinct = known.nunique()
    if distinct < MIN_DISTINCT:
        return None
    rarely_repeats = distinct >= MIN_DISTINCT_SHARE * len(known)
    named_like_an_id = ID_NAME.search(str(column.name))
    if not (named_like_an_id or (rarely_repeats and _look_like_labels(known))):
        return None

    name = column.name
    saw = f"{name!r} looks like an id or a name: {distinct:,} values in {len(known):,} rows."
    advice = "A model can only memorise it, or learn the order of the file. Leave it out."
    if distinct < len(known):
        advice += f' If it says which rows share a subject, pass group="{name}".'
    return Finding("identifier", name, saw, advice, "11")


def _has_fractions(column: pd.Series) -> bool:
    return holds_numbers(column) and not are_whole(as_floats(column))


def _look_like_labels(values: pd.Series) -> bool:
    if holds_text(values):
        return _are_short_texts(values)
    return _count_the_rows(values) or _are_serial_numbers(values)


def _are_short_texts(values: pd.Series) -> bool:
    """Whether the texts are like names or codes, and neither amounts nor prose."""
    texts = values.head(TEXTS_TO_READ).tolist()
    amount_share = np.mean([is_amount(text) for text in texts])
    words_in_each = np.mean([len(re.split(r"\s+", text)) for text in texts])
    return bool(amount_share < MAX_AMOUNT_SHARE and words_in_each < WORDS_IN_PROSE)


def _count_the_rows(values: pd.Series) -> bool:
    """Whether the numbers run on with hardly a gap, and are not years."""
    lowest, highest = float(values.min()), float(values.max())
    are_years = lowest >= FIRST_YEAR and highest <= LAST_YEAR
    return highest - lowest < MAX_COUNTER_STEP * values.nunique() and not are_years


def _are_serial_numbers(values: pd.Series) -> bool:
    """Whether the numbers are long, under a name such as "phone" or "customer"."""
    name = str(values.name)
    has_such_a_name = SERIAL_NAME.search(name) or SUBJECT_NAME.fullmatch(name)
    return bool(has_such_a_name and values.min() >= SMALLEST_SERIAL)


def find_repeated_subject(column: pd.Series) -> Finding | None:
    """A finding if the column seems to name subjects, such as patients, with several rows each."""
    named_like_one = SUBJECT_NAME.fullmatch(str(column.name))
    if holds_dates(column) or not (named_like_one or holds_text(column)):
        return None
    counts = column.value_counts()
    if len(counts) < MIN_DISTINCT or counts.mean() < MIN_ROWS_PER_SUBJECT:
        return None
    if not (named_like_one or labelled_like_subjects(column)):
        return None

    name = column.name
    saw = f"{name!r} has {len(counts):,} values, with about {counts.mean():.1f} rows each."
    advice = (
        "A model can learn to recognise each one. If it will be asked about new ones, "
        f'pass group="{name}", so that it is tested on new ones too.'
    )
    return Finding("repeated_subject", name, saw, advice, "11")


def labelled_like_subjects(column: pd.Series) -> bool:
    """Whether there are many labels, which are numbered or have the same number of rows each."""
    counts = column.value_counts()
    if len(counts) < MIN_UNNAMED_SUBJECTS or TIME_NAME.search(str(column.name)):
        return False
    usual_rows = counts.median()
    are_regular = usual_rows > 1 and (counts == usual_rows).mean() >= MIN_REGULAR_SHARE
    are_numbered = all(NUMBERED_LABEL.fullmatch(str(label)) for label in counts.index)
    return bool(are_regular or are_numbered)
