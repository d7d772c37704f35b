"""Run the checks, on a whole table or on one column."""

from collections.abc import Hashable

import pandas as pd

from mlbasics.owndata.arguments import check_columns, check_table
from mlbasics.owndata.auditing.columns import plain_column, plain_table
from mlbasics.owndata.auditing.constants import find_constant
from mlbasics.owndata.auditing.duplicates import find_duplicates
from mlbasics.owndata.auditing.findings import Audit, Finding
from mlbasics.owndata.auditing.identifiers import (
    find_identifier,
    find_repeated_subject,
    labels_single_rows,
)
from mlbasics.owndata.auditing.leaks import find_leaks
from mlbasics.owndata.auditing.missing_values import (
    find_missing,
    find_missing_code,
    find_suspect_zero,
)
from mlbasics.owndata.auditing.numbers_as_text import find_numbers_as_text
from mlbasics.owndata.auditing.outliers import find_outlier
from mlbasics.owndata.auditing.spellings import find_spelling
from mlbasics.owndata.auditing.targets import find_imbalance, is_taken_as_classes


def audit(
    table: pd.DataFrame, target: Hashable, group: Hashable | None = None, task: str | None = None
) -> Audit:
    """A report of what could spoil a model of `target`. The table is not changed.

    `group` names the column that says which rows belong to one subject. `task` is "number" or
    "classes", and says how to take the target. If it is None, the target's values decide.

    >>> table = pd.DataFrame({"age": [30, 41, -999, 25] * 5, "ill": [0, 1] * 10})
    >>> [(f.kind, f.column, f.lesson) for f in audit(table, "ill").findings]
    [('missing_code', 'age', '08')]
    """
    _check_arguments(table, target, group)
    has_classes = is_taken_as_classes(table[target], task)
    table = plain_table(table)

    features = [name for name in table.columns if name not in (target, group)]
    identifiers = _found([find_identifier(table[name]) for name in features])
    id_names = [finding.column for finding in identifiers]
    features = [name for name in features if name not in id_names]
    row_ids = [name for name in id_names if labels_single_rows(table[name])]

    findings = find_leaks(table, features, target, has_classes) + identifiers
    if group is None:
        findings += _found([find_repeated_subject(table[name]) for name in features])
    findings += _found([find_duplicates(table, row_ids)])
    if has_classes:
        findings += _found([find_imbalance(table[target])])
    findings += _untidy_values(table, target)
    return Audit(findings, has_classes)


def column_findings(column: pd.Series, is_target: bool) -> list[Finding]:
    """The findings that say how to clean a column, or that it is of no use.

    None of them looks at another column, so the target cannot sway how a feature is cleaned.
    """
    column = plain_column(column)
    results = [
        None if is_target else find_identifier(column),
        find_missing_code(column),
        find_spelling(column, is_target),
        find_numbers_as_text(column),
        find_constant(column, is_target),
    ]
    return _found(results)


def _check_arguments(table: pd.DataFrame, target: Hashable, group: Hashable | None) -> None:
    check_table(table)
    check_columns(table, target)
    if group is not None:
        check_columns(table, group)
    if target == group:
        raise ValueError("`group` must name another column than the target, or be None.")


def _untidy_values(table: pd.DataFrame, target: Hashable) -> list[Finding]:
    """The findings about values that are mistyped or missing, one kind after another."""
    columns = [table[name] for name in table.columns]
    results = [find_missing_code(column) for column in columns]
    results += [find_suspect_zero(column) for column in columns]
    results += [find_outlier(column) for column in columns]
    results += [find_numbers_as_text(column) for column in columns]
    results += [find_spelling(column, column.name == target) for column in columns]
    results += [find_constant(column, column.name == target) for column in columns]
    results += [find_missing(column, column.name == target) for column in columns]
    return _found(results)


def _found(results: list[Finding | None]) -> list[Finding]:
    """The results of the checks that found something."""
    return [result for result in results if result is not None]
