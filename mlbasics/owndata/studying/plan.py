"""The plan of a study: which rows train and which test, and which columns are fair to use."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing import Finding, audit
from mlbasics.owndata.studying import splitting
from mlbasics.owndata.studying.arrays import Positions
from mlbasics.owndata.studying.options import Options
from mlbasics.owndata.studying.problem import Problem, left_out_columns, pose
from mlbasics.owndata.studying.splitting import Rule

# The audit's findings that a study leaves to the user. It acts on the others, and logs that.
REMARKS = ("imbalance", "outlier", "suspect_zero", "missing")
FEWEST_SUBJECTS_TO_AUDIT = 20
HOW_TO_KEEP = "If you will really know a column when you predict, name it in keep=[...]."


@dataclass(frozen=True)
class Plan:
    problem: Problem
    rule: Rule
    train: Positions
    test: Positions
    remarks: list[Finding]
    log: list[str]


def make_plan(table: pd.DataFrame, options: Options) -> Plan:
    """Split first, and only then look for leaks, so that the test rows' targets choose nothing."""
    log: list[str] = []
    problem = pose(table, options, log)
    rule = splitting.rule_for(problem, log)
    train, test = splitting.hold_out(problem, rule, log)

    findings = _audit(problem, train)
    remarks = [finding for finding in findings if finding.kind in REMARKS]
    leaks = _leaks(problem, rule, train, findings)
    for reason, names in leaks.items():
        log.append(f"{left_out_columns(names, 'a likely leak')} {reason} {HOW_TO_KEEP}")
    leaky = {name for names in leaks.values() for name in names}
    features = tuple(recipe for recipe in problem.features if recipe.name not in leaky)
    remarks = [finding for finding in remarks if finding.column not in leaky]
    return Plan(replace(problem, features=features), rule, train, test, remarks, log)


def _audit(problem: Problem, rows: Positions) -> list[Finding]:
    target = problem.options.target
    table = problem.rows[problem.feature_names].iloc[rows].copy()
    table[target] = problem.labels(rows)
    return audit(table, target, task="classes" if problem.classes else "number").findings


def _leaks(
    problem: Problem, rule: Rule, train: Positions, findings: list[Finding]
) -> dict[str, list[Hashable]]:
    """The columns that give the target away, under the sentence that says how."""
    options = problem.options
    if options.group is not None:
        # If a subject has one answer, any steady measurement seems to give it away, row by row.
        subjects = rule.subjects[train]
        answers_each = pd.Series(problem.answers[train]).groupby(subjects).nunique()
        if answers_each.max() == 1 and len(answers_each) >= FEWEST_SUBJECTS_TO_AUDIT:
            _, first_rows = np.unique(subjects, return_index=True)
            findings = _audit(problem, train[first_rows])

    leaks: dict[str, list[Hashable]] = {}
    for finding in findings:
        if finding.kind == "leak" and finding.column not in (*options.keep, *options.time):
            leaks.setdefault(finding.saw, []).append(finding.column)
    return leaks
