"""What course.toml lists must agree with the files, the links and the tables of lessons."""

import re

from mlbasics import course
from mlbasics.files import read_notebook
from mlbasics.practice.questions import Numeric, questions_on

LINK_TO_A_LESSON = re.compile(r"\]\((?:notebooks/)?(\d\d_\w+)\.ipynb[^)]*\)")
LESSONS_FILES = [
    "notebooks/*.ipynb",
    "exercises/*.ipynb",
    "exercises/solutions/*.ipynb",
    "exercises/checks/lesson_*.py",
    "exercises/questions/lesson_*.py",
    "tests/support/question_answers/lesson_*.py",
]


def readme_rows():
    return _rows((course.COURSE / "README.md").read_text("utf-8"))


def map_rows():
    """The rows of the map of the course, which is in the first lesson."""
    return _rows(_prose(read_notebook(course.lessons()[0].notebook).cells))


def missing(lesson):
    """What a listed lesson still lacks, each with where to add it."""
    first = course.lessons()[0]
    wanted = {lesson.questions: 'write a question, as in "Writing a question" in docs/practice.md'}
    if _is_meant_to_have_exercises(lesson):
        see = 'as in "Adding an exercise" in docs/teaching.md'
        wanted[lesson.checks] = f"write the exercises' checks, {see}"
        wanted[lesson.master_sheet] = f"write the master sheet, {see}"
        wanted[lesson.sheet] = f"run `mlbasics refresh exercises/{lesson.number}`"
    problems = [f"{_name(path)}: {how}" for path, how in wanted.items() if not path.exists()]

    if lesson.name not in readme_rows():
        problems.append(f"README.md: add a row that links to {_name(lesson.notebook)}")
    if lesson != first and lesson.name not in map_rows():
        problems.append(f"{_name(first.notebook)}: add a row for {lesson.name} to the map")
    return problems + _missing_answers(lesson) + _missing_test_of_figures(lesson)


def unlisted_files():
    """The files that look like a lesson's, and belong to none in course.toml."""
    found, listed = set(), set()
    for pattern in LESSONS_FILES:
        found.update(course.COURSE.glob(pattern))
    for lesson in course.lessons():
        listed.update([lesson.notebook, lesson.sheet, lesson.master_sheet])
        listed.update([lesson.checks, lesson.questions, _answers_file(lesson)])
    return sorted(_name(path) for path in found - listed)


def needs_problems(lesson):
    everything = course.lessons()
    earlier = {each.number: each for each in everything[: everything.index(lesson)]}
    opening = _prose(read_notebook(lesson.notebook).cells[:2])
    linked = {name.partition("_")[0] for name in LINK_TO_A_LESSON.findall(opening)}
    may_need_optional = lesson.optional and lesson in course.parts()[0].lessons

    problems = []
    for number in lesson.needs:
        if number not in earlier:
            problems.append(f"it needs {number}, which is not an earlier lesson")
        elif number not in linked:
            problems.append(f"it needs {number}, but its first two cells do not link to it")
        elif earlier[number].optional and not may_need_optional:
            problems.append(f"it needs {number}, which is optional")
    for number in sorted(linked):
        if number in earlier and number not in lesson.needs:
            problems.append(f"its first two cells link to {number}, which is not in its `needs`")
    return problems


def _is_meant_to_have_exercises(lesson):
    is_begun = any(path.exists() for path in (lesson.checks, lesson.master_sheet, lesson.sheet))
    return is_begun or f"](../{_name(lesson.sheet)}" in lesson.notebook.read_text("utf-8")


def _missing_answers(lesson):
    path = _answers_file(lesson)
    code = path.read_text("utf-8") if path.exists() else ""
    problems = []
    for question in questions_on(lesson.number):
        name = question.make.__name__
        is_worked_out = question.is_seeded or isinstance(question.draw(0), Numeric)
        if is_worked_out and not re.search(rf"\b{name}\b", code):
            problems.append(f"{_name(path)}: write `{name}(text)`, which finds the answer again")
    return problems


def _missing_test_of_figures(lesson):
    path = course.COURSE / f"tests/course/test_lesson_{lesson.number}.py"
    call = f'check_live_figures("{lesson.number}")'
    has_figures = "live.show(" in lesson.notebook.read_text("utf-8")
    is_tested = path.exists() and call in path.read_text("utf-8")
    if has_figures and not is_tested:
        return [f"{_name(path)}: write a test that calls `{call}`, from tests/support/running.py"]
    return []


def _answers_file(lesson):
    return course.COURSE / "tests/support/question_answers" / lesson.questions.name


def _rows(markdown):
    """The rows of tables that start with a link to a lesson, by the lesson's name."""
    rows = {}
    for line in markdown.splitlines():
        if line.startswith("| [") and (link := LINK_TO_A_LESSON.search(line.split("|")[1])):
            assert link[1] not in rows, f"{link[1]} has two rows"
            rows[link[1]] = line
    return rows


def _prose(cells):
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def _name(path):
    return path.relative_to(course.COURSE).as_posix()
