"""What Sphinx is given: copies of the course's files, adapted for a reader who has no kernel."""

import base64
import html
import io
import posixpath
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote

import nbformat
from nbformat.v4 import new_markdown_cell
from PIL import Image

from helpers.resources import COURSE
from mlbasics import CommandError
from mlbasics.authoring.stills import WIDGET
from mlbasics.files import read_notebook, write_whole
from mlbasics.publishing import site_questions
from mlbasics.publishing.frames import STILL, LiveFigure
from mlbasics.publishing.lessons import choose
from mlbasics.workspace.learner_copy import HOME, SOLUTIONS, course_files

Figures = Mapping[tuple[str, str], LiveFigure]

SECTIONS = {"notebooks": "Lessons", "exercises": "Exercises", SOLUTIONS: "Solutions"}
CODE_OR_LINK = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)|!?\[(?P<text>[^][]*)\]\((?P<target>(?!\w+:)[^\s()]+)\)", re.DOTALL
)
LINK_IN_OUTPUT = re.compile(r'href="([^":]+)\.ipynb(#[^"]*)?"')
FRONT_PAGE = """\
# Machine Learning Basics

A first course in machine learning, for people who know a little Python and school maths.
Lessons 00 to 14 teach you to prepare data and to judge a model. 05 to 07 are optional: the main
path goes from 04 to 08. Part two, 15 to 20, opens the models and follows one into service.
{selection}

Here you can read a lesson, move the sliders of its figures, and answer the questions at its end.
You need to install nothing. The [glossary](docs/glossary.md) explains every term, and you can
search for a term by any of its names. To change the code and do the exercises,
[set up the course](docs/setup.md) on your own computer.

| Lesson | Practice |
|---|---|
"""
SELECTION = "This site has only the lessons in the table below."


def gather(source: Path, lessons: Sequence[Path], solutions: bool, figures: Figures) -> None:
    """Copy the lessons and their sheets to `source`, and whichever other files they lead to."""
    known = [name.as_posix() for name in course_files()]
    left_out = {path.name for path in choose()} - {path.name for path in lessons}
    allowed = [
        name
        for name in known
        if name != HOME  # it is nothing without a kernel
        and posixpath.basename(name) not in left_out
        and (solutions or not name.startswith(SOLUTIONS))
    ]
    wanted = [name for name in allowed if name.endswith(".ipynb")]
    titles = {}

    def relink(text: str, page: str) -> str:
        def mend(link: re.Match[str]) -> str:
            if link["ticks"]:
                return link[0]
            path, mark, heading = unquote(link["target"]).partition("#")
            name = posixpath.normpath(posixpath.join(page, "..", path)) if path else page
            if name not in allowed:
                return link["text"] + (" (not on this site)" if name in known else "")
            if name not in wanted:
                wanted.append(name)
            slug = re.sub(r"[^\w-]", "", heading.lower())  # JupyterLab's anchors keep capitals
            return link[0].removesuffix(f"{link['target']})") + f"{path}{mark}{slug})"

        return CODE_OR_LINK.sub(mend, text)

    front_page = relink(FRONT_PAGE.format(selection=SELECTION if left_out else ""), "index.md")
    for name in wanted:  # which grows as links are found
        if name.endswith(".ipynb"):
            notebook = read_notebook(COURSE / name)
            for cell in notebook.cells:
                if cell.cell_type == "markdown":
                    cell.source = relink(cell.source, name)
            _adapt(notebook, name, source, figures, allowed)
            text = nbformat.writes(notebook)
            words = "\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")
            if not (title := re.search(r"^# (.+)", words, re.MULTILINE)):
                raise CommandError(f"{COURSE / name} needs a title: a line that starts with '# '.")
            titles[name] = title[1]
            write_whole(source / name, text.encode())
        elif name.endswith(".md"):
            write_whole(source / name, relink((COURSE / name).read_text("utf-8"), name).encode())
        else:
            write_whole(source / name, (COURSE / name).read_bytes())
    reference = sorted(name for name in wanted if name.endswith(".md"))
    write_whole(source / "index.md", (front_page + _contents(titles, reference)).encode())


def _adapt(
    notebook: nbformat.NotebookNode, name: str, source: Path, figures: Figures, allowed: list[str]
) -> None:
    """Fold the drawing code, make each figure a described picture or a live one, add questions."""
    folder, stem, root = posixpath.dirname(name), Path(name).stem, "../" * name.count("/")
    is_lesson = folder == "notebooks"

    def relink(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(folder, unquote(link[1]) + ".ipynb"))
        return f'href="{link[1]}.html"' if target in allowed else ""

    notebook.metadata.pop("widgets", None)
    if folder == SOLUTIONS:
        notebook.cells[0].source = notebook.cells[0].source.replace("# Exercises", "# Solutions", 1)
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type != "code":
            continue
        folded = cell.metadata.get("jupyter", {}).get("source_hidden")
        cell.metadata = {"tags": ["hide-input"] if folded else []}
        live = figures.get((stem, cell.get("id"))) if is_lesson else None
        outputs: list[nbformat.NotebookNode] = []
        echo = None
        for output in cell.outputs:
            forms = output.get("data", {})
            forms.pop(WIDGET, None)
            if echo and forms.get("text/html", "").endswith(f">{echo}</div>"):
                continue  # the alt text again, for JupyterLab
            if "text/html" in forms:
                forms["text/html"] = LINK_IN_OUTPUT.sub(relink, forms["text/html"])
            if "image/png" in forms:
                about = output.metadata.get("image/png", {})
                echo = html.escape(about.get("alt", "A figure with no description."))
                if live and STILL in forms.get("text/plain", ""):
                    picture = live.html(root)
                else:
                    png = base64.b64decode(forms["image/png"])
                    path = f"_static/figures/{folder}/{stem}-{number}-{len(outputs)}.png"
                    write_whole(source / path, png)
                    across, down = Image.open(io.BytesIO(png)).size
                    width = about.get("width", across)
                    picture = (
                        f'<img src="{root}{path}" alt="{echo}" loading="lazy"'
                        f' width="{width}" height="{round(width * down / across)}">'
                    )
                output.data = {"text/html": picture}
            outputs.append(output)
        cell.outputs = outputs
    if is_lesson and (questions := site_questions.section(stem.split("_")[0])):
        notebook.cells.append(new_markdown_cell(questions, id="questions"))


def _contents(titles: dict[str, str], reference: list[str]) -> str:
    """The rows of the front page's table, and the side bar."""
    groups = {
        caption: [name for name in titles if posixpath.dirname(name) == folder]
        for folder, caption in SECTIONS.items()
    }
    lines = []
    for lesson in groups["Lessons"]:
        practice = [
            f"[{caption}]({name})"
            for caption in ("Exercises", "Solutions")
            for name in groups[caption]
            if Path(name).name == Path(lesson).name
        ]
        lines.append(f"| [{titles[lesson]}]({lesson}) | {', '.join(practice)} |")
    for caption, names in (groups | {"Reference": reference}).items():
        if names:
            lines += ["", "```{toctree}", ":hidden:", f":caption: {caption}", "", *names, "```"]
    return "\n".join(lines)
