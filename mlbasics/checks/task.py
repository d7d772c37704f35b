"""An exercise with a goal, and many ways to reach it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from mlbasics.checks.error_messages import headline
from mlbasics.checks.plain_values import is_blank, replayed
from mlbasics.checks.verdicts import BLANK, Mistake, Unusable, Verdict


@dataclass(frozen=True)
class Task:
    """An open task: whatever meets the goal, and shows the sign of no mistake, is right.

    `right` and each mistake's `wrong` make an example, for the tests. `take` turns an answer into
    the form that the signs and the goal expect, or raises ValueError to say why it cannot. `goal`
    returns whether the goal is met, and a sentence on how well the answer did.
    """

    right: Callable[[], Any]
    reread: str
    take: Callable[[Any], Any]
    goal: Callable[[Any], tuple[bool, str]]
    mistakes: Sequence[Mistake]

    def judge(self, answer: Any) -> Verdict:
        if is_blank(answer):
            return BLANK
        try:
            return self._judge_taken(self._take(answer))
        except Unusable as error:
            return Verdict("not right yet", str(error))
        except Exception as error:
            return Verdict("your code raised", f"Using your answer gave {headline(error)}")

    def _take(self, answer: object) -> object:
        try:
            return self.take(replayed(answer))
        except ValueError as error:
            raise Unusable(error) from error

    def _judge_taken(self, answer: object) -> Verdict:
        for mistake in self.mistakes:
            if mistake.sign and mistake.sign(answer):
                found = f"{mistake.found(answer)} " if mistake.found else ""
                return Verdict("a known mistake", found + mistake.message, self.reread)
        is_met, report = self.goal(answer)
        if is_met:
            return Verdict("right", report)
        return Verdict("not right yet", report, self.reread)
