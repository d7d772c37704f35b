"""read_table, on comments, notes, several tables and rows of sums, in text and on a sheet."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlbasics.owndata.tables import RECORD, long_files, read_quietly, total_rows

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

RAIN = "day,rain,sky\n1,2.5,dull\n2,0.5,clear\n3,4.5,dull\n"
RAIN_VALUES = {"day": [1, 2, 3], "rain": [2.5, 0.5, 4.5], "sky": ["dull", "clear", "dull"]}
SALES, SALES_VALUES = "month,sales\n1,20\n2,40\n3,60\n", {"month": [1, 2, 3], "sales": [20, 40, 60]}
STAFF = "region,manager\nNorth,A\nSouth,B\n"
STAFF_VALUES = {"region": ["North", "South"], "manager": ["A", "B"]}


@pytest.fixture
def text_file(tmp_path):
    def read(text, name="a.csv", **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_quietly(tmp_path / name, **options)

    return read


@pytest.fixture(params=["text", "sheet"])
def either(request, text_file, tmp_path):
    """Read the same cells from a CSV file, and from a workbook."""

    def sheet(text, **options):
        book = openpyxl.Workbook()
        for row in csv.reader(io.StringIO(text)):
            book.active.append([float(x) if x.replace(".", "").isdigit() else x for x in row])
        book.save(tmp_path / "a.xlsx")
        return read_quietly(tmp_path / "a.xlsx", **options)

    return text_file if request.param == "text" else sheet


@pytest.mark.parametrize(
    "text",
    [
        "# exported 2024-01-05, by the logger, v2\n# station: roof\n" + RAIN,
        "# station: roof\n# exported 2024-01-05, by the logger, v2\n" + RAIN,
        "#a,b,c\n\n" + RAIN,
        '# a 5" gauge\n' * 400 + RAIN.replace("2,0", "# cleaned, by Bo, at noon\n2,0") + "#end\n",
        "# one, two, three\n" + RAIN.replace(",", "\t"),
        "sep=;\n" + RAIN.replace(",", ";"),
        "```csv\n" + RAIN + "```\n",
        RAIN.replace("sky\n", "sky\n---,----,---\n"),
        "#separator \\x09\n#fields\tday\train\tsky\n#types\tcount\tdouble\tenum\n"
        + RAIN.partition("\n")[2].replace(",", "\t")
        + "#close\t2024-01-05\n",
    ],
    ids=lambda text: text[:20],
)
def test_comments_are_not_the_header(text_file, text):
    assert text_file(text, "a.log").to_dict("list") == RAIN_VALUES


@pytest.mark.parametrize("name", ["#", "#day", "# of day"])
@pytest.mark.parametrize("above", ["", "# made by the logger\n"])
def test_a_header_may_begin_with_a_hash(text_file, name, above):
    assert list(text_file(above + RAIN.replace("day", name))) == [name, "rain", "sky"]
    assert text_file(f"{above}{name},town\nAnn,Ulm\nBo,Bonn\n").shape == (2, 2)


def test_values_may_begin_with_a_hash(text_file):
    colours = "#ff0000,1\n#00ff00,2\nnone,3\n"
    assert len(text_file(colours, header=False)) == 3
    assert len(text_file("# paints\ncolour,tins\n" + colours)) == 3


@pytest.mark.parametrize(
    "above",
    [
        "Weather report,,\nprepared by,finance,\nperiod,spring,\n",
        "station,roof\n",
        "station,roof\nheight,12\nyear,2024\n",
    ],
)
def test_notes_above_the_header_are_left_out(either, above):
    table = either(above + RAIN)
    assert table.to_dict("list") == RAIN_VALUES
    assert "was taken as the header" in table.attrs[RECORD]["warnings"][0]


def test_notes_above_a_table_of_words_are_left_out(either):
    table = either("Report,,\nby,finance,\nname,town,job\nAnn,Ulm,cook\nBo,Bonn,clerk\n")
    assert (list(table), len(table)) == (["name", "town", "job"], 2)


@pytest.mark.parametrize("above", ["prepared by,finance,draft\n", "a,b,c\nperiod,2024,only\n"])
def test_notes_as_wide_as_the_table_are_asked_about(either, above):
    line = above.count("\n") + 1
    with pytest.raises(ValueError, match=f"header_row=1 or header_row={line}"):
        either(above + RAIN)
    assert either(above + RAIN, header_row=line).to_dict("list") == RAIN_VALUES


@pytest.mark.parametrize("units", ["text,years,kg", "name,(a),(b)", "Who?,How old?,How heavy?"])
def test_a_full_row_of_units_is_not_a_rival_header(text_file, units):
    table = text_file(f"person,age,mass\n{units}\nAnn,31,60\nBo,45,82\n")
    assert table.to_dict("list") == {"person": ["Ann", "Bo"], "age": [31, 45], "mass": [60, 82]}


@pytest.mark.parametrize("separator", ["\t", "|"])
def test_messages_with_stray_quotes_and_no_header(text_file, separator):
    messages = ["See you at six", '"Not today, he said', "Bring the keys", 'A 12" screen, free']
    labels = ["ok", "ok", "junk", "junk"]
    text = "".join(f"{x}{separator}{y}\n" for x, y in zip(labels, messages, strict=True))
    with pytest.raises(ValueError, match="header=False"):
        text_file(text, "messages")
    table = text_file(text, "messages", header=False)
    assert table.to_dict("list") == {"column 1": labels, "column 2": messages}
    assert text_file(f"junk{separator}text\n{text}")["text"].tolist() == messages


def test_quotes_can_be_switched_off(text_file):
    text = 'item,note,price\na,"big,10\nb,small,12\nc,long",14\n'
    assert text_file(text, quotes=False)["price"].tolist() == [10, 12, 14]


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        (f"{SALES}\n{STAFF}", SALES_VALUES, STAFF_VALUES),
        (SALES + STAFF, SALES_VALUES, STAFF_VALUES),
        (f"month,sales\n1,20\n\n{STAFF}", {"month": [1], "sales": [20]}, STAFF_VALUES),
        (f"{STAFF},\n{SALES}", STAFF_VALUES, SALES_VALUES),
        (f"Sales\n\n{SALES}\nWeather\n\n{RAIN}", SALES_VALUES, RAIN_VALUES),
        (f"Weather\n{RAIN}\n\nStaff\n{STAFF}", RAIN_VALUES, STAFF_VALUES),
        (
            "month,sales,,region,manager\n1,20,,North,A\n2,40,,South,B\n3,60,,,\n",
            SALES_VALUES,
            STAFF_VALUES,
        ),
        (
            "Staff,,,Sales\nregion,manager,,month,sales\nNorth,A,,1,20\nSouth,B,,2,40\n,,,3,60\n",
            STAFF_VALUES,
            SALES_VALUES,
        ),
    ],
)
def test_two_tables_are_asked_about_and_either_can_be_read(either, text, first, second):
    with pytest.raises(ValueError, match="2 tables.*table=1"):
        either(text)
    assert either(text, table=1).to_dict("list") == first
    assert either(text, table=2).to_dict("list") == second


def test_a_second_table_is_found_far_down(text_file):
    text = "month,sales\n" + "1,20\n" * 500 + "\nday,rain,sky,wind\n1,2,dull,3\n"
    assert text_file(text, table=1).shape == (500, 2)
    assert text_file(text, table=2).iloc[0].tolist() == [1, 2, "dull", 3]
    with pytest.raises(ValueError, match="2 tables"):
        text_file(text, table=3)


def test_gaps_inside_one_table_do_not_divide_it(either):
    assert len(either(f"{SALES}\n4,80\n5,NA\n\n{SALES}")) == 8
    assert len(either(f"{STAFF}East,C\n\nWest,D\nCentre,E\n")) == 5
    assert list(either("a,b,,c,d\n1,2,,3,4\n", table="all")) == list("abcd")


def shops(seed, sizes, summed, grand_total=False, summary=np.sum):
    """Blocks of noise, each with a row that sums it up. Also the positions of those rows."""
    rng, rows, positions = np.random.default_rng(seed), [], []
    blocks = [rng.normal(0, 100, (size, 3)) for size in sizes]
    for number, block in enumerate(blocks):
        rows += [[f"shop {number}", *values] for values in block.round(2)]
        positions.append(len(rows))
        rows.append([None, *np.where(summed, summary(block, axis=0).round(1), np.nan)])
    if grand_total:
        positions.append(len(rows))
        rows.append([None, *np.where(summed, summary(np.vstack(blocks), axis=0).round(1), np.nan)])
    return pd.DataFrame(rows, columns=["shop", "a", "b", "c"]), positions


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    seed=st.integers(0, 1000),
    sizes=st.lists(st.integers(2, 12), min_size=4, max_size=20),
    summed=st.lists(st.booleans(), min_size=3, max_size=3).filter(any),
    grand_total=st.booleans(),
    summary=st.sampled_from([np.sum, np.mean]),
)
def test_rows_with_no_label_are_found_by_their_arithmetic(
    seed, sizes, summed, grand_total, summary
):
    table, positions = shops(seed, sizes, summed, grand_total, summary)
    assert total_rows(table.set_axis(["same"] * len(table))) == positions


def test_rows_of_sums_with_no_label_are_left_out_of_a_file(either):
    table, positions = shops(0, [8] * 20, [True, False, True], grand_total=True)
    read = either(table.to_csv(index=False))
    assert read["c"].tolist() == table["c"].drop(positions).tolist()
    assert "holds totals" in read.attrs[RECORD]["warnings"][0]


def test_sums_are_found_beside_numbered_shops_numbered_rows_and_lost_labels():
    table, positions = shops(1, [6] * 10, [True, True, True])
    numbered = table.assign(shop=table["shop"].str[5:].astype(float))
    assert total_rows(numbered) == total_rows(table.reset_index()) == positions
    table.loc[[2, 3, 17], "shop"] = None
    assert total_rows(table) == positions


@pytest.mark.parametrize("seed", range(5))
def test_missing_labels_among_small_counts_are_not_totals(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.integers(0, 3, (300, 3))).assign(year=2024, town="Ulm")
    assert total_rows(table.mask(rng.random(table.shape) < 0.15)[:-1].dropna(thresh=4)) == []


def test_total_rows_takes_any_kind_of_column():
    table = pd.DataFrame(
        {
            "shop": pd.Categorical(["Ash", "Elm", "Fir", "Total"]),
            "sales": pd.array([10, None, 35, 45], dtype="Int64"),
            "opened": pd.to_datetime(["2020", "2021", "2022", None]),
            "tags": [["a"], [], {}, None],
        }
    )
    assert total_rows(table) == [3]
    assert total_rows(table[:3]) == total_rows(table[:0]) == total_rows(table[[]]) == []


@pytest.mark.parametrize(
    ("line", "takes_short_cut"),
    [
        ("7,2.5,Ulm", True),
        ("7,NA,Ulm", True),
        ("7,-999,None", True),
        ("007,2.5,Ulm", False),
        ("1234567890123456,2.5,Ulm", False),
        ("1.000,2.5,Ulm", False),
        ('7,"2,5",Ulm', False),
        ("7,2.5", False),
        (",,", False),
        ("id,mass,town", False),
    ],
)
def test_the_short_cut_for_long_files_changes_nothing(
    text_file, monkeypatch, line, takes_short_cut
):
    rows = [f"{n},{n % 7}.25,{'Köln' if n % 2 else 'Bonn'}" for n in range(1, 400)]
    text = "\n".join(["id,mass,town", *rows, line, *rows])
    usual = text_file(text, missing=[-999])

    taken, read = [], long_files.read
    monkeypatch.setattr(long_files, "MIN_LINES", 500)
    monkeypatch.setattr(long_files, "read", lambda *args: taken.append(read(*args)) or taken[0])
    quick = text_file(text, missing=[-999])
    pd.testing.assert_frame_equal(quick, usual)
    assert quick.attrs == usual.attrs
    assert (taken[0] is not None) == takes_short_cut
