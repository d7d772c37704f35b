"""Frames are drawn once, and the cache never holds an unfinished set of them."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from mlbasics import CommandError
from mlbasics.files import write_notebook
from mlbasics.publishing import frames

TWO_SLIDERS = """
import matplotlib.pyplot as plt
from helpers import live

sliders = live.Slider("tens", [1, 2], start=2), live.Slider("units", [3, 4, 5], start=4)
live.show(plt.figure(figsize=(2, 1)), "{}{} < 99".format, *sliders, alt='A "number"')
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    folder = tmp_path / "cache"
    folder.mkdir()
    monkeypatch.setattr(frames, "user_cache_path", lambda *_, **__: folder)
    return folder


def draw(folder, source):
    cell = new_code_cell(source, id="figure", metadata={"tags": ["live"]})
    write_notebook(folder / "lesson.ipynb", new_notebook(cells=[cell]))
    return frames.draw([folder / "lesson.ipynb"])["lesson"]["figure"]


def test_every_position_is_drawn_and_then_found_in_the_cache(cache, tmp_path, monkeypatch):
    figure = draw(tmp_path, TWO_SLIDERS)
    assert figure.sentences == [f"{number} < 99" for number in (13, 14, 15, 23, 24, 25)]
    assert all(file.is_file() for file in figure.frames.values())
    assert 'role="status">24 &lt; 99<' in figure.html()

    monkeypatch.setattr(frames, "run_notebook", lambda *_: pytest.fail("It was drawn again."))
    assert draw(tmp_path, TWO_SLIDERS) == figure


def test_a_build_that_finishes_second_uses_the_frames_of_the_first(cache, monkeypatch):
    def record_while_another_build_finishes(folder, *_):
        (folder / "ours").touch()
        (cache / "digest").mkdir()
        (cache / "digest/theirs").touch()

    monkeypatch.setattr(frames, "_record", record_while_another_build_finishes)
    frames._fill_cache(cache / "digest", notebook=None, cells=[])
    assert sorted(path.name for path in cache.rglob("*")) == ["digest", "theirs"]


def test_a_tag_on_a_cell_with_no_live_figure_is_named(cache, tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "run_notebook", lambda *_: None)
    with pytest.raises(CommandError, match="lesson.ipynb, cell figure has the tag `live`"):
        draw(tmp_path, "pass")
    assert not list(cache.iterdir())
