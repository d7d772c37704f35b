"""A lesson is a short core, then "In practice", the takeaways, and "Going further"."""

import re

MOST_WORDS = 1800  # in a core that has no pause
MOST_WORDS_IN_A_SITTING = 1000
MOST_SITTINGS = 3
ENDING = ["In practice", "What to take away", "Going further"]


def core_words(notebook):
    """Words of prose before the ending."""
    core = re.split(rf"^## (?:{'|'.join(ENDING)})$", _prose(notebook), flags=re.MULTILINE)[0]
    return _words(core)


def sitting_words(notebook):
    """Words of prose in each sitting. The two opening cells and the pauses do not count."""
    sittings, words = [], 0
    for cell in notebook.cells[2:]:
        if "pause" in cell.metadata.get("tags", []):
            sittings.append(words)
            words = 0
        elif cell.cell_type == "markdown":
            words += _words(cell.source)
    return sittings


def in_practice_cells(notebook):
    return [cell for cell in notebook.cells if "in-practice" in cell.metadata.get("tags", [])]


def shape_problems(notebook, in_practice=True):
    problems = _length_problems(notebook)
    ending = ENDING if in_practice else ENDING[1:]
    if re.findall(r"^## (.+)", _prose(notebook), re.MULTILINE)[-len(ending) :] != ending:
        problems.append(f"the last sections are not {ending}")
    if in_practice and len(in_practice_cells(notebook)) != 1:
        problems.append("there is not exactly one cell tagged in-practice")
    return problems


def _length_problems(notebook):
    sittings = sitting_words(notebook)
    if not sittings:
        words = core_words(notebook)
        return [f"the core has {words} words"] if words > MOST_WORDS else []

    problems = [f"a sitting has {n} words" for n in sittings if n > MOST_WORDS_IN_A_SITTING]
    if len(sittings) > MOST_SITTINGS:
        problems.append(f"the core has {len(sittings)} sittings")
    pauses = [n for n, c in enumerate(notebook.cells) if "pause" in c.metadata.get("tags", [])]
    after_the_last = notebook.cells[pauses[-1] + 1].source
    if not after_the_last.startswith(tuple(f"## {heading}" for heading in ENDING)):
        problems.append("the core does not end with a pause")
    return problems


def _words(markdown):
    """Folded answers and tables count, and addresses do not."""
    text = re.sub(r"\]\([^)]*\)|</?[a-z]+>", " ", markdown)
    return sum(bool(re.search(r"\w", word)) for word in text.split())


def _prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
