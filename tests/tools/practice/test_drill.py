"""Typed numbers, the record, and the order in which questions come."""

import json
import random
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from mlbasics.practice import record
from mlbasics.practice.questions import MultipleChoice, Numeric, in_words
from mlbasics.practice.sitting import start_sitting
from mlbasics.practice.typed import read_number

START = datetime(2026, 3, 1, 9, tzinfo=UTC)


@pytest.mark.parametrize(
    ("number", "writings"),
    [
        (0.75, ["0.75", "0,75", "75%", "3/4", " 75 % ", ".75", "3 / 4", "0,750", "7.5e-1", "+.75"]),
        (-0.125, ["-0.125", "−0,125", "- 1/8", "–12,5%", "-0.5/4"]),
        (1234.5, ["1,234.5", "1.234,5", "1 234,5", "1\N{NO-BREAK SPACE}234.5", "1234,5"]),
        (2_000_000, ["2,000,000", "2.000.000", "2 000 000", "2000000.", "2E6"]),
    ],
)
def test_a_number_is_understood_however_it_is_written(number, writings):
    assert [read_number(text) for text in writings] == pytest.approx([number] * len(writings))


def test_any_share_reads_back_in_each_writing():
    rng = random.Random(0)
    for _ in range(300):
        top = rng.randint(-999, 999)
        point = f"{top / 1000:.3f}"
        for text in point, point.replace(".", ","), f"{top / 10}%", f"{top}/1000":
            assert read_number(text) == pytest.approx(top / 1000)


@pytest.mark.parametrize(
    "text",
    ["", "-", "nan", "inf", "1e999", "1+1", "2**3", "1 3/4", "1/2/3", "1_0", "9" * 10**6]
    + ["print('run')", "0.7.5", "%"],
    ids=lambda text: text[:12],
)
def test_anything_else_is_refused_and_never_run(text, capsys):
    with pytest.raises(ValueError, match="Type one number"):
        read_number(text)
    assert capsys.readouterr().out == ""


def test_an_ambiguous_number_and_a_division_by_zero_name_their_cause():
    with pytest.raises(ValueError, match="mean 1.250 or 1250"):
        read_number("1,250")
    with pytest.raises(ValueError, match="0 below the line"):
        read_number("3/0")


class Clock:
    now = START

    def __call__(self):
        return self.now


def test_a_missed_question_comes_back_with_new_numbers_at_growing_intervals(tmp_path):
    clock = Clock()
    sitting = start_sitting(["03"], tmp_path, 0, clock)
    while not sitting.question.is_seeded:
        sitting.ask()
    missed, texts = sitting.question, [in_words(sitting.variant)]
    sitting.give_up()
    times = [START]
    for minutes in 5, *[12 * 60] * 70:  # each a fresh start, as after a restart
        clock.now += timedelta(minutes=minutes)
        standing = record.standings(record.read(tmp_path))[missed.id]
        sitting = start_sitting(["03"], tmp_path, minutes + len(texts), clock)
        assert (sitting.question == missed) == (standing.due <= clock.now)
        if sitting.question == missed:
            assert sitting.answer(sitting.variant.key).right
            times.append(clock.now)
            texts.append(in_words(sitting.variant))
    gaps = [later - earlier for earlier, later in zip(times, times[1:], strict=False)]
    assert gaps == [timedelta(minutes=5), *map(timedelta, (1, 3, 7, 21))]
    assert len(set(texts)) == len(texts)


def test_every_question_is_met_before_any_is_repeated_and_the_drill_never_ends(tmp_path):
    clock = Clock()
    sitting, asked = start_sitting([3], tmp_path, 0, clock), []
    for _ in range(3 * len(sitting.questions)):
        asked.append(sitting.question)
        assert sitting.answer(sitting.variant.key.lower()).right
        clock.now += timedelta(minutes=1)
        sitting.ask()
    assert asked == asked[: len(sitting.questions)] * 3
    assert set(asked) == set(sitting.questions)
    stages = {each.stage for each in record.standings(record.read(tmp_path)).values()}
    assert stages == {record.RIGHT_FIRST_TIME}  # cramming puts nothing off


@pytest.mark.parametrize("kind", [Numeric, MultipleChoice])
def test_a_slip_of_the_keyboard_is_no_miss_and_a_second_try_is_no_hit(tmp_path, kind):
    sitting = start_sitting(["03"], tmp_path, 0)
    while not isinstance(sitting.variant, kind):
        sitting.ask()
    with pytest.raises(ValueError, match="Type one"):
        sitting.answer("oops")
    assert record.read(tmp_path) == []
    wrong, reason = sitting.variant.mistakes[0]
    typed = f"{wrong:.5f}" if kind is Numeric else "ABCD"[sitting.variant.options.index(wrong)]
    assert sitting.answer(typed).feedback.startswith(reason)
    assert not sitting.answer(sitting.variant.key).right
    assert [answer.right for answer in record.read(tmp_path)] == [False]


def test_version_1_is_read_and_damage_costs_only_its_own_line(tmp_path):
    good = {"version": 1, "question": "03.a", "time": "2026-03-01T09:00:00+00:00", "right": True}
    changes = [{"version": 2}, {"time": "soon"}, {"time": "2026-03-01"}, {"right": "no"}]
    changes += [{"time": "9999-12-31T00:00:00+00:00"}, {"question": 3}]
    lines = [json.dumps(good | change).encode() for change in [{}, *changes, {}]]
    before = b"\xef\xbb\xbf" + b"\r\n".join([*lines, b"\xff\x00\x00", b"[]", b'{"version": 1, "qu'])
    (tmp_path / record.FILE).write_bytes(before)
    record.add(tmp_path, record.Answer("03.b", START, False))
    readable, added = record.Answer("03.a", START, True), record.Answer("03.b", START, False)
    assert record.read(tmp_path) == [readable, readable, added]
    assert (tmp_path / record.FILE).read_bytes().startswith(before)


# It runs record.py by its path, to spare each process the import of the whole package.
WRITER = """
import datetime, pathlib, runpy, sys
record = runpy.run_path(sys.argv[1])
print(flush=True)
input()  # wait until both are ready
for n in range(2000):
    answer = record["Answer"](f"{sys.argv[2]}{n}", datetime.datetime.now(datetime.UTC), True)
    record["add"](pathlib.Path(), answer)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="appending is not atomic on Windows")
def test_two_writers_at_once_lose_nothing(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": tmp_path}
    command = [sys.executable, "-c", WRITER, record.__file__]
    writers = [subprocess.Popen([*command, name], **pipes) for name in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    assert len({answer.question for answer in record.read(tmp_path)}) == 4000


def test_the_drill_carries_on_where_nothing_can_be_saved(tmp_path):
    (tmp_path / record.FILE).mkdir()
    sitting = start_sitting(["03"], tmp_path, 0)
    for _ in sitting.questions:
        sitting.answer(sitting.variant.key)
        sitting.ask()
    assert len({answer.question for answer in sitting.unsaved}) == len(sitting.questions)


def test_an_unknown_lesson_is_named(tmp_path):
    with pytest.raises(ValueError, match="no lesson '99'. There are 00, 01"):
        start_sitting(["99"], tmp_path)
