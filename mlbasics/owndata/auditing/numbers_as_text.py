"""Find a column of numbers that units or remarks have turned into text."""

import pandas as pd

from mlbasics.owndata.auditing.columns import holds_text
from mlbasics.owndata.auditing.findings import Finding
from mlbasics.owndata.auditing.missing_codes import USUAL_WORDS
from mlbasics.owndata.tables.numbers import CODE, is_amount
from mlbasics.owndata.wording import listed

TEXTS_TO_READ = 5_000
MIN_AMOUNT_SHARE = 0.7
MIN_DISTINCT_AMOUNTS = 5  # fewer serve well enough as categories


def find_numbers_as_text(column: pd.Series) -> Finding | None:
    """A finding if a person would read most of a text column as numbers."""
    if not holds_text(column):
        return None
    known = column.dropna()
    if not _are_mostly_amounts(known.head(TEXTS_TO_READ).tolist()):
        return None

    texts = known.drop_duplicates()
    unreadable = texts[pd.to_numeric(texts, errors="coerce").isna()].tolist()
    saw = f"{column.name!r} looks like numbers, but is text"
    saw += f", with {listed(unreadable)}." if unreadable else "."
    advice = (
        "As categories, the values would lose their order and size. "
        "Take out any units and remarks, and make the column numeric."
    )
    return Finding("numbers_as_text", column.name, saw, advice, "09")


def _are_mostly_amounts(texts: list[str]) -> bool:
    """Whether most texts are like 5 or "12 kg". One code such as 00123 makes them all labels."""
    texts = [text.strip() for text in texts]
    texts = [text for text in texts if text.lower() not in USUAL_WORDS]
    distinct = set(texts)
    if any(CODE.fullmatch(text) for text in distinct):
        return False
    amounts = {text for text in distinct if is_amount(text)}
    rows_with_amounts = [text for text in texts if text in amounts]
    are_most = len(rows_with_amounts) > MIN_AMOUNT_SHARE * len(texts)
    return are_most and len(amounts) >= MIN_DISTINCT_AMOUNTS
