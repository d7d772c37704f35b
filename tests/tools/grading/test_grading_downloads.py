"""Whose files are whose, and which can be used. No notebook is run here."""

import os
import re
import shutil
import unicodedata
import zipfile

import pytest

pytest.importorskip("nbgrader")

from grading_classes import FILE, NAME, answered, hand_in, load, raw, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.resources import COURSE
from mlbasics import CommandError, course
from mlbasics.grading.archives import Item
from mlbasics.grading.collection import collect
from mlbasics.grading.page_names import page_names
from mlbasics.grading.submissions import sort_out
from mlbasics.grading.totals import sheets_that_count

WORK = raw(answered())
TIME = "2026-03-09-09-30-00"
QUICK = settings(derandomize=True, database=None, max_examples=100, deadline=None)
NEEDS_LINKS = pytest.mark.skipif(os.name == "nt", reason="a link needs special rights on Windows")


def owners(files, zipped=False):
    items = [Item(tuple(name.split("/")), lambda c=content: c) for name, content in files.items()]
    submissions, _ = sort_out(items, zipped)
    return {str(s.student): [upload.item.name for upload in s.uploads] for s in submissions}


def entries(folder, files):
    hand_in(folder / "in", files)
    return {str(e.student): e for e in collect(folder / "in", folder / "out")[0]}


@pytest.mark.parametrize(
    ("name", "student", "file"),
    [
        ("Ada King_7_assignsubmission_file_/a/b.ipynb", "Ada King (7)", "a/b.ipynb"),
        ("Ada King_7_assignsubmission_file_1_2_b.ipynb", "Ada King (7)", "1_2_b.ipynb"),
        ("unpacked/Ada King_7_assignsubmission_file/b.ipynb", "Ada King (7)", "b.ipynb"),
        ("kingada_LATE_7_90_03_metrics-1.ipynb", "kingada (7)", "03_metrics-1.ipynb"),
        ("king--ada_late_7_90_b.ipynb", "king--ada (7)", "b.ipynb"),
        ("kingada_7_text.html", "kingada (7)", "text.html"),
        ("LATE_anon_12345_90_03_b.ipynb", "anonymous (anon_12345)", "03_b.ipynb"),
        (f"Week_3_ada_attempt_{TIME}_1_2_b.ipynb", "ada (ada)", "1_2_b.ipynb"),
        ("ada/ada_1234_03_metrics.ipynb", "ada", "ada_1234_03_metrics.ipynb"),
        ("ada_2026_1_x/b.ipynb", "ada_2026_1_x", "b.ipynb"),
    ],
)
def test_a_name(name, student, file):
    assert owners({name: b""}) == {student: [file]}


def test_blackboard_in_another_language_or_without_its_receipts():
    files = {
        f"W_3_a_b_poging_{TIME}.txt": b"Naam: Jo (Ann) Bos (a_b)\n",
        f"W_3_a_b_poging_{TIME}_x": b"",
    }
    assert owners(files) == {"Jo (Ann) Bos (a_b)": ["x"]}
    bare = {f"W_3_{username}_attempt_{TIME}_x": b"" for username in ("a_b", "ab")}
    assert list(owners(bare)) == ["a_b (a_b)", "ab (ab)"]


def test_work_added_by_hand_joins_its_student():
    files = {"Ada_7_assignsubmission_file/a": b"", "Ada (7)/b": b"", "Ben (8)/c": b""}
    assert owners(files) == {"Ada (7)": ["a", "b"], "Ben (8)": ["c"]}


def test_a_zipped_folder_of_students_is_opened_and_a_lone_student_is_not():
    assert list(owners({"class/ada/a.ipynb": b"", "class/ben/a.ipynb": b""}, True)) == [
        "ada",
        "ben",
    ]
    assert list(owners({"ada/one/a.ipynb": b"", "ada/two/a.ipynb": b""})) == ["ada"]


@QUICK
@given(
    st.dictionaries(
        st.integers(1, 10**9), st.text("aZëŁ王 -'.", min_size=1, max_size=6), min_size=1, max_size=4
    ),
    st.text("a1_- ", min_size=1, max_size=8),
    st.sampled_from(["", "_LATE"]),
    st.sampled_from(["NFC", "NFD"]),
)
def test_every_name_and_id_comes_back_from_each_platform(people, stem, late, form):
    people = {number: f"A{name}z" for number, name in people.items()}
    file, moodle, canvas, blackboard = f"{stem}.ipynb", {}, {}, {}
    for number, name in people.items():
        stored = unicodedata.normalize(form, name)
        moodle[f"{stored}_{number}_assignsubmission_file/{file}"] = b""
        canvas[f"{stored}{late}_{number}_55_{file}"] = b""
        start = f"{stem}_u_{number}_attempt_{TIME}"
        blackboard |= {
            f"{start}.txt": f"Name: {name} (u_{number})".encode(),
            f"{start}_{file}": b"",
        }
    for files, prefix in (moodle, ""), (canvas, ""), (blackboard, "u_"):
        assert owners(files) == {f"{name} ({prefix}{n})": [file] for n, name in people.items()}


@QUICK
@given(
    st.sets(
        st.text("aAß王. /:\n\udc80", max_size=90)
        | st.sampled_from(["ada", "Ada", "CON", "nul.x", "../a", "a:b"])
    )
)
def test_each_page_has_a_name_of_its_own_that_windows_allows(students):
    names = page_names(students).values()
    assert len({name.casefold() for name in names}) == len(students)
    for name in names:
        assert len(name.encode()) < 100 and not re.search(r'[<>:"/\\|?*\x00-\x1f]', name)
        assert name.split(".")[0].upper() not in ("CON", "NUL")


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)}) if depth > 1 else zipped({FILE: WORK})


def with_header(content, offset, value):
    """Change a field in the archive's directory."""
    place = content.rindex(b"PK\1\2") + offset
    return content[:place] + value + content[place + len(value) :]


ARCHIVES = {
    "cut short": (lambda: nested(1)[:-30], "is damaged"),
    "garbled": (lambda: nested(1)[:99] + b"0000" + nested(1)[103:], "is damaged"),
    "understated": (lambda: with_header(nested(1), 24, b"\x10\0\0\0"), "is damaged"),
    "large": (lambda: zipped({"zeros": bytes(200_000_001)}), "unpacks past the limit of 200 MB"),
    "many": (lambda: zipped({f"{n}.png": b"" for n in range(20_001)}), "unpacks past the limit"),
    "deep": (lambda: nested(4), "has archives within archives"),
    "parent": (lambda: zipped({FILE: WORK, "a/../../x": b""}), "names a path outside"),
    "backslash": (lambda: zipped({"..\\x": b""}), "names a path outside"),
    "absolute": (lambda: zipped({"/x": b""}), "names a path outside"),
    "drive": (lambda: zipped({"C:/x": b""}), "names a path outside"),
    "locked": (lambda: with_header(nested(1), 8, b"\1"), "needs a password"),
    "bzip2": (lambda: zipped({FILE: WORK}, zipfile.ZIP_BZIP2), "is compressed by"),
}


@pytest.mark.parametrize("kind", ARCHIVES)
def test_a_bad_archive_is_flagged_and_the_rest_are_kept(tmp_path, kind):
    content, words = ARCHIVES[kind][0](), ARCHIVES[kind][1]
    files = {"ada/w.zip": content, "ben/w.zip": nested(3), "cy/w.zip": content, f"cy/{FILE}": WORK}
    found = entries(tmp_path, files)
    assert found["ada"].status.startswith(f"could not be graded: w.zip {words}")
    assert [copy.name for copy in found["ben"].copies] == [f"w.zip/in.zip/in.zip/{FILE}"]
    assert found["cy"].copies and found["cy"].notes[0].startswith(f"w.zip {words}")


def test_faults_in_the_download_itself_cost_only_their_owners(tmp_path):
    files = {f"{name}_assignsubmission_file/{FILE}": WORK for name in ("ZoXX_1", "Ben_2")}
    files = {"Cy_3_assignsubmission_file/../../x": WORK, "../y": WORK} | files
    content = zipped(files).replace(b"ZoXX", "Zoë".encode())  # as macOS writes it, with no flag
    hand_in(tmp_path, {"all.zip": with_header(content, 16, b"0000")})
    found, loose = collect(tmp_path / "all.zip", tmp_path / "out")
    assert {str(entry.student): entry.result.problem for entry in found} == {
        "Zoë (1)": "",
        "Ben (2)": f"{FILE} is damaged",
        "Cy (3)": "../../x names a path outside its folder",
    }
    assert [item.name for item in loose] == ["../y"]


def named_as_on_windows(files):
    """A ZIP file in which XX stands for two letters in an encoding that is not UTF-8."""
    return zipped(files).replace(b"ZoXX", "Zoëé".encode("cp437"))


def test_a_download_whose_names_are_not_utf8_is_refused_with_advice(tmp_path):
    hand_in(tmp_path, {"all.zip": named_as_on_windows({f"ZoXX/{FILE}": WORK})})
    with pytest.raises(CommandError, match="not in UTF-8.*unpack this one and name the folder"):
        collect(tmp_path / "all.zip", tmp_path / "out")


def test_no_student_loses_work_over_the_encoding_of_a_name_in_their_archive(tmp_path):
    windows = named_as_on_windows({"ZoXX.ipynb": WORK})
    mac = zipped({"ZoXX.ipynb": WORK}).replace(b"ZoXX", "Zoë".encode())
    found = entries(tmp_path, {"ada/w.zip": windows, "ben/w.zip": mac})
    assert [copy.name for copy in found["ada"].copies] == ["w.zip/Zoëé.ipynb"]
    assert len(found["ben"].copies) == 1


def test_canvas_replaces_only_an_upload_of_the_same_sheet(tmp_path):
    other = answered("02_confusion_matrix")
    hand_in(tmp_path, {"a_1_8_week-2.ipynb": other, "a_1_9_week-3.ipynb": WORK, "a_1_7_b": WORK})
    found, _ = collect(tmp_path, tmp_path / "out")
    assert [{c.name for c in e.copies} for e in found] == [{"week-2.ipynb"}, {"week-3.ipynb", "b"}]


@NEEDS_LINKS
def test_links_are_followed_or_flagged_and_never_in_a_circle(tmp_path):
    hand_in(tmp_path, {f"away/{FILE}": WORK, "in/ben/.keep": b"", "in/di/.keep": b""})
    for link, target in {"ada": "away", "ben/work": "away", "cy": "gone", "di/up": "in"}.items():
        (tmp_path / "in" / link).symlink_to(tmp_path / target)
    found = entries(tmp_path, {})
    assert [len(entry.copies) for entry in found.values()] == [1, 1, 0, 0]
    assert found["ben"].notes == [f"followed a link to work/{FILE}"]
    assert found["cy"].status.startswith("could not be graded: cy is a link to nothing")


def test_a_whole_copy_of_the_course_gives_the_exercises_and_only_the_answered_one_counts(tmp_path):
    for folder in "notebooks", "exercises":
        shutil.copytree(COURSE / folder, tmp_path / "ada" / folder)
    hand_in(tmp_path, {f"ada/exercises/{FILE}": WORK, "ben/.keep": b""})
    found, _ = collect(tmp_path, tmp_path / "out")
    names = [lesson.sheet.name for lesson in course.lessons() if lesson.sheet.exists()]
    assert [copy.name for e in found for copy in e.copies] == [f"exercises/{x}" for x in names]
    assert [e.status for e in found if str(e.student) == "ben"] == ["not handed in"] * len(names)
    assert sheets_that_count(found) == [NAME]


def test_a_blank_copy_is_not_run_beside_an_answered_one(tmp_path):
    entry = entries(tmp_path, {f"ada/{FILE}": load("exercises"), "ada/b.ipynb": WORK})["ada"]
    assert [file.name for file in entry.copies + entry.spare] == ["b.ipynb", FILE]
