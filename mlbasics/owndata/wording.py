"""How values are written in messages and reports."""

from collections.abc import Sequence

LONGEST_VALUE = 60  # characters


def listed(values: Sequence[object], most: int = 5) -> str:
    """The first few values, for a message.

    >>> listed(["a", 2.0, "c"], most=2)
    "'a', 2 and 1 more"
    """
    text = ", ".join(_quoted(value) for value in values[:most])
    if len(values) > most:
        text += f" and {len(values) - most:,} more"
    return text


def _quoted(value: object) -> str:
    text = f"{value:.15g}" if isinstance(value, float) else repr(value)
    if len(text) > LONGEST_VALUE:
        return f"{text[: LONGEST_VALUE - 2]}…{text[-1]}"
    return text


def written(value: object) -> str:
    """A value as a table would show it: no needless decimals, and no time of day at midnight."""
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 10_000 else f"{value:.6g}"
    return str(value).removesuffix(" 00:00:00")


def score(value: float) -> str:
    """A score to two decimals, and never as -0.00."""
    return f"{value:z.2f}"


def amount(value: float) -> str:
    """A number in the table's own units, to about three digits."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def percentage(share: float) -> str:
    """A share to two digits, so that a rare event is never written as 0%.

    >>> percentage(0.282), percentage(0.0011), percentage(0.999)
    ('28%', '0.11%', '99.9%')
    """
    if 0.99 < share < 1:
        return f"{100 * share:.4g}%"
    return f"{float(f'{100 * share:.2g}'):g}%"
