"""What to tell a learner whose code has raised an error."""

import inspect
import linecache
import re
import traceback
from collections.abc import Callable

# By some words of the error: advice, where the error gives none or would mislead a beginner.
ADVICE = {
    "Expected 2D array": "scikit-learn wants a table. Wrap one column in pd.DataFrame(...).",
    "bitwise_xor": "In Python a power is written **, and ^ means something else.",
    "random_state has no effect": "Keep the seed, and add `shuffle=True` beside it.",
    "is not defined": "Check the spelling. If the name comes from the lesson, copy its code into "
    "your cell: each notebook knows only its own names.",
}

# An array that is used as one True or False gives the same error, whichever of these did it.
JOINING_MASKS = (
    "To join masks, use & or |, with brackets round each side. `and`, `or` and `if` work only on "
    "single values."
)
PYTHONS_OWN = {
    "max": "Python's own `max` cannot compare arrays. For the largest entry, write `values.max()`. "
    "To compare each entry with a number, use `np.maximum`.",
    "min": "Python's own `min` cannot compare arrays. For the smallest entry, write "
    "`values.min()`. To compare each entry with a number, use `np.minimum`.",
    "any": "Python's own `any` cannot read a table. Write `values.any()`.",
    "all": "Python's own `all` cannot read a table. Write `values.all()`.",
}


def headline(error: BaseException) -> str:
    """The kind of error, and the first line of its message."""
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {first_line}"


def explain(error: BaseException, function: Callable[..., object]) -> str:
    """The error, the last line of the learner's own code that ran before it, and any advice."""
    lines = [headline(error)]
    number, code = _last_own_line(error, function)
    if number:
        lines.append(f"That was on line {number} of your cell:\n  {code}")
    return "\n".join(lines + _advice(headline(error), code))


def _last_own_line(error: BaseException, function: Callable[..., object]) -> tuple[int, str]:
    """The number and the code of the last line that ran in the function's notebook, or 0."""
    notebook = getattr(inspect.unwrap(function), "__globals__", None)
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is notebook:
            return number, linecache.getline(frame.f_code.co_filename, number).strip()
    return 0, ""


def _advice(error: str, line: str) -> list[str]:
    if "truth value of a" not in error:
        return [advice for words, advice in ADVICE.items() if words in error]
    code = line.partition("#")[0]
    called = re.findall(r"(?<![\w.])(\w+)\(", code)  # functions, but not methods
    found = [advice for name, advice in PYTHONS_OWN.items() if name in called]
    if not found or re.search(r"\b(and|or|not|if|elif|while)\b", code):
        found.append(JOINING_MASKS)
    return found
