"""Let long formulas break into lines.

MathJax does not break lines. So a formula's parts go into nested boxes, which the browser can wrap.
"""

import re
from collections.abc import Sequence

from bs4 import BeautifulSoup, Tag

# Where a formula may break.
AT_A_GAP = r"\\qquad(?:\s*\\quad)?"
BEFORE_EQUALS = r" (?== )|\\;(?=\\propto)"
BEFORE_PLUS_OR_MINUS = r" (?=[-+] )"
BEFORE_TIMES = r" (?=\\times )"

SHORT = 22  # a part with no more symbols than this fits any phone
LAID_OUT_BY_ITS_AUTHOR = re.compile(r"\\begin|\\\\|\\tag")
OPERATOR = re.compile(r"=|[-+] |\\times|\\propto")
OPENING_BRACKET = re.compile(r"[({[]|\\left\b")
CLOSING_BRACKET = re.compile(r"[)}\]]|\\right\b")
NOT_A_SYMBOL = re.compile(r"\\\w+|[{}\s]")


def let_them_break(page: BeautifulSoup) -> None:
    """Replace each displayed formula on the page with boxes that hold its parts."""
    for formula in page.select("div.math"):
        tex = formula.get_text().strip().removeprefix(r"\[").removesuffix(r"\]").strip()
        if LAID_OUT_BY_ITS_AUTHOR.search(tex):
            continue
        row = page.new_tag("span", attrs={"class": "parts formulas"})
        for part in split(tex, AT_A_GAP):
            row.append(_box(page, part, [BEFORE_EQUALS, BEFORE_PLUS_OR_MINUS, BEFORE_TIMES]))
        formula.clear()
        formula.append(row)


def split(tex: str, joint: str) -> list[str]:
    """The parts of a formula, cut wherever the pattern `joint` is found outside all brackets."""
    parts = []
    start = 0
    for found in re.finditer(joint, tex):
        before = tex[: found.start()]
        if len(OPENING_BRACKET.findall(before)) == len(CLOSING_BRACKET.findall(before)):
            parts.append(tex[start : found.start()].strip())
            start = found.end()
    parts.append(tex[start:].strip())
    return [part for part in parts if part]


def _box(page: BeautifulSoup, tex: str, joints: Sequence[str]) -> Tag:
    """A box that holds `tex`, and can break at these `joints`. The best joint comes first."""
    box = page.new_tag("span")
    is_short = len(NOT_A_SYMBOL.sub("", tex)) <= SHORT
    if is_short or not joints:
        left_side = "{}" if OPERATOR.match(tex) else ""  # TeX spaces an operator that has two sides
        box.string = rf"\(\displaystyle {left_side}{tex}\)"
        return box
    best, *others = joints
    box["class"] = "parts"
    for part in split(tex, best):
        box.append(_box(page, part, others))
    return box
