"""Min-max, z-scores, and where a scaler learns from."""

from typing import Any

import numpy as np

from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers, models
from mlbasics.checks.leaks import has_seen_the_held_back


def z(rows: Any, learnt_from: Any, axis: int | None = 0, ddof: int = 0) -> Any:
    return (rows - learnt_from.mean(axis=axis)) / learnt_from.std(axis=axis, ddof=ddof)


def safe_z(table: Any, constant: Any) -> Any:
    return np.where(constant, 0, z(table, table))


def two_tables(rng: np.random.Generator) -> tuple[Any, Any]:
    units = [1, 10, 100][: rng.integers(2, 4)]
    train = np.column_stack([rng.permutation(20)[:5] * unit for unit in units])
    return train * 1.0, rng.integers(0, 25, (4, len(units))) * np.array(units, dtype=float)


def with_a_constant(rng: np.random.Generator) -> tuple[Any]:
    varied = rng.permutation(9)[:3] * rng.choice([0.00001, 1, 100])
    columns = [varied, np.full(3, rng.choice([0.1, 0.7, 5.0])), rng.permutation(9)[:3] - 4]
    return (np.column_stack(columns)[:, rng.permutation(3)],)


def wines() -> Any:
    """X_train, X_test, y_train, y_test."""
    from sklearn.datasets import load_wine
    from sklearn.model_selection import train_test_split

    X, y = load_wine(return_X_y=True, as_frame=True)
    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)


def neighbours(scaler: str | None, parts: slice = slice(0, 1)) -> Any:
    import pandas as pd
    from sklearn import preprocessing
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline

    scalers = [getattr(preprocessing, scaler)()] if scaler else []
    model = make_pipeline(*scalers, KNeighborsClassifier())
    return model.fit(pd.concat(wines()[:2][parts]), pd.concat(wines()[2:][parts]))


def voters(answer: Any) -> Any:
    if not hasattr(models.steps(answers.as_model(answer))[-1], "n_samples_fit_"):
        raise ValueError("The task is to rescue nearest neighbours, so keep that as the model.")
    return answer


def as_the_voters_see(model: Any) -> Any:
    return np.asarray(models.prepared(model, wines()[0]))


def names_the_grape(model: Any) -> tuple[bool, str]:
    _, X_test, _, y_test = wines()
    accuracy = np.mean(models.predict(model, X_test) == y_test)
    return accuracy >= 0.9, f"Your accuracy on the test set is {accuracy:.2f}. The goal is 0.90."


def falls_short(model: Any) -> bool:
    """A model that meets the goal has evened out its columns somehow, perhaps by its `metric`."""
    return not names_the_grape(model)[0]


EXERCISES: dict[str, Exercise] = {
    "scale_by_hand": Value(
        right=[1.25, 1.5],
        reread="Standardising: z-scores",
        parts=["min_max", "z_score"],
        mistakes=[
            Mistake(
                [1, 1.5],
                "You made the new value the largest, or cut it off at 1. The scaler knows only the "
                "training values, so a larger one lands above 1.",
            ),
            Mistake([1.25, 0.15], "You divided by the variance. Divide by its square root."),
            Mistake(
                [1.25, 15 / (400 / 3) ** 0.5],
                "Your variance divides by one less than the number of rows. scikit-learn's scaler "
                "divides by the number itself.",
            ),
            Mistake(
                [0.625, 1.5],
                "You divided by the largest value. Divide by the range: largest minus smallest.",
            ),
        ],
    ),
    "to_range": Function(
        right=lambda values, low, high: (
            low + (high - low) * (values - min(values)) / np.ptp(values)
        ),
        reread="Min-max scaling",
        example=([10, 15, 30], -1, 1),
        draw=lambda rng: (rng.permutation(40)[:5], *rng.integers([-5, 3], [3, 11]).tolist()),
        mistakes=[
            Mistake(
                lambda x, low, high: (x - min(x)) / np.ptp(x),
                "Your values run from 0 to 1. Stretch them to the width wanted, then shift them.",
            ),
            Mistake(
                lambda x, low, high: low + high * (x - min(x)) / np.ptp(x),
                "You multiply by `high`. The width of the interval is `high - low`.",
            ),
            Mistake(
                lambda x, low, high: (high - low) * (x - min(x)) / np.ptp(x),
                "The width is right, but your values start at 0. Add `low`.",
            ),
            Mistake(
                lambda x, low, high: low + (high - low) * (x - min(x)) / max(x),
                "You divide by the largest value. Divide by the range: largest minus smallest.",
            ),
            Mistake(
                lambda x, low, high: (x - low) / (high - low),
                "`low` and `high` are where the values should end up. Where they start is their "
                "own smallest and largest.",
            ),
            Mistake(
                lambda x, low, high: 2 * (x - min(x)) / np.ptp(x) - 1,
                "That always runs from -1 to 1, as in the lesson. Use `low` and `high`.",
            ),
        ],
    ),
    "standardize": Function(
        right=lambda train, test: (z(train, train), z(test, train)),
        also_right=[lambda train, test: (z(train, train, ddof=1), z(test, train, ddof=1))],
        reread="Standardising: z-scores",
        parts=["train", "test"],
        example=([[1.0, 100.0], [3.0, 500.0]], [[2.0, 700.0], [5.0, 300.0]]),
        draw=two_tables,
        mistakes=[
            Mistake(
                lambda train, test: (z(train, train), z(test, test)),
                "You scale the test rows by their own mean and deviation, so the same measurement "
                "gets a different number in each part. Use the training rows' for both.",
            ),
            Mistake(
                lambda train, test: [z(x, np.vstack([train, test])) for x in (train, test)],
                "Your means and deviations come from both parts together, so the test rows leak "
                "into training. Learn them from the training rows alone.",
            ),
            Mistake(
                lambda train, test: [z(x, train, axis=None) for x in (train, test)],
                "You use one mean and one deviation for the whole table, so the columns stay as "
                "unequal as ever. `axis=0` gives one for each column.",
            ),
            Mistake(
                lambda train, test: [z(x, train) / train.std(axis=0) for x in (train, test)],
                "You divide by the variance. A z-score divides by its root, the deviation.",
            ),
            Mistake(
                lambda train, test: [x - train.mean(0) / train.std(0) for x in (train, test)],
                "The brackets are missing, so Python divides the mean before it subtracts.",
            ),
            Mistake(
                lambda train, test: [(x - train.min(0)) / np.ptp(train, 0) for x in (train, test)],
                "That is min-max scaling. A z-score uses the mean and the standard deviation.",
            ),
            Mistake(
                lambda train, test: [z(x, x, axis=None) for x in (train, test)],
                "You scale each whole table by its own mean and deviation. Each column needs its "
                "own (`axis=0`), learnt from `train` and used on both tables.",
            ),
        ],
    ),
    "z_columns": Function(
        right=lambda table: safe_z(table, np.ptp(table, axis=0) == 0),
        starter=lambda table: safe_z(table, table.std(axis=0) == 0),
        reread="A constant column",
        example=([[1, 0.1], [2, 0.1], [3, 0.1]],),
        draw=with_a_constant,
        awkward=[([[1, 5], [4, 5], [1, 5]],)],
        mistakes=[
            Mistake(
                lambda table: safe_z(table, table.std(axis=0) < 0.01),
                "You now erase any column whose numbers are small, though it may vary. Whether "
                "a column is constant cannot depend on its unit.",
            ),
            Mistake(
                lambda table: np.zeros(table.shape),
                "Every column has become zeros. Only the constant ones should.",
            ),
            Mistake(
                lambda table: z(table, table),
                "Nothing guards the division now, so a constant column gives NaN or noise.",
            ),
            Mistake(
                lambda table: np.where(np.ptp(table, axis=0) == 0, z(table, table), 0),
                "Your test is the wrong way round: you scale only the constant columns.",
            ),
            Mistake(
                lambda table: safe_z(table, table[0] == table[-1]),
                "You compare only the first value with the last. The ones between may differ.",
            ),
        ],
    ),
    "outlier_scaling": Choice(
        right="c",
        reread="Outliers and robust scaling",
        reasons={
            "a": "The mansion becomes 1, and every other house is squeezed close to 0. A fixed "
            "range is no protection.",
            "b": "This is often said, and is false. The mansion increases the standard deviation, "
            "and dividing by that squeezes the other houses just as min-max does.",
            "c": "The median and the quartiles hardly notice the mansion, so the ordinary houses "
            "stay spread out.",
            "d": "`Normalizer` works along each row. It leaves the columns as unequal as ever.",
        },
    ),
    "wine_neighbours": Task(
        right=lambda: neighbours("StandardScaler"),
        reread="Fit the scaler on the training set",
        take=voters,
        goal=names_the_grape,
        mistakes=[
            Mistake(
                lambda: neighbours("StandardScaler", slice(0, 2)),
                "This model has learnt from the test rows, so its score on them proves nothing. "
                "Fit all of it, the scaler too, on the training set alone.",
                sign=lambda model: has_seen_the_held_back(model, wines()),
            ),
            Mistake(
                lambda: neighbours(None),
                "Raw rows reach the vote unscaled, so proline, in its hundreds, outweighs the "
                "other features. The scaler has to be part of the model: use a pipeline.",
                sign=lambda m: falls_short(m) and as_the_voters_see(m).std(axis=0).max() > 100,
            ),
            Mistake(
                lambda: neighbours("Normalizer"),
                "`Normalizer` scales each row, and leaves the columns as unequal as ever.",
                sign=lambda m: (
                    falls_short(m)
                    and np.allclose(np.linalg.norm(as_the_voters_see(m), axis=1), 1)
                    and as_the_voters_see(m).mean(axis=0).max() > 0.9
                ),
            ),
        ],
    ),
}
