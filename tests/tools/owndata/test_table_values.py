"""read_table, on dates, limits and units, and on how it shows its notes."""

import datetime
import sys
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlbasics.owndata.tables import RECORD, dates, numbers, read_quietly, type_columns

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

SPRING = [pd.Timestamp(day) for day in ("2024-03-15", "2024-04-21", "2024-05-30")]


@pytest.fixture
def column(tmp_path):
    """Read some cells as a column. Give its values, its form and the notes."""

    def read(cells, name="x", **options):
        text = f"n,{name}\n" + "".join(f'{n},"{cell}"\n' for n, cell in enumerate(cells))
        (tmp_path / "a.csv").write_text(text, encoding="utf-8")
        table = read_quietly(tmp_path / "a.csv", **options)
        record = table.attrs[RECORD]
        return table[name].tolist(), record["forms"].get(name), " ".join(record["warnings"])

    return read


@pytest.mark.parametrize(
    "cells",
    [
        ["15.03.24", "21.04.24", "30.05.24"],
        ["15-03-24", "21-04-24", "30-05-24"],
        ["03-15-24", "04-21-24", "05-30-24"],
        ["2024-03-15", "21/04/2024", "30 May 2024"],
        ["3/15/24", "April 21, 2024", "2024/05/30"],
        ["2024-03-15", "45403", "30.05.24"],
        ["15.3.24", "21.4.24", "30.5.24"],
        ["15th March 2024", "April 21st, 2024", "30 may 2024"],
        ["45366", "45403", "45442"],
        ["45366.0", "45403.0", "45442.0"],
        ["2024-W11-5", "2024-W16-7", "2024-W22-4"],
    ],
)
def test_dates_are_read_and_their_form_reads_them_again(column, cells):
    values, (form,), _ = column(cells, "orderDate")
    assert values == SPRING
    assert dates.read(pd.Series([*cells, "soon"], index=[7] * 4), form).tolist() == [
        *SPRING,
        pd.NaT,
    ]


def test_a_mixed_form_remembers_whether_the_day_comes_first(column):
    new = pd.Series(["01/02/2024", "2024-01-02"])
    for typed, month in ("21/04/2024", 2), ("04/21/2024", 1):
        _, (form,), _ = column(["2024-03-15", typed])
        assert dates.read(new, form).dt.month.tolist() == [month, 1]
    _, (form,), _ = column(["2024-03-15", "30 May 2024"])
    assert dates.read(new, form).isna().tolist() == [True, False]


@pytest.mark.parametrize(
    "cells", [["01.02.24"], ["01/02/2024", "2024-03-15"], ["01/02/2024", "21.04.2024"]]
)
def test_a_date_that_reads_either_way_is_asked_about(column, cells):
    with pytest.raises(ValueError, match="day_first"):
        column(cells)
    assert column(cells, day_first=True)[0][0] == pd.Timestamp("2024-02-01")


def test_a_short_year_that_may_come_first_is_asked_about(column):
    cells = [f"24-03-{day:02}" for day in range(1, 20)]
    with pytest.raises(ValueError, match="does the year come first"):
        column(cells)
    assert column(cells, day_first=False)[0][14] == SPRING[0]


@settings(max_examples=15, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.dates(datetime.date(1970, 1, 1), datetime.date(2060, 1, 1)),
            st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%d.%m.%y", "%d %B %Y", "%b %d, %Y"]),
        ),
        min_size=1,
        max_size=6,
    )
)
def test_dates_come_back_however_each_was_typed(typed):
    texts = pd.Series([day.strftime(form) for day, form in typed])
    assert dates.read(texts, "mixed, day first").dt.date.tolist() == [day for day, _ in typed]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("salary", [45366, 45403]),
        ("sales to date", [45366, 45403]),
        ("date", [2023, 2024]),
        ("date", [20240315, 20240421]),
        ("version", ["1.2.10", "1.3.11"]),
    ],
)
def test_what_only_resembles_dates_stays(column, name, cells):
    assert column(cells, name)[0] == cells


def test_periods_keep_their_forms():
    for text, form, start in [
        ("Q2 2024", "quarter", "2024-04-01"),
        ("2024-03", "%Y-%m", "2024-03-01"),
        ("2024-W11", "week", "2024-03-11"),
    ]:
        assert dates.periods(pd.Series([text])) == form
        assert dates.read(pd.Series([text]), form)[0] == pd.Timestamp(start)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2.5", "<1.0", "4.5", "> 50", "≤1", ">=7"], [2.5, 1, 4.5, 50, 1, 7]),
        (["<0.5"] * 40 + ["0.7"], [0.5] * 40 + [0.7]),
        (["<0.5", "<0.2"], [0.5, 0.2]),
        (["<0,5 mg", "1,25 mg", "<0,5"], [0.5, 1.25, 0.5]),
    ],
)
def test_a_value_at_a_limit_becomes_its_bound(column, cells, expected):
    values, (mark, unit), notes = column(cells, amounts=True)
    assert values == expected == numbers.read(pd.Series(cells), mark, unit).tolist()
    assert "read as its bound" in notes
    assert column(cells)[0] == cells


@pytest.mark.parametrize(
    "cells", [["<18", "18-25", ">65"], ["<18", ">65"] * 5 + ["18 to 65"], ["<=50", ">50"]]
)
def test_bands_stay_text(column, cells):
    assert column(cells, amounts=True)[0] == cells


@pytest.mark.parametrize("plain", [[20.5, 31.5, 18.5], [1, 2, 3] * 10])
def test_a_rare_cell_with_a_unit_is_left_out(column, plain):
    values, form, notes = column([*plain, "26.9 kg"], amounts=True)
    np.testing.assert_array_equal(values, [*plain, np.nan])
    assert form == (".", "", "26.9 kg")
    assert "'26.9 kg' was read as missing" in notes


def test_a_file_with_both_decimal_marks_settles_no_third_column(read):
    text = 'a,b,c\n1.25,"12,75",3.645\n2.5,"3,5",12\n'
    with pytest.raises(ValueError, match="3.645, which is ambiguous"):
        read(text)
    with pytest.warns(UserWarning, match="another decimal mark"):
        assert read(text, decimal=",").iloc[0].tolist() == [1.25, 12.75, 3645]


def test_columns_in_memory_are_typed_as_a_files_are():
    table = pd.DataFrame(
        {"rate": ["51%", None], 7: ["15/03/2024", "21/04/2024"], "n": [np.inf, "2"], "w": "NA"},
        index=["a", "b"],
    )
    typed, forms, notes = type_columns(table)
    assert typed.loc["a"].tolist() == [51, SPRING[0], np.inf, "NA"]
    assert forms == {"rate": (".", "%"), 7: ("%d/%m/%Y",), "n": (".", "")}
    assert notes == ["Column 'rate' was read as numbers, in %: '51%' is 51."]
    assert table.loc["a", "rate"] == "51%"


def test_a_notebook_prints_the_notes(read, monkeypatch, capsys):
    shell = SimpleNamespace(kernel=object())
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    table = read("a,a\n1,2\n")
    (note,) = table.attrs[RECORD]["warnings"]
    assert capsys.readouterr() == (f"Note: {note}\n", "")

    del shell.kernel  # IPython in a terminal
    with pytest.warns(UserWarning, match="no name of its own") as warned:
        read("a,a\n1,2\n")
    assert warned[0].filename.endswith("conftest.py")


@pytest.mark.parametrize(
    "options", [{"table": 0}, {"header_row": "3"}, {"quotes": "no"}, {"separator": "ab"}]
)
def test_a_meaningless_option_is_named(read, options):
    with pytest.raises(ValueError, match=f"{next(iter(options))}=.* must be"):
        read("a,b\n1,2\n", **options)
