"""The site and the decks in Firefox, from file://. Needs Firefox and geckodriver on PATH."""

import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

from mlbasics import course
from mlbasics.publishing.site import questions
from mlbasics.publishing.slides.plan import read_plan

MEASURE = Path(__file__).with_name("slide_measures.js").read_text("utf-8")


@pytest.fixture(scope="module")
def firefox():
    program = shutil.which("firefox") or shutil.which("firefox-esr")
    driver = shutil.which("geckodriver")
    assert program and driver, "This needs Firefox and geckodriver on PATH."
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_script_timeout(90)
        browser.set_window_size(1280, 806)  # which leaves about 720 for the page
        yield browser


def find(inside, selector):
    return WebDriverWait(inside, 90).until(lambda _: inside.find_element("css selector", selector))


def picture_and_sentence(firefox, figure):
    picture = find(figure, "img")
    firefox.execute_script("return arguments[0].decode()", picture)
    return picture.get_attribute("src"), find(figure, ".sentence").text


def test_a_lesson_has_its_formulas_its_slider_and_its_questions(firefox, site):
    firefox.get((site / "notebooks/03_metrics.html").as_uri())
    assert find(firefox, "html.ready mjx-container > svg").size["width"] > 0

    figure = find(firefox, ".live")
    find(figure, "input").send_keys(Keys.HOME)
    first, _ = picture_and_sentence(firefox, figure)
    find(figure, "input").send_keys(Keys.END)
    last, sentence = picture_and_sentence(firefox, figure)
    assert last != first and "prevalence of 50.0%" in sentence

    asked = questions.variants(questions.pick("03")[0])[0]
    form = find(firefox, "form.question")
    find(form, "[type=text]").send_keys(asked.key, Keys.ENTER)
    assert "Right." in find(form, ".feedback").text


def test_a_reloaded_slider_agrees_with_its_picture(firefox, site):
    """Left to itself, Firefox puts a form's controls back where they were."""
    firefox.get((site / "notebooks/03_metrics.html").as_uri())
    start = find(firefox, "html.ready .live input").get_property("value")
    find(firefox, ".live input").send_keys(Keys.END)
    firefox.refresh()
    assert find(firefox, "html.ready .live input").get_property("value") == start


def test_search_lands_on_the_match(firefox, site):
    firefox.get((site / "search.html").as_uri() + "?q=z-score")
    find(firefox, "#results a").click()
    assert find(firefox, ".found mark").text == "z-score"
    assert "10_scaling" in firefox.current_url


@pytest.mark.parametrize("name", ["03_metrics", "lecture"])
def test_a_deck_fits_and_takes_a_clicker_and_a_slider(firefox, decks, name):
    firefox.get((decks / f"{name}.html").as_uri())
    firefox.execute_script("return deckReady")
    slides = firefox.execute_script(f"return (\n{MEASURE}\n)()")
    if name == "lecture":
        assert len(slides) == len(read_plan(course.settings()).slides)
    assert [s["headline"] for s in slides if s["spills"] or s["rawMaths"]] == []

    figure, place = find(firefox, ".live"), "return Reveal.getIndices().h"
    go_to = "Reveal.slide(Reveal.getSlides().indexOf(arguments[0].closest('section')), 0, Infinity)"
    firefox.execute_script(go_to, figure)
    here = firefox.execute_script(place)
    find(figure, "input").send_keys(Keys.ARROW_RIGHT)
    assert "prevalence of 1.4%" in picture_and_sentence(firefox, figure)[1]
    assert firefox.execute_script(place) == here
    find(figure, "input").send_keys(Keys.PAGE_DOWN)
    assert firefox.execute_script(place) == here + 1
