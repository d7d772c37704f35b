"""Sheets that were answered with a released edition still check, as in a learner's JupyterLab.

Never edit the stored sheets: add a folder for a later edition.
"""

import pytest
from exercise_sheets import (
    MISTAKE,
    RAISED,
    STORED,
    read,
    released_exercises,
    run_all,
    stored_verdicts,
)

from helpers.checking import catalogue

FIRST_EDITION = sorted(STORED.glob("sheets-694dbee/*.ipynb"))
# What 7f7f33c itself said of each answer that was not right.
NOT_RIGHT_AT_7F7F33C = {
    "01_features_models_algorithms": {},
    "02_confusion_matrix": {"count_at_threshold": "not attempted", "flipped_matrix": MISTAKE},
    "18_unsupervised_learning": {"move_centres": RAISED, "cluster_wines": "not attempted"},
}


def test_the_first_edition_is_all_here():
    assert len(FIRST_EDITION) == 14


@pytest.mark.parametrize("path", FIRST_EDITION, ids=lambda path: path.stem)
def test_right_answers_from_694dbee_are_still_right(path, capsys):
    assert set(run_all(read(path), capsys).values()) == {"right"}


def test_a_part_answered_sheet_gets_the_verdicts_that_it_stored(capsys):
    notebook = read(STORED / "part_answered.ipynb")
    verdicts = run_all(notebook, capsys)
    assert verdicts == stored_verdicts(notebook)
    assert set(verdicts.values()) == {"right", MISTAKE, "not attempted"}


@pytest.mark.parametrize("sheet", NOT_RIGHT_AT_7F7F33C)
def test_answers_from_7f7f33c_get_the_same_verdicts(sheet, capsys):
    verdicts = run_all(read(STORED / f"sheets-7f7f33c/{sheet}.ipynb"), capsys)
    not_right = {name: kind for name, kind in verdicts.items() if kind != "right"}
    assert not_right == NOT_RIGHT_AT_7F7F33C[sheet]


def test_a_released_exercise_keeps_its_name_and_its_lesson():
    today = {(number, name) for name, (number, _) in catalogue().items()}
    assert set(released_exercises()) - today == set()
