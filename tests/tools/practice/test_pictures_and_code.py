"""A picture and a piece of code reach the learner whole, in each medium."""

import base64
import importlib
import io
from dataclasses import replace

import importers
import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from mlbasics.practice import drawing
from mlbasics.practice.drill_panel import Panel, make_widgets
from mlbasics.practice.pictures import Axis, Chart, Matrix, Series
from mlbasics.practice.questions import Numeric, Question, bank, code
from mlbasics.practice.quiz import canvas, moodle, papers
from mlbasics.practice.quiz.variants import fresh_variants
from mlbasics.practice.sitting import start_sitting

SOURCE = 'for a in b:\n    if a<b and b>a & 1:\n\n        print("<b>*x*</b> &amp; ]]>")\n'
CHART = Chart(
    Axis('Size <"cm">', [0, 5, 10]),
    Axis("A & B", [-2, 0, 2]),
    [[Series("dots", [2, 9], [1, -1.5], "Sold")]],
)
VARIANT = Numeric(f"Read this.{code(SOURCE)}What now?", 1, "It is 1.", [(2, "No.")], picture=CHART)
QUESTION = Question("03", "A section", lambda: VARIANT)


def with_held_files(html):
    """The HTML, and the content of each picture whose address holds the picture itself."""
    sources = [image["src"] for image in BeautifulSoup(html, "html.parser").select("img")]
    start = "data:image/png;base64,"
    return html, {source: base64.b64decode(source.removeprefix(start)) for source in sources}


def in_the_drill(folder, monkeypatch):
    sitting = start_sitting(["03"], folder)
    sitting.questions = [QUESTION]
    sitting.ask()
    panel = Panel(sitting, make_widgets())
    panel.start()
    return with_held_files(panel.widgets.question.value)


def questions_of_the_site():
    pytest.importorskip("furo")  # of the teach extra
    return importlib.import_module("mlbasics.publishing.site.questions")


def on_the_site(folder, monkeypatch):
    site_questions = questions_of_the_site()
    monkeypatch.setattr(site_questions, "questions_on", lambda lesson: [QUESTION])
    return with_held_files(site_questions.section("03"))


def on_paper(folder, monkeypatch):
    return with_held_files(papers.page([[(QUESTION, VARIANT)]]).decode())


def in_moodle(folder, monkeypatch):
    (folder / "moodle.xml").write_bytes(moodle.document({QUESTION: [VARIANT]}))
    (item,) = importers.read_moodle(folder / "moodle.xml")[QUESTION.id]
    return item.html, item.files


def in_canvas(folder, monkeypatch):
    (folder / "qti.zip").write_bytes(canvas.package({QUESTION: [VARIANT]}, seed=0))
    (item,) = importers.read_qti(folder / "qti.zip")[QUESTION.id]
    return item.html, item.files


@pytest.mark.parametrize("medium", [in_the_drill, on_the_site, on_paper, in_moodle, in_canvas])
def test_each_medium_has_the_code_the_picture_and_its_alt_text(medium, tmp_path, monkeypatch):
    html, files = medium(tmp_path, monkeypatch)
    page = BeautifulSoup(html, "html.parser")
    assert page.pre.get_text() == SOURCE
    (image,) = page.select("img")
    assert image["alt"] == CHART.alt
    assert files[image["src"]] == drawing.png(CHART)


def test_alt_text_gives_the_data():
    assert CHART.alt.endswith('(Size <"cm">, A & B). Sold, dots: (2, 1), (9, −1.5).')
    matrix = Matrix("Actual", "Predicted", ["no", "yes"], [[5, 6], [7, 8]])
    assert matrix.alt.endswith("Row no: 5 under no, 6 under yes. Row yes: 7 under no, 8 under yes.")


def test_lines_of_code_can_be_numbered():
    assert "\n1 | if a:\n2 |     b()\n" in code("\n    if a:\n        b()\n", numbered=True)


def pixels(picture):
    return np.asarray(Image.open(io.BytesIO(drawing.png(picture))).convert("L"), dtype=int)


@pytest.mark.parametrize("style", ["dots", "crosses", "solid line", "dashed line"])
def test_a_point_is_drawn_where_the_grid_says(style):
    empty = pixels(replace(CHART, panels=[[]]))
    is_grid = (empty > 100) & (empty < 255)
    grid_rows = np.flatnonzero(is_grid.mean(axis=1) > 0.7)
    grid_columns = np.flatnonzero(is_grid.mean(axis=0) > 0.7)

    marked = pixels(replace(CHART, panels=[[Series(style, [2], [1.5])]]))
    rows, columns = np.nonzero(marked != empty)
    x = np.interp(columns.mean(), grid_columns[[0, -1]], [0, 10])
    y = np.interp(rows.mean(), grid_rows[[0, -1]], [2, -2])
    assert (x, y) == pytest.approx((2, 1.5), abs=0.03)


def test_variants_that_differ_only_in_their_pictures_are_kept_apart():
    def make(rng):
        dot = Series("dots", [rng.random()], [1])
        return replace(VARIANT, picture=replace(CHART, panels=[[dot]]))

    question = Question("03", "A section", make)
    assert len({drawing.file_name(v.picture) for v in fresh_variants(question, 9, 0)}) == 9
    site_questions = questions_of_the_site()
    assert len(site_questions.variants(question)) == site_questions.VARIANTS


def test_nothing_is_drawn_until_it_is_shown(monkeypatch):
    monkeypatch.delattr(Image, "new")
    assert any(question.draw(0).picture for question in bank())
