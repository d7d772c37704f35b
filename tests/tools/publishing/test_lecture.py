"""The lecture's plan must match the lessons, and make sense without them."""

import re
import tomllib

import pytest

from helpers.resources import COURSE
from mlbasics import CommandError, course
from mlbasics.publishing.slides import lecture, references
from mlbasics.publishing.slides.plan import REFERENCE, Slide, read_plan

PLAN = read_plan(course.settings())
NUMBER = re.compile(r"\d+(?:[.,]\d+)*%?")
ELSEWHERE = re.compile(
    r"\b(lessons?|exercises?|sections?|notebooks?|scikit-learn|(this|the) cell|run the|see above)\b"
    r"|\b(above|below)[.,:]|<code>(?![Xy]<)|<a |class=\"highlight\"|\*\*",
    flags=re.I,
)


@pytest.fixture(scope="module")
def sources():
    return references.read_sources(PLAN.lessons, figures={})


def typed_numbers(slide, sources):
    """The numbers in the plan's own words that are in none of the cells that the slide uses."""
    text = "\n".join(slide.texts)
    cells = [REFERENCE.match(f"{{{lesson} {cell}}}") for lesson, cell, _ in REFERENCE.findall(text)]
    own = REFERENCE.sub("", text)
    evidence = " ".join(references.words(cell, sources) for cell in cells)
    return set(NUMBER.findall(re.sub(r"(?m)^\d\. ", "", own))) - set(NUMBER.findall(evidence))


def test_it_takes_90_minutes_as_the_teaching_page_says():
    assert sum(part.minutes for part in PLAN.parts) == 90
    assert 50 <= len(PLAN.slides) <= 60
    page = (COURSE / "docs/teaching.md").read_text("utf-8")
    for part in PLAN.parts[1:]:
        assert f"| {part.minutes:g} | {part.name} |" in page


def test_every_reference_is_found_and_nothing_points_outside_the_lecture():
    for topic in lecture.topics(PLAN, figures={}):
        parts = [topic.place, topic.headline, *(block.html for block in topic.blocks)]
        markup = re.sub(r"<img .*?>", "", " ".join(parts))
        assert not ELSEWHERE.search(markup), topic.headline
        assert not re.search(r"\{\d\d \w", markup), topic.headline


def test_every_slide_has_its_own_headline_and_notes_and_every_question_an_answer():
    assert len({slide.headline for slide in PLAN.slides}) == len(PLAN.slides)
    for slide in PLAN.slides:
        assert slide.show and slide.notes and bool(slide.ask) == bool(slide.answer), slide.headline


def test_a_number_typed_into_the_plan_is_in_a_cell_that_its_slide_uses(sources):
    unfounded = {slide.headline: typed_numbers(slide, sources) for slide in PLAN.slides}
    assert {headline: numbers for headline, numbers in unfounded.items() if numbers} == {}
    wrong = Slide("It finds 93%, or 78%", 1, notes=["{11 7b4b11d9}"])
    assert typed_numbers(wrong, sources) == {"78%"}


def test_a_quotation_runs_to_its_last_words_or_to_the_end_of_its_paragraph(sources):
    to_the_end = references.as_html("{02 b43ed9e6: the quick}", sources)
    assert to_the_end == "<p>the quick test said.</p>\n"
    to_its_last_words = references.as_html("So {02 f77798c7: Most … judging}!", sources)
    assert to_its_last_words == "<p>So Most ways of judging!</p>\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{02 gone}", "no such cell"),
        ("{02 f77798c7: Nowhere}", "no such words"),
        ("{02 f77798c7: Most ways … nowhere}", "no such words"),
        ("{02 361828c0}", "no output"),
    ],
)
def test_a_broken_reference_is_named(sources, text, message):
    with pytest.raises(CommandError, match=f"{re.escape(text)}.*{message}"):
        references.as_html(text, sources)


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("", "lecture"),
        ('[[lecture.part]]\nname = "A"', "slide"),
        ('[[lecture.part]]\nname = "A"\n[[lecture.part.slide]]\ntitle = "B"', "title"),
    ],
)
def test_a_malformed_plan_is_named(text, entry):
    with pytest.raises(CommandError, match=f"course.toml has a missing or unknown .*'{entry}'"):
        read_plan(tomllib.loads(text))
