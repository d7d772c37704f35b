"""Read the formats that name their own columns: JSON, JSON Lines and ARFF."""

import io
import json
import re

import numpy as np

from mlbasics.owndata.tables import files, numbers
from mlbasics.owndata.tables.grid import Grid, grid_of

Record = dict[str, object]

_ATTRIBUTE = re.compile(r"^\s*@attribute\s", re.IGNORECASE | re.MULTILINE)


def read(file: files.File, encoding: str) -> tuple[Grid, list[str]]:
    """The cells, with one row for each record, and the names of the columns."""
    text = files.decode(file, encoding)
    if not text.strip():
        raise ValueError("The file is empty.")
    try:
        records = _arff(file.name, text) if file.suffix == ".arff" else _json(file.name, text)
    except RecursionError:
        raise ValueError(f"{file.name} is nested too deeply. Save the table as .csv.") from None

    names: Record = {}
    for record in records:
        names.update(record)
    files.check_shape(len(records), len(names))
    cells = np.empty((len(records), len(names)), dtype=object)
    for place, name in enumerate(names):
        cells[:, place] = [_cell(record.get(name)) for record in records]
    grid = grid_of(cells, range(1, len(records) + 1))
    if len(grid) == 0:
        raise ValueError(f"{file.name} holds no rows of data.")
    return grid, [name.strip() for name in names]


def _cell(value: object) -> object:
    """A number as it is, and anything else as text."""
    if value is None:
        return ""
    if isinstance(value, list):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, int) and numbers.CODE.fullmatch(str(abs(value))):
        return str(value)
    return str(value) if isinstance(value, bool) else value


def _json(name: str, text: str) -> list[Record]:
    rows = _rows_in(_documents(name, text))
    records = [_flattened(row) for row in rows if isinstance(row, dict)]
    if len(records) < len(rows):
        raise ValueError(
            f"{name} does not hold one list of records, such as "
            '[{"town": "Ulm", "rain": 2.5}, …]. Save the table in that form, or as .csv.'
        )
    return records


def _documents(name: str, text: str) -> list[object]:
    """The JSON values in the text: one for the whole file, or one on each line."""
    decoder = json.JSONDecoder()
    next_value = re.compile(r"\S")
    documents = []
    position = 0
    while start := next_value.search(text, position):
        try:
            document, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise ValueError(
                f"{name} is not valid JSON at line {error.lineno}, column {error.colno} "
                f"({error.msg}). Mend it there, or save the table as .csv."
            ) from None
        documents.append(document)
    return documents


def _rows_in(documents: list[object]) -> list[object]:
    """The rows, which may be the documents, a list of them, or a list under one key."""
    if len(documents) > 1:
        return documents
    (document,) = documents
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        return documents

    lists = [value for value in document.values() if _is_list_of_records(value)]
    if len(lists) == 1:
        return list(lists[0])
    parts = [value for value in document.values() if isinstance(value, list | dict)]
    is_one_record = not lists and len(parts) < len(document)
    return documents if is_one_record else [None]


def _is_list_of_records(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def _flattened(record: Record, prefix: str = "") -> Record:
    """The record with {"home": {"town": "Ulm"}} as {"home.town": "Ulm"}."""
    flat: Record = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat.update(_flattened(value, f"{prefix}{key}."))
        else:
            flat[prefix + key] = value
    return flat


def _arff(name: str, text: str) -> list[Record]:
    from scipy.io import arff

    files.check_shape(text.count("\n"), len(_ATTRIBUTE.findall(text)))
    try:
        rows, description = arff.loadarff(io.StringIO(text))
    except (arff.ArffError, ValueError, NotImplementedError, IndexError, StopIteration) as error:
        raise ValueError(
            f"{name} is not a readable .arff file ({str(error) or 'it has no @data'}). Numbers, "
            "dates and nominal values in ASCII can be read, but not string attributes or sparse "
            "rows. Save the table as .csv."
        ) from None
    names = description.names()
    return [dict(zip(names, map(_arff_value, row), strict=True)) for row in rows.tolist()]


def _arff_value(value: object) -> object:
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, float):
        return numbers.whole_if_exact(value)
    return None if value is None else str(value)
