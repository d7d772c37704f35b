"""Measures for several classes, for numbers and for clusters."""

from typing import Any

import numpy as np

from helpers import datasets

from . import Choice, Exercise, Function, Mistake, Task, Value, taking

ANIMALS = ["cat", "dog", "horse", "goat"]


def each_class(actual: Any, predicted: Any) -> list[float]:
    return [np.mean(predicted[actual == name] == name) for name in np.unique(actual)]


def draw_animals(rng: np.random.Generator) -> tuple[Any, Any]:
    names = ANIMALS[: rng.integers(3, 5)]
    actual, predicted = (names + rng.choice(names, 8).tolist() for _ in range(2))
    return actual, predicted


def r2(actual: Any, predicted: Any, centre: float) -> float:
    return float(1 - np.sum((actual - predicted) ** 2) / np.sum((actual - centre) ** 2))


def masses(part: int) -> Any:
    """The masses of the training penguins (0) or of the test penguins (1)."""
    from sklearn.model_selection import train_test_split

    birds = datasets.load_penguins().dropna()
    return train_test_split(birds, test_size=0.3, random_state=0)[part]["body_mass_g"]


def mean_of_own_kind() -> Any:
    birds = datasets.load_penguins().dropna()
    kinds = birds["species"] + birds["sex"]
    return kinds[masses(1).index].map(masses(0).groupby(kinds).mean())


def close_enough(predicted: Any) -> tuple[bool, str]:
    mae = np.abs(masses(1) - predicted).mean()
    return mae <= 250, f"Your MAE on the test rows is {mae:.0f} g. The goal is 250 g or less."


EXERCISES: dict[str, Exercise] = {
    "one_against_rest": Value(
        right=[7, 5, 3, 15],
        reread="One against the rest",
        parts=["tp", "fp", "fn", "tn"],
        mistakes=[
            Mistake(
                [7, 3, 5, 15],
                "You swapped FP and FN. The rest of the dogs' row are misses, and the rest of "
                "their column are false alarms.",
            ),
            Mistake(
                [7, 5, 3, 12],
                "Your TN has only the animals that were named rightly. A cat taken for a horse is "
                'a true negative too, since the only question is "dog or not?"',
            ),
        ],
    ),
    "macro_sensitivity": Function(
        right=lambda actual, predicted: np.mean(each_class(actual, predicted)),
        reread="Three ways to average",
        example=(["cat", "cat", "cat", "dog", "horse"], ["cat", "cat", "dog", "horse", "horse"]),
        draw=draw_animals,
        mistakes=[
            Mistake(
                lambda actual, predicted: np.mean(actual == predicted),
                "That gives every row the same say, as the micro and weighted averages do. For "
                "sensitivity, both equal the accuracy. Macro gives every class the same say.",
            ),
            Mistake(
                lambda actual, predicted: np.mean(each_class(predicted, actual)),
                "That is macro precision. Sensitivity is a share of the rows that really belong "
                "to the class, so select them by `actual`.",
            ),
            Mistake(
                lambda actual, predicted: each_class(actual, predicted),
                "Those are the sensitivities of the classes. One step is left: take their mean.",
            ),
        ],
    ),
    "errors_by_hand": Value(
        right=[3.0, 17.5**0.5],
        reread="When the answer is a number",
        parts=["mae", "rmse"],
        mistakes=[
            Mistake([3, 17.5], "Your second number is the MSE. The RMSE is its square root."),
            Mistake(
                [1.5, 17.5**0.5],
                "You averaged the residuals with their signs, so some of them cancelled.",
            ),
            Mistake(
                [3, 70**0.5 / 4],
                "You took the root and then divided. Take the mean of the squares first.",
            ),
        ],
    ),
    "r_squared": Function(
        right=lambda actual, predicted: r2(actual, predicted, actual.mean()),
        starter=lambda actual, predicted: max(0, r2(actual, predicted, predicted.mean())),
        reread="R²: better than the baseline?",
        example=([1, 2, 3], [11, 12, 13]),
        draw=lambda rng: (x := rng.permutation(9)[:5], x + rng.integers(-3, 7, 5)),
        mistakes=[
            Mistake(
                lambda actual, predicted: max(0, r2(actual, predicted, actual.mean())),
                "The baseline is mended, but your result is never negative. R² is negative when a "
                "model does worse than the mean, and you would want to know.",
            ),
            Mistake(
                lambda actual, predicted: r2(actual, predicted, predicted.mean()),
                "Your baseline still answers with the mean of the predictions. It should know "
                "nothing of the model, and answer with the mean of `actual`.",
            ),
        ],
    ),
    "judge_clusters": Choice(
        right="b",
        reread="Do the clusters match the species?",
        reasons={
            "a": "A cluster's number is arbitrary, and with four clusters for three varieties no "
            "renumbering can make them match.",
            "b": "It asks only which pairs are together, so it needs neither matching numbers nor "
            "an equal count of groups.",
            "c": "The silhouette never looks at the varieties. Clusters can be tidy and match "
            "nothing real.",
            "d": "That treats the cluster numbers as amounts, though they are only name tags.",
        },
    ),
    "penguin_mass": Task(
        right=mean_of_own_kind,
        reread="When the answer is a number",
        take=lambda answer: taking.numbers(answer, 100, "a mass for each of the 100 test rows"),
        goal=close_enough,
        mistakes=[
            Mistake(
                lambda: masses(1),
                "Every prediction is exact, so `body_mass_g` must be among your features. It is "
                "the target.",
                sign=lambda predicted: np.allclose(predicted, masses(1), atol=1),
            ),
            Mistake(
                lambda: [masses(0).mean()] * 100,
                "You give every penguin the same mass. That is the baseline, with an R² near 0.",
                sign=lambda predicted: np.ptp(predicted) == 0,
            ),
        ],
    ),
}
