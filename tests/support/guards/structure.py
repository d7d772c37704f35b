"""Every cell was run and is compared, every figure is described, and every link leads somewhere."""

import re
from functools import cache
from urllib.parse import unquote

import nbformat

from mlbasics.authoring.stills import WIDGET

SLIDE_TYPES = {"slide", "fragment", "notes", "skip", "-"}  # jupyterlab-deck skips some subslides
FENCED = re.compile(r"```.*?```", re.DOTALL)


def cell_problems(notebook):
    problems = []
    count = 0
    for number, cell in enumerate(notebook.cells, start=1):
        found = []
        if cell.cell_type == "code":
            count += 1
            if cell.execution_count != count:
                found.append("was never run, or was run out of order")
            tags = " ".join(cell.metadata.get("tags", []))
            if re.search("NBVAL_|PYTEST_VALIDATE_", cell.source) or re.search(
                "nbval|raises-exception|skip-execution", tags
            ):
                found.append("asks to be skipped or ignored")
            for output in cell.outputs:
                found += _output_problems(output, drawn_by_a_library="in-practice" in tags)
        elif re.search(r"!\[\s*\]\(|<img(?![^>]*\balt=[\"'][^\"'])", cell.source):
            found.append("has a figure with no alt text")
        problems += [f"cell {number} {problem}" for problem in found]
    return problems


def _output_problems(output, drawn_by_a_library):
    data = output.get("data", {})
    text = output.get("text", "") + data.get("text/plain", "")
    if output.output_type == "error":
        yield "shows an error"
    if output.get("name") == "stderr" or re.search(r"\w+Warning: ", text):
        yield "shows a warning"
    if WIDGET in data:
        yield "stores a widget, which opens as an error"
    if images := [kind for kind in data if kind.startswith("image/")]:
        if not all(output.metadata.get(kind, {}).get("alt", "").strip() for kind in images):
            yield "has a figure with no alt text: end it with plots.show(...)"
        if "checksums:" not in text and not drawn_by_a_library:
            yield "has a figure whose data nbval cannot compare: end it with plots.show(...)"
    elif re.search(r"(^|[\s\[])\.\.\.([\s,]|$)", text) and output.output_type != "stream":
        yield "shows a shortened table, whose hidden rows nbval cannot compare"


def slide_problems(notebook):
    return [
        f"cell {number} has no slide type"
        for number, cell in enumerate(notebook.cells, start=1)
        if cell.metadata.get("slideshow", {}).get("slide_type") not in SLIDE_TYPES
    ]


def link_problems(path):
    """Relative links in a notebook or Markdown file, with their #headings."""
    problems = []
    text = re.sub(r"`[^`]*`", "", _markdown(path))
    pattern = r"\]\(([^)\s]+)[^)]*\)|(?:href|src)=[\"']([^\"']+)|^\[[^\]]+\]:\s*(\S+)"
    for match in re.finditer(pattern, text, re.MULTILINE):
        link = match[match.lastindex]
        if re.match(r"\w+:", link):
            continue
        name, _, anchor = unquote(link).partition("#")
        target = path.parent / name if name else path
        if not target.exists():
            problems.append(f"the link to {link} is broken: no such file")
        elif anchor and anchor not in _anchors(target):
            problems.append(f"the link to {link} is broken: no such heading")
    return problems


def _markdown(path):
    return _markdown_in(path.read_bytes(), is_notebook=path.suffix == ".ipynb")


@cache
def _markdown_in(content, is_notebook):
    """The prose of a file. It is remembered, because the glossary links to each lesson often."""
    text = content.decode()
    if is_notebook:
        cells = nbformat.reads(text, as_version=4).cells
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return FENCED.sub("", text)


def _anchors(path):
    """JupyterLab keeps a heading's capitals and punctuation; git hosts drop both."""
    headings = re.findall(r"^#+ (.+)", _markdown(path), re.MULTILINE)
    if path.suffix != ".ipynb":
        headings = [re.sub(r"[^\w\- ]", "", heading.lower()) for heading in headings]
    return {heading.replace(" ", "-") for heading in headings}
