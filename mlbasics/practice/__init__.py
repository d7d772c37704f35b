"""Practice from the question bank: a learner's progress and drill, and an instructor's quiz."""

from mlbasics.practice.drill_panel import drill
from mlbasics.practice.progress_report import progress

__all__ = ["drill", "progress"]
