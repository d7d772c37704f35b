"""read_table on workbooks. LibreOffice saved the .xls and .ods files from shops.xlsx."""

import re
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from openpyxl.styles import Font

from mlbasics.owndata import read_table

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

FILES = Path(__file__).parent / "files"
SHOPS = pd.DataFrame(
    {
        "region": ["North", "North", "North", "South", "South"],
        "opened": pd.date_range("2020-01-01", periods=5, unit="us").tolist(),
        "sales 2023": [100, 300, 200, 600, 500],
        "sales 2024": [1.234, 2.5, 2.5e15, -4, 5],
    }
).astype({"opened": "M8[us]"})


def strict(path):
    """The other flavour of .xlsx differs in its namespaces."""
    with zipfile.ZipFile(FILES / "shops.xlsx") as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            part = old.read(name)
            for kind in b"spreadsheetml", b"officeDocument":
                part = part.replace(
                    b"schemas.openxmlformats.org/%s/2006" % kind, b"purl.oclc.org/ooxml/%s" % kind
                )
            new.writestr(name, part)
    return path


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods", "strict"])
def test_every_format_gives_the_same_table(kind, tmp_path):
    """It has a page of notes, a hidden sheet, a title, a two-row header, merges and a total."""
    path = strict(tmp_path / "a.xlsx") if kind == "strict" else FILES / f"shops.{kind}"
    with pytest.warns(UserWarning) as warned:
        pd.testing.assert_frame_equal(read_table(path), SHOPS)
    said = " ".join(str(warning.message) for warning in warned)
    for words in "'Read me', 'Old'", "Merged cells", "joined to the names", "holds totals":
        assert words in said
    assert read_table(path, sheet="Old").to_dict("list") == {"a": [1], "b": [2]}


def saved(tmp_path, **cells):
    book = openpyxl.Workbook()
    for row in ["a", "b"], [1, 2.5e15], [2, 3]:
        book.active.append(row)
    for name, value in cells.items():
        book.active[name].value, book.active[name].font = value, Font(bold=True)
    book.save(tmp_path / "a.xlsx")
    return tmp_path / "a.xlsx"


def test_formatting_is_not_data_and_a_large_number_is_a_number(tmp_path):
    table = read_table(saved(tmp_path, CZ1=None, A600000=None))
    assert table.to_dict("list") == {"a": [1, 2], "b": [2.5e15, 3]}


@pytest.mark.parametrize(
    ("rows", "merges", "names"),
    [
        ([["name", None, "town"]], ["A1:B1"], ["name", "name (column 2)", "town"]),
        ([["name", "Q"], [None, 1, 2]], ["A1:A2", "B1:C1"], ["name", "Q 1", "Q 2"]),
    ],
)
def test_a_wide_name_takes_the_next_row_only_if_that_is_no_data(tmp_path, rows, merges, names):
    book = openpyxl.Workbook()
    for row in [*rows, *map(list, ["abc", "def", "ghi"])]:
        book.active.append(row)
    for area in merges:
        book.active.merge_cells(area)
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(UserWarning):
        table = read_table(tmp_path / "a.xlsx")
    assert (list(table), len(table)) == (names, 3)


def test_a_value_in_the_last_column_is_past_the_limit(tmp_path):
    with pytest.raises(ValueError, match="too large"):
        read_table(saved(tmp_path, XFD9=1))


@pytest.mark.parametrize("name", ["a.xls", "a.ods"])
def test_a_damaged_workbook_is_named(read, name):
    with pytest.raises(ValueError, match=f"{name} is not a readable"):
        read("a,b\n1,2\n", name)


def edited(source, path, old, new):
    """A copy of a workbook, with one change to its XML."""
    with zipfile.ZipFile(source) as before, zipfile.ZipFile(path, "w") as after:
        parts = {name: before.read(name) for name in before.namelist()}
        assert any(re.search(old, part) for part in parts.values())
        for name, part in parts.items():
            after.writestr(name, re.sub(old, new, part))
    return path


def test_a_formula_with_no_saved_value_is_named(tmp_path):
    unsaved = saved(tmp_path, B2="=A2*2", B3="=A3*2")
    empty_value = rb"<v ?/>|<v></v>"
    zeros = edited(unsaved, tmp_path / "zeros.xlsx", empty_value, b"<v>0</v>")
    for path in unsaved, zeros:
        with pytest.raises(ValueError, match="'B2', 'B3' has no saved value"):
            read_table(path)
    calculated = edited(unsaved, tmp_path / "calculated.xlsx", empty_value, b"<v>4</v>")
    assert read_table(calculated)["b"].tolist() == [4, 4]


def test_a_row_of_unsaved_sums_is_left_out(tmp_path):
    with pytest.warns(UserWarning, match="holds totals.*line 4"):
        assert read_table(saved(tmp_path, A4="Both", B4="=SUM(B2:B3)"))["a"].tolist() == [1, 2]


def test_an_ods_file_shows_its_codes_and_its_unsaved_formulas(tmp_path):
    code = edited(FILES / "shops.ods", tmp_path / "a.ods", b"<text:p>2<", b"<text:p>002<")
    assert read_table(code, sheet="Old").to_dict("list") == {"a": [1], "b": ["002"]}
    two = rb'<table:table-cell [^>]*office:value="2"[^>]*><text:p>2</text:p></table:table-cell>'
    formula = b'<table:table-cell table:formula="of:=[.A2]*2"/>'
    with pytest.raises(ValueError, match="'B2' has no saved value"):
        read_table(edited(FILES / "shops.ods", tmp_path / "b.ods", two, formula), sheet="Old")


def test_stored_dates_typed_dates_and_serial_numbers_share_a_column(tmp_path):
    first = pd.Timestamp("2024-03-15")
    table = read_table(saved(tmp_path, B2=first, B3=45367, A4=3, B4="17/03/2024"))
    assert table["b"].tolist() == pd.date_range(first, periods=3).tolist()


def test_a_percentage_is_the_number_that_is_stored(tmp_path):
    book = openpyxl.load_workbook(saved(tmp_path, B2=0.51))
    book.active["B2"].number_format = "0%"
    book.save(tmp_path / "a.xlsx")
    assert read_table(tmp_path / "a.xlsx", amounts=True)["b"][0] == 0.51
