"""Find one category that is written in several ways."""

import difflib
import re
import unicodedata

import pandas as pd

from mlbasics.owndata.auditing.columns import holds_text
from mlbasics.owndata.auditing.findings import Finding
from mlbasics.owndata.auditing.missing_codes import USUAL_WORDS

YES = {"yes", "y", "true", "t", "1"}
NO = {"no", "n", "false", "f", "0"}

ACCENTS = re.compile(r"[\u0300-\u036f]")
SEPARATORS = re.compile(
    r"\s+"
    r"|(?<=[a-z])[-_](?=[a-z])"  # between letters only, so that A- stays apart from A
    r"|(?<=[a-z])\."  # after a letter only, so that 1.5 stays apart from 15
)

FEW_CATEGORIES = 50
PAIRS_TO_SHOW = 3

MIN_LETTERS = 5  # shorter words differ by one letter too often
MIN_LETTERS_IN_EACH_WORD = 4  # "Stage II" is no slip for "Stage III"
TIMES_RARER = 20  # than the right spelling
MIN_LIKENESS = 0.9
MIN_LIKENESS_OF_SWAPPED_LETTERS = 0.8


def find_spelling(column: pd.Series, is_target: bool) -> Finding | None:
    """A finding if some categories seem to be one.

    Its `values` are pairs: a spelling, and the commoner one that it seems to stand for.
    """
    if not holds_text(column):
        return None
    counts = column.value_counts()
    is_free_text = len(counts) > max(FEW_CATEGORIES, len(column) / 2)
    if is_free_text:
        return None
    # A rare class of the target is no slip for a common one.
    look_for_slips = len(counts) <= FEW_CATEGORIES and not is_target
    rows_of = {str(spelling): rows for spelling, rows in counts.items()}
    pairs = _odd_spellings(rows_of, look_for_slips)
    if not pairs:
        return None

    examples = [f"{odd!r} beside {usual!r}" for odd, usual in pairs[:PAIRS_TO_SHOW]]
    saw = f"{column.name!r} has {'; '.join(examples)}."
    advice = (
        "A model takes each spelling as a category of its own. If they are one, write it one way."
    )
    return Finding("spelling", column.name, saw, advice, "09", tuple(pairs))


def _odd_spellings(rows_of: dict[str, int], look_for_slips: bool) -> list[tuple[str, str]]:
    """Each odd spelling, with its usual one. `rows_of` lists the commonest spelling first."""
    in_full = _abbreviations(list(rows_of))
    usual: dict[str, str] = {}  # the commonest spelling of each bare word
    pairs = []
    for spelling, rows in rows_of.items():
        word = _bare(spelling)
        word = in_full.get(word, word)
        if word not in usual and look_for_slips and _is_spelt_out(spelling, word):
            far_commoner = [other for other in usual if rows_of[usual[other]] >= TIMES_RARER * rows]
            word = _corrected(word, far_commoner)
        if word in usual:
            pairs.append((spelling, usual[word]))
        else:
            usual[word] = spelling
    return pairs


def _bare(spelling: str) -> str:
    """The letters, without capitals, accents or separators.

    >>> _bare("São-Paulo ")
    'saopaulo'
    """
    accents_apart = unicodedata.normalize("NFKD", spelling).casefold()
    return SEPARATORS.sub("", ACCENTS.sub("", accents_apart))


def _abbreviations(spellings: list[str]) -> dict[str, str]:
    """What each short form stands for: Y beside yes, or M and F beside male and female."""
    words = {spelling.strip(" .").casefold() for spelling in spellings}
    answers = words - USUAL_WORDS
    if answers.issubset(YES | NO) and answers & YES and answers & NO:
        return dict.fromkeys(YES, "yes") | dict.fromkeys(NO, "no")

    letters = {word for word in words if len(word) == 1}
    by_initial = {word[0]: word for word in words if len(word) > 2}
    each_letter_has_one_word = letters == set(by_initial) and len(words) == 2 * len(letters)
    if len(letters) > 1 and each_letter_has_one_word:
        return by_initial
    return {}


def _is_spelt_out(spelling: str, bare: str) -> bool:
    """Whether it is made of words so long that one wrong letter would be a slip."""
    if not bare.isalpha() or len(bare) < MIN_LETTERS:
        return False
    return all(len(word) >= MIN_LETTERS_IN_EACH_WORD for word in spelling.split())


def _corrected(typed: str, words: list[str]) -> str:
    """The first of the words that `typed` could be a slip for, or else `typed` itself."""
    for word in words:
        if abs(len(word) - len(typed)) > 1:
            continue
        has_same_letters = sorted(word) == sorted(typed)
        likeness_needed = MIN_LIKENESS_OF_SWAPPED_LETTERS if has_same_letters else MIN_LIKENESS
        if difflib.SequenceMatcher(None, word, typed).ratio() >= likeness_needed:
            return word
    return typed
