"""The pages of HTML: one for each student, and one for the instructor. See `templates`."""

import re

import jinja2

from mlbasics.grading.entries import Entry
from mlbasics.grading.questions import Question

# A line near the top of every page, by which a later run knows that it may replace the page.
SIGNATURE = '<meta name="generator" content="mlbasics grade">'
CODE_IN_BACKTICKS = re.compile("`([^`]+)`")

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("mlbasics.grading"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters.update(words_and_code=CODE_IN_BACKTICKS.split, percentage="{:.0%}".format)


def feedback(student: str, entries: list[Entry]) -> bytes:
    """A student's page: each of their sheets, with the mark and the message for each exercise."""
    return _render("feedback.html", title=f"Feedback for {student}", entries=entries)


def instructor(
    questions: list[Question], sheets: list[str], lists: dict[str, list[str]], stamp: str
) -> bytes:
    """The instructor's page: each sheet with its hardest exercise first, and then each list."""
    return _render(
        "instructor.html",
        title="What to teach again",
        questions=questions,
        sheets=sheets,
        lists=lists,
        stamp=stamp,
    )


def _render(template: str, **values: object) -> bytes:
    html = _TEMPLATES.get_template(template).render(values, signature=SIGNATURE)
    return html.encode(errors="replace")  # a file's name need not be valid Unicode
