"""Means and variances, a trend line, and the test set."""

from typing import Any

import numpy as np

from helpers import datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers, models
from mlbasics.checks.leaks import rows_seen

BILL = ["bill_length_mm", "bill_depth_mm"]


def penguins(part: str) -> Any:
    birds = datasets.load_penguins().dropna(subset="body_mass_g")
    held_back = birds.index % 3 == 0
    return {"all": birds, "training": birds[~held_back], "test": birds[held_back]}[part]


def bayes(part: str, columns: list[str]) -> Any:
    from sklearn.naive_bayes import GaussianNB

    return GaussianNB().fit(penguins(part)[columns], penguins(part)["species"])


def bayes_model(answer: Any) -> Any:
    if not hasattr(models.steps(answers.as_model(answer))[-1], "class_count_"):
        raise ValueError("The answer should be a fitted GaussianNB.")
    return answer


def seen(model: Any) -> str:
    train, test = penguins("training"), penguins("test")
    return rows_seen(model, (train, test, train["species"], test["species"]))


def names_the_species(model: Any) -> tuple[bool, str]:
    test = penguins("test")
    share = np.mean(models.predict(model, test) == test["species"])
    return share >= 0.9, f"Your model gets {share:.1%} of the test rows right. The goal is 90%."


EXERCISES: dict[str, Exercise] = {
    "spread_by_hand": Value(
        right=[5.0, 7.0, 7**0.5],
        reread="Mean, variance and standard deviation",
        parts=["mean", "variance", "deviation"],
        mistakes=[
            Mistake(
                [5, 5.6, 5.6**0.5],
                "You divided the squares by the number of grades. The sample variance divides by "
                "one less.",
            ),
            Mistake(
                [5, 7**0.5, 7],
                "The variance and the deviation have changed places. The variance is the one in "
                "squared grades, and the deviation is its root.",
            ),
            Mistake(
                [5, 28, 28**0.5],
                "You added the squares and stopped. Divide by one less than the number of grades.",
            ),
        ],
    ),
    "total_miss": Function(
        right=lambda x, y, m, beta: np.sum((y - (m * x + beta)) ** 2),
        reread="A first model: linear regression",
        example=([1, 2, 3], [4, 5, 5], 2, 1),
        draw=lambda rng: (*rng.integers(0, 9, (2, 5)), *rng.integers(-3, 4, 2).tolist()),
        mistakes=[
            Mistake(
                lambda x, y, m, beta: np.sum(y - (m * x + beta)),
                "You did not square the errors, so those above and below the line cancel.",
            ),
            Mistake(
                lambda x, y, m, beta: np.sum(y - (m * x + beta)) ** 2,
                "You added the errors and then squared, so they cancel first. Square each one.",
            ),
            Mistake(
                lambda x, y, m, beta: np.sum((y - m * x + beta) ** 2),
                "`y - m * x + beta` adds the intercept to the error. The whole prediction must be "
                "subtracted, so it needs brackets.",
            ),
            Mistake(
                lambda x, y, m, beta: np.mean((y - (m * x + beta)) ** 2),
                "That is the mean of the squared errors. The task asks for their total.",
            ),
            Mistake(
                lambda x, y, m, beta: (y - (m * x + beta)) ** 2,
                "Those are the squared errors, one for each point. Add them up.",
            ),
            Mistake(
                lambda x, y, m, beta: np.sum((y - y.mean() - m * (x - x.mean())) ** 2),
                "You calculate an intercept of your own, as the lesson did. Here `beta` is given.",
            ),
        ],
    ),
    "class_summary": Function(
        right=lambda values, labels, name: (
            values[labels == name].mean(),
            values[labels == name].std(ddof=1),
        ),
        reread="Mean, variance and standard deviation",
        parts=["mean", "standard deviation"],
        example=([22, 50, 24, 60, 26], ["cat", "dog", "cat", "dog", "cat"], "cat"),
        draw=lambda rng: (
            rng.integers(15, 60, 7),
            rng.permutation(["cat"] * 3 + ["dog"] * 4),
            str(rng.choice(["cat", "dog"])),
        ),
        mistakes=[
            Mistake(
                lambda x, labels, name: (x[labels == name].mean(), x[labels == name].var(ddof=1)),
                "Your second number is the variance. The standard deviation is its square root.",
            ),
            Mistake(
                lambda x, labels, name: (x[labels == name].mean(), x[labels == name].std()),
                "Your deviation divides by the number of values, as NumPy does unless told "
                "otherwise. The sample deviation divides by one less: `ddof=1`.",
            ),
            Mistake(
                lambda x, labels, name: (x.mean(), x.std(ddof=1)),
                "You summarised all the rows. Keep only those whose label is `name`.",
            ),
        ],
    ),
    "hold_back": Function(
        right=lambda rows, n_train: (rows[:n_train], rows[n_train:]),
        starter=lambda rows, n_train: (rows[:n_train], rows[-n_train:]),
        reread="The training set and the test set",
        parts=["training", "test"],
        example=([10, 20, 30, 40, 50], 3),
        draw=lambda rng: (rng.integers(0, 99, rng.integers(7, 11)), int(rng.integers(3, 7))),
        mistakes=[
            Mistake(
                lambda rows, n_train: (rows[:n_train], rows[n_train + 1 :]),
                "One row is in neither part. `rows[:n_train]` stops before position `n_train`, so "
                "the test rows start exactly there.",
            ),
            Mistake(
                lambda rows, n_train: (rows[:n_train], rows[n_train - 1 :]),
                "The last training row is also the first test row, so the two sets overlap.",
            ),
            Mistake(
                lambda rows, n_train: (rows[:-n_train], rows[-n_train:]),
                "No row is shared now, but `n_train` has become the number of test rows.",
            ),
        ],
    ),
    "which_model": Choice(
        right="b",
        reread="Training accuracy and test accuracy",
        reasons={
            "a": "A perfect training score shows only that a model can remember. On new rows, "
            "this one is the worst of the three.",
            "b": "Your own rows will be new rows, and this model does best on those.",
            "c": "Equal scores show that it has not memorised, but not that it has learnt much. "
            "Another model does better on new rows.",
            "d": "The mean includes the training score, which a memoriser gets without learning "
            "anything. Only new rows can tell.",
        },
    ),
    "usable_feature": Choice(
        right="d",
        reread="Observations, features and the target",
        reasons={
            "a": "It would predict very well, but you learn it only after the flight has landed.",
            "b": "That is the target under another name: it is paid because the flight was late.",
            "c": "You do have it in time, but an id number says nothing about the flight. A "
            "model could only memorise it.",
            "d": "It is related to the answer, and you have it at the moment when you predict.",
        },
    ),
    "penguin_bayes": Task(
        right=lambda: bayes("training", BILL),
        reread="Training accuracy and test accuracy",
        take=bayes_model,
        goal=names_the_species,
        mistakes=[
            Mistake(
                lambda: bayes("all", BILL),
                "This model has learnt from the test rows as well, so its score on them proves "
                "nothing. Fit it on `train` alone.",
                sign=lambda model: seen(model) == "both",
            ),
            Mistake(
                lambda: bayes("test", BILL),
                "This model was fitted on `test`. It should learn from `train`.",
                sign=lambda model: seen(model) == "held back",
            ),
            Mistake(
                lambda: bayes("training", [*BILL, "body_mass_g"]),
                "Your model uses more than two measurements, and there is time for only two.",
                sign=lambda model: len(models.columns_used(model, penguins("all"))) > 2,
            ),
        ],
    ),
}
