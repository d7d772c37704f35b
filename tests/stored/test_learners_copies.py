"""Learners' folders that were made by released editions still open, with their work and records.

Each sample is what that edition's `mlbasics copy` wrote, cut down to three files and their notes in
`.editions`. The first exercise of sheet 02 has been answered, and sheet 03 is untouched. 7f7f33c is
the first edition with a drill: its drill.jsonl has one answer to each question, and the last is a
miss.
"""

import shutil
from pathlib import Path

import pytest

from mlbasics import cli
from mlbasics.practice import progress, record
from mlbasics.practice.questions import bank
from mlbasics.practice.sitting import start_sitting
from mlbasics.workspace import editions, learner_copy

STORED = Path(__file__).parent
ANSWERED = Path("exercises/02_confusion_matrix.ipynb")
UNTOUCHED = Path("exercises/03_metrics.ipynb")
TABLE = Path("data/cancer20.csv")


@pytest.mark.parametrize("sample", ["copy-694dbee", "copy-7f7f33c"])
def test_a_copy_is_brought_up_to_date_and_keeps_its_answers(sample, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    mine = shutil.copytree(STORED / sample, tmp_path / "mine")
    answers = (mine / ANSWERED).read_bytes()
    as_given = [name for name in (ANSWERED, UNTOUCHED, TABLE) if editions.is_as_given(name, mine)]
    assert as_given == [UNTOUCHED, TABLE]
    assert progress(mine).count("right") == 1

    assert cli.main(["update", str(mine)]) == 0
    assert learner_copy.fill(mine) == ([], [])
    kept = list(mine.rglob("*_old*"))
    assert [path.name for path in kept] in ([], ["02_confusion_matrix_old1.ipynb"])
    assert answers in [path.read_bytes() for path in [mine / ANSWERED, *kept]]
    assert "02 · The confusion matrix: 1 right" in repr(progress(mine))


def test_a_drill_record_is_read_whole_and_goes_on_from_its_miss(tmp_path):
    path = Path(shutil.copy(STORED / "copy-7f7f33c/drill.jsonl", tmp_path))
    stored = path.read_text("utf-8")
    answers = record.read(tmp_path)
    assert len(answers) == len(stored.strip().splitlines())

    sitting = start_sitting([], tmp_path)
    assert sitting.question.id == "20.newest_mean_without_a_leak"
    sitting.give_up()
    assert path.read_text("utf-8").startswith(stored)
    assert record.read(tmp_path)[:-1] == answers


def test_every_released_question_keeps_its_name():
    released = {answer.question for answer in record.read(STORED / "copy-7f7f33c")}
    assert released
    assert released - {question.id for question in bank()} == set()
