"""Page through every deck from file://, as from a USB stick, and work its live figures."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mlbasics import course
from mlbasics.cli import main
from mlbasics.files import read_notebook
from mlbasics.publishing.cells import is_live
from mlbasics.publishing.slides.plan import read_plan

PLAN = read_plan(course.settings())
MEASURE = Path(__file__).with_name("slide_measures.js").read_text("utf-8")
SCREEN = {"width": 1280, "height": 720}
LEAST_FILL = 0.5  # of the height between the headline and the footer
LEAST_LIVE_HEIGHT = 330
WITH_THE_LONGEST_LISTING = course.lesson("20")

GO_TO = """element => {
    Reveal.slide(Reveal.getSlides().indexOf(element.closest("section")), 0, Infinity);
}"""
# Where the slider, the picture and the sentence lie, with each sentence in turn.
LAYOUTS = """figure => {
    const sentence = figure.querySelector(".sentence"), shown = sentence.textContent;
    const layouts = JSON.parse(figure.dataset.sentences).map(words => {
        sentence.textContent = words;
        const parts = [figure, ...figure.querySelectorAll("input, img, .sentence")];
        return JSON.stringify(parts.map(part => part.getBoundingClientRect()));
    });
    sentence.textContent = shown;
    return new Set(layouts).size;
}"""
# Every letter of a page's slides and notes, apart from its formulas, in alphabetical order.
LETTERS = """page => {
    const parts = [...page.querySelectorAll(".body, aside.notes")].map(e => e.cloneNode(true));
    parts.forEach(p => p.querySelectorAll("mjx-container, math").forEach(e => e.remove()));
    const text = parts.map(part => part.textContent).join("");
    return [...text.replace(/[$]+[^$]+[$]+|\\s/g, "")].sort().join("");
}"""


@pytest.fixture
def show(browser):
    """Open a deck. It must ask for nothing outside its folder, and meet no error."""
    contexts, faults = [], []

    def show(deck, viewport=SCREEN, **device):
        contexts.append(browser.new_context(viewport=viewport, **device))
        page = contexts[-1].new_page()
        page.set_default_timeout(90_000)
        ours = (deck.parent.as_uri(), "data:")
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: asked.url.startswith(ours) or faults.append(asked.url))
        page.goto(deck.as_uri())
        page.evaluate("deckReady")
        return page

    yield show
    seen = list(faults)
    for context in contexts:
        context.close()
    assert seen == []


def place(page):
    return page.evaluate("Reveal.getIndices().h")


def state(figure):
    """The picture, once it has loaded, and the sentence."""
    figure.locator("img").evaluate("picture => picture.decode()")
    return figure.locator("img").get_attribute("src"), figure.locator(".sentence").inner_text()


def along(slider, share):
    box = slider.bounding_box()
    return {"x": box["x"] + box["width"] * share, "y": box["y"] + box["height"] / 2}


def handle(slider):
    share = int(slider.input_value()) / int(slider.get_attribute("max"))
    return along(slider, 0.01 + 0.98 * share)


def drag_a_finger(page, start, end):
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [start]})
    for step in range(1, 9):
        point = {axis: start[axis] + (end[axis] - start[axis]) * step / 8 for axis in "xy"}
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def faults_of(slide, folder):
    rules = {
        "has no headline": not slide["headline"].strip(),
        "spills": slide["spills"],
        "is half empty": slide["fill"] < LEAST_FILL,
        "has small prose": slide["prose"] < 24,
        "has small code": slide["code"] < 20,
        "shows TeX or Markdown": slide["rawMaths"],
        "has a picture with no alt text": slide["undescribed"],
        "sets a task without its live figure": slide["strandedTask"],
        "has a small live figure": (slide["liveHeight"] or 720) < LEAST_LIVE_HEIGHT,
        "has a dead link": not all(
            link.startswith("https://") or (folder / link).is_file() for link in slide["links"]
        ),
    }
    return [f"{slide['n']} ({slide['start']!r}) {rule}" for rule, broken in rules.items() if broken]


def readable_slides(page, folder):
    """The measures of the open deck's slides, none of which may have a fault."""
    slides = page.evaluate(MEASURE)
    faults = []
    for slide in slides:
        faults += faults_of(slide, folder)
    assert faults == []
    return slides


def assert_live_figures_work(page):
    for figure in page.locator(".live").all():
        figure.evaluate(GO_TO)
        assert figure.evaluate(LAYOUTS) == 1
        for slider in figure.locator("input").all():
            page.mouse.click(**along(slider, 0.002))
            first = state(figure)
            page.keyboard.press("ArrowRight")
            assert state(figure)[0] != first[0]
            page.keyboard.press("End")
            assert state(figure)[0] != first[0]
        assert state(figure)[1] != first[1]
        slider.blur()


def assert_laying_out_lost_nothing(page, deck):
    written = f"markup => ({LETTERS})(new DOMParser().parseFromString(markup, 'text/html'))"
    before = page.evaluate(written, deck.read_text("utf-8"))
    assert len(before) > 10_000
    assert page.evaluate(f"({LETTERS})(document)") == before


@pytest.mark.parametrize("lesson", course.lessons(), ids=lambda lesson: lesson.name)
def test_every_slide_can_be_read_and_every_live_figure_works(decks, show, lesson):
    deck = decks / f"{lesson.name}.html"
    page = show(deck)
    if lesson.name == WITH_THE_LONGEST_LISTING.name:
        assert_laying_out_lost_nothing(page, deck)
    readable_slides(page, decks)
    assert page.locator(".live").count() == sum(map(is_live, read_notebook(lesson.notebook).cells))
    assert_live_figures_work(page)


def test_the_index_leads_to_every_deck(decks, show):
    (slide,) = readable_slides(show(decks / "index.html"), decks)
    assert slide["links"] == ["lecture.html", *(f"{each.name}.html" for each in course.lessons())]


def test_the_lecture_works_as_one_file_and_follows_its_plan(decks, show, tmp_path):
    copy = Path(shutil.copy(decks / "lecture.html", tmp_path))
    assert copy.stat().st_size < 20_000_000
    page = show(copy)

    questions = page.locator("section", has=page.locator(".answer")).all()
    assert len(questions) >= 10
    for slide in questions:  # each is answered by the next click
        slide.evaluate("slide => Reveal.slide(Reveal.getSlides().indexOf(slide), 0, -1)")
        expect(slide.locator(".question")).to_be_visible()
        expect(slide.locator(".answer > div")).to_be_hidden()
        page.keyboard.press("PageDown")
        expect(slide.locator(".answer > div")).to_be_visible()

    slides = readable_slides(page, tmp_path)
    assert [slide["headline"] for slide in slides] == [slide.headline for slide in PLAN.slides]
    assert not any(slide["links"] for slide in slides)
    assert page.locator(".live").count() >= 2
    assert_live_figures_work(page)


def test_a_lessons_answer_waits_for_a_click_and_long_prose_is_in_the_notes(decks, show):
    page = show(decks / "02_confusion_matrix.html")
    question = page.locator("section", has_text="Would you rather be patient 2")
    question.evaluate(GO_TO)
    page.get_by_role("button", name="Back").click()
    answer = question.get_by_text("Patient 3, almost certainly")
    expect(answer).to_be_hidden()
    question.locator("button").click()
    expect(answer).to_be_visible()
    assert page.locator("aside.notes", has_text="The patients are invented").count() == 1


def test_the_arrows_or_the_mouse_move_a_slider_and_a_clicker_still_changes_slide(decks, show):
    page = show(decks / "03_metrics.html")
    figure, slider = page.locator(".live"), page.locator(".live input")
    figure.evaluate(GO_TO)
    here = place(page)
    page.keyboard.press("Tab")
    expect(slider).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(figure.locator(".sentence")).to_contain_text("prevalence of 1.4%")
    assert place(page) == here

    for key, step in ("PageDown", 1), ("PageUp", -1):
        page.evaluate("here => Reveal.slide(here)", here)
        slider.focus()
        page.keyboard.press(key)
        assert place(page) == here + step
        expect(figure.locator(".reading")).to_have_text("1.4%")

    figure.evaluate(GO_TO)
    page.mouse.move(**handle(slider))
    page.mouse.down()
    page.mouse.move(**along(slider, 0.99), steps=5)
    expect(figure.locator(".sentence")).to_contain_text("prevalence of 50.0%")


@pytest.mark.parametrize("size", [(390, 844), (844, 390)], ids=["upright", "sideways"])
def test_on_a_phone_a_finger_drags_a_slider_or_swipes_the_slide(decks, show, size):
    phone = {"width": size[0], "height": size[1]}
    page = show(decks / "lecture.html", phone, has_touch=True, is_mobile=True)
    assert page.evaluate("Reveal.getTotalSlides()") == len(PLAN.slides)
    figure = page.locator(".live").first
    slider = figure.locator("input")
    figure.evaluate(GO_TO)
    here = page.evaluate("Reveal.getIndices()")
    for share, reading in (0.999, "50.0%"), (0.001, "0.2%"):
        drag_a_finger(page, handle(slider), along(slider, share))
        expect(figure.locator(".sentence")).to_contain_text(f"prevalence of {reading}")
        assert page.evaluate("Reveal.getIndices()") == here

    picture = figure.locator("img")
    drag_a_finger(page, along(picture, 0.9), along(picture, 0.1))
    page.wait_for_function("here => Reveal.getIndices().h === here + 1", arg=here["h"])


def test_the_speaker_view_has_the_time_and_maths_and_works_the_projectors_slider(decks, show):
    page = show(decks / "lecture.html")
    page.locator("section", has_text="The folds scatter").evaluate(GO_TO)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes .value")
    expect(notes).to_contain_text("From 7")
    expect(notes.locator("math")).to_be_visible()
    expect(notes).not_to_contain_text("$")

    preview = opened.value.frame_locator("#current-slide iframe")
    preview.locator("section.present input").press("End")
    expect(page.locator("section.present .sentence")).to_contain_text("With 20 folds")


@pytest.mark.usefixtures("figures")
def test_a_selection_replaces_an_old_deck_and_has_no_dead_links(show, tmp_path):
    (tmp_path / "index.html").write_text('<meta name="generator" content="mlbasics slides">')
    assert main(["slides", str(tmp_path), "--lessons", "02", "03"]) == 0
    pages = sorted(path.name for path in tmp_path.glob("*.html"))
    assert pages == ["02_confusion_matrix.html", "03_metrics.html", "index.html"]
    links = set()
    for name in pages:
        for slide in show(tmp_path / name).evaluate(MEASURE):
            links.update(slide["links"])
    assert {link for link in links if not link.startswith("https://")} == set(pages[:2])
    assert "02_confusion_matrix.html" in (tmp_path / "index.html").read_text("utf-8")
