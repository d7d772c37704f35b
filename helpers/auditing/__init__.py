"""Look over a table as a teaching assistant would, before anything is fitted."""

import difflib
import html
import re
from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from helpers.auditing import leaks, untidiness
from helpers.auditing.findings import Finding
from helpers.resources import COURSE


@dataclass(frozen=True)
class Audit:
    """What `audit` found, most serious first, and whether it took the target as classes."""

    findings: list[Finding]
    has_classes: bool

    def __repr__(self) -> str:
        lines = [f"{f.kind}: {f.message} See lesson {f.lesson}." for f in self.findings]
        return "\n".join(lines) or _NOTHING

    def _repr_html_(self) -> str:
        if not self.findings:
            return f"<p>{_NOTHING}</p>"
        left = 'style="text-align:left;vertical-align:top"'
        rows = "".join(
            f"<tr><th {left}>{f.kind.replace('_', ' ')}</th><td {left}><b>{_as_text(f.saw)}</b> "
            f"{_as_text(f.advice)}</td><td {left}>{_link(f.lesson)}</td></tr>"
            for f in self.findings
        )
        head = "".join(f"<th {left}>{name}</th>" for name in ["kind", "finding", "lesson"])
        return f'<table style="margin-left:0;table-layout:auto"><tr>{head}</tr>{rows}</table>'


_NOTHING = "Nothing to report. That does not prove that there is no leak."


def audit(table: pd.DataFrame, target: Hashable, group: Hashable | None = None) -> Audit:
    """Report what could spoil a model of `target`. The table is not changed.

    `group` names the column that says which rows belong to one subject.

    >>> table = pd.DataFrame({"age": [30, 41, -999, 25] * 5, "ill": [0, 1] * 10})
    >>> [(f.kind, f.column, f.lesson) for f in audit(table, "ill").findings]
    [('missing_code', 'age', '08')]
    """
    if not isinstance(table, pd.DataFrame) or table.empty:
        raise ValueError("`table` must be a DataFrame with some rows, such as `read_table` gives.")
    if table.columns.has_duplicates:
        raise ValueError(
            f"Two columns are called {table.columns[table.columns.duplicated()][0]!r}."
        )
    for name in [target] if group is None else [target, group]:
        _require(table, name)
    if target == group:
        raise ValueError("`group` must name another column than the target, or be None.")

    table = pd.DataFrame({name: _plain(table[name]) for name in table})
    y = table[target]
    numbers = pd.to_numeric(y, errors="coerce") if y.dtype == "str" else y
    is_number = numbers.dtype.kind in "iuf" and numbers.count() > 0.8 * y.count()
    few = numbers.nunique() <= 2 or (
        is_number and numbers.nunique() <= 10 and not (numbers % 1).any()
    )
    has_classes = bool(few or not is_number)

    features = [name for name in table if name not in (target, group)]
    ids = {name: seen for name in features if (seen := leaks.identifier(table[name]))}
    labelled = table[y.notna()].drop_duplicates().sample(frac=1, random_state=0)[:50_000]
    answers = labelled[target] if has_classes else numbers[labelled.index]
    found = [leaks.leak(labelled[x], answers, has_classes) for x in features if x not in ids]
    found += ids.values()
    found.append(leaks.duplicates(table, [name for name in ids if table[name].is_unique]))
    found.append(untidiness.imbalance(y) if has_classes else None)
    for look in untidiness.IN_EACH_COLUMN:
        found += [look(table[name], name == target) for name in table]
    return Audit([finding for finding in found if finding], has_classes)


def _require(table: pd.DataFrame, name: object) -> None:
    if not isinstance(name, Hashable):
        raise ValueError('Give the name of a column, such as "status", and not its values.')
    if name not in table:
        names = {str(column).lower(): column for column in table}
        (nearest,) = difflib.get_close_matches(str(name).lower(), names, n=1, cutoff=0)
        raise ValueError(
            f"The table has no column called {name!r}. Did you mean {names[nearest]!r}? "
            f"Its first columns are {', '.join(map(repr, table.columns[:12]))}."
        )


def _plain(column: "pd.Series") -> "pd.Series":
    """Numbers, dates or text, whichever of pandas' many types the column came in."""
    column = column.reset_index(drop=True).infer_objects()
    if column.dtype.kind in "iuf":
        return column.astype(float if column.hasnans else column.to_numpy().dtype)
    return column if column.dtype.kind == "M" else column.astype("str")


def _as_text(text: str) -> str:
    """The tags keep JupyterLab from reading "$5 to $10" as maths."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))


def _link(lesson: str) -> str:
    (path,) = COURSE.glob(f"notebooks/{lesson}_*.ipynb")
    return f'<a href="../notebooks/{path.name}">{lesson}</a>'
