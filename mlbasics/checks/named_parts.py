"""The parts of an answer that gives them names, such as a dict, in the order that a check wants."""

import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import pandas as pd

SHORTEST_ABBREVIATION = 2  # letters


def named(value: object) -> dict[Hashable, Any]:
    """The entries of a dict, a named tuple or a column labelled with words. Otherwise, none."""
    if isinstance(value, pd.DataFrame) and 1 in value.shape:
        is_one_column = value.shape[1] == 1
        value = value.iloc[:, 0] if is_one_column else value.iloc[0]
    if isinstance(value, pd.Series):
        has_words = value.index.is_unique and all(isinstance(key, str) for key in value.index)
        return dict(value.items()) if has_words else {}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    return dict(value) if isinstance(value, Mapping) else {}


def by_name(value: object, parts: Sequence[Hashable]) -> Any:
    """The entries in the order of the `parts` that they name, or else the value as it is.

    Entries that name no part keep their order, and fill the places that are left.
    """
    entries = named(value)
    if not parts or len(entries) != len(parts):
        return value
    ordered = [None] * len(parts)
    free = dict(enumerate(parts))
    for matches in _is_same_name, _is_abbreviation:
        for key in list(entries):
            places = [place for place, part in free.items() if matches(key, part)]
            if len(places) == 1:
                ordered[places[0]] = entries.pop(key)
                del free[places[0]]
    for place, entry in zip(free, entries.values(), strict=True):
        ordered[place] = entry
    return ordered


def _is_same_name(key: Hashable, part: Hashable) -> bool:
    return bool(key == part) or (isinstance(key, str) and _words(key) == _words(part))


def _is_abbreviation(key: Hashable, part: Hashable) -> bool:
    """Whether either shortens the other, as "tp" does "true positives" and "train" "training"."""
    short, long = sorted([_words(key), _words(part)], key=_count_letters)
    if not isinstance(key, str) or _count_letters(short) < SHORTEST_ABBREVIATION:
        return False
    initials = "".join(word[0] for word in long)
    return short == [initials] or all(_starts_a_word(start, long) for start in short)


def _words(name: Hashable) -> list[str]:
    """Its runs of letters and digits, in lower case."""
    return re.findall(r"[^\W_]+", str(name).casefold())


def _count_letters(words: list[str]) -> int:
    return sum(len(word) for word in words)


def _starts_a_word(start: str, words: list[str]) -> bool:
    return any(word.startswith(start) for word in words)
