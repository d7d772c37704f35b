"""A student's code, with the checks and the given cells put back as they were handed out."""

import ast
from dataclasses import replace

from mlbasics.grading.notebooks import Cell, Handout, places_of


def restore(handout: Handout, theirs: list[Cell]) -> list[Cell]:
    """The student's code in their order, with each check once and no given cell missing."""
    cells = list(theirs)
    start = 0  # of the exercise in hand: the place just after the previous check
    for number, ours in enumerate(handout.cells):
        places = places_of(ours, cells)
        if ours.is_check and places:
            cells = _with_one_check(ours, cells, places)
            start = places[-1] + 1
        elif ours.is_check:
            place = _place_for_check(handout, number, cells, start)
            cells.insert(place, ours)
            start = place + 1
        elif not ours.is_answer and not places:
            cells.insert(start, ours)
    return [cell for cell in cells if cell.is_code and cell.source]


def _with_one_check(check: Cell, cells: list[Cell], places: list[int]) -> list[Cell]:
    """The cells, with our check in place of its last copy, and any other copies emptied."""
    typed = [cells[place].source for place in places if _is_edited(check, cells[place])]
    cells = [Cell("") if place in places else cell for place, cell in enumerate(cells)]
    cells[places[-1]] = replace(check, typed="\n".join(typed))
    return cells


def _place_for_check(handout: Handout, number: int, cells: list[Cell], start: int) -> int:
    """Where a deleted check belongs: after its answer, and before any later exercise's cells."""
    answer = handout.cells[number - 1]
    earliest = max([start, *places_of(answer, cells)])
    later = []
    for ours in handout.cells[number + 1 :]:
        later += [place for place in places_of(ours, cells) if place >= earliest]
    return min(later, default=len(cells))


def _is_edited(check: Cell, theirs: Cell) -> bool:
    """Whether a check's cell holds code of the student's own, beyond comments and spacing."""
    if theirs.untouched:
        return False
    return _meaning(theirs.source) not in (_meaning(""), _meaning(check.source))


def _meaning(source: str) -> str:
    try:
        return ast.dump(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return source
