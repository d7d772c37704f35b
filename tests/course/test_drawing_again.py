"""A reader who has chosen Run All can scroll up and run a figure's cell again."""

import pytest
from running import figures_drawn_twice

from mlbasics import course


@pytest.mark.parametrize("number", [lesson.number for lesson in course.lessons()])
def test_after_run_all_a_drawing_cell_draws_the_same_again(number):
    first, again = figures_drawn_twice(number)
    assert again == first
