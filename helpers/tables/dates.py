"""Read a column of dates that are all written in one way."""

import re
from itertools import product
from typing import Any

import pandas as pd

_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d\b")
_NAMED = re.compile(r"\d\d?[ -][A-Za-z]{3,9}[ -]\d\d|[A-Za-z]{3,9} \d\d?,? \d{4}")
_DAYS = [f"%d{x}%m{x}%Y" for x in "/.-"] + ["%d/%m/%y"]
_DAYS += [f"%m{x}%d{x}%Y" for x in "/.-"] + ["%m/%d/%y"]
_DAYS += ["%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y"]
_TIMES = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]


def parse(
    name: str, values: "pd.Series[Any]", day_first: bool | None, notes: list[str]
) -> "pd.Series[Any] | None":
    """The dates, or None if the column is something else."""
    dated = [value for value in values[:20] if _DATE.match(value) or _NAMED.match(value)]
    if 2 * len(dated) <= len(values[:20]):
        return None
    forms = ["ISO8601"] if dated[0][:4].isdigit() else [a + b for a, b in product(_DAYS, _TIMES)]
    if day_first is not None:
        forms = [form for form in forms if not re.match("%m" if day_first else "%d.%m", form)]
    zoned = bool(re.search(r":\d\d.*(Z|[-+]\d\d:?\d\d)$", dated[0]))
    try:
        readings = {
            form: pd.to_datetime(values, format=form, errors="coerce", utc=zoned)
            for form in forms
            if pd.notna(pd.to_datetime(dated[0], format=form, errors="coerce"))
        }
    except ValueError:  # some have a time zone, and some do not
        readings = {}
    whole = {form: found for form, found in readings.items() if found.notna().all()}
    if not whole:
        odd = values[max(readings.values(), key=pd.Series.count).isna()] if readings else values
        notes.append(
            f"Column {name!r} looks like dates, but was kept as text because of {odd.iloc[0]!r}. "
            "Write every date in one way, such as 2024-01-31."
        )
        return None
    (form, found), *others = whole.items()
    if others and not found.equals(others[0][1]):
        raise ValueError(
            f"Column {name!r} holds {values[found != others[0][1]].iloc[0]}, which is ambiguous: "
            "does the day or the month come first? Pass day_first=True or day_first=False."
        )
    if "%y" in form:
        notes.append(f"Column {name!r} has two-digit years, which were read as 1969 to 2068.")
    return found.dt.as_unit("us")
