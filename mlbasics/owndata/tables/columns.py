"""Give each column its type: numbers, dates, or else words."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mlbasics.owndata.tables import amounts, blanks, date_columns, decimal_marks, numbers
from mlbasics.owndata.tables.amounts import SAMPLE_VALUES, Numerals
from mlbasics.owndata.tables.blanks import BLANKS
from mlbasics.owndata.tables.decimal_marks import Evidence
from mlbasics.owndata.tables.grid import Column, Values
from mlbasics.owndata.tables.options import Options
from mlbasics.owndata.wording import listed

# How a column was written. Numbers have (decimal mark, unit, *remarks), and dates have (form,).
# Saved models hold these, so they are a stored format.
Form = tuple[str, ...]

_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Typed:
    """A value for each row of a column, and how the values were written."""

    values: Values
    form: Form


def convert(
    columns: list[Column],
    options: Options,
    notes: list[str],
    any_country: bool = False,
    samples: Sequence[Numerals] = (),
) -> tuple[pd.DataFrame, dict[Hashable, Form]]:
    """The typed table, and the forms of the columns that became numbers or dates.

    `any_country` and `samples` are evidence about the decimal mark, beside the columns' own texts.
    """
    missing: list[str | float] = [
        *blanks.ALWAYS,
        *options.missing_texts,
        *_missing_numbers(options),
    ]
    filled = [column.without(missing) for column in columns]
    known = [column.without(BLANKS) for column in filled]
    numerals = [amounts.find_numerals(column, options.amounts) for column in known]
    evidence = Evidence(options.decimal, any_country, [*samples, *filter(None, numerals)])

    table, forms = {}, {}
    for column, known_part, found in zip(filled, known, numerals, strict=True):
        typed = _as_numbers(known_part, found, evidence, options, notes) if found else None
        typed = typed or _as_dates(known_part, options, notes)
        if typed is None:
            _note_doubtful_words(column, known_part, notes)
            _note_near_numbers(known_part, options, notes)
            table[column.name] = _as_words(column)
        else:
            _note_rare_signs(column, known_part, notes)
            table[column.name], forms[column.name] = typed.values, typed.form
    return pd.DataFrame(table, copy=False), forms


def _missing_numbers(options: Options) -> list[float]:
    """The caller's codes that are numbers, so that -999 also covers -999.0."""
    numerals = filter(numbers.NUMBER["."].fullmatch, options.missing_texts)
    return [numbers.read_one(text, ".") for text in numerals]


def _as_numbers(
    column: Column, found: Numerals, evidence: Evidence, options: Options, notes: list[str]
) -> Typed | None:
    mark = _decimal_mark(column, found, evidence, options)
    if mark is None:
        return None
    if options.decimal not in (None, mark):
        notes.append(f"Column {column.name!r} has another decimal mark than {options.decimal!r}.")

    column = column.without(found.remarks)
    values = _with_stored(column, numbers.convert(found.digits, mark))
    if found.were_amounts:
        _note_amounts(column, found, mark, notes)
    is_known = ~np.isin(values, _missing_numbers(options))
    column, values = column.keep_values(is_known), values[is_known]

    if not found.were_amounts and (days := date_columns.read_serials(column.name, values, notes)):
        return Typed(column.spread(days.found.array), (days.form,))
    return Typed(column.spread(values), (mark, found.unit, *found.remarks))


def _decimal_mark(
    column: Column, found: Numerals, evidence: Evidence, options: Options
) -> str | None:
    """The column's decimal mark, or None if its commas show that it does not hold numbers."""
    stored = column.stored.astype(float)
    has_stored_fractions = (stored != stored.round()).any()
    if has_stored_fractions and not (options.decimal or options.amounts):
        return "." if "." in found.marks else None
    if decimal_marks.are_ticked_boxes(found, evidence):
        return None
    return decimal_marks.settle(column.name, found, evidence)


def _with_stored(column: Column, typed: NDArray[np.number]) -> NDArray[np.number]:
    """A number for each of the column's values, given those of its texts."""
    if column.is_text.all():
        return typed
    if column.values.dtype != object:
        return column.values
    values = column.values.copy()
    values[column.is_text] = typed.tolist()
    joined = np.array(values.tolist())
    return joined if joined.dtype.kind in "iuf" else joined.astype(float)


def _note_amounts(column: Column, found: Numerals, mark: str, notes: list[str]) -> None:
    pairs = zip(column.texts, found.digits, strict=True)
    changed = [text for text, digits in pairs if text != digits]
    if changed and (found.unit or not found.limits):
        unit = f", in {found.unit}" if found.unit else ""
        example = f"{changed[0]!r} is {numbers.read_one(changed[0], mark):.15g}"
        notes.append(f"Column {column.name!r} was read as numbers{unit}: {example}.")
    if found.limits:
        example = f"{found.limits[0]!r} is {numbers.read_one(found.limits[0], mark):.15g}"
        notes.append(
            f"Column {column.name!r} has values at a limit ({listed(found.limits)}), and each was "
            f"read as its bound: {example}."
        )
    if found.remarks:
        notes.append(
            f"Column {column.name!r} holds numbers, so {listed(found.remarks)} was read as missing."
        )


def _as_dates(column: Column, options: Options, notes: list[str]) -> Typed | None:
    reading = date_columns.read_column(column, options.day_first, notes)
    return Typed(column.spread(reading.found.array), (reading.form,)) if reading else None


def _as_words(column: Column) -> Values:
    """The column as text, or as True and False if it holds only those."""
    if len(column.values) == 0:
        return np.full(len(column.places), np.nan)
    words = column.texts if column.is_text.all() else [str(value) for value in column.values]
    if all(word.lower() in ("true", "false") for word in words):
        return column.spread(np.array([word.lower() == "true" for word in words]))
    return column.spread(pd.array(words, dtype="str"))


def _blanks_in(column: Column, known: Column) -> list[str]:
    """The column's texts that are missing values among numbers."""
    if len(known.values) == len(column.values):
        return []
    present = set(BLANKS).intersection(column.texts)
    return list(dict.fromkeys(text for text in column.texts if text in present))


def _note_rare_signs(column: Column, known: Column, notes: list[str]) -> None:
    signs = [text for text in _blanks_in(column, known) if text in blanks.RARE_SIGNS]
    if signs:
        notes.append(f"In column {column.name!r}, {listed(signs)} was read as a missing value.")


def _note_doubtful_words(column: Column, known: Column, notes: list[str]) -> None:
    doubtful = _blanks_in(column, known)
    if "-" in doubtful and "+" in column.texts:  # then they are two answers
        doubtful.remove("-")
    if doubtful:
        notes.append(
            f"Column {column.name!r} holds {' and '.join(map(repr, doubtful))}, kept as text. "
            f"To treat that as missing, pass missing={doubtful!r}."
        )


def _note_near_numbers(column: Column, options: Options, notes: list[str]) -> None:
    """Note a column of text that is mostly numbers, with a value that is in the way."""
    sample = [str(value) for value in column.values[:SAMPLE_VALUES]]
    found = [text for text in sample if _DIGIT.search(text) and numbers.is_amount(text)]
    are_bands = all(numbers.split(text).limit for text in found)
    if 2 * len(found) <= len(sample) or are_bands:
        return
    texts = [str(value) for value in column.values]
    if any(map(numbers.CODE.fullmatch, texts)):
        return

    patterns = numbers.NUMBER.values()
    usual = max(patterns, key=lambda pattern: len(list(filter(pattern.fullmatch, sample))))
    odd = next((text for text in texts if not usual.fullmatch(text)), texts[0])
    advice = "Write plain numbers in one unit, or list a code for a missing value in missing=."
    if not options.amounts:
        advice = f"Pass amounts=True to read $5, 12% or <0.5. {advice}"
    notes.append(
        f"Column {column.name!r} looks like numbers, but was kept as text because of {odd!r}. "
        + advice
    )
