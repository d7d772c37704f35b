"""The course's live figures. Call one in a notebook, then drag its slider or use the arrow keys."""

from helpers.explore.errors import prevalence, threshold
from helpers.explore.maths import rank, sample_size, unit_circle
from helpers.explore.preparing import outlier, split
from helpers.explore.validation import degree, folds

__all__ = [
    "degree",
    "folds",
    "outlier",
    "prevalence",
    "rank",
    "sample_size",
    "split",
    "threshold",
    "unit_circle",
]
