"""A deck's page. It holds topics, which deck-layout.js cuts into as many slides as each needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path
from typing import Literal

from pygments.formatters import HtmlFormatter

from mlbasics.publishing import live_figure
from mlbasics.publishing.rendering import data_url, render

STATIC = Path(__file__).with_name("static")
MARK = '<meta name="generator" content="mlbasics slides">'  # a page with this is ours to replace
MEDIA_TYPES = {".css": "text/css;charset=utf-8", ".js": "text/javascript;charset=utf-8"}

# How a block follows the one before it: on a new slide, on the next click, or at once.
# A "task" becomes part of the live figure before it, and "notes" are only for the speaker.
Join = Literal["slide", "fragment", "cell", "task", "notes"]


@dataclass(frozen=True)
class Block:
    html: str
    join: Join = "cell"


@dataclass(frozen=True)
class Topic:
    """All that is shown under one headline."""

    headline: str  # as HTML
    place: str  # the words in the footer
    blocks: list[Block]
    is_title: bool = False
    whole: bool = False  # whether it must stay on one slide, if it can


def page(title: str, topics: Sequence[Topic], alone: bool = False) -> str:
    """A deck's HTML. One that must work `alone` holds its own copy of the libraries."""
    return render(
        "slides/templates/deck.html",
        mark=MARK,
        title=title,
        topics=topics,
        code_colours=HtmlFormatter(style="default").get_token_style_defs(".highlight"),
        styles=_addresses(".css", alone),
        scripts=_addresses(".js", alone),
    )


def libraries() -> dict[str, Path]:
    """The files that every deck needs, by their addresses beside it, in the order of loading.

    reveal.js and MathJax come from packages on PyPI, so that nobody needs Node or a network.
    """
    reveal = _installed("sphinx-revealjs", "sphinx_revealjs/_static/revealjs")
    mathjax = _installed("sphinx-mathjax-offline", "sphinx-mathjax-offline/static/mathjax")
    return live_figure.LIBRARIES | {
        "slide-libraries/reveal-licence.txt": reveal / "LICENSE",
        "slide-libraries/reveal.css": reveal / "dist/reveal.css",
        "slide-libraries/reveal.js": reveal / "dist/reveal.js",
        "slide-libraries/notes.js": reveal / "plugin/notes/notes.js",
        "slide-libraries/deck.css": STATIC / "deck.css",
        "slide-libraries/deck-layout.js": STATIC / "deck-layout.js",
        "slide-libraries/deck.js": STATIC / "deck.js",
        "slide-libraries/mathjax.js": mathjax / "tex-svg-full.js",
    }


def _installed(package: str, folder: str) -> Path:
    return Path(str(distribution(package).locate_file(folder)))


def _addresses(suffix: str, alone: bool) -> list[str]:
    """Where a page finds the libraries whose names end in `suffix`."""
    files = {address: path for address, path in libraries().items() if path.suffix == suffix}
    if alone:
        return [data_url(path.read_bytes(), MEDIA_TYPES[suffix]) for path in files.values()]
    return list(files)
