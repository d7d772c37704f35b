"""The index that search.js reads: each section's passages, and the glossary's terms."""

import json
import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement

GLOSSARY = "docs/glossary.html"
SEARCH_PAGE = "search.html"
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
PASSAGES = (*HEADINGS, "p", "pre", "tr")
NOT_SEARCHED = ".questions, .live, .dataframe, summary, thead, [style*='height:1px']"
SENTENCE_ENDS = (".", "?", ":")  # bold words that end like this are not a term
NOT_PART_OF_A_NAME = re.compile(r" \(.*?\)|\bsometimes ")

Kind = Literal["heading", "prose", "code"]


@dataclass(frozen=True)
class Passage:
    id: str
    kind: Kind
    text: str
    bold: list[str]  # a lesson puts a term in bold where it explains it


@dataclass(frozen=True)
class Section:
    page: str
    title: str  # the page's
    passages: list[Passage]  # its heading comes first


@dataclass(frozen=True)
class Term:
    name: str
    also: str
    meaning: str
    names: list[str]  # all that a reader may type for it, the course's own first
    lessons: list[str]
    id: str  # of its row in the glossary


def index_page(name: str, page: BeautifulSoup) -> list[Section]:
    """The sections of a page. Each passage is given an id in `page`, for a result to link to."""
    article = page.select_one("article")
    if name == SEARCH_PAGE or not article or not article.h1:
        return []
    title = _words(article.h1)
    sections: list[Section] = []
    for passage in _passages(article):
        if passage.kind == "heading" or not sections:
            sections.append(Section(name, title, []))
        sections[-1].passages.append(passage)
    return sections


def glossary_terms(page: BeautifulSoup) -> list[Term]:
    """A term for each row of the glossary. `index_page` must have given the rows their ids."""
    return [_term(row) for row in page.select("article tr[id]")]


def script(sections: Sequence[Section], terms: Sequence[Term]) -> str:
    """The index as a script. A page that is opened from the disk may not fetch a JSON file."""
    index = {
        "sections": [asdict(section) for section in sections],
        "terms": [asdict(term) for term in terms],
    }
    return f"const SEARCH_INDEX = {json.dumps(index, ensure_ascii=False, separators=(',', ':'))};\n"


def _passages(article: Tag) -> Iterator[Passage]:
    # Two tags with the same content count as equal, so these are told apart by id().
    skipped = set()
    for part in article.select(NOT_SEARCHED):
        skipped.add(id(part))
        skipped.update(id(tag) for tag in part.find_all())
    for number, tag in enumerate(article.find_all(PASSAGES)):
        if id(tag) in skipped or tag.find_parent(PASSAGES):
            continue
        if text := _words(tag):
            anchor = tag.attrs.setdefault("id", f"at-{number}")
            yield Passage(str(anchor), _kind(tag), text, _bold_terms(tag))


def _kind(tag: Tag) -> Kind:
    if tag.name in HEADINGS:
        return "heading"
    return "code" if tag.name == "pre" else "prose"


def _bold_terms(tag: Tag) -> list[str]:
    bold = [_words(strong) for strong in tag.select("strong")]
    return [words for words in bold if words and not words.endswith(SENTENCE_ENDS)]


def _term(row: Tag) -> Term:
    name, also, meaning, taught_in = row.select("td")
    lessons = []
    for link in taught_in.select("a"):
        path = str(link["href"]).partition("#")[0]
        lessons.append(posixpath.normpath(posixpath.join(posixpath.dirname(GLOSSARY), path)))
    names = _names(_words(name), _words(also))
    return Term(_words(name), _words(also), _words(meaning), names, lessons, str(row["id"]))


def _names(name: str, also: str) -> list[str]:
    """A row's name, each name in it if it is a list, and its other names, with no repeats."""
    own = NOT_PART_OF_A_NAME.sub("", name)
    others = NOT_PART_OF_A_NAME.sub("", also)
    names = [own, *re.split(", | and ", own), *others.split(", ")]
    return [name for name in dict.fromkeys(names) if name]


def _words(tag: Tag) -> str:
    """The text as a reader sees it, with single spaces."""
    return " ".join(_visible_text(tag).split())


def _visible_text(node: PageElement) -> str:
    if not isinstance(node, Tag):
        is_text = type(node) is NavigableString  # comments and scripts are subclasses of it
        return str(node) if is_text else ""
    classes = node.get_attribute_list("class")
    if "headerlink" in classes:
        return ""
    if "math" in classes:
        return plain_formula(node.get_text())
    text = "".join(_visible_text(child) for child in node.children)
    return f"{text} " if node.name in ("td", "th") else text


def plain_formula(tex: str) -> str:
    """A short formula in ordinary characters, such as "R²", or "…" if it has no such form."""
    text = re.sub(r"^\\[(\[]|\\[)\]]$", "", tex.strip())  # the brackets that mark it as maths
    text = re.sub(r"\\(?:text|mathbf)\{([^{}]*)\}", r"\1", text)
    text = text.replace(r"\times", "×").replace("^2", "²")
    text = re.sub(r"\\(?P<name>[A-Za-z]+)", _greek_letter, text)
    has_tex_left = re.search(r"[\\{^]", text)
    return "…" if has_tex_left else text


def _greek_letter(command: re.Match[str]) -> str:
    """The letter that a TeX command stands for, or the command itself if it is not a letter."""
    case = "capital" if command["name"].istitle() else "small"
    name = command["name"].lower().replace("lambda", "lamda")  # as Unicode spells it
    try:
        return unicodedata.lookup(f"greek {case} letter {name}")
    except KeyError:
        return command[0]
