"""An exercise whose answer is a function. It is judged by what it does, on many inputs."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from mlbasics.checks.cases import Case, array_style, with_arrays
from mlbasics.checks.error_messages import explain
from mlbasics.checks.function_code import discarded_call, has_a_body, unused_inputs
from mlbasics.checks.given_code import GivenCode, read_given_code
from mlbasics.checks.plain_values import is_blank, plain, same, written
from mlbasics.checks.trials import (
    AnyFunction,
    Run,
    Trial,
    agrees,
    all_agree,
    run_all,
    run_in_best_style,
)
from mlbasics.checks.verdicts import BLANK, NOT_A_FUNCTION, PERCENTAGE, Mistake, Verdict

DRAWN_CASES = 20


@dataclass(frozen=True)
class Function:
    """A function to write or, with a `starter`, to mend.

    It is tried on the small `example` and on cases made by `draw`. If many results are right,
    `view(result, *case)` reduces one to the facts that they share, and `wanted` names those.
    If one call cannot show them all, `probe(function, *case)` makes the calls and gives the result.
    """

    right: AnyFunction
    reread: str
    example: Case
    draw: Callable[[np.random.Generator], Case]
    mistakes: Sequence[Mistake]
    starter: AnyFunction | None = None
    awkward: Sequence[Case] = ()  # cases that chance would seldom draw
    also_right: Sequence[AnyFunction] = ()
    view: AnyFunction | None = None
    wanted: str = ""
    faults: Sequence[str] = ()  # what to say when each of the facts is wrong
    parts: Sequence[str] = ()  # names for the result's entries, by which a dict is read
    probe: AnyFunction | None = None
    master_sheet: Path | None = None  # filled in when the lesson's file is loaded

    def judge(self, answer: object) -> Verdict:
        if answer is ...:
            return BLANK
        if not callable(answer):
            return Verdict("not right yet", NOT_A_FUNCTION)
        runs = self._run(answer)
        if verdict := self._judge_unfinished(answer, runs):
            return verdict
        if not self._is_right(runs):
            return self._judge_wrong(answer, runs)
        return self._judge_changed_inputs(runs) or Verdict("right")

    # Running

    @cached_property
    def cases(self) -> list[Case]:
        rng = np.random.default_rng(0)
        drawn = [self.draw(rng) for _ in range(DRAWN_CASES)]
        return [with_arrays(case) for case in [self.example, *self.awkward, *drawn]]

    @cached_property
    def _right_runs(self) -> list[Run]:
        trials = [Trial(case, self.parts, self.view, self.probe) for case in self.cases]
        return run_all(self.right, trials, array_style(self.example))

    def _run(self, function: AnyFunction) -> list[Run]:
        trials = [
            Trial(case, self.parts or right.names, self.view, self.probe)
            for case, right in zip(self.cases, self._right_runs, strict=True)
        ]
        return run_in_best_style(function, trials, self._right_runs)

    @cached_property
    def _run_ours(self) -> Callable[[AnyFunction], list[Run]]:
        """`_run` for the exercise's own functions, whose runs need working out only once."""
        return cache(self._run)

    @cached_property
    def _given(self) -> GivenCode:
        return read_given_code(self.master_sheet)

    # Judging

    def _judge_unfinished(self, answer: AnyFunction, runs: list[Run]) -> Verdict | None:
        if all(type(run.error) is NotImplementedError for run in runs):
            return BLANK
        if all(is_blank(run.result) for run in runs):
            if self._given.defines(answer) and has_a_body(answer) and self._given.is_edited(answer):
                message = "Your function still returns the dots. Put your result in their place."
                return Verdict("not right yet", message)
            return BLANK
        if self._acts_as_starter(runs) and (
            answer is self.starter or not self._given.is_edited(answer)
        ):
            return Verdict("not attempted", "It still behaves just like the code you were given.")
        return None

    def _acts_as_starter(self, runs: list[Run]) -> bool:
        if not self.starter:
            return False
        pairs = zip(self._run_ours(self.starter), runs, strict=True)
        return all(agrees(a, b) and a.changed_input == b.changed_input for a, b in pairs)

    def _is_right(self, runs: list[Run]) -> bool:
        if all_agree(self._right_runs, runs):
            return True
        return any(all_agree(self._run_ours(other), runs) for other in self.also_right)

    def _judge_changed_inputs(self, runs: list[Run]) -> Verdict | None:
        for case, run in zip(self.cases, runs, strict=True):
            if run.changed_input is not None:
                name = self._input_names[run.changed_input]
                message = (
                    f"The result is right, but your function changes `{name}`, so whoever calls it "
                    "loses their data. Build a new list or array, or work on a `.copy()`: a slice "
                    f"of an array is not a copy.\nIt happened with:\n{self._describe(case)}"
                )
                return Verdict("a known mistake", message)
        return None

    def _judge_wrong(self, answer: AnyFunction, runs: list[Run]) -> Verdict:
        always_returns = all(run.result is not None for run in runs)
        if always_returns and (line := discarded_call(answer)):
            failure = self._show_first_failure(answer, runs)
            message = (
                f"The result of this line is not kept, so the line does nothing:\n  {line}\n"
                "It gives back a new value, and leaves the old one as it was. Give the result a "
                f"name with `=`, and use that name.\n{failure.message}"
            )
            return Verdict("a known mistake", message)
        for mistake in self.mistakes:
            if all_agree(self._run_ours(mistake.wrong), runs):
                return Verdict("a known mistake", mistake.message, self.reread)
        if all(run.result is None and not run.error for run in runs):
            message = "Your function gives back None. It needs a `return`: printing is not enough."
            return Verdict("a known mistake", message)
        if inspect.isroutine(runs[0].result):
            message = f"You return the method `{runs[0].result.__name__}` itself. Put () after it."
            return Verdict("a known mistake", message)
        if all_agree(self._right_runs, runs, times=100):
            return Verdict("a known mistake", PERCENTAGE)
        return self._show_first_failure(answer, runs)

    # Explaining

    def _show_first_failure(self, answer: AnyFunction, runs: list[Run]) -> Verdict:
        """The first case that goes wrong, after anything that can be said about it in words."""
        compared = zip(self.cases, self._right_runs, runs, strict=True)
        case, ours, theirs = next((case, a, b) for case, a, b in compared if not agrees(a, b))
        if theirs.error:
            message = f"{explain(theirs.error, answer)}\nIt was given:\n{self._describe(case)}"
            return Verdict("your code raised", message)
        remarks = [self._first_fault(ours, theirs), _ignored_inputs(answer, runs)]
        lines = [
            *(remark for remark in remarks if remark),
            "Given:",
            self._describe(case),
            "the result is:",
            f"  yours: {written(theirs.result)}",
            f"  right: {self.wanted or written(ours.result)}",
        ]
        return Verdict("not right yet", "\n".join(lines), self.reread)

    def _first_fault(self, ours: Run, theirs: Run) -> str:
        if self.view and isinstance(theirs.facts, list):
            for fault, wanted, found in zip(self.faults, ours.facts, theirs.facts, strict=False):
                if wanted != found:
                    return fault
        return ""

    @property
    def _input_names(self) -> list[str]:
        return list(inspect.signature(self.right).parameters)

    def _describe(self, case: Case) -> str:
        lines = []
        for name, value in zip(self._input_names, case, strict=True):
            text = repr(value) if isinstance(value, dict) else written(plain(value))
            lines.append(f"  {name} = {text}")
        return "\n".join(lines)


def _ignored_inputs(answer: AnyFunction, runs: list[Run]) -> str:
    """A sentence, if the function takes no notice of some or all of its inputs."""
    if all(same(runs[0].result, run.result, tolerance=0) for run in runs):
        return "Your result was the same for every input that the check tried."
    unused = " or ".join(f"`{name}`" for name in unused_inputs(answer))
    return f"Your function never uses {unused}." if unused else ""
