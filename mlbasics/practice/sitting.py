"""One sitting of the drill: choose the next question, mark the answer, and keep the record."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from mlbasics import CommandError
from mlbasics.practice import record
from mlbasics.practice.questions import (
    LETTERS,
    Marked,
    MultipleChoice,
    Numeric,
    Question,
    Variant,
    bank,
)
from mlbasics.practice.saved_sheets import read_sheets
from mlbasics.practice.typed import read_number


@dataclass
class Sitting:
    """The drill's state. `ask` sets `question` and `variant`, and an answer sets `marked`."""

    questions: list[Question]
    folder: Path
    rng: random.Random
    clock: Callable[[], datetime]
    answers: list[record.Answer] = field(default_factory=list)
    unsaved: list[record.Answer] = field(default_factory=list)  # the folder cannot be written to
    question: Question = field(init=False)
    variant: Variant = field(init=False)
    marked: Marked | None = None

    def ask(self) -> None:
        """Move on to the next question. It is the one just answered only if there is no other."""
        just_answered = self.answers[-1].question if self.answers else None
        others = [question for question in self.questions if question.id != just_answered]
        self.rng.shuffle(others)
        standings = record.standings(record.read(self.folder) + self.unsaved)
        self.question = _most_needed(others or self.questions, standings, self.clock())
        self.variant = self.question.draw(self.rng.random())
        self.marked = None

    def answer(self, typed: str) -> Marked:
        """The result. Text that is no answer raises ValueError, and does not count as a miss."""
        if isinstance(self.variant, Numeric):
            return self._keep(self.variant.mark(read_number(typed)))
        return self._keep(self.variant.mark(_read_option(typed, self.variant)))

    def give_up(self) -> Marked:
        return self._keep(Marked(False, self.variant.working))

    def _keep(self, marked: Marked) -> Marked:
        """The result that counts, which is that of the first answer to the question."""
        if self.marked is None:
            self.marked = marked
            answer = record.Answer(self.question.id, self.clock(), marked.right)
            self.answers.append(answer)
            try:
                record.add(self.folder, answer)
            except OSError:
                self.unsaved.append(answer)
        return self.marked


def start_sitting(
    lessons: Sequence[str | int],
    folder: Path,
    seed: int | None = None,
    clock: Callable[[], datetime] = lambda: datetime.now(UTC),
) -> Sitting:
    """A sitting at its first question, on these lessons or else on those the learner has met."""
    try:
        questions = bank(*lessons) if lessons else _questions_met(folder)
    except CommandError as error:
        raise ValueError(str(error)) from None
    if not questions:
        raise ValueError("There are no questions on those lessons. Choose others.")
    sitting = Sitting(questions, folder, random.Random(seed), clock)
    sitting.ask()
    return sitting


def _questions_met(folder: Path) -> list[Question]:
    """The questions on the lessons begun or drilled before, or else those on the first lesson."""
    begun = {sheet.lesson.number for sheet in read_sheets(folder) if sheet.is_started}
    drilled = {answer.question.partition(".")[0] for answer in record.read(folder)}
    everything = bank()
    met = [question for question in everything if question.lesson in begun | drilled]
    return met or [question for question in everything if question.lesson == everything[0].lesson]


def _most_needed(
    questions: list[Question], standings: dict[str, record.Standing], now: datetime
) -> Question:
    """The least known of those that are due, or else a new one, or else the longest unseen."""
    new = [question for question in questions if question.id not in standings]
    seen = {question: standings[question.id] for question in questions if question not in new}
    due = [question for question, standing in seen.items() if standing.due <= now]
    if due:
        return min(due, key=lambda question: (seen[question].stage, seen[question].due))
    if new:
        return new[0]
    return min(seen, key=lambda question: seen[question].last_asked)


def _read_option(typed: str, variant: MultipleChoice) -> str:
    """The option meant by a letter, which may be typed as "b", "B." or "(b)"."""
    options = dict(zip(LETTERS, variant.options, strict=False))
    letter = typed.strip(" .()").upper()
    if letter not in options:
        raise ValueError(f"Type one letter, from A to {max(options)}.")
    return options[letter]
