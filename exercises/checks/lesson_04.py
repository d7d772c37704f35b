"""Curves, AUC, and choosing a threshold."""

from typing import Any, NamedTuple

import numpy as np

from helpers import Confusion, confusion, datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers, models
from mlbasics.checks.binary_labels import counts, draw_scores
from mlbasics.checks.leaks import has_seen_the_held_back

GRADES = ["clump_thickness", "marginal_adhesion", "bland_chromatin"]


def point(actual: Any, flagged: Any) -> tuple[float, float]:
    return flagged[actual == 0].mean(), flagged[actual == 1].mean()


def pairs(actual: Any, scores: Any, tie: float) -> float:
    gaps = np.subtract.outer(scores[actual == 1], scores[actual == 0])
    return float(np.mean((gaps > 0) + tie * (gaps == 0)))


def costs(actual: Any, scores: Any, thresholds: Any, fp_cost: int, fn_cost: int) -> Any:
    errors = np.array([counts(actual, scores >= threshold)[1:3] for threshold in thresholds])
    return errors @ [fp_cost, fn_cost]


def one_is_cheapest(rng: np.random.Generator) -> tuple[Any, ...]:
    while True:
        case: Any = (*draw_scores(rng), np.arange(2, 9, 2) / 10, *rng.integers(1, 6, 2).tolist())
        if np.sum(costs(*case) == costs(*case).min()) == 1:
            return tuple(case)


def lumps() -> Any:
    from sklearn.model_selection import train_test_split

    samples = datasets.load_wisconsin()
    y = (samples["diagnosis"] == "malignant").astype(int)
    return train_test_split(samples[GRADES], y, test_size=0.3, stratify=y, random_state=0)


def logistic(leak: bool = False) -> Any:
    from sklearn.linear_model import LogisticRegression

    X, y = lumps()[leak::2]
    return LogisticRegression(solver="newton-cholesky").fit(X, y)


class Screen(NamedTuple):
    c: Confusion
    leaks: bool


def screened(answer: Any) -> Screen:
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise ValueError("The answer should be a pair: (model, threshold).")
    model = answers.as_model(answer[0])
    (threshold,) = answers.as_numbers(answer[1], 1, "one threshold")
    if not hasattr(model, "predict_proba"):
        raise ValueError("This model gives no scores. Use one that has `predict_proba`.")
    _, X_valid, _, y_valid = lumps()
    scores = model.predict_proba(models.own_columns(model, X_valid))[:, 1]
    leaks = has_seen_the_held_back(model, lumps())
    return Screen(confusion(y_valid, scores, threshold=threshold), leaks)


EXERCISES: dict[str, Exercise] = {
    "auc_by_hand": Value(
        right=8.5 / 12,
        reread="AUC: the area under the ROC curve",
        mistakes=[
            Mistake(8 / 12, "You counted the tied pair as a loss. A tie counts half."),
            Mistake(9 / 12, "You counted the tied pair as a win. A tie counts half."),
            Mistake(3.5 / 12, "You counted the pairs that the negative wins. Count the others."),
            Mistake(8.5, "That is the number of pairs won. Divide by the number of pairs."),
        ],
    ),
    "roc_point": Function(
        right=lambda actual, scores, threshold: point(actual, scores >= threshold),
        reread="The ROC curve",
        parts=["fpr", "tpr"],
        example=([1, 1, 0, 0, 0], [0.9, 0.5, 0.7, 0.3, 0.1], 0.5),
        draw=lambda rng: (*draw_scores(rng), int(rng.integers(2, 8)) / 10),
        mistakes=[
            Mistake(
                lambda actual, scores, cut: point(actual, scores >= cut)[::-1],
                "The two rates have changed places. The false positive rate goes across the page, "
                "so it comes first.",
            ),
            Mistake(
                lambda actual, scores, cut: point(actual, scores > cut),
                "You leave out rows that tie with the threshold. At or above it is flagged.",
            ),
            Mistake(
                lambda actual, scores, cut: np.abs(np.array([1, 0]) - point(actual, scores >= cut)),
                "Your first number is the specificity. The false positive rate is 1 minus that.",
            ),
            Mistake(
                lambda actual, scores, cut: np.divide(
                    counts(actual, scores >= cut)[1::-1], len(actual)
                ),
                "You divided by all the rows. Each rate is a share of one class.",
            ),
            Mistake(
                lambda actual, scores, cut: counts(actual, scores >= cut)[1::-1],
                "Those are the counts, FP and TP. Divide each by the size of its class.",
            ),
        ],
    ),
    "cheapest_threshold": Function(
        right=lambda actual, scores, thresholds, fp_cost, fn_cost: thresholds[
            costs(actual, scores, thresholds, fp_cost, fn_cost).argmin()
        ],
        reread="Choosing the threshold from costs",
        example=([1, 1, 0, 0, 0], [0.9, 0.3, 0.5, 0.4, 0.1], [0.2, 0.4, 0.8], 1, 5),
        draw=one_is_cheapest,
        mistakes=[
            Mistake(
                lambda actual, scores, cuts, a, b: cuts[costs(actual, scores, cuts, b, a).argmin()],
                "The two costs have changed places. `fp_cost` is paid for each false positive, and "
                "`fn_cost` for each false negative.",
            ),
            Mistake(
                lambda actual, scores, cuts, a, b: cuts[costs(actual, scores, cuts, 1, 1).argmin()],
                "You count the mistakes without their costs, which finds the best accuracy.",
            ),
            Mistake(
                lambda actual, scores, cuts, a, b: cuts[costs(actual, scores, cuts, 1, 5).argmin()],
                "You are using the lesson's costs, 1 and 5. Use `fp_cost` and `fn_cost`.",
            ),
            Mistake(
                lambda *case: costs(*case).argmin(),
                "That is the position of the cheapest threshold. Use it to pick out the threshold.",
            ),
            Mistake(
                lambda *case: costs(*case).min(),
                "That is the lowest cost. Return the threshold that achieves it.",
            ),
            Mistake(
                lambda actual, scores, cuts, a, b: cuts[
                    costs(actual, scores, cuts + 1e-9, a, b).argmin()
                ],
                "You leave a score that equals the threshold unflagged. At or above it is flagged.",
            ),
        ],
    ),
    "ranking_auc": Function(
        right=lambda actual, scores: pairs(actual, scores, 0.5),
        starter=lambda actual, scores: max(pairs(actual, scores, 1), 1 - pairs(actual, scores, 1)),
        reread="AUC: the area under the ROC curve",
        example=([1, 1, 0, 0], [0.2, 0.5, 0.5, 0.9]),
        draw=draw_scores,
        mistakes=[
            Mistake(
                lambda actual, scores: pairs(actual, scores, 1),
                "It can go below 0.5 now, but a tie still counts as a whole win. It is worth half.",
            ),
            Mistake(
                lambda actual, scores: pairs(actual, scores, 0),
                "A tie now counts as a loss. It is worth half a win.",
            ),
            Mistake(
                lambda actual, scores: 0.5 + abs(pairs(actual, scores, 0.5) - 0.5),
                "Ties are right, but your result is never below 0.5. An AUC can be, and reversing "
                "it hides the fact that the scores are backwards.",
            ),
        ],
    ),
    "low_auc": Choice(
        right="c",
        reread="AUC: the area under the ROC curve",
        reasons={
            "a": "Scores that know nothing give about 0.5. To lose nine pairs in ten, they must "
            "know a great deal.",
            "b": "AUC covers every threshold at once, so moving the threshold cannot change it.",
            "c": "The ranking is excellent and backwards. Reversed, its AUC is 0.91.",
            "d": "Rare positives lower the precision. They leave the AUC alone, as it compares "
            "one positive with one negative.",
        },
    ),
    "screening_threshold": Task(
        right=lambda: (logistic(), 0.15),
        reread="Choosing the threshold from costs",
        take=screened,
        goal=lambda s: (True, f"It misses no cancer, with a specificity of {s.c.specificity:.2f}."),
        mistakes=[
            Mistake(
                lambda: (logistic(), 0.5),
                "At least one malignant lump scores below your threshold, and is missed. Go "
                "lower, and if you round a score, round it down.",
                sign=lambda s: s.c.fn > 0 and not s.leaks,
            ),
            Mistake(
                lambda: (logistic(), 0.01),
                "Nothing is missed, but the specificity is below 0.85. Flagging everyone would "
                "miss nothing too: raise the threshold as far as you safely can.",
                sign=lambda s: s.c.fn == 0 and s.c.specificity < 0.85 and not s.leaks,
            ),
            Mistake(
                lambda: (logistic(leak=True), 0.15),
                "This model has learnt from the validation set, which then cannot judge it. Fit "
                "it on the training set alone.",
                sign=lambda s: s.leaks,
            ),
        ],
    ),
}
