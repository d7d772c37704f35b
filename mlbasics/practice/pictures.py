"""What a question's picture holds. It is only data, and `drawing` makes a PNG when one is needed.

The alt text is made from the same data. So it always fits the picture, and it never interprets it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Style = Literal["solid line", "dashed line", "dots", "crosses", "bars"]  # clear without colour


@dataclass(frozen=True)
class Axis:
    """It runs from its first tick to its last, and each tick has a grid line."""

    name: str
    ticks: Sequence[float]


@dataclass(frozen=True)
class Series:
    style: Style
    xs: Sequence[float]
    ys: Sequence[float]
    name: str = ""  # for the legend, which is the same in every panel

    @property
    def points(self) -> list[Point]:
        return list(zip(self.xs, self.ys, strict=True))

    @property
    def in_words(self) -> str:
        label = f"{self.name}, {self.style}" if self.name else self.style.capitalize()
        points = ", ".join(f"({written(x)}, {written(y)})" for x, y in self.points)
        return f"{label}: {points}."


@dataclass(frozen=True)
class Chart:
    """One panel, or several with the same axes, which are numbered from 1."""

    x: Axis
    y: Axis
    panels: Sequence[Sequence[Series]]

    @property
    def alt(self) -> str:
        sentences = [f"A chart. Each point is given as ({self.x.name}, {self.y.name})."]
        for number, panel in enumerate(self.panels, 1):
            if len(self.panels) > 1:
                sentences.append(f"Panel {number}.")
            sentences += [series.in_words for series in panel]
        return " ".join(sentences)


@dataclass(frozen=True)
class Matrix:
    """A grid of counts, such as a confusion matrix. A larger count has a darker cell."""

    down: str  # what the rows stand for, such as "Actual"
    across: str
    labels: Sequence[str]  # of the rows, and of the columns too
    counts: Sequence[Sequence[int]]

    @property
    def alt(self) -> str:
        sentences = [f"A matrix. Its rows are “{self.down}” and its columns are “{self.across}”."]
        for row_label, row in zip(self.labels, self.counts, strict=True):
            cells = [f"{count} under {name}" for name, count in zip(self.labels, row, strict=True)]
            sentences.append(f"Row {row_label}: {', '.join(cells)}.")
        return " ".join(sentences)


Picture = Chart | Matrix


def written(number: float) -> str:
    """A number with no needless zeros, and with a true minus sign.

    >>> written(0.1 + 0.2), written(-4.0)
    ('0.3', '−4')
    """
    return f"{number:zg}".replace("-", "−")
