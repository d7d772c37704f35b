"""What the caller of `read_table` may choose."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Literal


@dataclass(frozen=True)
class Options:
    """The arguments of `read_table`. None means "work it out, or ask"."""

    member: str | None = None
    sheet: str | None = None
    table: int | Literal["all"] | None = None
    encoding: str = "utf-8-sig"
    separator: str | None = None
    quotes: bool | None = None
    header_row: int | None = None
    header: bool = True
    decimal: str | None = None
    day_first: bool | None = None
    missing: Iterable[object] = ()
    amounts: bool = False

    @cached_property
    def missing_texts(self) -> list[str]:
        """The caller's codes for a missing value, whether one was given or several."""
        if isinstance(self.missing, Iterable) and not isinstance(self.missing, str):
            return [str(code) for code in self.missing]
        return [str(self.missing)]


def check_options(options: Options) -> None:
    """Stop if an option has a value that means nothing."""
    if options.decimal not in (None, ".", ","):
        raise ValueError(f'decimal={options.decimal!r} must be "." or ",".')
    for name in ("header", "amounts", "day_first", "quotes"):
        value = getattr(options, name)
        left_open = value is None and name in ("day_first", "quotes")
        if value not in (True, False) and not left_open:
            raise ValueError(f"{name}={value!r} must be True or False.")
    if options.separator is not None and not _is_one_character(options.separator):
        raise ValueError(
            f'separator={options.separator!r} must be one character, such as "," or ";".'
        )
    if options.header_row is not None and not _counts_from_one(options.header_row):
        raise ValueError(
            f"header_row={options.header_row!r} must be a line's number, counting from 1."
        )
    if options.table not in (None, "all") and not _counts_from_one(options.table):
        raise ValueError(f'table={options.table!r} must be a number, counting from 1, or "all".')


def _is_one_character(value: object) -> bool:
    return isinstance(value, str) and len(value.encode()) == 1 and value not in '\r\n"'


def _counts_from_one(value: object) -> bool:
    return isinstance(value, Integral) and int(value) >= 1
