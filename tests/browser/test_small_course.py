"""Publish a copy of the course that has one lesson, as an author would after changing it."""

import shutil
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from site_reader import MARKER, assert_links_resolve, parse, solutions_in, visit, watched

from helpers.resources import COURSE
from mlbasics import course
from mlbasics.files import read_notebook, write_notebook, write_whole

LESSON = course.lesson("02")
ONE_LESSON = f'[[part]]\ntitle = "Counting"\n[[part.lesson]]\nname = "{LESSON.name}"\n'
NEW_LESSON = '[[part]]\ntitle = "At work"\n[[part.lesson]]\nname = "99_money"\n'
PRICES = "It costs $5 or $10, say $5-$10."


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "clone"
    for package in "helpers", "mlbasics":
        shutil.copytree(COURSE / package, folder / package)
    for path in LESSON.notebook, LESSON.sheet, LESSON.master_sheet, LESSON.questions:
        write_whole(folder / path.relative_to(COURSE), path.read_bytes())
    list_lessons(folder, ONE_LESSON)
    return folder


def list_lessons(clone, entries):
    """Give the clone a course.toml with these entries, and the real course's lecture."""
    real = course.FILE.read_text("utf-8")
    lecture = real[real.index("\n[[lecture.part]]") :]
    (clone / "course.toml").write_text(entries + lecture, "utf-8")


def mlbasics(clone, *arguments):
    """Run the clone's own command, which Python finds first in the folder where it starts."""
    subprocess.run([sys.executable, "-m", "mlbasics", *arguments], cwd=clone, check=True)


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_solutions_come_and_go_and_a_rebuild_changes_nothing_else(clone, tmp_path):
    out = tmp_path / "site"
    (out / ".git/refs").mkdir(parents=True)
    (out / ".git/HEAD").write_text("mine")
    (out / ".DS_Store").write_text("mine")
    mine = contents(out)
    mlbasics(clone, "site", out)
    first = contents(out)
    assert (out / "index.html").exists() and mine.items() < first.items()

    mlbasics(clone, "site", out, "--solutions")
    assert len(solutions_in(out)) > 2 and MARKER in solutions_in(out)
    assert parse(out / f"exercises/{LESSON.name}.html").select("article a[href^='solutions/02']")
    assert parse(out / "index.html").select("article a[href^='exercises/solutions/02']")

    (out / "CNAME").write_text("mine")
    mlbasics(clone, "site", out)
    assert not solutions_in(out) and not (out / "exercises/solutions").exists()
    assert (out / "CNAME").read_text() == "mine"
    (out / "CNAME").unlink()
    assert contents(out) == first and (out / ".git/refs").is_dir()


def add_a_lesson_on_money(clone):
    """It has no live figure, slide types, exercises or questions."""
    outputs = [
        new_output("stream", text="$a$ $$b$$"),
        new_output("display_data", {"text/html": "<b>$c$ $$d$$</b>"}),
    ]
    links = "[Up](#What's-the-Price?), [out](../README.md), `[code](gone.md)`"
    cells = [
        new_markdown_cell(f"# 99 · Money\n\n## What's the Price?\n\n{PRICES} So $x^2$. {links}"),
        new_code_cell("pass", outputs=outputs),
    ]
    notebook = new_notebook(cells=cells, metadata=read_notebook(LESSON.notebook).metadata)
    write_notebook(clone / "notebooks/99_money.ipynb", notebook)
    list_lessons(clone, ONE_LESSON + NEW_LESSON)


def test_a_new_lesson_reaches_the_site_with_its_dollars_and_odd_links(clone, tmp_path, browser):
    add_a_lesson_on_money(clone)
    out = tmp_path / "site"
    mlbasics(clone, "site", out)
    assert_links_resolve(out, {path: parse(path) for path in out.rglob("*.html")})
    assert parse(out / "index.html").select("#at-work a[href='notebooks/99_money.html']")
    with watched(browser) as page:
        visit(page, out / "notebooks/99_money.html")
        for text in PRICES, "$a$ $$b$$", "$c$ $$d$$", "[code](gone.md)":
            assert text in page.inner_text("article")
        assert page.locator("mjx-container").count() == 1
        (link,) = page.locator("article p a").all()
        assert page.locator(link.get_attribute("href")).count() == 1


def test_a_new_lesson_gets_a_deck(clone, tmp_path, browser):
    add_a_lesson_on_money(clone)
    mlbasics(clone, "slides", tmp_path / "decks")
    with watched(browser) as page:
        page.goto((tmp_path / "decks/index.html").as_uri())
        page.evaluate("deckReady")
        page.get_by_role("link", name="99 · Money").click()
        page.wait_for_url("**/99_money.html*")
        page.evaluate("deckReady")
        assert page.inner_text("section.present .headline") == "What's the Price?"
