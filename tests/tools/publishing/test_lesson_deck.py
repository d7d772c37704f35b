"""How a lesson's cells become a deck's topics."""

from mlbasics import course
from mlbasics.publishing.slides.lesson_deck import topics


def test_each_pause_is_a_recap_of_its_own():
    recaps = [topic for topic in topics(course.lesson("02"), {}, []) if topic.headline == "Recap"]
    (first,), (second,) = (recap.blocks for recap in recaps)
    assert "End of the first sitting" in first.html and "End of the second" in second.html
    assert "<hr" not in first.html
