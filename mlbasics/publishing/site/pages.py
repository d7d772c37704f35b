"""Mend the pages that Sphinx wrote, for narrow screens and for screen readers."""

from bs4 import BeautifulSoup

from mlbasics.publishing.site import formulas

SIDE_BARS = {"aside.sidebar-drawer": "The course", "aside.toc-drawer": "On this page"}


def mend(page: BeautifulSoup) -> None:
    formulas.let_them_break(page)
    _add_enlarge_buttons(page)
    _let_question_tables_scroll(page)
    _label_for_screen_readers(page)


def _add_enlarge_buttons(page: BeautifulSoup) -> None:
    """The buttons start hidden. page.js shows them where they are of use."""
    for picture in page.select(".cell_output img"):
        button = page.new_tag("button", attrs={"type": "button", "class": "enlarge", "hidden": ""})
        button.string = "Enlarge"
        frame = picture.wrap(page.new_tag("div", attrs={"class": "picture"}))
        frame.insert_after(button)


def _let_question_tables_scroll(page: BeautifulSoup) -> None:
    """Give them the markup of the tables that Sphinx writes itself."""
    for table in page.select(".question table"):
        table["class"] = "docutils"
        table.wrap(page.new_tag("div", attrs={"class": "table-wrapper"}))


def _label_for_screen_readers(page: BeautifulSoup) -> None:
    for header in page.select("th"):
        if not header.get_text().strip():
            header.name = "td"  # an empty corner heads nothing
    for caption in page.select("p.caption[role=heading]"):
        caption["aria-level"] = "2"
    for summary in page.select("summary[aria-label]"):
        del summary["aria-label"]  # it would hide the words "Show the drawing code"
    for selector, label in SIDE_BARS.items():
        for side_bar in page.select(selector):
            side_bar["aria-label"] = label
