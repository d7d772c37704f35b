"""Counting the four outcomes."""

from typing import Any

from helpers import Confusion, confusion, datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers
from mlbasics.checks.binary_labels import EXAMPLE, counts, draw_labels, draw_scores, from_counts

NAMES = ["tp", "fp", "fn", "tn"]
SWAPPED = (
    "You swapped FP and FN. The second word is what the test said, so predicted 1 with actual 0 "
    "is a false positive, and predicted 0 with actual 1 is a false negative."
)


def overwrites_and_swaps(actual: Any, scores: Any, threshold: float) -> tuple[int, int, int, int]:
    scores[:] = scores >= threshold
    return counts(scores.astype(int), actual)


def weighed(grams: float) -> Confusion:
    birds = datasets.load_penguins().dropna(subset="body_mass_g")
    return confusion(birds["species"] == "Gentoo", birds["body_mass_g"], threshold=grams)


def counted(c: Confusion) -> str:
    return f"Your threshold gives TP {c.tp}, FP {c.fp}, FN {c.fn} and TN {c.tn}."


EXERCISES: dict[str, Exercise] = {
    "count_by_hand": Value(
        right=[3, 1, 2, 4],
        reread="True and false positives and negatives",
        parts=NAMES,
        mistakes=[
            Mistake([3, 2, 1, 4], SWAPPED),
            Mistake(
                [4, 2, 1, 3],
                "You took real mail as positive. Positive does not mean good: it is the class "
                "that the filter is looking for.",
            ),
            Mistake(
                [4, 1, 2, 3],
                "You swapped TP and TN. A true positive is a spam message that was called spam.",
            ),
        ],
    ),
    "count_outcomes": Function(
        right=counts,
        reread="Counting with a loop, and with scikit-learn",
        parts=NAMES,
        example=EXAMPLE,
        draw=draw_labels,
        mistakes=[
            Mistake(from_counts(lambda tp, fp, fn, tn: (tp, fn, fp, tn)), SWAPPED),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: (tn, fp, fn, tp)),
                "TP and TN have changed places. That is the order of scikit-learn's `ravel`, and "
                "this function should return TP, FP, FN, TN.",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: (tp, tn, fp, fn)),
                "The counts are right, but in the order TP, TN, FP, FN. Return TP, FP, FN, TN.",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: (tn, fn, fp, tp)),
                "You treat 0 as the positive class. Here 1 is positive.",
            ),
            Mistake(
                lambda actual, predicted: counts(actual[:1], predicted[:1]),
                "You count only the first row. Is your `return` inside the loop?",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: (tp, fp, fn, tn + tp + fp)),
                "Your TN is too large. An `else` belongs only to the `if` just above it, so join "
                "the branches with `elif`.",
            ),
        ],
    ),
    "count_at_threshold": Function(
        right=lambda actual, scores, threshold: counts(actual, scores >= threshold),
        starter=overwrites_and_swaps,
        reread="From scores to labels: the threshold",
        parts=NAMES,
        example=([1, 1, 0, 0, 0], [0.9, 0.5, 0.7, 0.6, 0.1], 0.5),
        draw=lambda rng: (*draw_scores(rng), int(rng.integers(2, 9)) / 10),
        mistakes=[
            Mistake(lambda actual, scores, cut: counts(scores >= cut, actual), SWAPPED),
            Mistake(
                lambda actual, scores, cut: counts(actual, scores > cut),
                "A score that equals the threshold has become negative. At or above is positive.",
            ),
            Mistake(
                lambda actual, scores, cut: (0, 0, 0, len(actual)),
                "Every row ends up in your last branch. The branches still compare the score with"
                " 1 and 0: compare your new label instead.",
            ),
        ],
    ),
    "flipped_matrix": Value(
        right=[30, 8, 2, 60],
        reread="True and false positives and negatives",
        parts=NAMES,
        mistakes=[
            Mistake(
                [30, 2, 8, 60],
                "You read the rows as the actual class. Here they are what the scanner said, so "
                "FP and FN have changed places.",
            ),
            Mistake(
                [60, 8, 2, 30],
                "You read by position, as if this were scikit-learn's layout. Here the positive "
                "class comes first, so the top left cell is TP.",
            ),
            Mistake(
                [60, 2, 8, 30],
                "You took sound as the positive class. The scanner is looking for cracks.",
            ),
        ],
    ),
    "raise_threshold": Choice(
        right="a",
        reread="From scores to labels: the threshold",
        reasons={
            "a": "Rows can only move from predicted positive to predicted negative, so an FP may "
            "become a TN, and a TP may become an FN.",
            "b": "That is what lowering it does. Fewer rows reach a higher threshold, not more.",
            "c": "A stricter test is not a better one. Any ill patient who scored between the two "
            "thresholds is now a false negative.",
            "d": "The scores stay the same, but the matrix counts labels, and those come from the "
            "threshold.",
        },
    ),
    "gentoo_scales": Task(
        right=lambda: 4400,
        reread="From scores to labels: the threshold",
        take=lambda answer: weighed(answers.as_numbers(answer, 1, "one mass, in grams")[0]),
        goal=lambda c: (True, f"That gives TP {c.tp}, FP {c.fp}, FN {c.fn} and TN {c.tn}."),
        mistakes=[
            Mistake(
                lambda: 4.4,
                "That calls every bird a Gentoo. Here the score is a mass in grams, so the "
                "threshold has to be one too.",
                sign=lambda c: c.tn == 0,
            ),
            Mistake(
                lambda: 4000,
                "That gives more than 25 false positives. The threshold is so low that many "
                "heavy birds of the other species reach it.",
                sign=lambda c: c.fp > 25 and c.tn > 0,
                found=counted,
            ),
            Mistake(
                lambda: 4700,
                "That misses more than 12 Gentoos. A higher threshold gives fewer false "
                "positives, but more false negatives.",
                sign=lambda c: c.fn > 12,
                found=counted,
            ),
        ],
    ),
}
