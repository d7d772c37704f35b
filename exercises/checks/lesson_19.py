"""Permutation importance, subgroups, and comparing two models."""

from functools import cache
from typing import Any

import numpy as np

from helpers import datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers
from mlbasics.checks.plain_values import near

ROWS = [[9, 1, 5], [1, 2, 7], [2, 6, 1], [3, 1, 4], [8, 4, 2], [4, 0, 9]]


def accuracy(X: Any, actual: Any) -> float:
    """Of the rule that the sheet calls `predict`."""
    return float(np.mean((X[:, 0] + 2 * X[:, 1] >= 10) == actual))


def shuffled(X: Any, column: int, order: Any) -> Any:
    result = X.copy()
    result[:, column] = X[order, column]
    return result


def fall(X: Any, actual: Any, column: int, order: Any) -> float:
    return accuracy(X, actual) - accuracy(shuffled(X, column, order), actual)


def draw_table(rng: np.random.Generator) -> tuple[Any, Any, int, Any]:
    X = rng.integers(0, 8, (12, 3))
    actual = (X[:, 0] + 2 * X[:, 1] + rng.normal(0, 3, 12) >= 10).astype(int)
    return X, actual, int(rng.integers(3)), rng.permutation(12)


def gap(values: Any, counted: Any, young: Any) -> float:
    """The mean of `values` over the counted young rows, minus that over the other counted rows."""
    return float(values[counted & young].mean() - values[counted & ~young].mean())


def draw_applicants(rng: np.random.Generator) -> tuple[Any, Any, Any, float]:
    """Each subgroup has both classes, and a flagged row."""
    actual = np.array([0, 0, 1, 1, *rng.integers(0, 2, 12)])
    young = np.array([True, False, True, False, *(rng.random(12) < 0.4)])
    scores = np.array([*rng.integers(1, 9, 2), 9, 9, *rng.integers(1, 9, 12)]) / 10
    return actual, scores, young, int(rng.integers(3, 7)) / 10


def coin_p(heads: Any, tosses: Any, alternative: str = "two-sided") -> float:
    from scipy.stats import binomtest

    return float(binomtest(int(heads), int(tosses), alternative=alternative).pvalue)


def wins(actual: Any, first: Any, second: Any) -> int:
    return int(np.sum((first == actual) & (second != actual)))


def draw_predictions(rng: np.random.Generator) -> tuple[Any, Any, Any]:
    actual = rng.integers(0, 2, 24)
    first, second = (actual ^ (rng.random(24) < share) for share in rng.permutation([0.15, 0.4]))
    second[0] = 1 - first[0]
    return actual, first, second


@cache
def car_errors() -> tuple[Any, Any]:
    """The size of each test car's error, without weight and with it."""
    from sklearn.linear_model import LinearRegression
    from sklearn.model_selection import train_test_split

    train, test = train_test_split(datasets.load_mpg().dropna(), test_size=0.5, random_state=0)

    def errors(features: list[str]) -> Any:
        line = LinearRegression().fit(train[features], train["mpg"])
        return np.abs(test["mpg"].to_numpy() - line.predict(test[features]))

    return errors(["horsepower"]), errors(["horsepower", "weight"])


@cache
def car_interval(paired: bool = True, tail: float = 0.025) -> Any:
    without, with_weight = car_errors()
    rows = np.random.default_rng(0).integers(len(without), size=(10_000, len(without)))
    others = rows if paired else rows[::-1]
    gains = without[rows].mean(axis=1) - with_weight[others].mean(axis=1)
    return np.quantile(gains, [tail, 1 - tail])


def single_cars() -> Any:
    return np.quantile(np.subtract(*car_errors()), [0.025, 0.975])


def is_the_interval(ends: Any) -> tuple[bool, str]:
    report = f"Your interval runs from {ends[0]:.2f} to {ends[1]:.2f} mpg."
    if near(ends, car_interval(), 0.04):
        return True, f"{report} It lies above 0, so weight brings a gain."
    return False, (
        f"{report} Use the test rows, the sizes of the errors, 2,000 resamples or more, and the "
        "quantiles 0.025 and 0.975, in that order."
    )


EXERCISES: dict[str, Exercise] = {
    "two_towns": Value(
        right=[0.4, 0.1, 0.6, 0.6],
        reread="Fairness: which rates should be equal?",
        parts=["fpr_north", "fpr_south", "precision_north", "precision_south"],
        mistakes=[
            Mistake(
                [20 / 90, 10 / 120, 0.6, 0.6],
                "You divided the false positives by everyone in the town. Divide by its honest "
                "claims: FP + TN.",
            ),
            Mistake(
                [0.4, 0.4, 0.6, 0.6],
                "You divided the false positives by the flagged claims, which gives 1 − precision. "
                "Divide by the honest claims: FP + TN.",
            ),
            Mistake(
                [0.4, 0.1, 0.75, 0.75],
                "The last two are recalls. Precision divides by the flagged claims: TP + FP.",
            ),
        ],
    ),
    "fall_in_accuracy": Function(
        right=fall,
        also_right=[lambda X, actual, column, order: fall(X, actual, column, np.argsort(order))],
        starter=lambda X, actual, column, order: accuracy(X, actual) - accuracy(X[order], actual),
        reread="Permutation importance for a forest",
        example=(ROWS, [1, 0, 1, 0, 1, 0], 0, [1, 0, 3, 2, 5, 4]),
        draw=draw_table,
        mistakes=[
            Mistake(
                lambda *case: -fall(*case),
                "The sign is reversed. Importance is the score before, minus the score after.",
            ),
            Mistake(
                lambda *case: 0.0,
                "Your result is always 0. Shuffle one column of a copy, and leave the labels and "
                "the other columns where they are.",
            ),
            Mistake(
                lambda X, actual, column, order: accuracy(shuffled(X, column, order), actual),
                "That is the accuracy after shuffling. Return how far it fell.",
            ),
        ],
    ),
    "false_positive_gap": Function(
        right=lambda actual, scores, young, threshold: gap(scores >= threshold, actual == 0, young),
        reread="For whom? Error rates by subgroup",
        example=(
            [0, 0, 1, 0, 0, 0, 0, 1],
            [0.5, 0.2, 0.9, 0.7, 0.1, 0.3, 0.2, 0.8],
            [True, True, True, False, False, False, False, False],
            0.5,
        ),
        draw=draw_applicants,
        mistakes=[
            Mistake(
                lambda y, s, young, t: gap(s >= t, y >= 0, young),
                "You compare the shares flagged, which is demographic parity. A false positive "
                "rate looks only at the rows whose actual label is 0.",
            ),
            Mistake(
                lambda y, s, young, t: gap((s >= t) & (y == 0), y >= 0, young),
                "You divide the false positives by the whole subgroup. Divide by its negatives.",
            ),
            Mistake(
                lambda y, s, young, t: gap(s > t, y == 0, young),
                "A score equal to the threshold is flagged too. Use `>=`.",
            ),
            Mistake(
                lambda y, s, young, t: gap(s >= t, y == 0, ~young),
                "The sign is reversed. Subtract the others' rate from that of the young.",
            ),
            Mistake(
                lambda y, s, young, t: np.mean(s[young & (y == 0)] >= t) - np.mean(s[y == 0] >= t),
                "You compare the young with everyone, themselves included. Use `~young`.",
            ),
        ],
    ),
    "mcnemar_p": Function(
        right=lambda actual, first, second: coin_p(
            wins(actual, first, second), np.sum(first != second)
        ),
        reread="McNemar's test and the p-value",
        example=([1, 1, 1, 0, 0, 0, 1, 0], [1, 1, 1, 0, 0, 1, 1, 1], [0, 0, 1, 1, 1, 0, 1, 1]),
        draw=draw_predictions,
        mistakes=[
            Mistake(
                lambda y, a, b: coin_p(wins(y, a, b), len(y)),
                "You toss a coin for every row. Only the disagreements count: wins + losses.",
            ),
            Mistake(
                lambda y, a, b: coin_p(wins(y, a, b), wins(y, b, a)),
                "You give `binomtest` the wins and the losses. It takes the number of heads, and "
                "then the number of all the tosses.",
            ),
            Mistake(
                lambda y, a, b: coin_p(np.sum(a == y), np.sum(a == y) + np.sum(b == y)),
                "You count all of each model's right answers. Leave out the rows that both get "
                "right, which favour neither.",
            ),
            Mistake(
                lambda y, a, b: coin_p(np.sum(a > b), np.sum(a != b)),
                "You count which model says 1. Compare each with `actual`, and count which is "
                "right.",
            ),
            Mistake(
                lambda y, a, b: coin_p(wins(y, a, b), np.sum(a != b), "greater"),
                "You count a lead only for the first model. As large a lead for the second is "
                "just as extreme.",
            ),
        ],
    ),
    "reading_a_p_value": Choice(
        right="c",
        reread="McNemar's test and the p-value",
        reasons={
            "a": "The calculation assumes that the models are equally accurate. It cannot also "
            "give the probability of that assumption.",
            "b": "A p-value does not measure the gain. With this many rows, a tiny gain can give "
            "a small p.",
            "c": "It starts from the null hypothesis, and says how rare such a result would be.",
            "d": "That depends on the true gain, which we do not know. The p-value describes only "
            "a world with no gain.",
        },
    ),
    "reading_an_importance": Choice(
        right="a",
        reread="Permutation importance for a forest",
        reasons={
            "a": "Importance describes one fitted model, and one score.",
            "b": "Floor area may say much the same as the number of rooms. The model can use one "
            "and ignore the other.",
            "c": "Importance is not cause. It does not say what a change to a house would do.",
            "d": "Other features can be proxies for the number of rooms. Only scoring each "
            "subgroup can tell you.",
        },
    ),
    "gain_from_weight": Task(
        right=car_interval,
        reread="Really better? The paired bootstrap",
        take=lambda answer: answers.as_numbers(
            answer, 2, "two numbers, the low end and the high end"
        ),
        goal=is_the_interval,
        mistakes=[
            Mistake(
                lambda: car_interval(paired=False),
                "Your interval is as wide as an unpaired one. Draw the rows once for each "
                "resample, and score both models on them.",
                sign=lambda ends: near(ends, car_interval(paired=False), 0.1),
            ),
            Mistake(
                lambda: -car_interval()[::-1],
                "The sign is reversed. With an error, lower is better, so the gain is the old "
                "MAE minus the new.",
                sign=lambda ends: near(np.sort(-ends), car_interval(), 0.1),
            ),
            Mistake(
                single_cars,
                "That range holds the gains of single cars. We want the uncertainty of their "
                "mean: take one mean for each resample.",
                sign=lambda ends: near(ends, single_cars(), 0.5),
            ),
            Mistake(
                lambda: [np.subtract(*car_errors()).mean()] * 2,
                "Every resample gave the same gain. Draw new rows each time, with replacement: a "
                "shuffle leaves a mean as it was.",
                sign=lambda ends: abs(ends[1] - ends[0]) < 1e-6,
            ),
            Mistake(
                lambda: car_interval(tail=0.05),
                "Your interval is too narrow for 95%. Cut off 2.5% at each end, and use 2,000 "
                "resamples or more.",
                sign=lambda ends: (
                    near(ends, car_interval(tail=0.05), 0.04) and ends[1] - ends[0] < 0.5
                ),
            ),
        ],
    ),
}
