"""A notebook's change in real git, set up with the very command that the manual gives."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from helpers.resources import COURSE

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")

LESSON = "my lesson é.ipynb"


def write_lesson(folder, words="is high", result="0.75", picture="AAAA", count=1, tags=()):
    """Each call gives the cells new ids."""
    outputs = [
        new_output("stream", text=f"recall {result}\n"),
        new_output("display_data", {"image/png": picture, "text/plain": "A bar chart"}),
        new_output("execute_result", {"text/plain": "7", "text/html": "<b>7</b>"}),
    ]
    cells = [
        new_markdown_cell(f"# 03 · Metrics\n\nR² {words}.", metadata={"tags": list(tags)}),
        new_code_cell("report()", execution_count=count, outputs=outputs),
    ]
    nbformat.write(new_notebook(cells=cells), folder / LESSON)


@pytest.fixture
def git(tmp_path):
    """A way to run git in a repository that has one lesson, with none of the user's settings."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()]),
    }

    def git(*arguments):
        done = subprocess.run(
            ["git", *arguments], cwd=tmp_path, env=environment, capture_output=True, check=True
        )
        return done.stdout.decode()

    manual = (COURSE / "docs/writing-a-lesson.md").read_text("utf-8")
    (set_up,) = re.findall(r"^git (config .+)", manual, re.MULTILINE)
    shutil.copy(COURSE / ".gitattributes", tmp_path)
    write_lesson(tmp_path)
    git("init")
    git(*shlex.split(set_up))
    git("add", ".")
    return git


def changed_lines(diff):
    hunks = diff.partition("\n@@")[2]
    return [line for line in hunks.splitlines() if line.startswith(("+", "-"))]


def test_a_diff_shows_words_tags_and_text_outputs_and_nothing_else(git, tmp_path):
    write_lesson(tmp_path, "is low", "0.25", picture="BBBB", count=9, tags=["live"])
    diff = git("diff")
    assert changed_lines(diff) == [
        '-=== markdown {"tags": []}',
        '+=== markdown {"tags": ["live"]}',
        "-R² is high.",
        "+R² is low.",
        "-recall 0.75",
        "+recall 0.25",
    ]
    assert " --- picture\n A bar chart\n" in diff
    assert "BBBB" in git("diff", "--no-textconv")


def test_a_notebook_with_a_merge_conflict_is_shown_as_it_is(git, tmp_path):
    path = tmp_path / LESSON
    path.write_bytes(b"<<<<<<< HEAD\n" + path.read_bytes())
    assert "+<<<<<<< HEAD" in changed_lines(git("diff"))
