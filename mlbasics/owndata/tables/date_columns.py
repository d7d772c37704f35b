"""Decide whether a column holds dates, and in which form they are written."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mlbasics.owndata.tables import dates
from mlbasics.owndata.tables.dates import Dates, Texts
from mlbasics.owndata.tables.grid import Column

SAMPLE_VALUES = 20
# As serial numbers: a column of dates starts after 1927, and ends between 1970 and 2064.
EARLIEST_SERIAL, EARLIEST_END, LATEST_SERIAL = 10_000, 25_569, 60_000
SPAN_RATIO = 10  # a reading that spreads the dates this much wider than another is doubtful
MIN_DATES_FOR_SPAN = 5

_DATE = re.compile(
    r"""
      \d{4} [-/.年] \d\d? [-/.月] \d                    # 2024-03-15
    | \d\d? [-/.] \d\d? [-/.] \d{4}                     # 15.03.2024
    | \d\d? / \d\d? / \d\d \b                           # 15/3/24
    | [0-3]\d [-.] [0-3]\d [-.] \d\d (?![-.\w])         # 15.03.24, but not version 1.2.10
    | \d\d [-.] [01]\d [-.] [0-3]\d (?![-.\w])          # 99-03-15
    | (?:[A-Za-z]{3,9},\ )?                             # perhaps a weekday, and then
      (?: \d\d? (?:st|nd|rd|th)? [ /-] [A-Za-z]{3,9} [ /-] \d\d          # 15 March 2024
        | [A-Za-z]{3,9} \ \d\d? (?:st|nd|rd|th)? ,? \ \d{4} )            # March 15, 2024
    | \d{4} -W \d\d - \d                                # 2024-W11-5
    """,
    re.VERBOSE,
)
_SHORT_DATE = re.compile(r"\d\d?([-.])\d\d?\1\d\d")  # 5.3.24, which could also be a version
_DATE_NAME = re.compile(
    r"""
      (date|datum|fecha) (\ .*)?                        # date of birth
    | (?!.*\b(to|since|per|by|on|at)\ date) .* (\ date|datum)    # order date, not sales to date
    | day | when | born | dob | birth\ ?(day|date) | datetime | timestamp | deadline | expiry
    | (joined|hired|created|updated|modified) (\ at|\ on)?
    """,
    re.VERBOSE,
)
_OFFSET = re.compile(r"Z|[-+]\d\d:?\d\d")


@dataclass(frozen=True)
class Reading:
    """A date for each of a column's distinct values, and the form that reads them."""

    found: Dates
    form: str

    @property
    def is_whole(self) -> bool:
        return bool(self.found.notna().all())


def read_column(column: Column, day_first: bool | None, notes: list[str]) -> Reading | None:
    """The column's dates, or None if it holds something else. Stop if they read in two ways."""
    if not column.texts and len(column.values):
        stored = pd.Series(column.values).infer_objects()
        if stored.dtype.kind == "M":
            return Reading(stored.dt.as_unit("us"), dates.ISO)
    if not _looks_like_dates(column):
        return None

    texts = pd.Series([str(value) for value in column.values], dtype=object)
    reading = _in_one_form(column.name, texts, day_first)
    reading = reading or _in_mixed_forms(column.name, texts, day_first)
    if not reading.is_whole:
        odd = texts[reading.found.isna()].iloc[0]
        notes.append(
            f"Column {column.name!r} looks like dates, but was kept as text because of {odd!r}. "
            "Write every date in one way, such as 2024-01-31."
        )
        return None
    if "%y" in reading.form:
        notes.append(
            f"Column {column.name!r} has two-digit years, which were read as 1969 to 2068."
        )
    if reading.form.startswith(dates.MIXED) and column.is_text.all():
        notes.append(
            f"Column {column.name!r} has dates written in several ways, and all were read."
        )
    return Reading(_with_zone(column.name, texts, reading.found, notes), reading.form)


def read_serials(name: Hashable, values: NDArray[np.number], notes: list[str]) -> Reading | None:
    """The numbers as dates, if the column's name and their size both say that they count days."""
    if not _is_named_as_date(name) or len(values) == 0:
        return None
    if values.min() < EARLIEST_SERIAL or not EARLIEST_END <= values.max() <= LATEST_SERIAL:
        return None
    found = dates.read(pd.Series([str(value) for value in values], dtype=object), dates.SERIAL)
    notes.append(
        f"Column {name!r} holds a spreadsheet's serial numbers, which were read as dates: "
        f"{values[0]} is {found.iloc[0]:%Y-%m-%d}. If they are not dates, rename the column."
    )
    return Reading(found, dates.SERIAL)


def _is_named_as_date(name: Hashable) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", str(name))  # orderDate, order_date
    return bool(_DATE_NAME.fullmatch(spaced.strip().lower()))


def _looks_like_dates(column: Column) -> bool:
    """Whether most of the first values are dates. Doubtful ones need support, such as a name."""
    sample = [str(value) for value in column.values[:SAMPLE_VALUES]]
    sure = [text for text in sample if _DATE.match(text)]
    doubtful = [
        text
        for text in sample
        if text not in sure and (dates.SERIAL_NUMBER.fullmatch(text) or _SHORT_DATE.fullmatch(text))
    ]
    if len(sure) >= len(doubtful) or _is_named_as_date(column.name):
        sure += doubtful
    return 2 * len(sure) > len(sample)


def _in_one_form(name: Hashable, texts: Texts, day_first: bool | None) -> Reading | None:
    """The reading in a format that fits every text, if there is one."""
    certain = _first_whole(texts, [dates.ISO, *dates.UNAMBIGUOUS])
    if certain:
        return certain
    by_day = _first_whole(texts, dates.DAY_FIRST)
    if day_first:
        return by_day
    by_month = _first_whole(texts, dates.MONTH_FIRST)
    if day_first is None and by_day and by_month:
        _ask_if_different(name, texts, by_day.found, by_month.found)
    usual = by_month if day_first is False else by_day or by_month

    by_year = _first_whole(texts, dates.SHORT_YEAR_FIRST)
    if by_year is None or (usual and not _is_far_tighter(by_year.found, usual.found)):
        return usual
    if day_first is None and usual:
        raise ValueError(
            f"Column {name!r} holds {texts.iloc[0]}, which is ambiguous: does the year come "
            "first? Pass day_first=False if it does, or day_first=True if the day does."
        )
    # A slip in a column of day-first dates must not turn them all round.
    return by_year if day_first is False else None


def _first_whole(texts: Texts, forms: list[str]) -> Reading | None:
    marks = dates.punctuation(texts.iloc[0])
    for form in forms:
        may_fit = form == dates.ISO or dates.punctuation(form) == marks
        if may_fit and dates.reads_all(texts.iloc[:1], form):
            reading = Reading(dates.read(texts, form), form)
            if reading.is_whole:
                return reading
    return None


def _is_far_tighter(found: Dates, other: Dates) -> bool:
    """Whether the dates lie much closer together, as they do if days were taken for years."""
    span, other_span = found.max() - found.min(), other.max() - other.min()
    return len(found) >= MIN_DATES_FOR_SPAN and SPAN_RATIO * span < other_span


def _in_mixed_forms(name: Hashable, texts: Texts, day_first: bool | None) -> Reading:
    """The best reading in which each text has its own format. It may leave some unread."""
    by_day = Reading(dates.read(texts, dates.MIXED_DAY_FIRST), dates.MIXED_DAY_FIRST)
    by_month = Reading(dates.read(texts, dates.MIXED_MONTH_FIRST), dates.MIXED_MONTH_FIRST)
    if day_first is not None:
        return by_day if day_first else by_month

    if by_day.is_whole or by_month.is_whole:
        # Whoever typed 21.04.2024 may not have typed 03/04/2024, so each style stands alone.
        styles = texts.map(lambda text: dates.punctuation(text)[:1])
        for _, alike in texts.groupby(styles):
            first, second = by_day.found[alike.index], by_month.found[alike.index]
            if first.notna().all() and second.notna().all():
                _ask_if_different(name, alike, first, second)
    if by_day.is_whole and by_month.is_whole:
        return Reading(by_day.found, dates.MIXED)
    return max(by_day, by_month, key=lambda reading: reading.found.count())


def _ask_if_different(name: Hashable, texts: Texts, by_day: Dates, by_month: Dates) -> None:
    doubtful = texts[by_day != by_month]
    if len(doubtful):
        raise ValueError(
            f"Column {name!r} holds {doubtful.iloc[0]}, which is ambiguous: does the day or the "
            "month come first? Pass day_first=True or day_first=False."
        )


def _with_zone(name: Hashable, texts: Texts, found: Dates, notes: list[str]) -> Dates:
    """The dates in their time zone, if all share one offset. Otherwise they stay clock times."""
    zones = set()
    for text in texts.tolist():
        if ":" in text:
            zone = dates.ZONE.search(text)
            zones.add(zone[1] if zone else "")
    if len(zones) == 1 and _OFFSET.fullmatch(offset := min(zones)):
        return found.dt.tz_localize(pd.Timestamp(f"2000-01-01T00:00{offset}").tz)
    if any(zones):
        notes.append(f"Column {name!r} keeps its local clock times, without the time zones.")
    return found
