"""The plan of the 90-minute lecture, as the end of course.toml gives it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mlbasics import CommandError, course

# A lesson's number, a cell's id, and perhaps words to quote: "{02 7d16acaa: The class}".
REFERENCE = re.compile(r"\{(?P<lesson>\d\d) (?P<cell>[\w-]+)(?:: (?P<words>[^}]+))?\}")


@dataclass(frozen=True)
class Slide:
    """Every text is Markdown, and all but the headline may hold references."""

    headline: str
    minutes: float
    show: Sequence[str] = ()  # there from the start
    then: Sequence[str] = ()  # each waits for a click
    ask: str = ""
    answer: str = ""
    notes: Sequence[str] = ()

    @property
    def texts(self) -> list[str]:
        return [self.headline, *self.show, *self.then, self.ask, self.answer, *self.notes]


@dataclass(frozen=True)
class Part:
    name: str
    slides: list[Slide]
    question: str = ""  # a part that has one is listed in the outline

    @property
    def minutes(self) -> float:
        return sum(slide.minutes for slide in self.slides)


@dataclass(frozen=True)
class Plan:
    parts: list[Part]

    @property
    def slides(self) -> list[Slide]:
        return [slide for part in self.parts for slide in part.slides]

    @property
    def title(self) -> str:
        return self.slides[0].headline

    @property
    def outline(self) -> list[Part]:
        return [part for part in self.parts if part.question]

    @property
    def lessons(self) -> list[str]:
        """The numbers of the lessons that it refers to."""
        numbers: set[str] = set()
        for slide in self.slides:
            references = REFERENCE.finditer(" ".join(slide.texts))
            numbers.update(reference["lesson"] for reference in references)
        return sorted(numbers)


def read_plan(settings: Mapping[str, Any]) -> Plan:
    """The plan among the `settings` of course.toml."""
    try:
        return Plan([_part(entry) for entry in settings["lecture"]["part"]])
    except (KeyError, TypeError) as error:
        raise CommandError(
            f"The lecture in {course.FILE} has a missing or unknown entry: {error}. "
            "docs/slides.md shows how to write it."
        ) from error


def _part(entry: Mapping[str, Any]) -> Part:
    slides = [Slide(**slide) for slide in entry["slide"]]
    others = {key: value for key, value in entry.items() if key != "slide"}
    return Part(slides=slides, **others)
