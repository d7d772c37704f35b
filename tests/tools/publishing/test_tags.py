"""The site and the decks go by the cells' tags, so the tags must say what the cells hold."""

import pytest

from helpers.live import HINT
from mlbasics import course
from mlbasics.files import read_notebook
from mlbasics.publishing import cells

pytestmark = pytest.mark.parametrize("lesson", course.lessons(), ids=lambda lesson: lesson.name)


def shows_a_live_figure(cell):
    return any(HINT in output.data["text/plain"] for output in pictures(cell))


def pictures(cell):
    return [output for output in cell.get("outputs", []) if cells.is_picture(output)]


def test_a_cell_is_tagged_live_exactly_when_it_shows_a_live_figure(lesson):
    for number, cell in enumerate(read_notebook(lesson.notebook).cells, start=1):
        assert cells.is_live(cell) == shows_a_live_figure(cell), f"cell {number} and the tag `live`"
        if cells.is_live(cell):
            assert len(pictures(cell)) == 1, f"cell {number} must show no other figure"


def test_a_task_is_tagged_try_this_and_follows_its_live_figure(lesson):
    after_a_live_figure = False
    for number, cell in enumerate(read_notebook(lesson.notebook).cells, start=1):
        if cells.has_tag(cell, cells.TRY_THIS):
            assert after_a_live_figure, f"cell {number} must follow a live figure"
        elif after_a_live_figure:
            assert "**Try this" not in cell.source, f"cell {number} needs the tag `try-this`"
        if cells.slide_type(cell) not in ("notes", "skip"):
            after_a_live_figure = cells.is_live(cell)
