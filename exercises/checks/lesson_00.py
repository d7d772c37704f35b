"""Python, NumPy and the iris flowers."""

from typing import Any

import numpy as np

from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers, models

COLUMNS = ["sepal_length", "sepal_width", "petal_length", "petal_width"]


def flowers() -> tuple[Any, Any]:
    from sklearn.datasets import load_iris

    X, codes = load_iris(return_X_y=True, as_frame=True)
    return X.set_axis(COLUMNS, axis=1), np.array(["setosa", "versicolor", "virginica"])[codes]


def by_species(column: str, summary: str = "mean") -> Any:
    X, species = flowers()
    return X[column].groupby(species).agg(summary)


def centroids(*columns: str) -> Any:
    from sklearn.neighbors import NearestCentroid

    X, species = flowers()
    return NearestCentroid().fit(X[list(columns)], species)


def centroid_model(answer: Any) -> Any:
    if not hasattr(models.steps(answers.as_model(answer))[-1], "centroids_"):
        raise ValueError("The answer should be a fitted NearestCentroid.")
    return answer


def used(model: Any) -> set[str]:
    return models.columns_used(model, flowers()[0])


def nine_in_ten(model: Any) -> tuple[bool, str]:
    X, species = flowers()
    codes = np.unique(species, return_inverse=True)[1]
    predicted = models.predict(model, X)
    share = np.mean((predicted == species) | (predicted == codes))
    return share >= 0.9, f"Your model is right about {share:.0%} of the flowers. The goal is 90%."


def three_centres(rng: np.random.Generator) -> tuple[dict[str, float], float]:
    centres = rng.permutation([1.0, 3.6, 6.0]) + rng.integers(0, 5, 3) / 5
    names = ["setosa", "versicolor", "virginica"]
    return dict(zip(names, centres.tolist(), strict=True)), int(rng.integers(5, 70)) / 10 + 0.05


EXERCISES: dict[str, Exercise] = {
    "slice_by_hand": Value(
        right=[4.9, 4.7, 4.6],
        reread="Enough Python to begin",
        mistakes=[
            Mistake(
                [4.9, 4.7, 4.6, 5.0],
                "You included position 4. A slice stops just before its second number.",
            ),
            Mistake(
                [5.1, 4.9, 4.7],
                "You counted from 1. Positions count from 0, so position 1 is the second value.",
            ),
            Mistake(
                [5.1, 4.9, 4.7, 4.6],
                "You took the first to the fourth. Positions count from 0, and a slice stops just "
                "before its second number.",
            ),
        ],
    ),
    "share_above": Function(
        right=lambda values, limit: np.mean(values > limit),
        reread="NumPy: arrays and masks",
        example=([1, 2, 3, 4, 5], 3),
        draw=lambda rng: (rng.integers(1, 8, rng.integers(4, 10)), int(rng.integers(2, 6))),
        mistakes=[
            Mistake(
                lambda values, limit: np.sum(values > limit),
                "That is how many there are. For a share, divide by the number of values.",
            ),
            Mistake(
                lambda values, limit: np.mean(values >= limit),
                "You also count values that equal the limit. Those are not above it: use `>`.",
            ),
            Mistake(
                lambda values, limit: np.mean(values < limit),
                "That is the share below the limit. Reverse the comparison.",
            ),
            Mistake(
                lambda values, limit: values[values > limit].mean(),
                "That is the mean of the large values. A share is the mean of the mask itself.",
            ),
            Mistake(
                lambda values, limit: (values[0] > limit) / len(values),
                "You look only at the first value. Is your `return` inside the loop?",
            ),
            Mistake(
                lambda values, limit: 1,
                "You always get 1. A mask is as long as the array, so count its `True` values "
                "with `sum`, not `len`.",
            ),
        ],
    ),
    "nearest_centre": Function(
        right=lambda centres, length: min(centres, key=lambda name: abs(centres[name] - length)),
        reread="Enough Python to begin",
        example=({"setosa": 1.5, "versicolor": 4.3, "virginica": 5.6}, 4.0),
        draw=three_centres,
        mistakes=[
            Mistake(
                lambda centres, length: max(centres, key=centres.get),
                "You always get the largest centre. `length - centre` is most negative there, so "
                "it looks like the smallest gap. `abs` drops the minus sign.",
            ),
            Mistake(
                lambda centres, length: min(centres, key=centres.get),
                "You always get the smallest centre. `centre - length` is most negative there, so "
                "it looks like the smallest gap. `abs` drops the minus sign.",
            ),
            Mistake(
                lambda centres, length: min(abs(x - length) for x in centres.values()),
                "That is the size of the smallest gap. Return the name that it belongs to.",
            ),
            Mistake(
                lambda centres, length: max(centres, key=lambda x: abs(centres[x] - length)),
                "That is the farthest species. Keep the smallest gap, not the largest.",
            ),
            Mistake(
                lambda centres, length: min((abs(x - length), k) for k, x in centres.items()),
                "That is the right pair, with the gap still in it. Return only the name.",
            ),
        ],
    ),
    "count_between": Function(
        right=lambda values, low, high: np.sum((values >= low) & (values <= high)),
        starter=lambda values, low, high: int(low <= values[0] <= high),
        reread="Enough Python to begin",
        example=([4, 1, 5, 3, 9], 3, 5),
        draw=lambda rng: (rng.integers(0, 10, 8), int(rng.integers(1, 4)), int(rng.integers(5, 9))),
        mistakes=[
            Mistake(
                lambda values, low, high: np.sum((values > low) & (values < high)),
                "You now leave out values that equal `low` or `high`. The comparisons were right.",
            ),
            Mistake(
                lambda values, low, high: len(values),
                "You count every value. One is added only when it passes both comparisons.",
            ),
            Mistake(
                lambda values, low, high: 1 if any((values >= low) & (values <= high)) else None,
                "Your `return` is inside the `if`, so the function stops at the first match. It "
                "belongs after the whole loop.",
            ),
        ],
    ),
    "kernel_memory": Choice(
        right="c",
        reread="Using a notebook",
        reasons={
            "a": "That is what the page would give if it were run once from the top. But the "
            "kernel did not run it that way: it doubled twice.",
            "b": "Editing a cell changes nothing until you run it. The kernel never saw the 10.",
            "c": "The kernel started from 3 and doubled it twice. It never saw your edit.",
            "d": "The doubling did happen twice, but to the 3. An edit counts only once it is run.",
        },
    ),
    "sepal_widths": Value(
        right=lambda: by_species("sepal_width"),
        reread="pandas: a table with names",
        parts=["setosa", "versicolor", "virginica"],
        mistakes=[
            Mistake(lambda: by_species("petal_width"), "Those are petal widths, not sepal widths."),
            Mistake(lambda: by_species("sepal_length"), "Those are sepal lengths, not widths."),
            Mistake(
                lambda: flowers()[0]["sepal_width"].mean(),
                "That is the mean of all the flowers together. Group them by species first.",
            ),
            Mistake(
                lambda: flowers()[0].groupby(flowers()[1]).mean(),
                "That is the whole table of means. Pick out its `sepal_width` column.",
            ),
        ],
    ),
    "sepal_model": Task(
        right=lambda: centroids("sepal_width", "petal_width"),
        reread="scikit-learn: fit and predict",
        take=centroid_model,
        goal=nine_in_ten,
        mistakes=[
            Mistake(
                lambda: centroids(*COLUMNS),
                "Your model does not use exactly two columns. Pick two with a list of names, as "
                "in `flowers[[..., ...]]`.",
                sign=lambda model: len(used(model)) != 2,
            ),
            Mistake(
                lambda: centroids("petal_length", "petal_width"),
                "That is the lesson's model, with both petal columns. Swap one for a sepal's.",
                sign=lambda model: used(model) == set(COLUMNS[2:]),
            ),
        ],
    ),
}
