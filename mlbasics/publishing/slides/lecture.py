"""The topics of the 90-minute lecture: its plan, filled in from the lessons' own cells."""

from mlbasics.publishing.live_figure import CourseFigures
from mlbasics.publishing.slides import markup
from mlbasics.publishing.slides.deck import Block, Topic
from mlbasics.publishing.slides.plan import Part, Plan, Slide
from mlbasics.publishing.slides.references import Sources, as_html, read_sources

OUTLINE = "{outline}"  # on a slide, this stands for the list of parts


def topics(plan: Plan, figures: CourseFigures) -> list[Topic]:
    """One topic for each slide of the plan. A live figure that is not in `figures` is a still."""
    sources = read_sources(plan.lessons, figures)
    outline = "\n".join(f"1. **{part.name}.** {part.question}" for part in plan.outline)
    found: list[Topic] = []
    minute = 0.0
    for part in plan.parts:
        for slide in part.slides:
            blocks = [_timing(minute, minute + slide.minutes), *_blocks(slide, outline, sources)]
            headline = markup.headline(slide.headline)
            is_first = not found
            found.append(Topic(headline, _place(part, plan), blocks, is_title=is_first, whole=True))
            minute += slide.minutes
    return found


def _blocks(slide: Slide, outline: str, sources: Sources) -> list[Block]:
    blocks = [Block(as_html(text.replace(OUTLINE, outline), sources)) for text in slide.show]
    blocks += [Block(as_html(text, sources), "fragment") for text in slide.then]
    if slide.ask:
        answer = markup.answer(as_html(slide.answer, sources))
        blocks.append(Block(as_html(slide.ask, sources) + answer))
    blocks += [Block(as_html(text, sources), "notes") for text in slide.notes]
    return blocks


def _place(part: Part, plan: Plan) -> str:
    """The footer's words: the part's name, after its number if the outline lists it."""
    if part in plan.outline:
        return f"{plan.outline.index(part) + 1} · {part.name}"
    return part.name


def _timing(start: float, end: float) -> Block:
    return Block(markup.prose(f"**From {_clock(start)} to {_clock(end)}**"), "notes")


def _clock(minutes: float) -> str:
    whole_minutes, seconds = divmod(round(minutes * 60), 60)
    return f"{whole_minutes}:{seconds:02}"
