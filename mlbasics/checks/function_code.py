"""What a function's own code shows, where its results cannot tell two slips apart."""

import ast
import dis
import inspect
import textwrap
from collections.abc import Callable

# Calls that give back something new, and leave what they were given as it was.
RETURN_SOMETHING_NEW = (
    *("fillna", "dropna", "ffill", "bfill", "interpolate", "nan_to_num", "where", "mask"),
    *("replace", "drop", "drop_duplicates", "delete", "assign", "astype", "clip", "reshape"),
    *("sorted", "sort_values", "permutation", "concatenate", "transform", "abs", "sqrt"),
)
IN_PLACE_OPTIONS = ("inplace", "out", "copy")  # with one of these, they may change it after all


def has_a_body(function: Callable[..., object]) -> bool:
    """Whether it looks up any name, or sets any variable, before it returns."""
    code = function.__code__
    has_own_variables = code.co_nlocals > len(inspect.signature(function).parameters)
    return bool(code.co_names) or has_own_variables


def unused_inputs(function: Callable[..., object]) -> list[str]:
    """The inputs that its code never mentions."""
    if not inspect.isfunction(function):
        return []
    code = function.__code__
    used = set(code.co_cellvars)  # those that an inner function reads
    for instruction in dis.get_instructions(code):
        if instruction.opcode in dis.haslocal:
            names = instruction.argval  # one instruction may name two variables
            used.update(names if isinstance(names, tuple) else [names])
    inputs = code.co_varnames[: code.co_argcount]
    return [name for name in inputs if name not in used]


def discarded_call(function: Callable[..., object]) -> str:
    """The first line that works something out and does not keep it, if the code can be read."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, TypeError, SyntaxError):
        return ""
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and _only_returns(node.value):
            return ast.unparse(node.value)
    return ""


def _only_returns(call: ast.expr) -> bool:
    if not isinstance(call, ast.Call):
        return False
    name = ast.unparse(call.func).rpartition(".")[2]
    may_be_in_place = any(keyword.arg in IN_PLACE_OPTIONS for keyword in call.keywords)
    return name in RETURN_SOMETHING_NEW and not may_be_in_place
