"""How a Confusion shows itself in a notebook: the named matrix, then each formula worked out."""

import math
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from helpers.style import LAYOUT, OUTCOMES

if TYPE_CHECKING:
    from jinja2 import Template

# attribute: (name, formula, why it can come to 0/0)
_METRICS = {
    "accuracy": ("accuracy", "(TP + TN) / (TP + TN + FP + FN)", "there are no rows"),
    "sensitivity": ("sensitivity (recall)", "TP / (TP + FN)", "there are no actual positives"),
    "specificity": ("specificity", "TN / (TN + FP)", "there are no actual negatives"),
    "precision": ("precision", "TP / (TP + FP)", "nothing was predicted positive"),
    "npv": ("NPV", "TN / (TN + FN)", "nothing was predicted negative"),
    "f1": ("F1", "2 × TP / (2 × TP + FP + FN)", "there are no positives, actual or predicted"),
    "mcc": (
        "MCC",
        "(TP × TN − FP × FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN))",
        "a whole row or column of the matrix is empty",
    ),
}


class _Metric(NamedTuple):
    name: str
    formula: str
    worked: str  # the formula, with the counts put in
    value: float | None
    why_undefined: str


def as_html(c: object) -> str:
    """Two tables, for a Confusion."""
    counts = {key: f"{getattr(c, key):,}" for key in OUTCOMES}
    metrics = []
    for attribute, (name, formula, why_undefined) in _METRICS.items():
        worked = re.sub("[TF][PN]", lambda cell: counts[cell[0].lower()], formula)
        value = getattr(c, attribute)
        if math.isnan(value):
            value = None
        metrics.append(_Metric(name, formula, worked, value, why_undefined))
    rows = zip(("negative", "positive"), LAYOUT, strict=True)
    return _template().render(rows=rows, outcomes=OUTCOMES, counts=counts, metrics=metrics)


@cache
def _template() -> "Template":
    """The template on one line, so that it takes one line of each notebook that stores it."""
    from jinja2 import Template  # only a Confusion that is shown needs it

    lines = Path(__file__).with_suffix(".html").read_text("utf-8").splitlines()
    template: Template = Template("".join(line.strip() for line in lines), autoescape=True)
    return template
