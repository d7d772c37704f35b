"""What can be checked of the site without building it."""

import pytest

pytest.importorskip("furo")

from mlbasics import CommandError
from mlbasics.files import write_whole
from mlbasics.publishing.site import build_site, formulas, out_folder, search


def test_an_unknown_lesson_is_refused(tmp_path):
    with pytest.raises(CommandError, match="no lesson '77'"):
        build_site(tmp_path / "site", lessons=["77"])
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", [".", "index.html"])
def test_other_peoples_files_are_refused(tmp_path, name):
    mine = tmp_path / "index.html"
    mine.write_text("mine")
    with pytest.raises(CommandError, match="new or empty folder"):
        build_site(tmp_path / name)
    assert list(tmp_path.iterdir()) == [mine]
    assert mine.read_text() == "mine"


def test_a_file_that_was_added_to_a_site_is_not_replaced_by_a_new_page(tmp_path):
    built, out = tmp_path / "built", tmp_path / "out"
    write_whole(built / "index.html", b"ours")
    out_folder.replace(out, out_folder.earlier_files(out), built)
    write_whole(out / "solutions/02.html", b"mine")
    write_whole(built / "solutions/02.html", b"ours")
    with pytest.raises(CommandError, match="02.html. Move your file"):
        out_folder.replace(out, out_folder.earlier_files(out), built)
    assert (out / "solutions/02.html").read_text() == "mine"


def test_a_formula_breaks_only_outside_its_brackets():
    tex = r"P(K = 1) = \frac{a = b}{2} = \left| c = d \right|"
    parts = ["P(K = 1)", r"= \frac{a = b}{2}", r"= \left| c = d \right|"]
    assert formulas.split(tex, formulas.BEFORE_EQUALS) == parts


@pytest.mark.parametrize(
    ("tex", "plain"),
    [(r"\(R^2\)", "R²"), (r"\(2 \times \lambda\)", "2 × λ"), (r"\(\frac{1}{2}\)", "…")],
)
def test_a_short_formula_is_searched_as_ordinary_characters(tex, plain):
    assert search.plain_formula(tex) == plain
