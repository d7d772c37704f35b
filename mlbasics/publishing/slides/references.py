"""Replace the references in the lecture's plan with what the lessons' cells say or show."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nbformat import NotebookNode

from mlbasics import CommandError, course
from mlbasics.files import read_notebook
from mlbasics.publishing.live_figure import CourseFigures, LiveFigure
from mlbasics.publishing.slides import markup
from mlbasics.publishing.slides.plan import REFERENCE

OPENING_HEADINGS = re.compile(r"\A(#+ .+\s*)+")
ELLIPSIS = " … "  # between a quotation's first words and its last
THE_LECTURE = f"The lecture in {course.FILE.name}"


@dataclass(frozen=True)
class Source:
    cell: NotebookNode
    live: LiveFigure | None


Sources = Mapping[tuple[str, str], Source]  # by the lesson's number and the cell's id


def read_sources(numbers: Sequence[str], figures: CourseFigures) -> Sources:
    """Every cell of the lessons with these numbers."""
    sources = {}
    for lesson in course.lessons(numbers):
        live = figures.get(lesson.name, {})
        for cell in read_notebook(lesson.notebook).cells:
            sources[lesson.number, cell.id] = Source(cell, live.get(cell.id))
    return sources


def as_html(text: str, sources: Sources) -> str:
    """A code cell's outputs, if `text` is only a reference to one. Otherwise, prose."""
    reference = REFERENCE.fullmatch(text)
    if reference and _source(reference, sources).cell.cell_type == "code":
        return _outputs(reference, sources)
    markdown = REFERENCE.sub(lambda found: words(found, sources), text)
    return markup.relink(markup.prose(markdown), decks=())


def words(reference: re.Match[str], sources: Sources) -> str:
    """A cell's prose without its headings, or what it prints, or the quoted part of either."""
    cell = _source(reference, sources).cell
    if cell.cell_type == "markdown":
        text = OPENING_HEADINGS.sub("", cell.source)
    else:
        text = "".join(markup.plain_text(output) for output in cell.outputs)
    if not reference["words"]:
        return text
    first, _, last = reference["words"].partition(ELLIPSIS)
    ending = f".*?{re.escape(last)}" if last else r"[^\n]*"
    if quotation := re.search(re.escape(first) + ending, text, re.DOTALL):
        return quotation[0]
    raise CommandError(f"{THE_LECTURE} quotes {reference[0]}, but that cell has no such words.")


def _outputs(reference: re.Match[str], sources: Sources) -> str:
    source = _source(reference, sources)
    if reference["words"]:
        return markup.printed(words(reference, sources))
    if source.live:
        return source.live.html_with_frames()
    if not source.cell.outputs:
        raise CommandError(f"{THE_LECTURE} shows {reference[0]}, but that cell has no output.")
    return "".join(markup.output(output) for output in source.cell.outputs)


def _source(reference: re.Match[str], sources: Sources) -> Source:
    if source := sources.get((reference["lesson"], reference["cell"])):
        return source
    raise CommandError(f"{THE_LECTURE} refers to {reference[0]}, but that lesson has no such cell.")
