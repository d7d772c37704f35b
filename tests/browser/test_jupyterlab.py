"""The course as a learner meets it: `mlbasics lab`, and a browser."""

import lab
import pytest
from playwright.sync_api import expect

METRICS = "notebooks/03_metrics.ipynb"


@pytest.fixture(scope="module")
def details(tmp_path_factory):
    with lab.server(tmp_path_factory.mktemp("lab")) as details:
        yield details


@pytest.fixture
def page():
    with lab.browser_page() as page:
        yield page


def test_the_token_is_required(details, page):
    assert page.request.get(details["url"] + "api/contents").status == 403


def test_lesson_02_runs_to_its_counts(details, page):
    lab.open_notebook(page, details, "notebooks/02_confusion_matrix.ipynb")
    lab.run_all(page)
    expect(lab.show_cell(page, "patients counted")).to_contain_text("TP 9, TN 5, FP 3, FN 3")


def expect_a_still(page):
    cell = lab.show_cell(page, "explore.prevalence")
    expect(cell.locator(".jp-RenderedImage img")).to_be_visible()
    expect(cell).to_contain_text("precision rises with prevalence")
    expect(cell).not_to_contain_text("widget")


def test_a_live_figure_moves_and_is_a_still_before_and_after(details, page):
    lab.open_notebook(page, details, METRICS)
    expect_a_still(page)

    lab.run_all(page)
    cell = lab.show_cell(page, "explore.prevalence")
    sentence, picture = cell.get_by_role("status"), cell.locator("img.widget-image")
    expect(sentence).to_contain_text("1.0%, 95 of the 590")
    at_the_start = picture.screenshot()

    handle = cell.get_by_role("slider")
    handle.press("ArrowRight")
    expect(sentence).to_contain_text("1.4%, 133 of the 626")
    assert picture.screenshot() != at_the_start

    # However wild the drag, the picture ends where the handle does.
    handle.hover()
    y = handle.bounding_box()["y"] + 5
    page.mouse.down()
    for x in [1390, 10] * 5:
        page.mouse.move(x, y, steps=15)
    page.mouse.up()
    for _ in range(4):
        handle.press("ArrowRight")
    expect(sentence).to_contain_text("1.0%, 95 of the 590")
    assert picture.screenshot() == at_the_start

    lab.command(page, "docmanager:save")
    page.evaluate("() => window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    lab.open_notebook(page, details, METRICS)
    expect_a_still(page)


def test_a_slider_works_on_a_live_slide(details, page):
    lab.open_notebook(page, details, METRICS)
    lab.run_all(page)
    lab.show_cell(page, "town.npv").locator(".jp-InputPrompt").click()
    lab.command(page, "deck:start")
    slide = page.locator(".jp-Cell.jp-mod-active")
    for next_step in "about one in six", "explore.prevalence":
        page.keyboard.press("PageDown")
        expect(slide).to_contain_text(next_step, timeout=10_000)
    expect(slide.locator("img.widget-image")).to_be_in_viewport(timeout=10_000)
    slide.get_by_role("slider").press("ArrowRight")
    expect(slide.get_by_role("status")).to_contain_text("1.4%, 133 of the 626")
