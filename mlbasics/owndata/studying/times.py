"""Find the columns that could say when each row happened, and put rows in that order."""

import calendar
import re
from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlbasics.owndata.studying.arrays import Codes
from mlbasics.owndata.wording import listed

FEWEST_TIMES = 4  # one to test on, and three to make folds of
FEWEST_TICKS = 7  # for a count that is no calendar: fewer are stages, such as "before" and "after"
MOSTLY_KNOWN = 0.7  # rows with no time cannot be used, so a column with fewer values will not do
YEARS = (1600, 2100)
UNIX_SECONDS = (6e8, 2.5e9)  # from 1989 to 2049

_TIME_WORDS = {
    *("date", "datetime", "time", "timestamp", "ts", "t", "year", "yr", "quarter", "month"),
    *("week", "day", "days", "hour", "period", "wave", "visit", "step", "session", "season"),
}
# A date of birth says how old a thing is, and not when the row was recorded.
_AGE_NAME = re.compile(r"birth|born|\b[dy]ob\b|buil[dt]|\bblt\b|found|remod|renov|establ|manufact")
_MONTH_NUMBERS = {name[:3].lower(): n for n, name in enumerate(calendar.month_name) if name}
_WEEKDAYS = {name[:3].lower() for name in calendar.day_name}


@dataclass(frozen=True)
class Clock:
    """Columns that together put the rows in order of time."""

    columns: tuple[Hashable, ...]
    is_calendar: bool  # as against a count, such as days since each patient's first visit


def moments(rows: pd.DataFrame, columns: tuple[Hashable, ...]) -> Codes:
    """Each row's place in time: 0 for the earliest. The first column counts most."""
    parts = pd.DataFrame({name: _in_order(rows[name]) for name in columns})
    return parts.groupby(list(columns), dropna=False).ngroup().to_numpy().astype(np.intp)


def _in_order(column: pd.Series) -> pd.Series:
    if column.dtype.kind in "fM":
        return column
    months = _as_months(column)
    if months is None:
        raise ValueError(
            f"time={column.name!r} must hold dates or numbers, not "
            f"{listed(column.dropna().tolist()[:3])}. "
            "Write each date in one way, such as 2024-01-31."
        )
    return months


def _as_months(column: pd.Series) -> pd.Series | None:
    """The numbers of the months, if that is what the column names."""
    numbers = {name: _MONTH_NUMBERS.get(name[:3].lower()) for name in column.dropna().unique()}
    return None if None in numbers.values() else column.map(numbers).astype(float)


def words_in(name: Hashable) -> list[str]:
    """The words of a column's name.

    >>> words_in("SaleDate_2")
    ['sale', 'date', '2']
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return re.findall(r"[^\W_]+", spaced.lower())


def is_about_time(column: pd.Series) -> bool:
    """Whether a column holds dates, years, months or weekdays, or is named as a time is."""
    if column.dtype.kind == "M" or _TIME_WORDS & set(words_in(column.name)):
        return True
    if column.dtype.kind == "f":
        return _holds_years(column)
    are_weekdays = all(name[:3].lower() in _WEEKDAYS for name in column.dropna().unique())
    return are_weekdays or _as_months(column) is not None


def find_clocks(rows: pd.DataFrame) -> list[Clock]:
    """The ways of ordering these rows in time, likeliest first."""
    usable: dict[Hashable, pd.Series] = {}
    for name, column in rows.items():
        is_an_age = _AGE_NAME.search(" ".join(words_in(name)))
        if column.count() >= MOSTLY_KNOWN * len(rows) and not is_an_age:
            usable[name] = column.dropna()

    clocks = [Clock((name,), True) for name in usable if usable[name].dtype.kind == "M"]
    parts = _calendar_parts(usable)
    if parts:
        clocks.append(Clock(parts, True))
    for name, column in usable.items():
        if column.dtype.kind == "f" and name not in parts:
            if _holds_timestamps(column):
                clocks.append(Clock((name,), True))
            elif _TIME_WORDS & set(words_in(name)) and _ticks(column):
                clocks.append(Clock((name,), False))
    return [clock for clock in clocks if _has_enough_times(rows, clock)]


def _has_enough_times(rows: pd.DataFrame, clock: Clock) -> bool:
    count = int(moments(rows.dropna(subset=list(clock.columns)), clock.columns).max(initial=0)) + 1
    return count >= (FEWEST_TIMES if clock.is_calendar else FEWEST_TICKS)


def _calendar_parts(columns: dict[Hashable, pd.Series]) -> tuple[Hashable, ...]:
    """The columns of the year, month, day and hour, as far as the table has them."""
    numbers = {}
    for name, column in columns.items():
        values = column if column.dtype.kind in "fM" else _as_months(column)
        if values is not None and values.dtype.kind == "f":
            numbers[name] = values

    years = [name for name in numbers if _holds_years(numbers[name])]
    months = _parts(numbers, {"month", "mon", "mnth", "mo"}, first=1, last=12)
    days = _parts(numbers, {"day"}, first=1, last=31)
    days = [name for name in days if numbers[name].max() > 7]  # not the day of the week
    hours = _parts(numbers, {"hour", "hr"}, first=0, last=24)
    if days and not months:  # a few months under a foreign name stand beside the day
        names = list(numbers)
        place = names.index(days[0])
        beside = names[max(place - 1, 0) : place + 2]
        months = [name for name in beside if _is_within(numbers[name], 1, 12) and years]

    if not months:
        return tuple(years[:1])
    if not days:
        return (years[0], months[0]) if years else ()
    return (*years[:1], months[0], days[0], *hours[:1])


def _parts(
    numbers: dict[Hashable, pd.Series], words: set[str], first: int, last: int
) -> list[Hashable]:
    """Columns that run from `first` to `last`, and are named so or take those values evenly."""
    named, even = [], []
    for name, values in numbers.items():
        if not _is_within(values, first, last):
            continue
        counts = values.value_counts()
        takes_them_all = len(counts) >= (last - first if last > 12 else 12)
        if words & set(words_in(name)):
            named.append(name)
        elif takes_them_all and counts.max() <= 2 * counts.median():
            even.append(name)
    return named + even


def _is_within(values: pd.Series, first: float, last: float) -> bool:
    return bool(values.min() >= first and values.max() <= last and (values % 1 == 0).all())


def _holds_years(values: pd.Series) -> bool:
    values = values.dropna()
    if {"year", "yr"} & set(words_in(values.name)):
        in_two_digits = _is_within(values, 40, 99)
        return in_two_digits or bool(values.min() >= YEARS[0] and values.max() <= YEARS[1])
    return _is_within(values, 1800, YEARS[1])


def _holds_timestamps(values: pd.Series) -> bool:
    """Whether these are seconds or milliseconds since 1970, or dates written as 20240131."""
    low, high = values.min(), values.max()
    if low >= 19_000_101 and high <= 21_001_231:
        as_dates = pd.to_datetime(values.astype(int).astype(str), format="%Y%m%d", errors="coerce")
        return bool(as_dates.notna().all())
    in_range = any(low >= UNIX_SECONDS[0] * n and high <= UNIX_SECONDS[1] * n for n in (1, 1000))
    return in_range and (_ticks(values) or bool(_TIME_WORDS & set(words_in(values.name))))


def _ticks(values: pd.Series) -> bool:
    """Whether a column behaves as a clock does, and not as a duration does.

    Either the file is sorted by it, or its values come at even steps and about equally often.
    """
    if values.is_monotonic_increasing or values.is_monotonic_decreasing:
        return True
    counts = values.value_counts().sort_index()
    steps = np.diff(counts.index)
    even_steps = np.isclose(steps, np.median(steps), rtol=0.1).mean() >= 0.75
    even_counts = counts.quantile(0.9) <= 2 * counts.quantile(0.1)
    return bool(even_steps and even_counts)
