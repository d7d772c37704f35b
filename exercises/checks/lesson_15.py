"""Losses, their gradients, and the loop that follows them downhill."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from helpers import datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers
from mlbasics.checks.plain_values import near

FEATURES = ["flipper_length_mm", "bill_length_mm", "bill_depth_mm"]
TABLE = [[1.0, -1.0], [1.0, 0.5], [1.0, 2.0]]
CLOSE_ENOUGH = 5  # grams


def sigmoid(total: Any) -> Any:
    return 1 / (1 + np.exp(-total))


def row_losses(y: Any, p: Any) -> Any:
    return -np.log(np.where(y == 1, p, 1 - p))


def draw_table(rng: np.random.Generator) -> Any:
    """A column of ones, and one or two features."""
    rows, features = rng.integers(4, 7), rng.integers(1, 3)
    return np.column_stack([np.ones(rows), rng.normal(0, 1.5, (rows, features)).round(1)])


def draw_ridge(rng: np.random.Generator) -> tuple[Any, Any, Any, float]:
    X = draw_table(rng)
    y, w = rng.normal(3, 2, len(X)).round(1), rng.normal(0, 2, X.shape[1]).round(1)
    return X, y, w, float(rng.choice([0.1, 0.5, 3]))


def draw_training(rng: np.random.Generator) -> tuple[Any, Any, float, int]:
    X = draw_table(rng)
    y = rng.permutation(np.arange(len(X)) % 2)
    return X, y, float(rng.choice([0.1, 0.2, 0.4])), int(rng.integers(3, 12))


def mse_gradient(X: Any, y: Any, w: Any) -> Any:
    return 2 * X.T @ (X @ w - y) / len(y)


def pull(w: Any, alpha: float) -> Any:
    """The gradient of the penalty."""
    return 2 * alpha * np.append(0, w[1:])


def trainer(too_high: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    """A training loop, given how it compares the totals with the labels."""

    def train(X: Any, y: Any, rate: float, steps: int) -> Any:
        w = np.zeros(X.shape[1])
        for _ in range(steps):
            w = w - rate * X.T @ too_high(X @ w, y) / len(y)
        return w

    return train


train_logistic = trainer(lambda totals, y: sigmoid(totals) - y)


@cache
def penguins() -> Any:
    """X_train, X_test, y_train, y_test."""
    from sklearn.model_selection import train_test_split

    table = datasets.load_penguins().dropna(subset=FEATURES)
    return train_test_split(table[FEATURES], table["body_mass_g"], test_size=0.3, random_state=0)


def with_ones(rows: Any, scale_by: Any) -> Any:
    return np.column_stack([np.ones(len(rows)), (rows - scale_by.mean()) / scale_by.std(ddof=0)])


def best_masses(parts: slice = slice(0, 1), own_scale: bool = False) -> Any:
    """The test predictions of the line that best fits these parts of the split."""
    X_train, X_test = penguins()[:2]
    X = np.vstack([with_ones(part, X_train) for part in penguins()[:2][parts]])
    w = np.linalg.lstsq(X, np.concatenate(penguins()[2:][parts]))[0]
    return with_ones(X_test, X_test if own_scale else X_train) @ w


def descended_masses(rate: float, steps: int) -> Any:
    X_train, X_test, y_train, _ = penguins()
    X, w = with_ones(X_train, X_train), np.zeros(len(FEATURES) + 1)
    for _ in range(steps):
        w = w - rate * mse_gradient(X, y_train.to_numpy(), w)
    return with_ones(X_test, X_train) @ w


def predicted_masses(answer: Any) -> Any:
    rows = penguins()[1].index
    wanted = f"a predicted mass for each of the {len(rows)} test penguins"
    return answers.as_numbers(answers.in_row_order(answer, rows), len(rows), wanted)


def converged(masses: Any) -> tuple[bool, str]:
    if near(masses, best_masses(), CLOSE_ENOUGH):
        error = np.abs(masses - penguins()[3]).mean()
        return True, f"You reached the best line. Its average test error is {error:.0f} g."
    return False, (
        f"Your predictions are up to {np.abs(masses - best_masses()).max():,.0f} g from the best "
        f"line's, and the goal is {CLOSE_ENOUGH} g. Are all three features standardised, with the "
        "training rows' numbers? Does the training loss still change with more steps?"
    )


EXERCISES: dict[str, Exercise] = {
    "step_by_hand": Value(
        right=[-12.0, 2.2],
        reread="The derivative and the gradient",
        parts=["derivative", "new_weight"],
        mistakes=[
            Mistake(
                [12, -0.2],
                "Your gradient has the wrong sign, so the step goes uphill. It uses predicted "
                "minus actual, in that order.",
            ),
            Mistake(
                [-12, -0.2],
                "The derivative is right, but the step goes uphill. Subtracting a negative number "
                "makes the weight larger.",
            ),
            Mistake([-36, 4.6], "You added up the rows. The MSE is a mean, so divide by 3."),
            Mistake([-6, 1.6], "You left out the factor of 2, which comes from the square."),
            Mistake(
                [-16 / 3, 23 / 15], "Multiply each row's difference by its feature before the mean."
            ),
            Mistake([-12, 13], "You left out the learning rate. It multiplies the derivative."),
            Mistake([-12, 1.2], "That is the size of the step. Add it to the old weight."),
        ],
    ),
    "worst_row": Function(
        right=lambda y, p: row_losses(y, p).max(),
        reread="Logistic regression: the sigmoid and log loss",
        example=([1, 0, 1, 0], [0.9, 0.8, 0.4, 0.1]),
        draw=lambda rng: (rng.permutation([0, 0, 0, 1, 1]), rng.integers(2, 99, 5) / 100),
        mistakes=[
            Mistake(
                lambda y, p: -np.log(p).min(),
                "You treat every row as positive. A negative row's actual class was given 1 - p.",
            ),
            Mistake(
                lambda y, p: row_losses(y, p).mean(),
                "That is the mean over the rows. Return the largest single loss.",
            ),
            Mistake(
                lambda y, p: -row_losses(y, p).min(),
                "The log of a probability is negative. Change its sign, and then take the largest.",
            ),
            Mistake(
                lambda y, p: row_losses(y, p).min(),
                "That is the smallest loss. The minus sign belongs inside: change the sign of "
                "each log first, and take the largest afterwards.",
            ),
            Mistake(
                lambda y, p: -row_losses(y, p).max(),
                "You found the right row, but a loss is minus the log, so it is never negative.",
            ),
            Mistake(
                lambda y, p: row_losses(1 - y, p).max(),
                "You use the probability of the wrong class. `p` belongs to the rows where y is 1.",
            ),
            Mistake(
                lambda y, p: row_losses(y, p).argmax(),
                "That is the position of the worst row. Return its loss.",
            ),
            Mistake(
                lambda y, p: row_losses(y, p).max() / np.log(2),
                "That is the log to base 2. Log loss uses the natural logarithm, `np.log`.",
            ),
        ],
    ),
    "ridge_gradient": Function(
        right=lambda X, y, w, alpha: mse_gradient(X, y, w) + pull(w, alpha),
        reread="The derivative and the gradient",
        example=(TABLE, [1.0, 2.0, 6.0], [2.0, -1.0], 0.5),
        draw=draw_ridge,
        mistakes=[
            Mistake(
                lambda X, y, w, alpha: pull(w, alpha) - mse_gradient(X, y, w),
                "The MSE's part of your gradient has the wrong sign, so descent would climb. Use "
                "predicted minus actual: `X @ w - y`.",
            ),
            Mistake(
                lambda X, y, w, alpha: -mse_gradient(X, y, w) - pull(w, alpha),
                "Your whole gradient has the wrong sign. A gradient points uphill, and it is the "
                "loop that subtracts it.",
            ),
            Mistake(
                lambda X, y, w, alpha: mse_gradient(X, y, w) - pull(w, alpha),
                "The penalty's part of your gradient has the wrong sign, so it would make the "
                "weights grow. The penalty is added to the loss, so add its derivative.",
            ),
            Mistake(
                lambda X, y, w, alpha: mse_gradient(X, y, w) + 2 * alpha * w,
                "You penalise the intercept too. The penalty adds nothing to the first derivative.",
            ),
            Mistake(
                lambda X, y, w, alpha: mse_gradient(X, y, w) + 2 * alpha * w[1:],
                "`w[1:]` is one shorter than the gradient, so their entries do not line up. The "
                "penalty's part needs an entry for every weight, with 0 for the intercept.",
            ),
            Mistake(
                lambda X, y, w, alpha: mse_gradient(X, y, w) + pull(w, alpha) / 2,
                "The derivative of a squared weight is twice the weight. Your penalty lacks the 2.",
            ),
            Mistake(
                lambda X, y, w, alpha: mse_gradient(X, y, w) / 2 + pull(w, alpha),
                "The MSE's part is half as large as it should be. It needs its factor of 2.",
            ),
            Mistake(
                lambda X, y, w, alpha: mse_gradient(X, y, w) * len(y) + pull(w, alpha),
                "You add up over the rows. The MSE is a mean, so divide its part by `len(y)`.",
            ),
            Mistake(
                lambda X, y, w, alpha: mse_gradient(X, y, w),
                "That is the gradient of the MSE alone. Add the derivatives of the penalty.",
            ),
        ],
    ),
    "train_logistic": Function(
        right=train_logistic,
        starter=trainer(lambda totals, y: 0.5 - y),
        reread="Logistic regression: the sigmoid and log loss",
        example=(TABLE, [0, 1, 1], 0.5, 4),
        draw=draw_training,
        mistakes=[
            Mistake(
                trainer(lambda totals, y: y - sigmoid(totals)),
                "The probabilities are now up to date, but the step has the wrong sign, and goes "
                "uphill. The gradient uses `p - y`, and the loop subtracts it.",
            ),
            Mistake(
                trainer(lambda totals, y: y - 0.5),
                "You reversed the step, but its direction was right. Ask when `p` is worked out.",
            ),
            Mistake(
                trainer(lambda totals, y: totals - y),
                "You compare the totals with the labels, which is linear regression. Put the "
                "totals through the sigmoid first.",
            ),
            Mistake(
                lambda X, y, rate, steps: train_logistic(X, y, rate, 1),
                "Only one step counts. Set `w` to zero before the loop, and return it after.",
            ),
            Mistake(
                lambda X, y, rate, steps: train_logistic(X, y, 2 * rate, steps),
                "Your steps are twice too long. The gradient of log loss has no factor of 2.",
            ),
        ],
    ),
    "odds_by_hand": Value(
        right=[2.25, 9 / 13],
        reread="Reading a weight as an odds ratio",
        parts=["new_odds", "new_probability"],
        mistakes=[
            Mistake(
                [1.5, 0.6],
                "Two calls multiply the odds by 3 and then by 3 again. That is 9 times, not 6.",
            ),
            Mistake([0.75, 3 / 7], "That is the effect of one more call. There are two."),
            Mistake(
                [1.8, 9 / 14],
                "You multiplied the probability. Turn it into odds first, with p / (1 - p).",
            ),
            Mistake(
                [2.25, 1.8],
                "The odds are right, but a probability cannot pass 1. Work it out from the new "
                "odds, as odds / (1 + odds).",
            ),
            Mistake([6.25, 25 / 29], "An odds ratio multiplies the odds. It is not added to them."),
        ],
    ),
    "rising_loss": Choice(
        right="c",
        reread="The learning rate",
        reasons={
            "a": "A rate that is too high crosses the bottom, and makes the loss rise. But with "
            "one standardised feature that takes a rate above 1, and these are far lower.",
            "b": "More steps in the same direction would only raise the loss further.",
            "c": "Even a tiny step raises the loss, so the steps point uphill. A gradient check "
            "will show whether the wrong sign is in the gradient. If not, it is in the update.",
            "d": "Overfitting makes the validation loss rise. This is the training loss, which "
            "descent should lower whether or not the model overfits.",
        },
    ),
    "descend_to_masses": Task(
        right=lambda: descended_masses(0.1, 500),
        reread="The learning rate",
        take=predicted_masses,
        goal=converged,
        mistakes=[
            Mistake(
                lambda: descended_masses(0.6, 50),
                "These masses are impossibly large, or not numbers at all: training has diverged. "
                "Lower the learning rate. These features are related to one another, which makes "
                "a valley with steep sides even after standardising. Raw features are far worse. "
                "If the loss rises at every rate, look for a wrong sign.",
                sign=lambda masses: not (np.abs(masses) < 50_000).all(),
            ),
            Mistake(
                lambda: best_masses() - penguins()[2].mean(),
                "Your predictions are centred near 0 g, so the model has no intercept. Add a "
                "column of ones, after standardising.",
                sign=lambda masses: abs(masses.mean()) < 300 < masses.std(),
            ),
            Mistake(
                lambda: best_masses(slice(0, 2)),
                "Your line has learnt from the test rows, so they cannot test it. Descend on the "
                "training rows alone.",
                sign=lambda masses: any(
                    near(masses, best_masses(slice(n, 2)), CLOSE_ENOUGH) for n in (0, 1)
                ),
            ),
            Mistake(
                lambda: best_masses(own_scale=True),
                "You standardised the test rows with their own mean and standard deviation. The "
                "weights expect those of the training rows.",
                sign=lambda masses: near(masses, best_masses(own_scale=True), CLOSE_ENOUGH),
            ),
        ],
    ),
}
