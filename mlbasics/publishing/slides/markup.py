"""A lesson's prose, code and outputs, as the HTML that goes on a slide."""

import re
from collections.abc import Collection

from nbconvert.filters.markdown_mistune import markdown2html_mistune
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from mlbasics.publishing import cells
from mlbasics.publishing.rendering import data_url, render

FORMULA_BEFORE_A_GAP = re.compile(r"^(?P<formula>\$\$.+) \\qquad\\quad ", re.MULTILINE)
HEADING_ANCHOR = re.compile(r'<a class="anchor-link".*?</a>')
HEADING_TAGS = re.compile(r"^<h1[^>]*>|</h1>$")
FOLDED_ANSWER = re.compile(
    r"<details><summary>(?P<prompt>.*?)</summary>(?P<answer>.*?)</details>", re.DOTALL
)
STYLE = re.compile(r"<style.*?</style>", re.DOTALL)
BEFORE_A_REPORT_HEADING = re.compile(r"^(?=<h4>)", re.MULTILINE)
LINK_IN_THE_COURSE = re.compile(
    r'<a [^>]*?href="(?!https?:)(?P<target>[^"]*)"[^>]*>(?P<words>.*?)</a>', re.DOTALL
)
LESSON_FILE = re.compile(r"(?:\.\./notebooks/)?(?P<name>\w+)\.ipynb")


def prose(markdown: str) -> str:
    """Markdown as HTML. Two formulas that stand side by side get a line each."""
    markdown = FORMULA_BEFORE_A_GAP.sub(r"\g<formula>$$\n\n$$", markdown)
    html = HEADING_ANCHOR.sub("", markdown2html_mistune(markdown))
    return FOLDED_ANSWER.sub(lambda fold: answer(fold["answer"], fold["prompt"]), html)


def headline(markdown: str) -> str:
    """A heading's words as HTML, with no tag round them."""
    return HEADING_TAGS.sub("", prose(f"# {markdown}").strip())


def answer(html: str, prompt: str = "Think, then open") -> str:
    """An answer that waits for the next step, by the mouse, the keyboard or a clicker alike."""
    return render("slides/templates/answer.html", answer=html, prompt=prompt)


def code(source: str) -> str:
    coloured = highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
    return _listing(coloured, _columns(source), is_code=True)


def printed(text: str) -> str:
    return _listing(text, _columns(text), is_code=False)


def output(stored: NotebookNode) -> str:
    """A stored output's picture, table, report or text."""
    if cells.is_picture(stored):
        picture = cells.picture(stored)
        address = data_url(picture.png, "image/png")
        return render("slides/templates/picture.html", picture=picture, address=address)
    forms = stored.get("data", {})
    if "text/html" not in forms:
        return printed(plain_text(stored))
    if "text/plain" not in forms:
        return ""  # a figure's description, which the notebook holds for screen readers
    # A report is too long for one slide, so each of its sections is a block of its own.
    sections = BEFORE_A_REPORT_HEADING.split(STYLE.sub("", forms["text/html"]))
    return render("slides/templates/output.html", sections=sections)


def plain_text(stored: NotebookNode) -> str:
    """What a stored output would show in a terminal."""
    return str(stored.get("text") or stored.get("data", {}).get("text/plain", ""))


def relink(html: str, decks: Collection[str]) -> str:
    """`html` with its links to lessons led to their `decks`, and its other local links as text."""

    def replacement(link: re.Match[str]) -> str:
        lesson = LESSON_FILE.match(link["target"])
        if lesson and lesson["name"] in decks:
            return render("slides/templates/link.html", deck=lesson["name"], words=link["words"])
        return link["words"]

    return LINK_IN_THE_COURSE.sub(replacement, html)


def _columns(text: str) -> int:
    """The length of the longest line, from which deck.css works out the size of the type."""
    return max(len(line) for line in text.split("\n"))


def _listing(text: str, columns: int, is_code: bool) -> str:
    lines = text.rstrip().split("\n")
    return render("slides/templates/listing.html", lines=lines, columns=columns, is_code=is_code)
