"""Draw several different variants of a question."""

from mlbasics.practice.questions import Question, Variant, in_words

Pools = dict[Question, list[Variant]]

DRAWS_PER_VARIANT = 5
SPARE_DRAWS = 20


def fresh_variants(question: Question, count: int, seed: int) -> list[Variant]:
    """Up to `count` variants, no two alike. A question that is not seeded has just one."""
    most_draws = DRAWS_PER_VARIANT * count + SPARE_DRAWS if question.is_seeded else 1
    by_text: dict[str, Variant] = {}
    for attempt in range(most_draws):
        variant = question.draw(f"{seed}:{attempt}")
        by_text.setdefault(in_words(variant), variant)
        if len(by_text) == count:
            break
    return list(by_text.values())
