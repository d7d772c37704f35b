"""The two objects that a user holds: a `Study`, and the `Result` of its test."""

import os
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from sklearn.base import BaseEstimator
from threadpoolctl import threadpool_limits

from mlbasics.owndata.arguments import check_columns
from mlbasics.owndata.studying import breakdown, report, saving
from mlbasics.owndata.studying.arrays import Positions
from mlbasics.owndata.studying.comparison import Comparison
from mlbasics.owndata.studying.options import Names, as_names
from mlbasics.owndata.studying.outcome import Outcome, run_test
from mlbasics.owndata.studying.plan import Plan
from mlbasics.owndata.studying.search import Choice


@dataclass(frozen=True, repr=False, eq=False)
class Study:
    """What `study` found out from the training rows. The test rows are not yet scored."""

    choice: Choice
    comparison: Comparison
    claimed: float  # the score of the split that the search replaced, or NaN

    @property
    def plan(self) -> Plan:
        return self.choice.plan

    @property
    def group(self) -> Hashable | None:
        """The column of subjects, whether it was given or found."""
        return self.plan.problem.options.group

    @property
    def time(self) -> Hashable | list[Hashable] | None:
        """The column of times, or a list such as year and month, whether given or found."""
        columns = self.plan.problem.options.time
        if len(columns) > 1:
            return list(columns)
        return columns[0] if columns else None

    @property
    def train_rows(self) -> pd.Index:
        return self._labels(self.plan.train)

    @property
    def test_rows(self) -> pd.Index:
        return self._labels(self.plan.test)

    @property
    def scores(self) -> pd.DataFrame:
        return self.comparison.scores

    @property
    def winner(self) -> str:
        return self.comparison.winner

    @property
    def importances(self) -> pd.Series:
        return self.comparison.importances

    @property
    def log(self) -> list[str]:
        """All that was changed or left out."""
        return self.plan.log + self.comparison.log

    def test(self, *, by: Names = ()) -> "Result":
        """Fit the winner and score the test rows: in all, and by the values of `by` columns."""
        problem, names = self.plan.problem, list(dict.fromkeys(as_names(by)))
        check_columns(problem.table, *names)
        with threadpool_limits(1):
            outcome = run_test(self.plan, self.comparison)
        classes = breakdown.by_class(outcome.scored, problem.classes)
        subgroups = breakdown.by_subgroup(outcome.scored, problem.rows[names].iloc[self.plan.test])
        return Result(self, outcome, classes, subgroups)

    def report_values(self) -> dict[str, object]:
        values = report.about_the_study(self.choice, self.comparison, self.claimed)
        return values | {"log": self.log}

    def _labels(self, rows: Positions) -> pd.Index:
        problem = self.plan.problem
        return problem.table.index[problem.rows.index[rows]]

    def __repr__(self) -> str:
        return f"<The {self.winner} was chosen. Call .test() once every choice is made.>"


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    """How the winner did on the test rows. It shows itself as a report."""

    study: Study
    outcome: Outcome
    class_lines: list[breakdown.Line]
    subgroup_lines: list[breakdown.Line]

    @property
    def verdict(self) -> str:
        return self.outcome.verdict

    @property
    def metric(self) -> str:
        return self.outcome.scored.metric.key

    @property
    def score(self) -> float:
        return self.outcome.score.value

    @property
    def interval(self) -> tuple[float, float]:
        return self.outcome.score.low, self.outcome.score.high

    @property
    def baseline(self) -> float:
        return self.outcome.baseline_score

    @property
    def per_class(self) -> pd.DataFrame:
        return breakdown.as_table(self.class_lines)

    @property
    def subgroups(self) -> pd.DataFrame:
        return breakdown.as_table(self.subgroup_lines)

    @property
    def model(self) -> BaseEstimator:
        return self.outcome.model

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the full report as one HTML file. It replaces only an earlier report."""
        saving.save_report(self._page(), path)

    def save_all(self, folder: str | os.PathLike[str] = "results") -> Path:
        """A new folder inside `folder`, into which the report and the model were written."""
        problem = self.study.plan.problem
        title = f"{problem.file.partition('.')[0]} {problem.options.target}"
        return saving.save_in_new_folder(self._page(), self.model, folder, title)

    def _report_values(self) -> dict[str, object]:
        lines = {"class_lines": self.class_lines, "subgroup_lines": self.subgroup_lines}
        about_the_outcome = report.about_the_outcome(self.study.plan, self.outcome)
        return self.study.report_values() | about_the_outcome | lines

    def _pictures(self) -> dict[str, report.Picture]:
        return report.pictures_of(self.study.plan, self.study.comparison, self.outcome)

    def _page(self) -> str:
        return report.as_page(self._report_values(), self._pictures())

    def _ipython_display_(self) -> None:
        report.show("result.html", self._report_values(), self._pictures())

    def __repr__(self) -> str:
        return report.as_text("result.html", self._report_values())
