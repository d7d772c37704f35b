"""The questions that end a lesson's page, as the markup that questions.js works."""

from docutils.nodes import make_id  # type: ignore[import-untyped, unused-ignore]

from mlbasics.practice.questions import (
    CODE_FENCE,
    LETTERS,
    Numeric,
    Question,
    Variant,
    as_html,
    in_words,
    questions_on,
)
from mlbasics.practice.rendering import prompt_html
from mlbasics.publishing.rendering import render

ASKED = 5
CHOICES = 1  # how many are multiple choice, apart from the one with a picture and the one with code
VARIANTS = 4
MOST_DRAWS = 20  # in search of that many different variants


def section(lesson: str) -> str:
    """MyST Markdown for the end of the lesson with this number."""
    html = render(
        "site/templates/questions.html",
        questions=pick(lesson),
        variants=variants,
        is_numeric=_is_numeric,
        letters=LETTERS,
        prompt=prompt_html,
        paragraphs=as_html,
        phrase=_phrase,
        anchor=make_id,
    )
    return render("site/templates/questions.md", html=html)


def pick(lesson: str) -> list[Question]:
    """Some questions of each kind, from the lesson's start to its end."""
    bank = questions_on(lesson)
    with_picture = [question for question in bank if question.draw(0).picture]
    with_code = [question for question in bank if CODE_FENCE in question.draw(0).text]
    chosen = {*_spread(with_picture, 1), *_spread(with_code, 1)}
    others = [question for question in bank if question not in chosen]
    numeric = [question for question in others if _is_numeric(question.draw(0))]
    multiple_choice = [question for question in others if question not in numeric]
    chosen.update(_spread(multiple_choice, CHOICES))
    chosen.update(_spread(numeric, ASKED - len(chosen)))
    return [question for question in bank if question in chosen]


def variants(question: Question) -> list[Variant]:
    """The same variants in every build, and no two with the same words."""
    by_text: dict[str, Variant] = {}
    for seed in range(MOST_DRAWS if question.is_seeded else 1):
        variant = question.draw(f"site {seed}")
        by_text.setdefault(in_words(variant), variant)
        if len(by_text) == VARIANTS:
            break
    return list(by_text.values())


def _spread(questions: list[Question], count: int) -> list[Question]:
    """The question in the middle of each of `count` equal stretches of the list."""
    if len(questions) <= count:
        return list(questions)
    middles = [(stretch + 0.5) * len(questions) / count for stretch in range(count)]
    return [questions[int(middle)] for middle in middles]


def _is_numeric(variant: Variant) -> bool:
    return isinstance(variant, Numeric)


def _phrase(markdown: str) -> str:
    """One line of Markdown as HTML, with no paragraph round it."""
    return as_html(markdown).removeprefix("<p>").removesuffix("</p>")
