"""Read dates that are written in a known form.

A form is a format such as "%d/%m/%Y", or one of the names below. Saved models hold these forms,
so each must go on reading as it does.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from typing import TypeAlias

import pandas as pd

Texts: TypeAlias = "pd.Series[str]"
Dates: TypeAlias = "pd.Series[pd.Timestamp]"

ISO = "ISO8601"
QUARTER = "quarter"  # Q1 2024
WEEK = "week"  # 2024-W11
SERIAL = "serial"  # a spreadsheet's count of days
MIXED = "mixed"  # any of the formats, but a date such as 01/02/2024 is not read
MIXED_DAY_FIRST = "mixed, day first"
MIXED_MONTH_FIRST = "mixed, month first"

SERIAL_ORIGIN = pd.Timestamp("1899-12-30")
SECONDS_A_DAY = 86_400
SERIAL_NUMBER = re.compile(r"[1-7]\d{4}(?:[.,]\d+)?")  # from 1927 on
PERIOD_SAMPLE = 3  # a few values rule out most forms quickly

ZONE = re.compile(
    r"""
    (?<= :\d\d | \.\d\d | \d\d\d | \ [AaPp][Mm] ) \ ?    # after a time
    ( Z | (?:GMT|UTC)? [-+]\d\d? (?::?\d\d)? | [A-Z]{2,4}T | UTC ) $
    """,
    re.VERBOSE,
)

_TIMES = [" %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p", " %H:%M:%S.%f"]
_ENDINGS = ["", *_TIMES, *[f",{time}" for time in _TIMES]]


def _with_times(days: Iterable[str]) -> list[str]:
    return [day + ending for day, ending in product(days, _ENDINGS)]


def _with_each_mark(*days: str) -> list[str]:
    return [day.replace("/", mark) for day, mark in product(days, "/.-")]


DAY_FIRST = _with_times(_with_each_mark("%d/%m/%Y", "%d/%m/%y"))
MONTH_FIRST = _with_times(_with_each_mark("%m/%d/%Y", "%m/%d/%y"))
SHORT_YEAR_FIRST = _with_times(_with_each_mark("%y/%m/%d"))
UNAMBIGUOUS = _with_times(
    [
        *_with_each_mark("%Y/%m/%d"),
        *["%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%d %b %y", "%d-%B-%Y", "%d/%b/%Y"],
        *["%b %d, %Y", "%B %d, %Y", "%b %d %Y", "%B %d %Y"],
        *["%A, %B %d, %Y", "%A, %d %B %Y", "%a, %d %b %Y", "%Y年%m月%d日", "%G-W%V-%u"],
    ]
)
_PERIODS = [
    *["%Y-%m", "%Y/%m", "%m/%Y", "%m.%Y"],
    *["%b %Y", "%B %Y", "%b-%Y", "%b-%y", "%Y %b", "%YM%m"],
    *[QUARTER, WEEK],
]


def read(texts: Texts, form: str) -> Dates:
    """The clock times, with NaT for a text that is not in this form."""
    if form == QUARTER:
        return _read_format(texts.map(_first_month_of_quarter, na_action="ignore"), "%YQ%m")
    if form == WEEK:
        return _read_format(texts.map("{}-1".format), "%G-W%V-%u")
    if form == SERIAL:
        return _read_serials(texts)
    if form == MIXED:
        day_first, month_first = read(texts, MIXED_DAY_FIRST), read(texts, MIXED_MONTH_FIRST)
        either = day_first.fillna(month_first)
        return either.where(either == month_first.fillna(day_first))
    if form == MIXED_DAY_FIRST:
        return _read_mixed(texts, UNAMBIGUOUS + DAY_FIRST)
    if form == MIXED_MONTH_FIRST:
        return _read_mixed(texts, UNAMBIGUOUS + MONTH_FIRST)
    return _read_format(texts, form)


def periods(texts: Texts) -> str | None:
    """The form in which all of these are months, quarters or weeks, as 2024-03 and Q1 2024 are."""
    for form in _PERIODS:
        if reads_all(texts.iloc[:PERIOD_SAMPLE], form) and reads_all(texts, form):
            return form
    return None


def reads_all(texts: Texts, form: str) -> bool:
    return bool(read(texts, form).notna().all())


def punctuation(text: str) -> str:
    """The marks in a date or a format, which rule out most formats quickly: "//" or "--:"."""
    return re.sub(r"[\w\s%]", "", _without_zone(text))


def _read_format(texts: Texts, form: str) -> Dates:
    clock_times = texts.map(_without_zone, na_action="ignore")
    return pd.to_datetime(clock_times, format=form, errors="coerce").dt.as_unit("us")


def _without_zone(text: str) -> str:
    return ZONE.sub("", text) if ":" in text else text


def _first_month_of_quarter(text: str) -> str:
    """2024Q4 for "Q2 2024" or "2024-Q2", since the second quarter starts in month 4."""
    year_first = re.sub(r"^(Q\d)\W?(\d{4})$", r"\2\1", text)
    return re.sub(r"\W?Q([1-4])$", lambda quarter: f"Q{3 * int(quarter[1]) - 2}", year_first)


def _read_serials(texts: Texts) -> Dates:
    days = pd.Series([_serial_days(text) for text in texts], index=texts.index, dtype=float)
    seconds = pd.to_timedelta((days * SECONDS_A_DAY).round(), unit="s")
    return (seconds + SERIAL_ORIGIN).dt.as_unit("us")


def _serial_days(text: object) -> float | None:
    is_serial = isinstance(text, str) and SERIAL_NUMBER.fullmatch(text)
    return float(str(text).replace(",", ".")) if is_serial else None


def _without_extra_letters(text: str) -> str:
    """15 Sep for "15th Sept"."""
    return re.sub(r"(?<=\d)(st|nd|rd|th)\b|(?<=\b[Ss]ep)t\b", "", text)


def _read_mixed(texts: Texts, formats: list[str]) -> Dates:
    """Each text as a serial number, as an ISO date, or in the first format that fits it."""
    formats_with = defaultdict(list)
    for form in formats:
        formats_with[punctuation(form)].append(form)

    numbered = texts.reset_index(drop=True).dropna().map(_without_extra_letters).astype(object)
    found = _read_serials(numbered)
    for marks, alike in numbered.groupby(numbered.map(punctuation)):
        # ISO 8601 would also take a bare year or month for a date.
        iso = [ISO] if str(marks).startswith("--") else []
        for form in iso + formats_with[str(marks)]:
            unread = alike[found[alike.index].isna()]
            if unread.empty:
                break
            found = found.fillna(_read_format(unread, form))
    return found.reindex(range(len(texts))).set_axis(texts.index)
