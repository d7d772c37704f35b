"""The metrics made from the four counts."""

from typing import Any

from helpers import Confusion, confusion, datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers
from mlbasics.checks.binary_labels import EXAMPLE, draw_labels, from_counts

ROWS = "Sensitivity (recall) and specificity"


def judged(answer: Any) -> Confusion:
    bad = datasets.load_credit()["status"] == "bad"
    return confusion(bad, answers.as_mask(answer, len(bad)))


def rule(query: str) -> Any:
    return datasets.load_credit().eval(query)


EXERCISES: dict[str, Exercise] = {
    "measures_by_hand": Value(
        right=[0.75, 0.875, 0.6, 0.85],
        reread=ROWS,
        parts=["sensitivity", "specificity", "precision", "accuracy"],
        mistakes=[
            Mistake(
                [0.6, 0.875, 0.75, 0.85],
                "Sensitivity and precision have changed places. Sensitivity is a share of the "
                "ill, and precision a share of the positive results.",
            ),
            Mistake(
                [0.6, 140 / 150, 0.75, 0.85],
                "You swapped FP and FN throughout. The ill are TP + FN, and the healthy TN + FP.",
            ),
            Mistake(
                [0.75, 0.125, 0.6, 0.85],
                "Your specificity is the share of the healthy who were alarmed, which is the false "
                "positive rate. Specificity is the share who were cleared.",
            ),
            Mistake(
                [0.75, 140 / 150, 0.6, 0.85],
                "Your specificity is a share of the negative results, which is the NPV. It should "
                "be a share of the healthy, TN + FP.",
            ),
            Mistake(
                [0.75, 0.7, 0.6, 0.85],
                "Your specificity is a share of all 200 patients. It should be a share of the "
                "healthy.",
            ),
            Mistake(
                [0.75, 0.9, 0.6, 0.85],
                "You took all 200 patients as healthy for the specificity. The ill are not in "
                "that row.",
            ),
        ],
    ),
    "specificity": Function(
        right=from_counts(lambda tp, fp, fn, tn: tn / (tn + fp)),
        reread=ROWS,
        example=EXAMPLE,
        draw=draw_labels,
        mistakes=[
            Mistake(
                from_counts(lambda tp, fp, fn, tn: fp / (tn + fp)),
                "That is the false positive rate: the share of the healthy who are alarmed. "
                "Specificity, the true negative rate, is the share who are cleared.",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: tn / (tn + fn)),
                "That is TN / (TN + FN), the NPV, which you also get by swapping FP and FN. "
                "Specificity is a share of the healthy, who are TN + FP.",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: tp / (tp + fn)),
                "That is sensitivity, which looks at the ill. Specificity looks at the healthy.",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: tp / (tp + fp)),
                "That is precision, a share of the positive results. Specificity is a share of "
                "the healthy.",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: tn / tn + fp),
                "The brackets are missing. Python divides first, so `tn / tn + fp` is 1 + FP.",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: tn / (tp + fp + fn + tn)),
                "You divided by everyone. Specificity asks only about the healthy, TN + FP.",
            ),
        ],
    ),
    "f1": Function(
        right=from_counts(lambda tp, fp, fn, tn: 2 * tp / (2 * tp + fp + fn)),
        reread="F1: precision and recall in one number",
        example=EXAMPLE,
        draw=draw_labels,
        mistakes=[
            Mistake(
                from_counts(lambda tp, fp, fn, tn: (tp / (tp + fp) + tp / (tp + fn)) / 2),
                "That is the ordinary mean of precision and recall, which stays high when only one "
                "of them is. F1 is their harmonic mean.",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: tp / (2 * tp + fp + fn)),
                "That is half of F1: the 2 on top of the fraction is missing.",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: 2 * tp / (tp + fp + fn)),
                "TP is doubled on top of the fraction but not underneath, so this can exceed 1.",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: 3 * tp / (tp + fn)),
                "The brackets round `precision + recall` are missing, so Python divides by "
                "the precision alone.",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: 2 / ((tp + fn) / tp + (tn + fp) / tn)),
                "You took the harmonic mean of recall and specificity. F1 pairs recall "
                "with precision, and never looks at TN.",
            ),
            Mistake(
                from_counts(lambda tp, fp, fn, tn: (tp + tn) / (tp + fp + fn + tn)),
                "That is accuracy, which gives credit for true negatives. F1 leaves them out.",
            ),
        ],
    ),
    "true_rates": Function(
        right=lambda tp, fp, fn, tn: (tp / (tp + fn), tn / (tn + fp)),
        starter=lambda tp, fp, fn, tn: (tp / tp + fn, fp / (tn + fp)),
        reread=ROWS,
        parts=["tpr", "tnr"],
        example=(3, 2, 1, 4),
        draw=lambda rng: tuple(rng.integers(1, 30, 4).tolist()),
        mistakes=[
            Mistake(
                lambda tp, fp, fn, tn: (tp / (tp + fn), fp / (tn + fp)),
                "The TPR is now right. Your TNR is still the share of the healthy who are alarmed, "
                "and that is the false positive rate.",
            ),
            Mistake(
                lambda tp, fp, fn, tn: (tp / tp + fn, tn / (tn + fp)),
                "The TNR is now right. Your TPR is still above 1, because Python divides before it "
                "adds.",
            ),
            Mistake(
                lambda tp, fp, fn, tn: (tp / (tp + fp), tn / (tn + fn)),
                "Those are precision and NPV, which run down the columns. A rate runs along a row.",
            ),
            Mistake(
                lambda tp, fp, fn, tn: (tp / (tp + fn), tn / (tn + fn)),
                "The TPR is now right. Your TNR has become the NPV: the healthy are TN + FP.",
            ),
        ],
    ),
    "positive_result": Value(
        right=400 / (400 + 950),
        reread="A rare disease: precision depends on prevalence",
        mistakes=[
            Mistake(
                0.8,
                "That is the sensitivity: the share of the cheats who test positive. You were "
                "asked for the share of those who test positive who are cheats.",
            ),
            Mistake(
                80 / 90,
                "That would be right if half of the athletes cheated. The clean ones are far more "
                "numerous, and so are their false alarms.",
            ),
            Mistake(
                400 / 950,
                "You divided TP by FP. Divide by all the positive results, TP + FP.",
            ),
            Mistake(
                450 / (450 + 1900),
                "You swapped sensitivity and specificity. Sensitivity applies to the cheats.",
            ),
            Mistake(
                400 / 1400,
                "You took the false alarms from all the athletes. Only the clean ones can have "
                "one.",
            ),
            Mistake(
                0.04,
                "That is the share of all athletes who are caught. Divide by the share who test "
                "positive.",
            ),
            Mistake(
                500 / 1450,
                "You counted every cheat as caught. The test misses some.",
            ),
        ],
    ),
    "choose_measure": Choice(
        right="d",
        reread="What to take away",
        reasons={
            "a": "A model that flags nothing is 99.8% accurate here, and finds no fraud at all.",
            "b": "Flag every payment and recall is perfect, but the office cannot call everyone.",
            "c": "Both count mostly honest payments, and both are near 1 for a model that flags "
            "nothing.",
            "d": "Recall says how much fraud is found, and precision how many of the calls "
            "are worth making. Neither counts the many true negatives.",
        },
    ),
    "credit_rule": Task(
        right=lambda: rule("records == 'yes' or seniority < 2"),
        reread="Matthews correlation: all four cells",
        take=judged,
        goal=lambda c: (c.mcc >= 0.32, f"Your rule has an MCC of {c.mcc:.3f}. The goal is 0.32."),
        mistakes=[
            Mistake(
                lambda: rule("age < 0"),
                "Your rule gives everyone the same answer, so its MCC is 0/0. It may be accurate, "
                "but it is only a baseline.",
                sign=lambda c: c.tp + c.fp == 0 or c.tn + c.fn == 0,
            ),
            Mistake(
                lambda: rule("records == 'no'"),
                "Your MCC is below 0, so the rule is backwards: it flags the good applications. "
                "`True` should mean bad.",
                sign=lambda c: c.mcc < -0.05,
            ),
            Mistake(
                lambda: rule("status == 'bad'"),
                "That is target leakage: your rule reads `status`, which is the target. A "
                "new application does not have one yet.",
                sign=lambda c: c.mcc > 0.7 or (c.fp == 0 and c.tp > 100),
            ),
        ],
    ),
}
