"""Questions on categories and new features."""

import math
from random import Random

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


@question("Categorical features and one-hot encoding")
def a_prediction_forced_by_codes(rng: Random) -> Numeric:
    cities = rng.sample(["Cairo", "Lima", "Oslo", "Seoul"], 4)
    first, step, code = rng.randint(20, 60), rng.randint(3, 12), rng.randint(2, 3)
    known = 5 - code
    other, asked = first + known * step, first + code * step
    return Numeric(
        "A linear regression with an intercept predicts a shop's daily orders from one column, its "
        f"city. The cities are coded as numbers.{table(['City', *cities], ['Code', *range(4)])}"
        f"The model predicts {first} orders for {cities[0]} and {other} for {cities[known]}. What "
        f"does it predict for {cities[code]}?",
        asked,
        "The model reads the codes as amounts, so its predictions lie on a line. The slope is "
        f"({other} − {first}) / {known} = {step}, and code {code} gets {first} + {code} × {step} = "
        f"{asked}. One-hot encoding would give each city a weight of its own.",
        [
            (code * step, "You left out the intercept, which is the prediction for code 0."),
            (
                first + code * (other - first),
                f"The two cities that you know are {known} steps apart. Divide to get one step.",
            ),
        ],
        decimals=0,
    )


@question("Categories not seen in training")
def prediction_for_an_unseen_category(rng: Random) -> Numeric:
    start, per_kg, kg = rng.randint(4, 12), rng.randint(2, 5), rng.randint(3, 15)
    extras = sorted(rng.sample(range(2, 16), 3), reverse=True)
    rows = table(
        ["Feature", "Weight"],
        ["mass in kg", per_kg],
        *zip(["by air", "by road", "by sea"], extras, strict=True),
    )
    predicted = start + per_kg * kg
    return Numeric(
        f"A linear model predicts the cost of sending a parcel. Its intercept is {start}.{rows}The "
        'last three features come from a `OneHotEncoder` with `handle_unknown="ignore"`. A parcel '
        f"of {kg} kg goes by rail, which was not in the training set. What does the model predict?",
        predicted,
        "Rail is not air, not road and not sea, so all three columns are 0. That leaves "
        f"{start} + {per_kg} × {kg} = {predicted:.1f}. There is no error, but the model has learnt "
        "nothing about rail.",
        [
            (
                predicted + sum(extras) / 3,
                "You used the mean of the three weights. The encoder gives 0 in every column.",
            ),
            (
                predicted + extras[0],
                "You treated rail as air. The encoder has no default category.",
            ),
            (start, "Only the unknown category is ignored. The mass still counts."),
        ],
        decimals=1,
    )


@question("Categories not seen in training")
def shape_from_an_encoder(rng: Random) -> MultipleChoice:
    cities = rng.sample(["Rome", "Oslo", "Lima", "Baku", "Doha", "Riga", "Kyiv", "Pune"], 5)
    known, length = rng.randint(3, 4), rng.randint(2, 4)
    train = rng.sample(cities[:known] + rng.choices(cities[:known], k=5 - known), 5)
    test = rng.sample([cities[-1]] + [cities[0]] * (length - 1), length)
    source = f"""
        import pandas as pd
        from sklearn.preprocessing import OneHotEncoder

        old = {train}
        new = {test}
        encoder = OneHotEncoder(handle_unknown="ignore")
        encoder.fit(pd.DataFrame({{"city": old}}))
        print(encoder.transform(pd.DataFrame({{"city": new}})).shape)
    """.replace("'", '"')
    return MultipleChoice(
        f"What does this code print?{code(source)}",
        f"`({length}, {known})`",
        f"`fit` makes one column for each of the {known} cities that it sees. `transform` gives a "
        f"row for each of the {length} new values, and the row for {cities[-1]} is all zeros.",
        [
            (f"`({length}, {known + 1})`", f"{cities[-1]} gets no column: `fit` did not see it."),
            (f"`({length}, 2)`", "The columns come from the cities in `old`, not those in `new`."),
            (f"`({length - 1}, {known})`", f"The row for {cities[-1]} is kept, with only zeros."),
        ],
    )


@question("R²: a metric for regression")
def r_squared_of_three_days(rng: Random) -> Numeric:
    centre, up, down = rng.randint(25, 60), rng.randint(6, 12), rng.randint(7, 12)
    gaps = rng.sample([up, -down, down - up], 3)
    errors = [rng.choice([-1, 1]) * rng.randint(1, 5) for _ in gaps]
    days = [(centre + gap, centre + gap - error) for gap, error in zip(gaps, errors, strict=True)]
    model, baseline = sum(error**2 for error in errors), sum(gap**2 for gap in gaps)
    r2 = 1 - model / baseline
    return Numeric(
        "A model predicts how many cakes a bakery sells on three days."
        f"{table(['Actual', 'Predicted'], *days)}What is its R² (the coefficient of determination, "
        "as scikit-learn's `r2_score` gives it) on these days?",
        r2,
        f"The model's squared errors add up to {model}. The baseline predicts the mean of the "
        f"actual values, {centre}, and its squared errors add up to {baseline}. So R² = 1 − "
        f"{model} / {baseline} = {r2:.2f}.",
        [
            (1 - r2, "That is the share of the squared error that remains. Subtract it from 1."),
            (
                1 - sum(map(abs, errors)) / sum(map(abs, gaps)),
                "You compared absolute errors. R² compares squared ones.",
            ),
            (
                1 - model / 3 / baseline,
                "You divided a mean by a sum. Use two sums, or two means.",
            ),
        ],
    )


@question("A new feature from a function: the logarithm")
def gain_from_a_log_feature(rng: Random) -> Numeric:
    start, weight = rng.randint(10, 40), rng.randint(3, 12)
    small, doublings = rng.choice([200, 300, 500, 1500]), rng.randint(3, 5)
    factor = 2**doublings
    return Numeric(
        f"A model predicts a shop's daily visitors as {start} + {weight} × L. The feature L is the "
        f"logarithm, to base 2, of the advertising budget. One shop's budget is {small:,} euros, "
        f"and another's is {small * factor:,} euros. How many more visitors does the model predict "
        "for the second shop?",
        weight * doublings,
        f"The second budget is {factor} times the first, which is {doublings} doublings. Each "
        f"doubling adds 1 to L, so the prediction rises by {weight} × {doublings} = "
        f"{weight * doublings:.1f}.",
        [
            (
                weight * factor,
                f"The budget is multiplied by {factor}. Count the doublings in that.",
            ),
            (
                weight * math.log2(small * factor - small),
                "You took the log of the difference. You need the difference of the logs.",
            ),
            (weight * math.log(factor), "You used the natural logarithm. This one is to base 2."),
            (weight * math.log10(factor), "You used base 10. This logarithm is to base 2."),
        ],
        decimals=1,
    )


@question("A new feature by multiplication: interactions")
def slope_with_an_interaction(rng: Random) -> Numeric:
    start, for_water, for_sun = rng.randint(20, 60), rng.randint(3, 9), rng.randint(4, 12)
    for_both, sun, water = rng.randint(2, 5), rng.randint(4, 10), rng.randint(2, 5)
    slope = for_water + for_both * sun
    return Numeric(
        f"A model predicts a plant's crop, in grams, as {start} + {for_water} × water + {for_sun} "
        f"× sun + {for_both} × water × sun. A plant gets {sun} hours of sun. Its water goes up "
        f"from {water} to {water + 1} litres, and the sun stays the same. By how many grams does "
        "the prediction rise?",
        slope,
        "Water appears in two terms, so its slope depends on the sun. One more litre adds "
        f"{for_water} + {for_both} × {sun} = {slope}.",
        [
            (for_water, "That is the slope with no sun at all. The product changes too."),
            (for_water + for_both, f"One more litre raises water × sun by {sun}, not by 1."),
            (for_both * sun, "That is the product's part. Water also has a weight of its own."),
        ],
        decimals=0,
    )


@question("A column transformer: different steps for different columns")
def columns_after_a_column_transformer(rng: Random) -> Numeric:
    numeric, unlisted = rng.randint(3, 9), rng.randint(2, 4)
    brands, fuels = rng.randint(6, 20), rng.randint(3, 5)
    columns = numeric + brands + fuels
    return Numeric(
        f"A table of used cars has {numeric + 2 + unlisted} columns, and no missing values. A "
        f"`ColumnTransformer` sends {numeric} numeric columns to a `SimpleImputer`. It sends brand "
        f"({brands} categories) and fuel ({fuels} categories) to a `OneHotEncoder`. The other "
        "columns are not listed, and all settings are scikit-learn's defaults. How many columns "
        "come out?",
        columns,
        "The imputer keeps its columns, the encoder makes one for each category, and the columns "
        f"that are not listed are dropped: {numeric} + {brands} + {fuels} = {columns}.",
        [
            (
                columns + unlisted,
                "You kept columns that are dropped. Only the listed steps' results come out.",
            ),
            (columns - 2, "By default the encoder drops no category: each has its own column."),
            (
                numeric + brands * fuels,
                "Each feature is encoded separately. There is no column for each combination.",
            ),
            (numeric + 2, "One column of codes for each feature is *ordinal* encoding."),
        ],
        decimals=0,
    )


@question("A new feature from a function: the logarithm")
def panel_that_needs_a_logarithm(rng: Random) -> MultipleChoice:
    xs, start, step = [1, 2, 4, 8, 16], rng.randint(1, 4), rng.choice([2.5, 3, 3.5])
    shapes = {
        "log": [start + step * doublings for doublings in range(5)],
        "straight": [round(start + x * step / 4, 1) for x in xs],
        "steeper": [round(start + x**2 * step / 64, 1) for x in xs],
        "hill": [round(start + x * (17 - x) * step / 18, 1) for x in xs],
    }
    order = rng.sample(list(shapes), 4)
    panel = {shape: f"Panel {number}" for number, shape in enumerate(order, 1)}
    return MultipleChoice(
        "Each panel shows a target against a feature. You replace the feature with its logarithm, "
        "and fit a straight line. In which panel will that line fit best?",
        panel["log"],
        f"{panel['log']} rises by the same amount, {step}, each time that the feature doubles. A "
        "logarithm turns each doubling into an equal step, so the points will lie on a line.",
        [
            (panel["straight"], "These points lie on a line already. A logarithm would bend it."),
            (panel["steeper"], "This curve gets steeper. A logarithm would bend it even more."),
            (panel["hill"], "This curve rises and then falls. A logarithm cannot undo a turn."),
        ],
        picture=Chart(
            Axis("Feature", range(0, 17, 4)),
            Axis("Target", range(0, 21, 5)),
            [[Series("solid line", xs, shapes[shape])] for shape in order],
        ),
    )


@question("A new feature by addition")
def a_feature_that_adds_nothing() -> MultipleChoice:
    return MultipleChoice(
        "An ordinary linear regression predicts a flat's rent from two features: its indoor area "
        "and its balcony area. You keep both, and add a third. Which new feature cannot improve "
        "the fit to the training set, whatever the rents are?",
        "The indoor area minus the balcony area",
        "The model is already a weighted sum. A weight on the difference is the same as adding it "
        "to one weight and subtracting it from the other, so no new prediction becomes possible.",
        [
            (
                "The indoor area times the balcony area",
                "A product lets the slope of one feature depend on the other. That is new.",
            ),
            (
                "The balcony area divided by the indoor area",
                "A ratio holds no new facts, but no weighted sum of the two can copy it.",
            ),
            (
                "The logarithm of the indoor area",
                "A log keeps the flats in the same order, but it lets the line bend.",
            ),
        ],
    )


@question("A pipeline: one step after another")
def what_a_pipeline_does_at_prediction() -> MultipleChoice:
    return MultipleChoice(
        "A `Pipeline` holds a median imputer and then a classifier. You fit it on last year's "
        "rows. Now you call its `predict` on this month's rows, some of which have missing values. "
        "What happens to those rows?",
        "They are imputed with last year's medians, then classified",
        "`fit` fits every step. `predict` passes the rows through each step's `transform`, with "
        "what that step has already learnt, and then asks the classifier.",
        [
            (
                "They are imputed with this month's medians, then classified",
                "That would need a second fit. `predict` learns nothing from its rows.",
            ),
            (
                "They are imputed with the medians of both periods together",
                "The imputer does not go on learning. Its medians were fixed by `fit`.",
            ),
            (
                "They cause an error, as only the last step runs in `predict`",
                "The earlier steps run too. That is the reason to join them in a pipeline.",
            ),
        ],
    )
