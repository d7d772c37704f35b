"""Reading course.toml, and what is said when it is wrong."""

import pytest
from small_course import add_lesson, course_in

from mlbasics import CommandError, cli, course


@pytest.fixture
def root(tmp_path):
    with course_in(tmp_path / "course") as root:
        add_lesson(root, "00_start")
        add_lesson(root, "03_metrics", 'needs = ["00"]', "optional = true")
        yield root


def rewrite(root, old, new):
    path = root / "course.toml"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_lessons_come_once_each_in_the_courses_order(root):
    start, metrics = course.Lesson("00_start"), course.Lesson("03_metrics", ("00",), True)
    assert course.lessons() == course.lessons(["3", "00", "03"]) == [start, metrics]
    assert course.parts() == (course.Part("All of it", (start, metrics)),)
    assert course.lesson("3").title == "03 · metrics"


def test_a_file_saved_with_a_byte_order_mark_is_read(root):
    rewrite(root, "[[part]]", "\ufeff[[part]]")
    assert course.lesson("00").name == "00_start"


def test_an_unknown_number_is_answered_with_the_known_ones(root):
    with pytest.raises(CommandError, match="no lesson '07'. There are 00, 03"):
        course.lessons(["00", "7"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"03_metrics"', "03_metrics", "cannot be read: .*line 8"),
        ('"03_metrics"', '"3_metrics"', "has the lesson .*3_metrics.* a name such as"),
        ('"03_metrics"', '"03_metrics.ipynb"', "a name such as"),
        ('name = "03_metrics"', "", "a name such as"),
        ("needs", "need", "may have `needs` and `optional`"),
        ("03_metrics", "03_measures", "lists 03_measures, but there is no .*03_measures.ipynb"),
    ],
)
def test_a_mistake_is_named_with_its_file(root, old, new, message):
    rewrite(root, old, new)
    with pytest.raises(CommandError, match=f"course.toml .*{message}"):
        course.lessons()


def test_a_command_reports_a_mistake_without_a_traceback(root, tmp_path, capsys):
    rewrite(root, "needs", "need")
    assert cli.main(["quiz", str(tmp_path / "quiz")]) == 1
    assert "course.toml has the lesson" in capsys.readouterr().err
