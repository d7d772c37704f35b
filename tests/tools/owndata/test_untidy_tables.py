"""read_table, on tables with more in them than a header and rows, and on their innocent twins."""

import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlbasics.owndata import read_table

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

HEAD, ROWS = "shop,staff,sales\n", "Ash,2,100\nBirch,4,300\nCedar,3,200\nDale,7,650\n"
SHOPS = {"shop": ["Ash", "Birch", "Cedar", "Dale"], "staff": [2, 4, 3, 7]}
SHOPS["sales"] = [100, 300, 200, 650]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (HEAD + ROWS + "Total,16,1250\nAverage,4,312.5\n", "line 6, 7: 'Total', 'Average'"),
        (HEAD + ROWS + "\nMean,4,313\nMedian,3.5,250\nMax,7,650\n", "line 7, 8, 9"),
        (HEAD + ROWS + 'Gesamtsumme,,"$1,250"\n', "holds totals"),
        (HEAD + ROWS + "合計,16,1250\n", "holds totals"),
        (HEAD + ROWS + ",16,1250\n,4,312.5\n", "line 6, 7"),
        (HEAD + ROWS + "Class average,4,312.5\nHighest,7,650\n", "line 6, 7"),
        (HEAD + ROWS + "All shops,16,1250\n", "holds totals"),
        (HEAD + ROWS + ",Total,1250\n", "holds totals"),
        (HEAD + "Total,6,400\n" + ROWS.replace("Ce", "Total,10,850\nCe"), "line 2, 5"),
        (HEAD + ROWS + "Source: IMF, 2024, 7\n", "Notes from line 6"),
        (HEAD + ROWS + "\nNotes\n1. Provisional\n", "Notes from line 7"),
        ("Station,Leeds,North\nUnits,mm,kg\n\n" + HEAD + ROWS, "Line 4 was taken as the header"),
        (HEAD + "Total,16,1250\n" + ROWS, "holds totals"),
        (HEAD + ROWS.replace("Ce", "Subtotal,6,400\nCe") + "Subtotal,10,850\n", "line 4, 7"),
        (HEAD + ROWS + ",,\nSource: the tills,,\n* Dale opened in May,,\n", "Notes from line 7"),
        (HEAD + ROWS + "\nSource: the tills, 2021\n", "Notes from line 7"),
        (HEAD + ROWS + "Figures are in thousands of euros\n", "Notes from line 6"),
        (HEAD + ",people,euros\n" + ROWS, "Line 2 .* a row of units"),
        (HEAD + 'Which shop?,How many staff?,Sales\n"{""Id"":1}",{2},{3}\n' + ROWS, "second head"),
        (HEAD + ROWS.replace("Ce", HEAD + "Ce"), "header was left out again on line 4"),
        (HEAD + ROWS.replace("650", "６５０") + "Total,16,1250\n", "holds totals"),
    ],
)
def test_rows_that_are_not_data_are_left_out_and_named(read, text, warning):
    with pytest.warns(UserWarning, match=warning):
        pd.testing.assert_frame_equal(read(text), pd.DataFrame(SHOPS))


@pytest.mark.parametrize(
    "text",
    [
        HEAD + ROWS.replace("Cedar", "Total Fitness"),
        HEAD + ROWS.replace("Birch,4", "Total Fitness,2"),
        HEAD + ROWS.replace("Dale,7", "Max,4"),
        HEAD + ROWS + "\nElm,1,\n",
        "rating,stars\nGood,4\nPoor,2\nAverage,3\nGood,5\nAverage,3\nGood,4\nAverage,3\n",
        "country,code,2019,2020\nChad,TD,2100,1950\nPeru,PE,1800,2050\n",
        "procedure,days,cost\nA,1,900\nB,2,1500\nTotal knee replacement,3,9000\nC,1,700\n",
        "brand,pumps,price\nShell,4,1.51\nBP,6,1.49\nTotal,10,1.50\nEsso,8,1.52\n",
        "film,oscars\nJaws,3\nAlien,1\nTotal Recall,4\nUp,2\n",
        "name,passed\nAnn,1\nBob,0\nCy,1\nDi,0\nMax,1\n",
        "title,year\nJaws,1975\nAlien,1979\nUp,2009\nDune: Part Two,\n",
        "name,score\nAnn,1\nBob,2\nCy,3\nMaria de la Cruz,\n",
        "country,2020\nUK,1500\nFR,3000\nDE,2500\n",
        "pupil,1,2\nAnn,3,4\nBob,2,5\nCy,4,4\n",
        "room name\nRoom 1\nRoom 2\nRoom 3\n",
        "name,1,2,3\nAnn,2,1,3\nBo,3,3,1\n",
        "full name\nAnn Lee\nBo Chan\n",
        'item,note,price\na,"two\nlines, or so",10\nb,one,12\n',
    ],
)
def test_rows_of_data_that_resemble_them_are_read_as_pandas_reads_them(read, text, tmp_path):
    pd.testing.assert_frame_equal(read(text), pd.read_csv(tmp_path / "my file.csv"))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.integers(1, 5000), min_size=1, max_size=4), min_size=2, max_size=4))
def test_subtotals_go_whatever_the_sizes_of_their_blocks(tmp_path_factory, regions):
    lines = ["region,shop,sales"]
    for n, sales in enumerate(regions):
        lines += [f"r{n},s{m},{x}" for m, x in enumerate(sales)] + [f"r{n} total,,{sum(sales)}"]
    path = tmp_path_factory.mktemp("t") / "t.csv"
    path.write_text("\n".join([*lines, f"Grand total,,{sum(map(sum, regions))}"]))
    with pytest.warns(UserWarning, match="holds totals"):
        assert read_table(path)["sales"].tolist() == sum(regions, [])


def test_a_gap_among_the_first_rows_loses_none_of_them(read):
    text = ",kind,colour\nAsh,tree,\nBirch,,white\n\nDaisy,herb,yellow\nElm,tree,brown\n"
    with pytest.warns(UserWarning, match="no name of its own"):
        assert read(text).iloc[:, 0].tolist() == ["Ash", "Birch", "Daisy", "Elm"]


@pytest.mark.parametrize("row", ["Ann,refused,1", "Ann Lee,absent,absent", "Ann,<0.1,<0.5"])
def test_a_remark_in_the_first_row_does_not_make_it_a_header(read, row):
    with pytest.warns(UserWarning, match="kept as text"):
        assert len(read(f"name,age,mass\n{row}\nBo,31,5\nCy Fox,45,6\nDi,52,7\n")) == 4


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("A1,6,B4,1169,good\nA2,48,B2,5951,bad\nA4,12,B4,2096,good\n", "a.csv"),
        ("61.0,1.0,140.0,0\n58.0,0.0,?,1\n44.0,1.0,120.0,0\n", "a.data"),
        ("Ann,34,Leeds\nBo,51,York\nCy,27,Hull\n", "a.csv"),
        ("2024-01-01 10:00,open\n2024-01-01 11:00,shut\n2024-01-01 12:00,ajar\n", "a.csv"),
        ("1.0e+00,2.5e+00\n3.0e+00,4.5e+00\n5.0e+00,1.5e+00\n", "a.txt"),
        ("x,s,n,p\nx,s,y,e\nb,s,n,e\n", "a.data"),
    ],
)
def test_a_file_with_no_header_is_asked_about(read, text, name):
    with pytest.raises(ValueError, match="header=False"):
        read(text, name)
    table = read(text, name, header=False)
    assert (len(table), table.columns[0]) == (3, "column 1")


def test_columns_between_spaces_are_asked_about(read):
    text = "height  weight\n 170    100\n 182     94\n"
    with pytest.raises(ValueError, match='separator=" "'):
        read(text)
    assert read(text, separator=" ").to_dict("list") == {"height": [170, 182], "weight": [100, 94]}
    assert read("annual income\n170 100\n95 000\n").iloc[:, 0].tolist() == [170_100, 95_000]


def test_stray_quotes_that_swallow_rows_are_located(read):
    with pytest.warns(UserWarning, match="Lines 2 to 4 look like separate rows"):
        read('item,note,price\na,"big,10\nb,small,12\nc,long",14\nd,flat,16\n')


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["$90,843", "$1,200,000", "$750"], [90_843, 1_200_000, 750]),
        (["$90,843", "$12,500", "750"], [90_843, 12_500, 750]),
        (["5 €", "1.200,50 €", "-3 €"], [5, 1200.5, -3]),
        (["12%", "7.5%", "0"], [12, 7.5, 0]),
        (["(4.50)", "10.25", "3.00-"], [-4.5, 10.25, -3]),
        (["-£5", "(£7)", "£-2", "–£3", "£ -"], [-5, -7, -2, -3, 0]),
        (["₹1,20,000", "₹950", "₹12,34,567"], [120_000, 950, 1_234_567]),
        (["CHF 1'250.50", "CHF 80", "CHF 7.–"], [1250.5, 80, 7]),
        (["120 zł", "15,5 zł", "7 zł"], [120, 15.5, 7]),
        (["526,300", "1,204,000", "tbc", "98,500"], [526_300, 1_204_000, np.nan, 98_500]),
    ],
)
def test_amounts_become_numbers_only_when_asked(read, cells, numbers):
    text = "a,b\n" + "".join(f'x,"{cell}"\n' for cell in cells)
    with pytest.warns(UserWarning, match="amounts=True"):
        assert read(text)["b"].tolist() == cells
    with pytest.warns(UserWarning, match="read as"):
        np.testing.assert_array_equal(read(text, amounts=True)["b"], numbers)


@pytest.mark.parametrize(
    "cells",
    [
        ["$5"] * 9 + ["€7"],
        ["12%", "0.3", "5%"],
        ["1.2 m", "500", "3 m"],
        ["Q1", "Q2", "Q3"],
        ["00123", "124", "125"],
        ["0", "1", "2", "3+"] * 8,
    ],
)
def test_mixed_units_and_labels_stay_text_even_then(read, cells):
    with warnings.catch_warnings(action="ignore"):
        table = read("a,b\n" + "".join(f"x,{x}\n" for x in cells), amounts=True)
    assert table["b"].tolist() == cells


@pytest.mark.parametrize("sign", ["..", "...", ":", "…"])
def test_signs_among_numbers_are_missing_values(read, sign):
    with pytest.warns(UserWarning, match="read as a missing value"):
        rates = read(f"country,rate\nA,1.5\nB,{sign}\nC,2.25\n")["rate"]
    np.testing.assert_array_equal(rates, [1.5, np.nan, 2.25])


def test_plus_and_minus_are_two_answers(read):
    assert read("a,b\n1,+\n2,-\n")["b"].tolist() == ["+", "-"]


def test_ticked_boxes_settle_no_decimal_mark(read):
    text = 'person,options,height\na,"1,2",1.734\nb,"2,3",1.802\n'
    expected = {"person": ["a", "b"], "options": ["1,2", "2,3"], "height": [1.734, 1.802]}
    semicolons = "person;options;height\na;1,2;1.734\nb;2,3;1.802\n"
    with pytest.raises(ValueError, match="1.734, which is ambiguous"):
        read(semicolons)
    with pytest.warns(UserWarning, match="'options' looks like numbers"):
        assert read(text).to_dict("list") == expected
        assert read(semicolons, decimal=".").to_dict("list") == expected
    for doubtful in 'a,b\n"10,20",1.734\n', "a,b\nx,Rp 12.500\ny,Rp 950\n":
        with pytest.raises(ValueError, match="ambiguous"):
            read(doubtful, amounts=True)
    assert read("price;count\n12,75;1.734\n")["count"][0] == 1734


@pytest.mark.parametrize(
    ("cells", "clocks"),
    [
        (["2025/03/01 11:45:10 PM GMT+1", "2025/03/14 9:05:30 AM GMT+1"], "01 23:45, 14 09:05"),
        (["2025-03-29T00:30:00+01:00", "2025-03-31T00:30:00+02:00"], "29 00:30, 31 00:30"),
        (["3/29/2025 1:30 PM EST", "3/31/2025 2:30 PM EDT"], "29 13:30, 31 14:30"),
    ],
)
def test_times_keep_their_own_clocks(read, cells, clocks):
    with pytest.warns(UserWarning, match="local clock times"):
        times = read("a,b\n" + "".join(f"{cell},1\n" for cell in cells))["a"]
    assert ", ".join(times.dt.strftime("%d %H:%M")) == clocks


@pytest.mark.parametrize("cell", ["2025-03-29T00:30:00Z", "2025-03-29T00:30:00.25+01:00"])
def test_a_single_offset_is_kept(read, cell):
    (time,) = read(f"a,b\n{cell},1\n")["a"]
    assert (time, time.day) == (pd.Timestamp(cell), 29)
