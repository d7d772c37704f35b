"""Scoring a cut, drawing bootstrap samples, and boosting."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from helpers import datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers, models
from mlbasics.checks.leaks import has_seen_the_held_back

GOAL = 0.74


def sides(values: Any, targets: Any, cut: float) -> list[Any]:
    return [targets[values <= cut], targets[values > cut]]


def weighted(groups: list[Any], spread: Callable[[Any], Any] = np.var) -> float:
    return float(np.average([spread(g) for g in groups], weights=[len(g) for g in groups]))


def draw_cut(rng: np.random.Generator) -> tuple[Any, Any, int]:
    """The cut falls on a row, and leaves sides of different sizes."""
    return rng.permutation(9) + 1, rng.integers(0, 20, 9), int(rng.integers(3, 8))


def bootstrap_samples(n: int, trees: int) -> Any:
    return np.random.default_rng(0).integers(0, n, (trees, n))


def without_replacement(n: int, trees: int, size: int) -> Any:
    rng = np.random.default_rng(0)
    return [rng.permutation(n)[:size] for _ in range(trees)]


def about_samples(samples: Any, n: int, trees: int) -> list[bool]:
    """With 40 samples or more, chance alone never makes one of these false."""
    return [
        len(samples) == trees,
        all(len(rows) == n for rows in samples),
        any(len(set(rows)) < len(rows) for rows in samples),
        len({tuple(rows) for rows in samples}) > 1,
        {row for rows in samples for row in rows} == set(range(n)),
    ]


def boosted(X: Any, y: Any, rounds: int, learning_rate: float, fault: str = "") -> Any:
    from sklearn.tree import DecisionTreeRegressor

    start = 0 if fault == "from zero" else y.mean()
    fitted = np.full(len(y), start, dtype=float)
    before = fitted
    for _ in range(rounds):
        wrong = {"stale": y - start, "late": y - before, "target": y, "reversed": fitted - y}
        wanted, before = wrong.get(fault, y - fitted), fitted
        step = learning_rate * DecisionTreeRegressor(max_depth=1).fit(X, wanted).predict(X)
        fitted = (start if fault == "forgets" else fitted) + step
    return fitted


def draw_rounds(rng: np.random.Generator) -> tuple[Any, Any, int, float]:
    """The targets are not rounded, so that no two cuts tie."""
    X = rng.permutation(8).reshape(-1, 1)
    return X, rng.normal(20, 5, 8), int(rng.integers(2, 5)), int(rng.integers(2, 8)) / 10


@cache
def countries() -> Any:
    """X_train, X_test, y_train, y_test. No country is on both sides."""
    from sklearn.model_selection import GroupShuffleSplit

    world = datasets.load_gapminder()
    # Beside a column of hundreds of millions, LinearRegression treats the small ones as empty.
    world = world.assign(population_millions=world["population"] / 1_000_000)
    X = pd.get_dummies(world[["year", "population_millions", "gdp_per_head", "continent"]])
    y = world["life_expectancy"]
    splitter = GroupShuffleSplit(n_splits=1, test_size=0.3, random_state=0)
    train, test = next(splitter.split(X, groups=world["country"]))
    return X.iloc[train], X.iloc[test], y.iloc[train], y.iloc[test]


def boosting(depth: int, rounds: int, parts: slice = slice(0, 1)) -> Any:
    from sklearn.ensemble import HistGradientBoostingRegressor

    model = HistGradientBoostingRegressor(max_depth=depth, max_iter=rounds)
    return models.fit_on(model, countries(), parts)


def logged_beforehand() -> Any:
    from sklearn.linear_model import LinearRegression

    X, _, y, _ = countries()
    return LinearRegression().fit(X.assign(gdp_per_head=np.log(X["gdp_per_head"])), y)


def r_squared(model: Any) -> tuple[float, float]:
    """On the training rows, and on the test rows, to the decimals that a learner is shown."""
    from sklearn.metrics import r2_score

    split = countries()
    training, test = (
        round(float(r2_score(y, models.predict(model, X))), 3) for X, y in (split[::2], split[1::2])
    )
    return training, test


def reaches_the_goal(model: Any) -> tuple[bool, str]:
    _, test = r_squared(model)
    return test >= GOAL, f"Its R² on the test countries is {test:.3f}. The goal is {GOAL}."


def overfits(model: Any) -> bool:
    training, test = r_squared(model)
    return test < GOAL and training > 0.9


EXERCISES: dict[str, Exercise] = {
    "cut_by_hand": Value(
        right=[0.375, 0.21875, 0.25],
        reread="The best cut: weighted impurity",
        parts=["gini_left", "gini_right", "cut_score"],
        mistakes=[
            Mistake(
                [0.375, 0.21875, 0.296875],
                "That is the unweighted impurity: a plain mean, in which 4 messages count as much "
                "as 16. Weight each side by its share of the rows.",
            ),
            Mistake(
                [0.375, 0.21875, 0.59375],
                "You added the two impurities with no weights. Multiply each by its side's share "
                "of the rows first.",
            ),
            Mistake(
                [0.375, 0.21875, 0.34375],
                "The weights have changed places. The larger side gets the larger weight.",
            ),
            Mistake(
                [0.375, 0.21875, 5],
                "You weighted by the numbers of rows. Now divide by the total number of rows.",
            ),
            Mistake(
                [0.625, 0.78125, 0.75],
                "The sum of the squared shares is the chance that two picks match. Impurity is 1 "
                "minus that.",
            ),
            Mistake(
                [0.25, 0.125, 0.15],
                "Those are the shares of the rarer class: the error rates. Gini impurity is 1 "
                "minus the sum of the squared shares.",
            ),
        ],
    ),
    "weighted_variance": Function(
        right=lambda values, targets, cut: weighted(sides(values, targets, cut)),
        reread="Depth: one tree overfits",
        example=([1, 2, 3, 4, 5, 6], [2, 4, 10, 10, 14, 14], 2),
        draw=draw_cut,
        mistakes=[
            Mistake(
                lambda *case: np.mean([side.var() for side in sides(*case)]),
                "That is an unweighted impurity, so a tiny side counts as much as a large one. "
                "Weight each side's variance by its share of the rows.",
            ),
            Mistake(
                lambda *case: sum(side.var() for side in sides(*case)),
                "You add the two variances with no weights. Multiply each by its side's share of "
                "the rows.",
            ),
            Mistake(
                lambda values, targets, cut: weighted(sides(values, targets, cut)) * len(values),
                "That is the total squared error. It ranks cuts in the same order, but the task "
                "asks for the mean: divide by the number of rows.",
            ),
            Mistake(
                lambda values, targets, cut: weighted(sides(values, targets, cut - 0.5)),
                "A row whose value equals the cut goes left. Use `<=` for the left side.",
            ),
            Mistake(
                lambda values, targets, cut: weighted(sides(values, values, cut)),
                "You take the variance of the feature. The feature only decides the side. What "
                "should vary little within a side is the target.",
            ),
            Mistake(
                lambda *case: weighted(sides(*case), np.std),
                "You use the standard deviation. The variance is its square: `np.var`.",
            ),
            Mistake(
                lambda *case: weighted(sides(*case), lambda side: side.var(ddof=1)),
                "Your variance divides by one less than the number of rows, as pandas does. A "
                "tree divides by the number of rows, as `np.var` does.",
            ),
        ],
    ),
    "bootstrap_samples": Function(
        right=bootstrap_samples,
        starter=lambda n, trees: without_replacement(n, trees, n),
        reread="Bagging: average many deep trees",
        example=(6, 40),
        draw=lambda rng: (int(rng.integers(7, 20)), int(rng.integers(40, 60))),
        view=about_samples,
        wanted="`trees` different samples, each of `n` row numbers drawn with replacement",
        faults=[
            "There should be one sample for each tree.",
            "Each sample should hold `n` row numbers.",
            "No row is ever drawn twice in a sample.",
            "The samples are all the same.",
            "The row numbers should run from 0 to n - 1.",
        ],
        mistakes=[
            Mistake(
                lambda n, trees: without_replacement(n, trees, n - 2),
                "Leaving rows out does make the trees differ, and is called subsampling. A "
                "bootstrap sample keeps the size `n`, by letting rows repeat.",
            ),
            Mistake(
                lambda n, trees: [bootstrap_samples(n, trees)[0]] * trees,
                "Every tree gets the same sample, so the trees are still copies. Make the random "
                "generator once, before the loop, and draw inside the loop.",
            ),
            Mistake(
                lambda n, trees: bootstrap_samples(n, trees) % (n - 1),
                "Your row numbers do not run from 0 to n - 1. `rng.integers(0, n)` includes 0 and "
                "stops before `n`, which is just what you need.",
            ),
        ],
    ),
    "boost_by_hand": Value(
        right=[8.0, 10.0, 5.0],
        reread="Gradient boosting: fit what is left over",
        parts=["predicted_first", "predicted_last", "residual_last"],
        mistakes=[
            Mistake(
                [4, 14, 1],
                "You added the whole of the stump's prediction. Multiply it by the learning rate "
                "first.",
            ),
            Mistake(
                [9.8, 11.8, 3.2],
                "Your stump predicts the delivery times. It should predict the residuals: each "
                "time minus the mean.",
            ),
            Mistake(
                [7.8, 10.2, 4.8],
                "You used each row's own residual. A leaf predicts the mean residual of its rows.",
            ),
            Mistake(
                [-1, 1, 5],
                "The residual is right, but the first two are only this round's steps. Add each "
                "to the mean, where boosting started.",
            ),
            Mistake(
                [-1, 1, 14],
                "Your predictions are only this round's steps. Add each to the mean, and then "
                "work out the residual again.",
            ),
            Mistake(
                [10, 8, 7],
                "Your predictions moved away from the truth. A residual is actual minus "
                "predicted, and the step is added.",
            ),
            Mistake(
                [8, 10, -5],
                "The predictions are right. A residual is actual minus predicted, so it is "
                "positive when the prediction is too low.",
            ),
        ],
    ),
    "boosted_fit": Function(
        right=lambda X, y, rounds, learning_rate: boosted(X, y, rounds, learning_rate),
        starter=lambda X, y, rounds, rate: boosted(X, y, rounds, rate, "stale"),
        reread="Gradient boosting: fit what is left over",
        example=([[1], [2], [3], [4]], [2.0, 5.0, 13.0, 20.0], 3, 0.5),
        draw=draw_rounds,
        mistakes=[
            Mistake(
                lambda X, y, rounds, rate: boosted(X, y, rounds, rate, "target"),
                "Each stump now learns the target itself, so the sum grows without end. It should "
                "learn only what is left over: `y - fitted`.",
            ),
            Mistake(
                lambda X, y, rounds, rate: boosted(X, y, rounds, rate, "late"),
                "Your residuals change now, but each stump gets those of the round before. Work "
                "them out just before you fit the stump.",
            ),
            Mistake(
                lambda X, y, rounds, rate: boosted(X, y, rounds, rate, "reversed"),
                "Your residuals have the wrong sign, so each round makes the errors larger. Use "
                "actual minus predicted.",
            ),
            Mistake(
                lambda X, y, rounds, rate: boosted(X, y, rounds, 1),
                "You no longer use `learning_rate`. Add only that fraction of each stump.",
            ),
            Mistake(
                lambda X, y, rounds, rate: boosted(X, y, rounds, rate, "forgets"),
                "Each round replaces the stumps before it. Add the new one to `fitted`.",
            ),
            Mistake(
                lambda X, y, rounds, rate: boosted(X, y, rounds, rate, "from zero"),
                "You start from 0. Start from the mean of `y`, as the given code does.",
            ),
        ],
    ),
    "ten_times_the_trees": Choice(
        right="c",
        reread="Gradient boosting: fit what is left over",
        reasons={
            "a": "More trees do not make a forest more flexible. They only make its average "
            "steadier.",
            "b": "That is true of the forest. But boosting keeps fitting the residuals, even when "
            "they are only noise.",
            "c": "The forest's average only settles. Boosting was already at its best, so its new "
            "trees mostly fit noise.",
            "d": "It is the other way round. A forest's trees never see each other's errors, and "
            "boosted trees are fitted to them.",
        },
    ),
    "new_countries": Task(
        right=lambda: boosting(depth=2, rounds=100),
        reread="No model always wins",
        take=answers.as_model,
        goal=reaches_the_goal,
        mistakes=[
            Mistake(
                lambda: boosting(depth=2, rounds=100, parts=slice(0, 2)),
                "Your model has seen the test countries, so they cannot test it. Fit it on "
                "`X_train` and `y_train` alone.",
                sign=lambda model: has_seen_the_held_back(model, countries()),
            ),
            Mistake(
                lambda: boosting(depth=10, rounds=150),
                "Your model is very good on its training countries, and misses the goal on new "
                "ones: it overfits. Try shallower trees, larger leaves or fewer rounds, and "
                "cross-validate by country.",
                sign=overfits,
            ),
            Mistake(
                logged_beforehand,
                "Even on its training rows, your model does worse than always predicting the "
                "mean. Did you change a column before `fit`? The check gives your model the "
                "columns of `X` as they are, so put any logarithm or scaler inside a pipeline.",
                sign=lambda model: r_squared(model)[0] < 0,
            ),
            Mistake(
                lambda: boosting(depth=1, rounds=5),
                "Your model misses the goal even on its training rows: it underfits. Try more "
                "rounds, deeper trees, or a model that can follow a curve.",
                sign=lambda model: max(r_squared(model)) < GOAL,
            ),
        ],
    ),
}
