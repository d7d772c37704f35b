"""A trial calls a function on one case. A run is the record of what the function did."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from mlbasics.checks import cases
from mlbasics.checks.cases import Case, Style
from mlbasics.checks.named_parts import by_name, named
from mlbasics.checks.plain_values import plain, same

AnyFunction = Callable[..., Any]


@dataclass(frozen=True)
class Run:
    result: Any = None
    facts: Any = None  # what is compared: the result, or the exercise's view of it
    error: BaseException | None = None
    changed_input: int | None = None  # the position of the first input that it altered
    names: Sequence[Hashable] = ()  # of the result's parts, if it gave them any


@dataclass(frozen=True)
class Trial:
    """A case, and how to read a result. `Function` explains `parts`, `view` and `probe`."""

    case: Case
    parts: Sequence[Hashable]
    view: AnyFunction | None
    probe: AnyFunction | None

    def run(self, function: AnyFunction, style: Style) -> Run:
        inputs = cases.fresh_inputs(self.case, style)
        try:
            returned = self.probe(function, *inputs) if self.probe else function(*inputs)
            result = plain(by_name(returned, self.parts))
        except (Exception, SystemExit) as error:
            return Run(error=error)
        return Run(
            result=result,
            facts=self._facts(result),
            changed_input=_first_changed(self.case, inputs),
            names=list(named(returned)),
        )

    def _facts(self, result: object) -> object:
        if not self.view:
            return result
        try:
            return plain(self.view(result, *self.case))
        except (TypeError, ValueError, AttributeError, IndexError):
            return "a result of the wrong shape"


def run_all(function: AnyFunction, trials: list[Trial], style: Style) -> list[Run]:
    return [trial.run(function, style) for trial in trials]


def run_in_best_style(function: AnyFunction, trials: list[Trial], right: list[Run]) -> list[Run]:
    """The runs on arrays or, for a function that cannot take arrays, on lists or pandas objects."""
    example = trials[0]
    on_arrays = run_all(function, trials, cases.array_style(example.case))
    if not on_arrays[0].error:
        return on_arrays

    for style in cases.other_styles(example.case) + cases.mixed_styles(example.case):
        if agrees(right[0], example.run(function, style)):
            runs = run_all(function, trials, style)
            if all_agree(right, runs):
                return runs

    # A wrong result in another style counts only if arrays were plainly the wrong type.
    if isinstance(on_arrays[0].error, AttributeError | TypeError):
        for style in cases.other_styles(example.case):
            if not example.run(function, style).error:
                return run_all(function, trials, style)
    return on_arrays


def agrees(ours: Run, theirs: Run, times: float = 1) -> bool:
    """Whether two runs found the same facts, or raised the same kind of error."""
    return type(ours.error) is type(theirs.error) and same(ours.facts, theirs.facts, times=times)


def all_agree(ours: list[Run], theirs: list[Run], times: float = 1) -> bool:
    return all(agrees(a, b, times) for a, b in zip(ours, theirs, strict=True))


def _first_changed(before: Case, after: list[object]) -> int | None:
    for place, (old, new) in enumerate(zip(before, after, strict=True)):
        if not same(plain(old), plain(new), tolerance=0):
            return place
    return None
