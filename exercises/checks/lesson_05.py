"""Metrics for several classes, for numbers and for clusters."""

from typing import Any

import numpy as np

from helpers import datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers, models
from mlbasics.checks.leaks import has_seen_the_held_back

ANIMALS = ["cat", "dog", "horse", "goat"]


def each_class(actual: Any, predicted: Any) -> list[float]:
    return [np.mean(predicted[actual == name] == name) for name in np.unique(actual)]


def draw_animals(rng: np.random.Generator) -> tuple[Any, Any]:
    names = ANIMALS[: rng.integers(3, 5)]
    actual, predicted = (names + rng.choice(names, 8).tolist() for _ in range(2))
    return actual, predicted


def r2(actual: Any, predicted: Any, centre: float) -> float:
    return float(1 - np.sum((actual - predicted) ** 2) / np.sum((actual - centre) ** 2))


def penguins() -> Any:
    """X_train, X_test, y_train, y_test. The X still hold the target, as the task's tables do."""
    from sklearn.model_selection import train_test_split

    birds = datasets.load_penguins().dropna()
    birds["is_male"] = (birds["sex"] == "male").astype(int)
    birds["is_gentoo"] = (birds["species"] == "Gentoo").astype(int)
    return train_test_split(birds, birds["body_mass_g"], test_size=0.3, random_state=0)


def line(*features: str, leak: bool = False) -> Any:
    from sklearn.linear_model import LinearRegression

    X, y = penguins()[leak::2]
    return LinearRegression().fit(X[list(features)], y)


def close_enough(model: Any) -> tuple[bool, str]:
    _, X_test, _, y_test = penguins()
    mae = np.abs(y_test - models.predict(model, X_test)).mean()
    return mae <= 250, f"Your MAE on the test rows is {mae:.0f} g. The goal is 250 g or less."


EXERCISES: dict[str, Exercise] = {
    "one_against_rest": Value(
        right=[7, 5, 3, 15],
        reread="One-vs-rest: metrics for each class",
        parts=["tp", "fp", "fn", "tn"],
        mistakes=[
            Mistake(
                [7, 3, 5, 15],
                "You swapped FP and FN. The rest of the dogs' row are false negatives, and the "
                "rest of their column are false positives.",
            ),
            Mistake(
                [7, 5, 3, 12],
                "Your TN has only the animals that were named correctly. A cat called a horse is "
                'a true negative too, since the only question is "dog or not?"',
            ),
        ],
    ),
    "macro_sensitivity": Function(
        right=lambda actual, predicted: np.mean(each_class(actual, predicted)),
        reread="Macro, weighted and micro averages",
        example=(["cat", "cat", "cat", "dog", "horse"], ["cat", "cat", "dog", "horse", "horse"]),
        draw=draw_animals,
        awkward=[(["cat", "cat", "dog"], ["cat", "cat", "cat"])],
        mistakes=[
            Mistake(
                lambda actual, predicted: np.mean(actual == predicted),
                "That counts every row equally, as the micro and weighted averages do. For "
                "recall, both equal the accuracy. Macro counts every class equally.",
            ),
            Mistake(
                lambda actual, predicted: np.mean(each_class(predicted, actual)),
                "That is macro precision. Recall is a share of the rows that really belong "
                "to the class, so select them by `actual`.",
            ),
            Mistake(
                lambda actual, predicted: each_class(actual, predicted),
                "Those are the recalls of the classes. One step is left: take their mean.",
            ),
            Mistake(
                lambda actual, predicted: np.mean(
                    [np.mean(predicted[actual == k] == k) for k in set(predicted)]
                ),
                "You take the classes from `predicted`, so one that the model never predicts is "
                "left out. That is exactly the failure that a macro average should show.",
            ),
        ],
    ),
    "errors_by_hand": Value(
        right=[3.0, 17.5**0.5],
        reread="Regression metrics: MAE, MSE and RMSE",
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
            Mistake(
                [12, 70**0.5],
                "You added the errors up and stopped. Both metrics take the mean.",
            ),
            Mistake(
                [3, (70 / 3) ** 0.5],
                "You divided by one less than the number of cars. That is only for a variance: a "
                "mean divides by the number itself.",
            ),
        ],
    ),
    "r_squared": Function(
        right=lambda actual, predicted: r2(actual, predicted, actual.mean()),
        starter=lambda actual, predicted: max(0, r2(actual, predicted, predicted.mean())),
        reread="R² and the residual plot",
        example=([1, 2, 3], [11, 12, 13]),
        draw=lambda rng: (x := rng.permutation(9)[:5], x + rng.integers(-3, 7, 5)),
        mistakes=[
            Mistake(
                lambda actual, predicted: max(0, r2(actual, predicted, actual.mean())),
                "The baseline is now right, but your result is never negative. R² is negative "
                "when a model does worse than the mean, and you would want to know.",
            ),
            Mistake(
                lambda actual, predicted: r2(actual, predicted, predicted.mean()),
                "Your baseline still predicts the mean of the predictions. It should know "
                "nothing of the model, and predict the mean of `actual`.",
            ),
        ],
    ),
    "judge_clusters": Choice(
        right="b",
        reread="The adjusted Rand index: do clusters match the labels?",
        reasons={
            "a": "A cluster's number is arbitrary, and with four clusters for three varieties no "
            "renumbering can make them match.",
            "b": "It asks only which pairs are together, so it needs neither matching numbers nor "
            "an equal count of groups.",
            "c": "The silhouette never looks at the varieties. Clusters can be well separated "
            "and match nothing real.",
            "d": "That treats the cluster numbers as amounts, though they are only names.",
        },
    ),
    "penguin_mass": Task(
        right=lambda: line("flipper_length_mm", "is_male", "is_gentoo"),
        reread="R² and the residual plot",
        take=answers.as_model,
        goal=close_enough,
        mistakes=[
            Mistake(
                lambda: line("flipper_length_mm", "body_mass_g"),
                "`body_mass_g` is among your features. It is the target, and you have no scales.",
                sign=lambda model: "body_mass_g" in models.columns_used(model, penguins()[0]),
            ),
            Mistake(
                lambda: line("is_male", "is_gentoo", leak=True),
                "This model has learnt from the test rows, so its score on them proves nothing. "
                "Fit it on `train` alone.",
                sign=lambda model: has_seen_the_held_back(model, penguins()),
            ),
        ],
    ),
}
