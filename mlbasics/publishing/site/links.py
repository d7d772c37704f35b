"""Make the links between the course's files work on a site that has only some of them.

A file is named by its path from the course's folder, such as "docs/glossary.md".
"""

import posixpath
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from helpers.resources import COURSE

# Code is matched too, so that what looks like a link inside it is passed over.
CODE_OR_LINK = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)"
    r"|(?P<label>!?\[(?P<words>[^][]*)\])\((?P<target>(?!\w+:)[^\s()]+)\)",
    re.DOTALL,
)
NOTEBOOK_IN_HTML = re.compile(r'href="(?P<stem>[^":]+)\.ipynb(#[^"]*)?"')


@dataclass(frozen=True)
class Selection:
    """The course's files that a link may lead to, and those that this site does without."""

    offered: frozenset[str]
    left_out: frozenset[str]


def name_of(path: Path) -> str:
    return path.relative_to(COURSE).as_posix()


def linked_files(markdown: str, page: str) -> list[str]:
    """The files that the links in some Markdown on `page` lead to."""
    links = [found for found in CODE_OR_LINK.finditer(markdown) if found["target"]]
    return [_resolve(link["target"], page) for link in links]


def relink_markdown(markdown: str, page: str, selection: Selection) -> str:
    """`markdown` with Sphinx's anchors in its links, and with plain words for any dead link."""

    def replacement(found: re.Match[str]) -> str:
        if not found["target"]:
            return found[0]
        name = _resolve(found["target"], page)
        if name in selection.left_out:
            return f"{found['words']} (not on this site)"
        if name not in selection.offered:
            return found["words"]
        path, mark, heading = unquote(found["target"]).partition("#")
        anchor = re.sub(r"[^\w-]", "", heading.lower())  # JupyterLab's keep capitals and commas
        return f"{found['label']}({path}{mark}{anchor})"

    return CODE_OR_LINK.sub(replacement, markdown)


def relink_html(html: str, page: str, selection: Selection) -> str:
    """A stored output, with each link to a notebook led to its page, or else to nowhere."""

    def replacement(link: re.Match[str]) -> str:
        name = _resolve(f"{link['stem']}.ipynb", page)
        return f'href="{link["stem"]}.html"' if name in selection.offered else ""

    return NOTEBOOK_IN_HTML.sub(replacement, html)


def _resolve(target: str, page: str) -> str:
    """The file that a link on `page` leads to."""
    path = unquote(target).partition("#")[0]
    if not path:
        return page
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), path))
