"""Page through every deck from file://, as from a USB stick."""

import lab
import pytest

from helpers.resources import COURSE
from mlbasics.cli import main

LESSONS = sorted(path.stem for path in COURSE.glob("notebooks/*.ipynb"))

MEASURE = """() => Reveal.getSlides().map((slide, n) => {
    Reveal.slide(n);
    const body = slide.querySelector(".body");
    const parts = [body, ...body.querySelectorAll("img, table, pre, mjx-container > svg")];
    const boxes = parts.map(part => part.getBoundingClientRect());
    const prose = body.cloneNode(true);
    prose.querySelectorAll("pre, code, .output").forEach(part => part.remove());
    return {
        n: n + 1,
        start: body.textContent.trim().slice(0, 50),
        spills: boxes.some(box => box.bottom > 720 || box.right > 1280 || box.left < 0),
        zoom: Number(body.style.zoom),
        empty: boxes[0].height < 60,
        rawMaths: /[$]|\\\\frac/.test(prose.textContent)
            || !!body.querySelector("[data-mjx-error]"),
        undescribed: [...body.querySelectorAll("img")].some(picture => !picture.alt),
    };
})"""


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my slides é")
    assert main(["slides", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def page():
    with lab.browser_page() as page:
        page.set_viewport_size({"width": 1280, "height": 720})
        yield page


def show(page, deck):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(deck.as_uri())
    page.evaluate("deckReady")
    return requests


@pytest.mark.parametrize("name", [*LESSONS, "index"])
def test_every_slide_fits_and_needs_no_network(decks, page, name):
    requests = show(page, decks / f"{name}.html")
    slides = page.evaluate(MEASURE)
    faults = "spills", "empty", "rawMaths", "undescribed"
    assert [s for s in slides if any(s[fault] for fault in faults) or s["zoom"] < 0.8] == []
    assert [url for url in requests if not url.startswith((decks.as_uri(), "data:"))] == []


def test_answers_wait_for_a_click_and_long_prose_is_in_the_notes(decks, page):
    show(page, decks / "02_confusion_matrix.html")
    question = page.locator("section", has_text="Would you rather be patient 2")
    question.evaluate("slide => Reveal.slide(Reveal.getSlides().indexOf(slide))")
    page.keyboard.press("ArrowRight")
    question.locator("button").wait_for()
    answer = question.get_by_text("Patient 3, almost certainly")
    assert not answer.is_visible()
    question.locator("button").click()
    answer.wait_for()
    assert page.locator("aside.notes", has_text="The patients are invented").count() == 1


def test_someone_elses_page_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert main(["slides", str(tmp_path)]) == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
