"""Encoding, constructing features, and pipelines."""

from typing import Any

import numpy as np

from helpers import datasets
from mlbasics.checks import (
    AsList,
    Choice,
    Exercise,
    Function,
    Mistake,
    Task,
    Value,
    answers,
    models,
)
from mlbasics.checks.leaks import has_seen_the_held_back

COLOURS = ["red", "blue", "teal", "grey", "pink"]
SCALES = [["low", "medium", "high"], ["never", "seldom", "often", "always"], ["cold", "hot"]]


def hot(new: Any, categories: Any) -> Any:
    return np.equal.outer(new, list(categories)).astype(int)


def draw_grades(rng: np.random.Generator) -> tuple[Any, Any]:
    order = SCALES[rng.integers(len(SCALES))]
    return rng.choice(order, 4), AsList(order)


def penguins() -> Any:
    """X_train, X_test, y_train, y_test. The X hold the target too, in case a model asks for it."""
    from sklearn.model_selection import train_test_split

    birds = datasets.load_penguins().dropna(subset="body_mass_g")
    return train_test_split(birds, birds["body_mass_g"], test_size=0.3, random_state=0)


def pipeline(
    words: list[str],
    unknown: Any = "ignore",
    fill: bool = True,
    leak: bool = False,
    number: str = "flipper_length_mm",
) -> Any:
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LinearRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder

    prepare = make_column_transformer(
        (SimpleImputer() if fill else "passthrough", [number]),
        (OneHotEncoder(handle_unknown=unknown), words),
    )
    return make_pipeline(prepare, LinearRegression()).fit(*penguins()[leak::2])


def predict(model: Any, **changes: Any) -> Any:
    return models.predict(model, penguins()[1].assign(**changes))


def ignored(model: Any) -> list[str]:
    used = models.columns_used(model, penguins()[0])
    return [f"`{name}`" for name in ("species", "sex") if name not in used]


def refuses(model: Any, **changes: Any) -> bool:
    predict(model)  # if it cannot take the ordinary rows, that is the error to report
    try:
        predict(model, **changes)
    except ValueError:
        return True
    return False


def explains_enough(model: Any) -> tuple[bool, str]:
    actual = penguins()[3]
    r2 = 1 - np.mean((actual - predict(model)) ** 2) / actual.var(ddof=0)
    advice = "" if r2 >= 0.82 else " Does it use both `species` and `sex`, and end in a regression?"
    return r2 >= 0.82, f"Your R² on the test set is {r2:.3f}. The goal is 0.82.{advice}"


EXERCISES: dict[str, Exercise] = {
    "encode_by_hand": Value(
        right=[[0, 0, 1], [0, 0, 0]],
        reread="Categories not seen in training",
        parts=["car", "tram"],
        mistakes=[
            Mistake(
                [[0, 0, 1, 0], [0, 0, 0, 1]],
                "You added a column for tram. The columns were fixed by `fit`, and the model has "
                "no weight for a new one.",
            ),
            Mistake(
                [[1, 0, 0], [0, 0, 0]],
                "You put the columns in the order of the rows. The encoder sorts its categories.",
            ),
            Mistake(
                [[1, 0], [0, 1]],
                "You made columns from the new rows, as `get_dummies` would. The encoder keeps "
                "those that it learnt from the training rows.",
            ),
        ],
    ),
    "doublings": Value(
        right=3 * 5.8,
        reread="A new feature from a function: the logarithm",
        mistakes=[
            Mistake(
                8 * 5.8,
                "The country is eight times as rich, but the log counts doublings, and it takes "
                "fewer than eight of those.",
            ),
            Mistake(
                4 * 5.8,
                "Eight times as rich is not four doublings. Count them: doubling twice already "
                "makes four times.",
            ),
            Mistake(3, "That is the number of doublings. Each one goes with 5.8 years."),
        ],
    ),
    "one_hot": Function(
        right=lambda train, new: hot(new, np.unique(train)),
        reread="Categories not seen in training",
        example=(["red", "blue", "red"], ["red", "teal"]),
        draw=lambda rng: (rng.choice(COLOURS, 5), rng.choice(COLOURS, 4)),
        mistakes=[
            Mistake(
                lambda train, new: hot(new, np.unique(new)),
                "Your columns come from the new rows, as with `get_dummies`, so they change from "
                "one day to the next. Learn them from `train`.",
            ),
            Mistake(
                lambda train, new: hot(new, np.union1d(train, new)),
                "You add a column for each unseen category, and a model has no weight for those. "
                "Learn the columns from `train` alone.",
            ),
            Mistake(
                lambda train, new: hot(new, dict.fromkeys(train)),
                "Your columns are in the order that the categories first appear. Sort them.",
            ),
            Mistake(
                lambda train, new: hot(new, np.unique(train)).T,
                "Your table is on its side. It needs a row for each new value.",
            ),
            Mistake(
                lambda train, new: hot(train, np.unique(train)),
                "You encoded the training rows. Learn from those, and encode `new`.",
            ),
            Mistake(
                lambda train, new: hot(new, sorted(train)),
                "You make a column for every training row, repeats included. `set` keeps each "
                "category once.",
            ),
            Mistake(
                lambda train, new: hot(new, np.unique(train)).ravel(),
                "You made one long list. Start a new row for each value.",
            ),
        ],
    ),
    "ordinal_codes": Function(
        right=lambda values, order: [order.index(value) for value in values],
        starter=lambda values, order: [sorted(set(values)).index(value) for value in values],
        reread="Ordinal encoding",
        example=(["high", "low", "high"], AsList(["low", "medium", "high"])),
        draw=draw_grades,
        mistakes=[
            Mistake(
                lambda values, order: [sorted(order).index(value) for value in values],
                "You use every category now, but sorting puts them in alphabetical order. `order` "
                "is already the right way round.",
            ),
            Mistake(
                lambda values, order: [[x for x in order if x in values].index(v) for v in values],
                "Your codes shift when a category happens to be absent. Each must keep its place "
                "in `order`, whichever rows you are given.",
            ),
            Mistake(
                lambda values, order: [order.index(value) + 1 for value in values],
                "The order is right, but the codes should start at 0.",
            ),
        ],
    ),
    "useless_feature": Choice(
        right="a",
        reread="A new feature by addition",
        reasons={
            "a": "It is a weighted sum of features that the model already has, and weighted sums "
            "are what the model makes for itself.",
            "b": "No weighted sum can multiply two features, so the area is new to the model.",
            "c": "No weighted sum can divide one feature by another, so the ratio is new.",
            "d": "A logarithm bends, and a linear model cannot bend a feature for itself.",
        },
    ),
    "penguin_pipeline": Task(
        right=lambda: pipeline(["species", "sex"]),
        reread="A pipeline: one step after another",
        take=answers.as_model,
        goal=explains_enough,
        mistakes=[
            Mistake(
                lambda: pipeline(["species", "sex"], number="body_mass_g"),
                "`body_mass_g` is among your features, and it is the target. Fit on `X_train`.",
                sign=lambda model: "body_mass_g" in models.columns_used(model, penguins()[0]),
            ),
            Mistake(
                lambda: pipeline(["species", "sex"], leak=True),
                "This model has learnt from the test rows, so its score on them proves nothing. "
                "Fit it on the training set alone.",
                sign=lambda model: has_seen_the_held_back(model, penguins()),
            ),
            Mistake(
                lambda: pipeline(["species", "sex"], fill=False),
                "Your model stops at a missing measurement. The training rows had none, but a new "
                "row may: put an imputer among the steps for numbers.",
                sign=lambda model: refuses(
                    model, bill_length_mm=np.nan, bill_depth_mm=np.nan, flipper_length_mm=np.nan
                ),
            ),
            Mistake(
                lambda: pipeline(["species", "sex"], unknown="error"),
                "Your model stops at a category that it has never seen. Give the encoder "
                '`handle_unknown="ignore"`.',
                sign=lambda model: refuses(model, species="Emperor", island="Ross", sex="unsure"),
            ),
            Mistake(
                lambda: pipeline([]),
                "The task asks for both species and sex. A column that is not listed in the "
                "`ColumnTransformer` is dropped.",
                sign=ignored,
                found=lambda model: f"Your model makes no use of {' or '.join(ignored(model))}.",
            ),
        ],
    ),
}
