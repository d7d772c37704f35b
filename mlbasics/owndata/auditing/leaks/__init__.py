"""Find target leakage: columns that give the target away, alone or together.

Every bar is high, so that strong honest features pass.
"""

from collections.abc import Hashable, Sequence

import pandas as pd

from mlbasics.owndata.auditing.columns import as_codes, as_floats, holds_numbers, holds_text
from mlbasics.owndata.auditing.findings import Finding
from mlbasics.owndata.auditing.leaks import one_column
from mlbasics.owndata.auditing.leaks.comparisons import compared_columns
from mlbasics.owndata.auditing.leaks.copies import exact_copies
from mlbasics.owndata.auditing.leaks.formulas import formula_columns
from mlbasics.owndata.auditing.targets import read_numbers
from mlbasics.owndata.wording import listed

MAX_ROWS = 50_000
ROWS_FOR_SEVERAL_COLUMNS = 1_000  # an exact rule shows as clearly in these as in all
MAX_RULES = 3  # a total may be split up in more than one way

ADVICE_FOR_ONE = (
    "If it is filled in afterwards, or worked out from the target, the model will score well "
    "and be useless. Leave it out, unless you will really know it when you predict."
)
ADVICE_FOR_SEVERAL = (
    "A model will only find that rule again, and be useless if one of them is filled in "
    "afterwards. Leave {name!r} out, unless you will really know it when you predict."
)


def find_leaks(
    table: pd.DataFrame, features: Sequence[Hashable], target: Hashable, has_classes: bool
) -> list[Finding]:
    """A finding for each of the features that gives the target away, alone or with others."""
    rows = _rows_to_judge(table, target, has_classes)
    answers = rows[target] if has_classes else read_numbers(rows[target])
    if answers.nunique() < 2:
        return []
    columns = [rows[name] for name in features]
    alone = _leaks_of_one_column(columns, answers, has_classes)
    # A copy of the target would hide a formula, so first search without such columns.
    together = _leaks_of_several_columns(_not_reported(columns, alone), answers)
    if alone and not has_classes:
        # The largest part of a total may leak alone. Its smaller parts are leaks too.
        together += _leaks_of_several_columns(_not_reported(columns, together), answers)
        in_a_formula = {finding.column for finding in together}
        alone = [finding for finding in alone if finding.column not in in_a_formula]
    return alone + together


def _not_reported(columns: list[pd.Series], findings: list[Finding]) -> list[pd.Series]:
    reported = {finding.column for finding in findings}
    return [column for column in columns if column.name not in reported]


def _rows_to_judge(table: pd.DataFrame, target: Hashable, has_classes: bool) -> pd.DataFrame:
    """The distinct rows that have a target, shuffled so that the file's order tells nothing."""
    rows = table[table[target].notna()].drop_duplicates()
    rows = rows.sample(frac=1, random_state=0).head(MAX_ROWS)
    if has_classes:
        return rows
    return rows[read_numbers(rows[target]).notna()]


def _leaks_of_one_column(
    columns: list[pd.Series], answers: pd.Series, has_classes: bool
) -> list[Finding]:
    if len(answers) < one_column.MIN_ROWS:
        return [
            _leak(name, f"{name!r} alone predicts {answers.name!r} almost perfectly.")
            for name in exact_copies(columns, answers)
        ]

    target = one_column.Target(as_codes(answers), has_classes)
    findings = []
    for column in columns:
        name = column.name
        if one_column.leaks_by_being_missing(column, target):
            saw = f"Whether {name!r} is missing almost gives {answers.name!r} away."
        elif one_column.leaks_by_its_values(column, target):
            saw = f"{name!r} alone predicts {answers.name!r} almost perfectly."
        elif one_column.leaks_by_one_value(column, target):
            saw = f"{name!r} hardly varies in one class of {answers.name!r}, and so gives it away."
        else:
            continue
        findings.append(_leak(name, saw))
    return findings


def _leaks_of_several_columns(columns: list[pd.Series], answers: pd.Series) -> list[Finding]:
    numeric = {column.name: as_floats(column) for column in columns if not holds_text(column)}
    table = pd.DataFrame(numeric)
    findings = []
    for _ in range(MAX_RULES):
        names = _columns_of_a_rule(table, answers)
        if not names:
            break
        saw = (
            f"{answers.name!r} can be worked out almost exactly from "
            f"{listed(names[:-1], most=len(names))} and {listed(names[-1:])}."
        )
        findings += [_leak(name, saw, ADVICE_FOR_SEVERAL.format(name=name)) for name in names]
        table = table.drop(columns=names)
    return findings


def _columns_of_a_rule(table: pd.DataFrame, answers: pd.Series) -> list[Hashable]:
    """The names of the columns in a comparison or a formula that gives the answers, if any."""
    if len(table.columns) < 2:
        return []
    features = table.to_numpy()
    places = []
    if answers.nunique() == 2:
        places = compared_columns(features, as_codes(answers) == 1)
    if not places and holds_numbers(answers):
        sample = slice(ROWS_FOR_SEVERAL_COLUMNS)
        places = formula_columns(features[sample], as_floats(answers)[sample])
    names = table.columns.tolist()
    return [names[place] for place in sorted(places)]


def _leak(name: Hashable, saw: str, advice: str = ADVICE_FOR_ONE) -> Finding:
    return Finding("leak", name, saw, advice, "11")
