"""A lesson is a short core, then "In practice", the takeaways, and "Going further"."""

import re

MOST_WORDS = 1800
ENDING = ["In practice", "What to take away", "Going further"]


def core_words(notebook):
    """Words of prose before the ending. Folded answers and tables count, and addresses do not."""
    core = re.split(rf"^## (?:{'|'.join(ENDING)})$", _prose(notebook), flags=re.MULTILINE)[0]
    core = re.sub(r"\]\([^)]*\)|</?[a-z]+>", " ", core)
    return sum(bool(re.search(r"\w", word)) for word in core.split())


def in_practice_cells(notebook):
    return [cell for cell in notebook.cells if "in-practice" in cell.metadata.get("tags", [])]


def shape_problems(notebook, in_practice=True):
    problems = []
    if (words := core_words(notebook)) > MOST_WORDS:
        problems.append(f"the core has {words} words")
    ending = ENDING if in_practice else ENDING[1:]
    if re.findall(r"^## (.+)", _prose(notebook), re.MULTILINE)[-len(ending) :] != ending:
        problems.append(f"the last sections are not {ending}")
    if in_practice and len(in_practice_cells(notebook)) != 1:
        problems.append("there is not exactly one cell tagged in-practice")
    return problems


def _prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
