"""Coming back to the course: stills, stopped kernels, resets and second starts."""

import subprocess
import sys

import lab
import pytest
from playwright.sync_api import expect

from helpers.resources import COURSE
from mlbasics.files import read_notebook

METRICS = "notebooks/03_metrics.ipynb"
PANEL = "window.jupyterapp.shell.currentWidget"


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def details(scratch):
    with lab.server(scratch) as details:
        yield details


@pytest.fixture
def page(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    return page


def start_the_slider(page):
    cell = lab.show_cell(page, "explore.prevalence")
    cell.get_by_role("button", name="start the slider").click()
    expect(cell.locator("img.widget-image")).to_be_visible()
    return cell


def test_a_still_leads_to_a_slider_that_has_a_name_and_a_value(details, page):
    lab.open_notebook(page, details, METRICS)
    slider = start_the_slider(page).get_by_role("slider", name="prevalence")
    expect(slider).to_have_attribute("aria-valuetext", "1.0%")
    slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuetext", "1.4%")

    lab.show_cell(page, "explore.prevalence").locator(".cm-content").press("Shift+Enter")
    figure = page.locator(".live-figure")
    expect(figure.get_by_role("status")).to_contain_text("1.0%")
    page.wait_for_timeout(1500)  # for any scrolling that is still to come
    expect(figure.get_by_role("slider")).to_be_in_viewport()
    expect(figure.locator("img")).to_be_in_viewport(ratio=0.9)


def words_before(element):
    return element.evaluate("element => getComputedStyle(element, '::before').content")


@pytest.mark.parametrize("end", ["restartKernel", "shutdown"])
def test_a_slider_whose_kernel_has_gone_says_so(details, page, end):
    lab.open_notebook(page, details, METRICS)
    cell = start_the_slider(page)
    page.evaluate(f"async () => {{ await {PANEL}.sessionContext.{end}() }}")
    expect(cell.get_by_role("button", name="start the slider")).to_be_visible()
    expect(cell.get_by_role("slider")).to_have_count(0)
    assert "kernel was stopped" in words_before(cell.locator(".jp-RenderedImage"))


RUN = f"""async code => {{
    const future = {PANEL}.sessionContext.session.kernel.requestExecute({{ code }});
    return (await future.done).content.status;
}}"""


def test_a_reset_keeps_unsaved_work_and_gives_a_clean_lesson(scratch, details, page):
    lab.open_notebook(page, details, METRICS)
    assert page.evaluate(RUN, "left_over = 1") == "ok"
    page.evaluate(f"{PANEL}.model.cells.get(0).sharedModel.source += ' my unsaved note'")
    command = [sys.executable, "-m", "mlbasics", "reset", "03", "04"]
    subprocess.run(command, env=lab.environment(scratch), check=True)

    expect(page.get_by_text("All your work is in 03_metrics_old1.ipynb")).to_be_visible()
    expect(page.locator(".jp-Notebook")).not_to_contain_text("my unsaved note")
    lab.command(page, "docmanager:save")
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    paths = scratch / "course/notebooks/03_metrics_old1.ipynb", scratch / "course" / METRICS
    kept, fresh = (read_notebook(path).cells[0].source for path in paths)
    assert kept == fresh + " my unsaved note"
    assert fresh == read_notebook(COURSE / METRICS).cells[0].source

    lab.open_notebook(page, details, METRICS)
    assert page.evaluate(RUN, "left_over") == "error"


def test_lesson_00s_reset_command_works_in_the_launchers_terminal(scratch, details, page):
    opening = "notebooks/00_start_here.ipynb"
    assert "`mlbasics reset 03`" in (COURSE / opening).read_text("utf-8")
    lab.open_notebook(page, details, opening)
    lab.command(page, "terminal:create-new", cwd="notebooks")
    page.wait_for_function(f"{PANEL}.content.session?.connectionStatus === 'connected'")
    typed = "mlbasics reset 05 && touch here.txt\r"
    page.evaluate(
        f"line => {PANEL}.content.session.send({{type: 'stdin', content: [line]}})", typed
    )
    for _ in range(300):
        if (scratch / "course/notebooks/here.txt").exists():
            break
        page.wait_for_timeout(200)
    assert (scratch / "course/notebooks/here.txt").exists()
    assert len(list(scratch.glob("course/notebooks/05_*_old1.ipynb"))) == 1


def test_a_glossary_term_leads_to_its_section(details, page):
    lab.open_notebook(page, details, "notebooks/02_confusion_matrix.ipynb")
    page.get_by_role("link", name="glossary").first.click()
    row = page.locator(".jp-MarkdownViewer tr", has=page.get_by_text("F1", exact=True))
    row.get_by_role("link", name="03").click()
    expect(page.get_by_role("heading", name="F1: precision and recall")).to_be_in_viewport()


def test_a_second_start_beside_an_old_tab_leads_to_the_home_page(tmp_path, page):
    with lab.server(tmp_path) as details:
        page.goto(f"{details['url']}?token={details['token']}")
        expect(page.get_by_role("heading", name="00 · Start here")).to_be_visible()
        figure_page = page.context.new_page()
        lab.open_notebook(figure_page, details, METRICS)
        start_the_slider(figure_page)
    expect(
        figure_page.locator(".jp-Notebook:not([data-kernel=connected]) .live-figure")
    ).to_be_visible()
    assert "cannot be reached" in words_before(figure_page.locator(".live-figure"))

    with lab.server(tmp_path, port=details["port"]) as details:  # which the old tabs still call
        new_tab = page.context.new_page()
        new_tab.goto(f"{details['url']}?token={details['token']}")
        expect(new_tab.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("home.ipynb")
