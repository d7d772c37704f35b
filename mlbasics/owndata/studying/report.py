"""Show a study and its result. The words are in `owndata/templates`."""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure

from helpers import confusion, figures
from mlbasics.owndata import rendering
from mlbasics.owndata.studying import pictures
from mlbasics.owndata.studying.arrays import Positions
from mlbasics.owndata.studying.comparison import MARGIN, Comparison
from mlbasics.owndata.studying.outcome import Outcome
from mlbasics.owndata.studying.plan import Plan
from mlbasics.owndata.studying.search import Choice

# A template leaves this where a picture belongs. Users' text cannot, since it is escaped.
_PICTURE = re.compile(r"<!-- picture: (\w+) -->")


@dataclass(frozen=True)
class Picture:
    draw: Callable[[], Figure]
    alt: str


def about_the_study(choice: Choice, comparison: Comparison, claimed: float) -> dict[str, object]:
    """The values that the templates may use before the test."""
    plan, problem = choice.plan, choice.plan.problem
    kinds: dict[str, list[Hashable]] = {}
    for recipe in problem.features:
        kinds.setdefault(recipe.kind, []).append(recipe.name)
    group = problem.options.group
    return {
        "choice": choice,
        "claimed": None if np.isnan(claimed) else claimed,
        "comparison": comparison,
        "group_count": None if group is None else problem.rows[group].nunique(),
        "kinds": kinds,
        "margin": MARGIN,
        "metric": comparison.metric,
        "options": problem.options,
        "plan": plan,
        "problem": problem,
    }


def about_the_outcome(plan: Plan, outcome: Outcome) -> dict[str, object]:
    """The further values that the templates may use after it."""
    problem, scored = plan.problem, outcome.scored
    values: dict[str, object] = {
        "outcome": outcome,
        "scored": scored,
        "untested_classes": _classes_missing_from(plan, plan.test),
        "unseen_classes": _classes_missing_from(plan, plan.train),
    }
    if not problem.classes:
        values["model_error"] = np.abs(scored.actual - scored.predicted).mean()
        values["baseline_error"] = np.abs(scored.actual - outcome.baseline_guesses).mean()
    if len(problem.classes) == 2:
        values["counts"] = confusion(scored.actual, scored.predicted, positive=1)
        values["mean_probability"] = scored.guesses[:, 1].mean()
    if plan.rule.times is not None:
        in_order = plan.test[np.argsort(plan.rule.times[plan.test])]
        ends = problem.rows[list(problem.options.time)].iloc[in_order[[0, -1]]]
        values["test_start"], values["test_end"] = ends.astype(object).to_numpy().tolist()
    return values


def _classes_missing_from(plan: Plan, rows: Positions) -> list[Hashable]:
    present = set(plan.problem.answers[rows])
    return [label for place, label in enumerate(plan.problem.classes) if place not in present]


def pictures_of(plan: Plan, comparison: Comparison, outcome: Outcome) -> dict[str, Picture]:
    most_important = ", ".join(map(str, comparison.importances.index[: pictures.MOST_BARS]))
    return {
        "outcome": Picture(
            lambda: pictures.draw_outcome(outcome, plan.problem, comparison.winner),
            "Left, the score and its interval, and the baseline. Right, predicted against actual.",
        ),
        "importances": Picture(
            lambda: pictures.draw_importances(comparison.importances, comparison.metric.name),
            f"Columns, most important first: {most_important}.",
        ),
    }


def as_page(values: Mapping[str, object], drawings: Mapping[str, Picture]) -> str:
    """The whole report, as HTML that needs no other file."""
    images = {}
    with pictures.course_style():
        for name, picture in drawings.items():
            images[name] = {"source": pictures.as_address(picture.draw()), "alt": picture.alt}
    return rendering.render("page.html", images=images, **values)


def as_text(template: str, values: Mapping[str, object]) -> str:
    return rendering.as_text(rendering.render(template, images=None, **values))


def show(template: str, values: Mapping[str, object], drawings: Mapping[str, Picture]) -> None:
    """Display a template and its pictures in a notebook, or print its words in a terminal."""
    if get_ipython() is None:
        print(as_text(template, values))
        return
    words, *rest = _PICTURE.split(rendering.render(template, images=None, **values))
    _display_words(words)
    for name, words_after in zip(rest[::2], rest[1::2], strict=True):
        with pictures.course_style():
            figures.publish(drawings[name].draw(), drawings[name].alt)
        _display_words(words_after)


def _display_words(html: str) -> None:
    forms = {"text/html": rendering.without_maths(html), "text/plain": rendering.as_text(html)}
    display(forms, raw=True)
