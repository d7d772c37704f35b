"""read_table, on compressed files, JSON and ARFF."""

import bz2
import gzip
import io
import json
import lzma
import zipfile

import pandas as pd
import pytest

from mlbasics.owndata.tables import files

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

TABLE = pd.DataFrame(
    {"town": ["Ulm", "Bonn", "Ulm"], "rain": [2.5, None, 1.234], "days": [3, 4, 5]}
)
CSV = TABLE.to_csv(index=False).encode()
RECORDS = TABLE.to_json(orient="records")
LINES = TABLE.to_json(orient="records", lines=True)
ARFF = """% weather
@relation weather
@attribute town {Ulm,Bonn}
@attribute rain real
@attribute days integer
@data
Ulm,2.5,3
Bonn,?,4
Ulm,1.234,5
"""


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


FORMATS = {
    "a.csv.gz": gzip.compress(CSV),
    "a.csv.bz2": bz2.compress(CSV),
    "a.CSV.XZ": lzma.compress(CSV),
    "a.zip": zipped({"d/": "", "d/a.csv": CSV, "__MACOSX/d/._a.csv": "\0", "README.txt": "Hi"}),
    "records.zip": zipped({"a.json": RECORDS}),
    "a.json": RECORDS,
    "wrapped.json": f'{{"count": 3, "results": {RECORDS}}}',
    "lines.json": LINES,
    "a.jsonl.gz": gzip.compress(LINES.encode()),
    "a.arff": ARFF,
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_table(read, name):
    pd.testing.assert_frame_equal(read(FORMATS[name], name), TABLE)


def test_a_zip_of_several_tables_is_asked_about(read):
    content = zipped({"data/train.csv": CSV, "data/test.csv": "a,b\n1,2\n"})
    with pytest.raises(ValueError, match="several tables.*member='data/train.csv'"):
        read(content, "a.zip")
    with pytest.raises(ValueError, match="no table called 'other.csv'"):
        read(content, "a.zip", member="other.csv")
    assert read(content, "a.zip", member="data/train.csv").shape == (3, 3)
    assert read(content, "a.zip", member="test.csv").shape == (1, 2)


def test_records_keep_their_codes_and_their_nested_values(read):
    record = {"zip": "00123", "id": 10**18 + 1, "home": {"town": "Ulm"}, "tags": [1], "ok": True}
    table = read(json.dumps([record, record | {"late": 2}]), "a.json")
    assert list(table) == ["zip", "id", "home.town", "tags", "ok", "late"]
    assert table.iloc[1].tolist() == ["00123", "1000000000000000001", "Ulm", "[1]", True, 2]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv.gz", CSV, "not a readable .gz"),
        ("a.csv.gz", gzip.compress(CSV)[:-12], "not a readable .gz"),
        ("a.tar.gz", b"", "not a kind of file"),
        ("a.zip", CSV, "not a readable .zip"),
        ("a.zip", zipped({"a.png": ""}), "holds no table"),
        ("a.json", "[]", "no rows"),
        ("a.json", "[1, 2]", "list of records"),
        ("a.json", TABLE.to_json(), "list of records"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.jsonl", '{"a": 1}\n{"a": }\n', "line 2, column 7"),
        ("a.jsonl", "".join(f'{{"{n}": 1}}\n' for n in range(2001)), "too large"),
        ("a.arff", "a,b\n1,2\n", "not a readable .arff"),
        ("a.arff", ARFF.replace("{Ulm,Bonn}", "string"), "string attributes"),
        ("a.arff", ARFF + "Ulm,1\n", "not a readable .arff"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_bad_files_get_a_plain_message(read, name, content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content, name)


def test_the_size_limit_covers_what_a_file_unpacks_to(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 10_000)
    big = b"a\n" * 5001
    for name, content in ("a.csv.gz", gzip.compress(big)), ("a.zip", zipped({"a.csv": big})):
        with pytest.raises(ValueError, match="unpacks to .* too large"):
            read(content, name)
