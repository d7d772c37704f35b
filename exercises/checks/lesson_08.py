"""Finding and imputing missing values, and the missing indicator."""

from typing import Any

import numpy as np
from numpy import nan

from helpers import datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers


def fill(values: Any, with_what: float) -> Any:
    return np.where(np.isnan(values), with_what, values)


def fill_both(train: Any, test: Any, with_what: Any) -> tuple[Any, Any]:
    return fill(train, with_what), fill(test, with_what)


def holed(rng: np.random.Generator, length: int) -> Any:
    return rng.permutation([*rng.integers(0, 12, length - 2) ** 2, nan, nan])


def masses() -> tuple[Any, Any]:
    """The true masses, and which of them the task hides."""
    birds = datasets.load_penguins().dropna(subset="body_mass_g")
    return birds["body_mass_g"].to_numpy(), birds.index % 4 == 0


def mass_column(answer: Any) -> Any:
    rows = datasets.load_penguins().dropna(subset="body_mass_g").index
    wanted = f"one column, with a mass for all {len(rows)} rows"
    return answers.as_numbers(answers.in_row_order(answer, rows), len(rows), wanted)


def filled_by(column: str) -> Any:
    truth, hidden = masses()
    other = datasets.load_penguins()[column].dropna().to_numpy()
    line = np.polynomial.Polynomial.fit(other[~hidden], truth[~hidden], 1)
    return np.where(hidden, line(other), truth)


def misses(filled: Any) -> tuple[Any, Any]:
    """How far out the hidden masses are, and how far the known ones."""
    truth, hidden = masses()
    return np.abs(filled - truth)[hidden], np.abs(filled - truth)[~hidden]


EXERCISES: dict[str, Exercise] = {
    "fills_by_hand": Value(
        right=[8.0, 5.0, 3.0],
        reread="Imputation with the mean, median or mode",
        parts=["mean", "median", "mode"],
        mistakes=[
            Mistake(
                [-959 / 6, 4, 3],
                "You treated -999 as a number of nights. It is a code for a missing value.",
            ),
            Mistake(
                [40 / 7, 3, 3],
                "You counted the two missing values as 0. Leave them out: five values are known.",
            ),
            Mistake(
                [40 / 7, 5, 3],
                "Your mean divides by all seven rows. Divide by the number of known values.",
            ),
            Mistake([8, 9, 3], "Your median is the middle of the list as it stands. Sort first."),
        ],
    ),
    "complete_share": Function(
        right=lambda table: np.mean(~np.isnan(table).any(axis=1)),
        reread="Three harms of missing values",
        example=([[1, 2, 3], [nan, nan, 6], [7, 8, 9], [1, 2, 3]],),
        draw=lambda rng: (rng.choice([-1, 0, 5, nan], rng.integers([4, 2], [9, 5])),),
        mistakes=[
            Mistake(
                lambda table: np.mean(~np.isnan(table)),
                "That is the share of cells that are known. One missing value costs a whole row.",
            ),
            Mistake(
                lambda table: np.mean(np.isnan(table).any(axis=1)),
                "That is the share of rows that are lost. You were asked for the share left.",
            ),
            Mistake(
                lambda table: np.mean(~np.isnan(table).any(axis=0)),
                "That is the share of complete columns. To look along each row, use `axis=1`.",
            ),
            Mistake(
                lambda table: 1.0,
                "You count every row as complete. If you use `dropna`, keep its result: it leaves "
                "the table as it was. If you use `== np.nan`, that is always false: use `np.isnan` "
                "or `pd.isna`.",
            ),
            Mistake(
                lambda table: np.sum(~np.isnan(table).any(axis=1)),
                "That is the number of complete rows. Divide by the number of all the rows.",
            ),
        ],
    ),
    "fill_median": Function(
        right=lambda train, test: fill_both(train, test, np.nanmedian(train)),
        reread="Fit the imputer on the training set only",
        parts=["train", "test"],
        example=([1, 2, nan, 9], [nan, 20, 30]),
        draw=lambda rng: (holed(rng, int(rng.integers(5, 9))), holed(rng, 5)),
        mistakes=[
            Mistake(
                lambda train, test: [fill(x, np.nanmedian(x)) for x in (train, test)],
                "You impute the test set with its own median. The median is learnt from the "
                "training set, and used on both: tomorrow's single row has no median of its own.",
            ),
            Mistake(
                lambda train, test: fill_both(train, test, np.nanmedian([*train, *test])),
                "Your median comes from both parts together, so the test rows leak into training. "
                "Learn it from the training set alone.",
            ),
            Mistake(
                lambda train, test: fill_both(train, test, np.nanmean(train)),
                "You impute the mean, which one large value can pull far away. Use the median.",
            ),
            Mistake(
                lambda train, test: (train, test),
                "The missing values are still there. There are three usual causes. The result of "
                "`fillna` was not kept. Or the median is NaN, as `np.median` gives when a value is "
                "missing. Or you looked for them with `== np.nan`, which is never true.",
            ),
            Mistake(
                lambda train, test: (fill(train, np.nanmedian(train)), test),
                "The test set still has missing values. Impute them too, with the same median.",
            ),
            Mistake(
                lambda train, test: fill_both(train, test, 0),
                "You impute 0, which may be nothing like a real value. Use the median.",
            ),
            Mistake(
                lambda train, test: fill_both(
                    train, test, np.sort(train)[np.sum(~np.isnan(train)) // 2]
                ),
                "With an even number of known values, you take the upper of the middle two. The "
                "median is halfway between them.",
            ),
        ],
    ),
    "fill_and_flag": Function(
        right=lambda values, typical: (fill(values, typical), np.isnan(values)),
        starter=lambda values, typical: (fill(values, typical), np.zeros(len(values))),
        reread="Adding a missing indicator",
        parts=["column", "flag"],
        example=([80, nan, 100], 100),
        draw=lambda rng: (x := holed(rng, 6), int(np.nanmin(x))),
        mistakes=[
            Mistake(
                lambda values, typical: (fill(values, typical), fill(values, typical) == typical),
                "You mark every value that equals the imputed one, including real ones. The "
                "indicator must separate those: look for missing values before you impute.",
            ),
            Mistake(
                lambda values, typical: (fill(values, typical), ~np.isnan(values)),
                "Your indicator is reversed. It should be 1 where the value was missing.",
            ),
            Mistake(
                lambda values, typical: (fill(values, typical), np.zeros(len(values))),
                "Your indicator is still 0 in every row. Look for missing values before they are "
                "imputed, and with `isna`: `== np.nan` is never true.",
            ),
        ],
    ),
    "why_blank": Choice(
        right="c",
        reread="Imputation with the mean, median or mode",
        reasons={
            "a": "That keeps the mean of the known values, but those are the lighter parcels.",
            "b": "The known values are all below the limit, so their mean is too. No imputed "
            "weight can be too heavy.",
            "c": "Every missing weight is over the limit, and is replaced by one under it. A "
            "missing indicator would at least keep that information.",
            "d": "Dropping them removes exactly the heavy parcels, which gives the same wrong "
            "mean.",
        },
    ),
    "fill_masses": Task(
        right=lambda: filled_by("flipper_length_mm"),
        reread="Measuring the error of an imputation",
        take=mass_column,
        goal=lambda filled: (
            misses(filled)[0].mean() <= 400,
            f"Your average error is {misses(filled)[0].mean():.0f} g. The goal is 400 g."
            + " Use more of what is known about each bird." * bool(misses(filled)[0].mean() > 400),
        ),
        mistakes=[
            Mistake(
                lambda: np.where(masses()[1], nan, masses()[0]),
                "Some masses are still missing. Did you keep the result of the imputation?",
                sign=lambda filled: np.isnan(filled).any(),
            ),
            Mistake(
                lambda: filled_by("flipper_length_mm") + 5,
                "You changed masses that were known. Impute only the missing ones.",
                sign=lambda filled: (misses(filled)[1] > 0.5).any(),
            ),
            Mistake(
                lambda: np.where(masses()[1], 4200, masses()[0]),
                "You impute one mass for all, which ignores all that the other columns say "
                "about the size of the bird.",
                sign=lambda filled: np.ptp(filled[masses()[1]]) == 0,
            ),
            Mistake(
                lambda: masses()[0],
                "Those are the true masses. Work from `birds`, as if they were really lost.",
                sign=lambda filled: misses(filled)[0].max() < 1,
            ),
        ],
    ),
}
