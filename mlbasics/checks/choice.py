"""An exercise whose answer is a letter."""

from dataclasses import dataclass

from mlbasics.checks.verdicts import BLANK, Mistake, Verdict


@dataclass(frozen=True)
class Choice:
    """A multiple-choice question, with the reason that each option is right or wrong."""

    right: str
    reread: str
    reasons: dict[str, str]

    @property
    def mistakes(self) -> list[Mistake]:
        return [Mistake(key, why) for key, why in self.reasons.items() if key != self.right]

    def judge(self, answer: object) -> Verdict:
        letter = answer.strip(" ().").lower() if isinstance(answer, str) else None
        if answer is ... or letter == "":
            return BLANK
        if letter not in self.reasons:
            letters = ", ".join(f'"{key}"' for key in self.reasons)
            return Verdict("not right yet", f"Answer with one letter, in quotes: {letters}.")
        if letter == self.right:
            return Verdict("right", self.reasons[letter])
        return Verdict("a known mistake", self.reasons[letter], self.reread)
