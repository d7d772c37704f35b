"""The question bank is right, fair and fresh."""

import itertools
import re
from collections import Counter
from functools import cache

import nbformat
import numpy as np
import pytest
from question_answers import answer_to
from scipy import stats

from mlbasics import course
from mlbasics.practice.pictures import Chart
from mlbasics.practice.questions import CODE_FENCE, MultipleChoice, Numeric, bank, in_words

each_lesson = pytest.mark.parametrize("lesson", [each.number for each in course.lessons()])


@cache
def variants(question, count):
    return [question.draw(seed) for seed in range(count if question.is_seeded else 1)]


def multiple_choice(*lesson):
    return [q for q in bank(*lesson) if isinstance(q.draw(0), MultipleChoice)]


def length_ranks(question):
    """How often the right option is the shortest, the next, and so on. A tie is shared."""
    shares = np.zeros(4)
    for variant in variants(question, 20):
        lengths = np.sort([len(option) for option in variant.options])
        tied = lengths == len(variant.answer)
        shares += tied / tied.sum()
    return shares / shares.sum()


def test_the_bank_has_no_name_twice_and_is_mostly_seeded():
    assert len({question.id for question in bank()}) == len(bank())
    assert sum(question.is_seeded for question in bank()) >= len(bank()) / 2


@each_lesson
def test_questions_name_a_section_of_the_lesson(lesson):
    cells = nbformat.read(course.lesson(lesson).notebook, as_version=4).cells
    text = "\n".join(cell.source for cell in cells)
    assert bank(lesson), f"There is no question in {course.lesson(lesson).questions}."
    assert [q.id for q in bank(lesson) if f"## {q.section}\n" not in text] == []


@each_lesson
def test_answers_agree_with_an_independent_calculation(lesson):
    for question in bank(lesson):
        for variant in variants(question, 30):
            if isinstance(variant, Numeric):
                other = answer_to(question, in_words(variant))
                assert variant.answer == pytest.approx(other, abs=1e-4), variant.text
            elif question.is_seeded:
                words = answer_to(question, in_words(variant))
                assert [o for o in variant.options if words in o] == [variant.answer], variant.text


@each_lesson
def test_each_wrong_answer_gets_its_own_explanation(lesson):
    for question in bank(lesson):
        for variant in variants(question, 200):
            is_numeric = isinstance(variant, Numeric)
            reasons = [reason for _, reason in variant.mistakes]
            if is_numeric:
                assert len(set(reasons)) >= 2, f"{question.id} needs two explained mistakes"
            else:
                assert len(set(reasons)) == 3, f"{question.id} needs three explained mistakes"
            right = float(variant.key) if is_numeric else variant.answer
            assert variant.mark(right) == (True, variant.working), question.id
            for wrong, reason in variant.mistakes:
                typed = round(wrong, variant.decimals) if is_numeric else wrong
                marked = variant.mark(typed)
                assert marked == (False, f"{reason}\n\n{variant.working}"), question.id


@each_lesson
def test_the_text_is_clean_and_the_working_reaches_the_answer(lesson):
    for question in bank(lesson):
        for variant in variants(question, 200):
            options = getattr(variant, "options", [])
            reasons = [reason for _, reason in variant.mistakes]
            text = " ".join([in_words(variant), variant.working, *options, *reasons])
            # A raw float, a NumPy repr, TeX (which papers cannot show), a clumsy sign or plural
            untidy = r"\.\d{7}|np\.(?:float|int)|\$|\\|[-−+] [-−]\d|(?<![\d.,])1 (?:rows|times)\b"
            assert not re.search(untidy, text), (question.id, text)
            if isinstance(variant, Numeric):
                assert variant.key.lstrip("-") in variant.working.replace(",", ""), question.id


@each_lesson
def test_a_seed_gives_fresh_numbers_and_a_fresh_answer(lesson):
    for question in bank(lesson):
        assert question.draw("a seed") == question.draw("a seed")
        if question.is_seeded:
            drawn = variants(question, 200)
            different = len({in_words(variant) for variant in drawn})
            assert different >= 100, f"{question.id} needs a wider choice of numbers"
            answers = Counter(v.key if isinstance(v, Numeric) else v.answer for v in drawn)
            assert max(answers.values()) <= len(drawn) * 0.45, question.id


@each_lesson
def test_no_right_option_stands_out_by_its_length(lesson):
    for question in multiple_choice(lesson):
        for variant in variants(question, 20):
            others = [len(option) for option, _ in variant.mistakes]
            low, high = min(others) * 0.85 - 4, max(others) * 1.15 + 4
            assert low <= len(variant.answer) <= high, question.id


def test_choosing_by_length_is_no_better_than_guessing():
    assert np.mean([length_ranks(q) for q in multiple_choice()], axis=0).max() < 0.34


def test_choosing_by_place_is_no_better_than_guessing():
    places = Counter(q.draw(seed).key for q in multiple_choice() for seed in range(40))
    assert sorted(places) == list("ABCD")
    assert stats.chisquare(list(places.values())).pvalue > 0.001


@each_lesson
def test_a_chart_holds_its_points_and_code_fits_on_paper(lesson):
    for question in bank(lesson):
        for variant in variants(question, 200):
            if CODE_FENCE in variant.text:
                lines = variant.text.split(CODE_FENCE)[1].splitlines()
                assert max(map(len, lines)) <= 72, question.id
            if isinstance(chart := variant.picture, Chart):
                for series in itertools.chain(*chart.panels):
                    for axis, values in (chart.x, series.xs), (chart.y, series.ys):
                        assert axis.ticks[0] <= min(values), question.id
                        assert max(values) <= axis.ticks[-1], question.id
