"""Settle whether a column's points and commas are decimal marks or thousands marks."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from mlbasics.owndata.tables import numbers
from mlbasics.owndata.tables.amounts import Numerals

STEADY_SHARE = 0.8  # three digits after a point in more of the values than this suggests decimals

_COMMAS_FOR_THOUSANDS = [*"$£¥₹₩₱฿₪₦円元", "USD", "GBP", "JPY", "INR"]


@dataclass(frozen=True)
class Evidence:
    """What the caller and the rest of the file say about the decimal mark."""

    given: str | None
    any_country: bool  # this kind of file also comes from where 1.234 means 1234
    columns: list[Numerals]

    @cached_property
    def proven(self) -> set[str]:
        """The marks of the columns that can be read in only one way."""
        return {min(column.marks) for column in self.columns if len(column.marks) == 1}

    @cached_property
    def proven_without_lists(self) -> set[str]:
        others = [column for column in self.columns if not _may_be_lists(column)]
        return {min(column.marks) for column in others if len(column.marks) == 1}

    @cached_property
    def has_points(self) -> bool:
        return any("." in "".join(column.digits) for column in self.columns)


def are_ticked_boxes(found: Numerals, evidence: Evidence) -> bool:
    """Whether 1,2 and 2,3 are a form's answers, because the file has decimal points."""
    if found.marks != {","} or not _may_be_lists(found):
        return False
    if evidence.given:
        return evidence.given == "."
    return evidence.has_points and not evidence.any_country


def settle(name: Hashable, found: Numerals, evidence: Evidence) -> str:
    """The column's decimal mark. Stop if it reads either way, and nothing else settles it."""
    if len(found.marks) == 1:
        return min(found.marks)
    if evidence.given:
        return evidence.given
    if not found.marked:  # the mark matters only for rows that come later
        return "," if evidence.proven == {","} else "."
    if mark := _from_evidence(found, evidence):
        return mark

    example = found.marked[0]
    as_point, as_comma = numbers.read_one(example, "."), numbers.read_one(example, ",")
    raise ValueError(
        f"Column {name!r} holds {example}, which is ambiguous: is that a decimal mark, or a "
        f'thousands mark? Pass decimal="." to read it as {as_point:g}, or decimal="," to read it '
        f"as {as_comma:g}."
    )


def _from_evidence(found: Numerals, evidence: Evidence) -> str | None:
    has_commas = any("," in text for text in found.marked)
    is_steady = not has_commas and len(found.marked) > STEADY_SHARE * len(found.digits)
    proven = evidence.proven_without_lists if is_steady else evidence.proven

    if len(proven) == 1:
        is_contradicted = proven == {","} and is_steady and not evidence.any_country
        return None if is_contradicted else min(proven)
    if has_commas:
        return "." if found.unit in _COMMAS_FOR_THOUSANDS else None
    # Money is seldom cut into thousandths, so a point in a price proves nothing.
    mixes_conventions = len(proven) > 1
    if mixes_conventions or evidence.any_country or numbers.is_money(found.unit):
        return None
    return "."


def _may_be_lists(found: Numerals) -> bool:
    """Whether the values could list ticked boxes, as 1,2 does. Halves, as in 1,5, are numbers."""
    are_short = all(re.fullmatch(r"\d,1?\d", text) for text in found.marked)
    return are_short and not all(text.endswith("5") for text in found.marked)
