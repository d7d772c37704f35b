"""course.toml agrees with the files, the README, the map in lesson 00 and each lesson's opening."""

import re

import pytest
from guards import listing
from nbformat.v4 import new_code_cell, new_markdown_cell
from small_course import add_lesson, course_in, write_notebook

from mlbasics import course

LESSONS = course.lessons()
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


@each_lesson
def test_nothing_is_missing(lesson):
    if problems := listing.missing(lesson):
        pytest.fail("\n".join([f"{lesson.name} still needs these:", *problems]), pytrace=False)


@each_lesson
def test_the_title_starts_with_the_number(lesson):
    assert lesson.title.startswith(f"{lesson.number} · ")


@each_lesson
def test_a_lesson_needs_the_earlier_lessons_that_its_opening_links_to(lesson):
    assert listing.needs_problems(lesson) == []


def test_the_numbers_rise():
    numbers = [lesson.number for lesson in LESSONS]
    assert numbers == sorted(set(numbers))


def test_every_file_belongs_to_a_listed_lesson():
    assert listing.unlisted_files() == [], "Add their lesson to course.toml, or delete them."


@pytest.mark.parametrize(
    ("read_rows", "lessons"),
    [(listing.readme_rows, LESSONS), (listing.map_rows, LESSONS[1:])],
    ids=["README", "lesson 00"],
)
def test_a_table_has_every_lesson_in_order_and_marks_the_optional_ones(read_rows, lessons):
    rows = read_rows()
    assert list(rows) == [lesson.name for lesson in lessons]
    marked = [name for name, row in rows.items() if re.search("optional|self-study", row)]
    assert marked == [lesson.name for lesson in lessons if lesson.optional]


@pytest.fixture
def small(tmp_path):
    with course_in(tmp_path) as root:
        (root / "README.md").write_text("| [Start](notebooks/00_start.ipynb) | first steps |")
        add_lesson(root, "00_start")
        add_lesson(root, "01_aside", "optional = true")
        yield root


def test_all_that_a_new_lesson_lacks_is_named(small):
    def places():
        return [problem.partition(":")[0] for problem in listing.missing(lesson)]

    add_lesson(small, "02_new")
    lesson = course.lesson("02")
    assert places() == ["exercises/questions/lesson_02.py", "README.md", "notebooks/00_start.ipynb"]

    write_notebook(lesson.notebook, new_markdown_cell("Do [these](../exercises/02_new.ipynb)."))
    others = [
        "exercises/checks/lesson_02.py",
        "exercises/solutions/02_new.ipynb",
        "exercises/02_new.ipynb",
        "README.md",
        "notebooks/00_start.ipynb",
    ]
    assert places() == ["exercises/questions/lesson_02.py", *others]

    lesson.questions.parent.mkdir(parents=True)
    lesson.questions.write_text(
        "from mlbasics.practice.questions import Numeric, question\n"
        "@question('Sums')\n"
        "def a_sum(): return Numeric('1 + 1?', 2, 'It is 2.', [(3, 'Too many.')])"
    )
    assert places() == [*others, "tests/support/question_answers/lesson_02.py"]

    write_notebook(lesson.notebook, new_code_cell("live.show(figure, draw, slider, alt=alt)"))
    assert places()[-1] == "tests/course/test_lesson_02.py"


def test_a_file_of_an_unlisted_lesson_is_named(small):
    write_notebook(small / "exercises/01_aside.ipynb")
    write_notebook(small / "exercises/01_misspelt.ipynb")
    assert listing.unlisted_files() == ["exercises/01_misspelt.ipynb"]


@pytest.mark.parametrize(
    ("needs", "opening", "message"),
    [
        ('["02"]', "[this](02_new.ipynb)", "not an earlier lesson"),
        ('["00"]', "No links.", "do not link to it"),
        ("[]", "[lesson 00](00_start.ipynb#Arrays)", "not in its `needs`"),
        ('["01"]', "[lesson 01](01_aside.ipynb)", "which is optional"),
    ],
)
def test_a_wrong_need_is_named(small, needs, opening, message):
    add_lesson(small, "02_new", f"needs = {needs}")
    write_notebook(small / "notebooks/02_new.ipynb", new_markdown_cell(opening))
    (problem,) = listing.needs_problems(course.lesson("02"))
    assert message in problem
