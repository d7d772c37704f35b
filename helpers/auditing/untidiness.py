"""Findings about values that are absent, mistyped or lopsided."""

import difflib
import re
import unicodedata

import numpy as np
import pandas as pd

from helpers.auditing.findings import Finding
from helpers.tables.columns import AMOUNT, BLANKS, CODE

_NUMBER_CODES = [-1, -9, *(sign * (10**n - 1) for n in range(2, 10) for sign in (1, -1))]
_WORD_CODES = ({word.lower() for word in BLANKS} | {""}) - {"none"}  # "none" is often an answer


def missing(x: pd.Series, is_target: bool) -> Finding | None:
    if not x.hasnans:
        return None
    saw = f"{x.name!r} is blank in {x.isna().sum():,} of {len(x):,} rows."
    advice = (
        "Those rows can neither teach nor test. Leave them out, and never fill a target."
        if is_target
        else "Dropping them can add bias. Fill from the training rows, and keep a flag."
    )
    return Finding("missing", x.name, saw, advice, "08")


def missing_code(x: pd.Series, is_target: bool) -> Finding | None:
    if x.dtype == "str":
        codes = [word for word in x.dropna().unique() if word.strip().lower() in _WORD_CODES]
    elif x.dtype.kind in "if":
        rest = x[np.isfinite(x) & ~x.isin(_NUMBER_CODES)]
        present = x[x.isin(_NUMBER_CODES)].unique().tolist()
        codes = [code for code in present if _stands_apart(code, rest)]
        codes += x[np.isinf(x)].unique().tolist()
    else:
        codes = []
    if not codes:
        return None
    saw = f"{x.name!r} holds {_listed(codes)} in {x.isin(codes).sum():,} of {len(x):,} rows."
    advice = (
        "That often stands for a missing value, and a model would take it as real. "
        "If it does here, make it a blank."
    )
    return Finding("missing_code", x.name, saw, advice, "08", tuple(codes))


def _stands_apart(code: float, rest: pd.Series) -> bool:
    if rest.nunique() < 2:
        return False
    gap = max(rest.min() - code, code - rest.max())
    impossible = code < 0 <= rest.min() and (code < -1 or (rest.min() > 0 and rest.nunique() > 5))
    return bool(impossible or gap > max(rest.max() - rest.min(), 2))


def spelling(x: pd.Series, is_target: bool) -> Finding | None:
    """Its `values` are pairs: a spelling, and the commoner one that it seems to stand for."""
    if x.dtype != "str" or (len(counts := x.value_counts()) > max(50, len(x) / 2)):
        return None
    usual: dict[str, str] = {}
    pairs = []
    for word in map(str, counts.index):
        bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word).casefold())
        bare = re.sub(r"\s+|(?<=[a-z])(?:[-_](?=[a-z])|\.)", "", bare)
        if bare not in usual and len(counts) <= 50 and len(bare) >= 5 and bare.isalpha():
            common = [key for key in usual if counts[usual[key]] >= 20 * counts[word]]
            bare = next((key for key in common if _a_slip_of(key, bare)), bare)
        if usual.setdefault(bare, word) != word:
            pairs.append((word, usual[bare]))
    if not pairs:
        return None
    saw = f"{x.name!r} has {'; '.join(f'{odd!r} beside {right!r}' for odd, right in pairs[:3])}."
    advice = (
        "A model takes each spelling as a category of its own. If they are one, write it one way."
    )
    return Finding("spelling", x.name, saw, advice, "09", tuple(pairs))


def _a_slip_of(word: str, typed: str) -> bool:
    close = abs(len(word) - len(typed)) <= 1 and difflib.SequenceMatcher(None, word, typed).ratio()
    return close >= (0.8 if sorted(word) == sorted(typed) else 0.9)


def numbers_as_text(x: pd.Series, is_target: bool) -> Finding | None:
    if x.dtype != "str":
        return None
    words = [w for w in map(str.strip, x.dropna()[:5000]) if w.lower() not in _WORD_CODES]
    amounts = [word for word in words if AMOUNT.fullmatch(word)]
    if (
        len(amounts) <= 0.7 * len(words)
        or len(set(amounts)) < 5
        or any(map(CODE.fullmatch, amounts))
    ):
        return None
    odd = x[x.notna() & pd.to_numeric(x, errors="coerce").isna()].unique().tolist()
    saw = f"{x.name!r} looks like numbers, but is text{f', with {_listed(odd)}' if odd else ''}."
    advice = (
        "As categories, the values would lose their order and size. "
        "Take out any units and remarks, and make the column numeric."
    )
    return Finding("numbers_as_text", x.name, saw, advice, "09")


def constant(x: pd.Series, is_target: bool) -> Finding | None:
    """One value among blanks is a tick box, and does vary."""
    if x.nunique(dropna=is_target) > 1:
        return None
    saw = f"{x.name!r} is {_listed(x.dropna()[:1].tolist()) or 'blank'} in every row."
    advice = (
        "There is nothing to predict." if is_target else "It can tell a model nothing. Drop it."
    )
    return Finding("constant", x.name, saw, advice, "10")


def imbalance(y: pd.Series) -> Finding | None:
    counts = y.value_counts()
    if len(counts) < 2:
        return None
    if rare := counts.index[counts < 5].tolist():
        saw = f"{y.name!r} has classes too rare to split, with under 5 rows: {_listed(rare)}."
        advice = (
            "They cannot be both learnt and tested. Collect more, merge them, or leave them out."
        )
        return Finding("imbalance", y.name, saw, advice, "11", tuple(rare))
    if counts.iloc[-1] * 8 > counts.iloc[0]:
        return None
    (common, *_, scarce), total = counts.index.tolist(), counts.sum()
    saw = f"{y.name!r} is {scarce!r} in only {counts.iloc[-1]:,} of {total:,} rows."
    advice = (
        f"Always answering {common!r} is right {counts.iloc[0] / total:.0%} of the time, so "
        "accuracy will mislead. Stratify, and look at each class's sensitivity."
    )
    return Finding("imbalance", y.name, saw, advice, "03", (scarce,))


def _listed(values: list[object]) -> str:
    shown = [f"{v:.15g}" if isinstance(v, float) else repr(v)[:40] for v in values[:4]]
    return ", ".join(shown) + (" and others" if len(values) > 4 else "")


IN_EACH_COLUMN = [missing_code, numbers_as_text, spelling, constant, missing]
