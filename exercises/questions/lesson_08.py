"""Questions on missing data."""

from collections.abc import Iterable
from random import Random
from statistics import mean, median

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


def listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))


@question("A zero can be a missing value in disguise")
def mean_without_the_false_zeros(rng: Random) -> Numeric:
    rows, true_mean = rng.choice([200, 250, 400, 500]), rng.uniform(68, 82)
    zeros = rng.randint(rows // 10, rows // 4)
    reported = round(true_mean * (rows - zeros) / rows, 1)
    total = reported * rows
    measured = total / (rows - zeros)
    return Numeric(
        f"A clinic's file has a pulse for each of {rows} patients, and the column's mean is "
        f"{reported:.1f}. Then you learn that {zeros} of the values are zeros, which stand for "
        "“not measured”. What is the mean pulse of the patients who were measured?",
        measured,
        f"The column adds up to {rows} × {reported:.1f} = {total:,.0f}. The zeros add nothing to "
        f"that total, but they were counted as patients. Divide by the {rows - zeros} who were "
        f"measured, and you get {measured:.1f}.",
        [
            (reported, "That mean counts the zeros as real pulses, and they pull it down."),
            (
                reported * (1 + zeros / rows),
                "You replaced each zero with the old mean, which the zeros had already lowered.",
            ),
            (
                reported * (1 - zeros / rows),
                "You multiplied by the share that was measured. Divide by it: the mean must rise.",
            ),
        ],
        decimals=1,
    )


@question("A zero can be a missing value in disguise")
def false_zeros_in_a_picture(rng: Random) -> Numeric:
    rooms, counts = range(5), [rng.randint(4, 9), *(rng.randint(1, 6) for _ in range(4))]
    total = sum(number * count for number, count in zip(rooms, counts, strict=True))
    known = sum(counts[1:])
    return Numeric(
        "The chart counts flats by the number of rooms that was recorded for them. Every real flat "
        "has at least one room. What is the mean number of rooms, among the flats for which it is "
        "really known?",
        total / known,
        f"The zeros are missing values, so leave that bar out. The other {known} flats have "
        f"{total} rooms in all, and {total} / {known} = {total / known:.2f}.",
        [
            (total / sum(counts), "You counted the zeros as real values, which lowers the mean."),
            (known / 4, "That is the mean height of four bars. A height counts flats, not rooms."),
        ],
        picture=Chart(
            Axis("Rooms recorded", rooms),
            Axis("Flats", range(11)),
            [[Series("bars", rooms, counts)]],
        ),
    )


@question("The sample shrinks")
def share_of_rows_dropped(rng: Random) -> Numeric:
    columns, percent = rng.randint(8, 30), rng.randint(4, 16) / 2
    chance = percent / 100
    complete = (1 - chance) ** columns
    added = "You added the chances. That counts a row with two missing values twice."
    return Numeric(
        f"A weather station records {columns} readings in each row. Each reading has a chance of "
        f"{percent:g}% of being missing, independently of the others. You drop every row that has "
        "a missing value. What share of the rows do you expect to lose, as a decimal?",
        1 - complete,
        f"A row stays only if all its readings are there. That has probability {1 - chance:g} to "
        f"the power {columns}, which is {complete:.3f}. You lose the rest: {1 - complete:.2f}.",
        [
            (chance, "That is the share of the *cells*. One missing cell removes a whole row."),
            (complete, "That is the share of the rows that you keep."),
            *([(columns * chance, added)] if columns * chance <= 1 else []),
        ],
    )


@question("Imputation with the mean, median or mode")
def error_on_hidden_values(rng: Random) -> Numeric:
    centre = rng.randint(35, 50)
    near, far = rng.sample(range(2, 13), 2)
    known = [centre - near, centre - far, centre + near - 1, centre + far + 1]
    hidden = [centre - rng.randint(3, 14), centre + rng.randint(1, 9), centre + rng.randint(10, 25)]
    rng.shuffle(known)
    rng.shuffle(hidden)
    errors = [abs(age - centre) for age in hidden]
    overall = mean(known + hidden)
    return Numeric(
        f"To test mean imputation, you hide three ages that you know: {listed(hidden)}. The ages "
        f"left in the column are {listed(known)}. You impute the hidden ages as if they were "
        "really missing. On average, how many years is an imputed age from the true one?",
        mean(errors),
        f"The ages that are left have a mean of {centre}, so each hidden age becomes {centre}. The "
        f"average distance is ({' + '.join(map(str, errors))}) / 3 = {mean(errors):.1f}.",
        [
            (
                mean(abs(age - overall) for age in hidden),
                "You imputed the mean of all seven ages. The imputer must not see the hidden ones.",
            ),
            (
                abs(mean(hidden) - centre),
                "You let errors of opposite signs cancel. That measures the bias.",
            ),
            (sum(errors) / 7, "You divided by all seven ages. Only three were imputed."),
        ],
        decimals=1,
    )


@question("The remaining rows are biased")
def bias_from_dropping_rows(rng: Random) -> Numeric:
    staff, managers = rng.choice([60, 70, 80, 90]), rng.choice([20, 30, 40])
    answered, hours, longer = rng.randint(4, 10), rng.randint(34, 40), rng.randint(46, 56)
    everyone = (staff * hours + managers * longer) / (staff + managers)
    complete = (staff * hours + answered * longer) / (staff + answered)
    rows = table(
        ["Group", "People", "People who answered", "Mean of the answers"],
        ["assistants", staff, staff, hours],
        ["managers", managers, answered, longer],
    )
    return Numeric(
        f"A firm asks everyone how many hours they work in a week.{rows}Assume that the managers "
        "who did not answer have the same mean as those who did. An analyst drops the rows with no "
        "answer, and takes the mean. The true mean is that of all the people. By how many hours "
        "is the analyst's mean too low?",
        everyone - complete,
        f"For all the people, the mean is ({staff} × {hours} + {managers} × {longer}) / "
        f"{staff + managers} = {everyone:.2f}. After dropping, it is ({staff} × {hours} + "
        f"{answered} × {longer}) / {staff + answered} = {complete:.2f}. It is too low by "
        f"{everyone - complete:.1f}, because too few managers remain.",
        [
            (0, "Each group's mean is still right, but the mix of the groups has changed."),
            (
                (hours + longer) / 2 - complete,
                "For all the people, you took the mean of the two means. Weight each by its size.",
            ),
            (everyone - hours, "You dropped every manager. Those who answered stay in the table."),
        ],
        decimals=1,
    )


@question("Fit the imputer on the training set only")
def value_imputed_in_the_test_set(rng: Random) -> Numeric:
    train = [*rng.sample(range(35, 90), 4), rng.randint(160, 260)]
    test = rng.sample(range(70, 140), 3)
    rng.shuffle(train)
    return Numeric(
        "A column holds the areas of flats, in square metres.\n\n"
        f"- Training set: {listed([*train[:2], 'missing', *train[2:]])}\n"
        f"- Test set: {listed([test[0], 'missing', *test[1:]])}\n\n"
        "You use median imputation, and the test set must be treated as future data will be. Which "
        "value replaces the missing area in the test set?",
        median(train),
        "The imputer learns from the training set alone. Its known values, in order, are "
        f"{listed(sorted(train))}. The middle one is {median(train):.1f}, and it is used for both "
        "sets.",
        [
            (median(test), "That is the test set's own median. Do not fit the imputer again."),
            (median(train + test), "That is the median of both sets, so the test set has leaked."),
            (mean(train), "That is the training set's mean, which one large flat pulls up."),
        ],
        decimals=1,
    )


@question("Fit the imputer on the training set only")
def what_an_imputer_prints(rng: Random) -> Numeric:
    train, test = rng.sample(range(20, 60), 3), rng.sample(range(40, 80, 2), 2)
    median = sorted(train)[1]
    source = f"""
        import numpy as np
        import pandas as pd
        from sklearn.impute import SimpleImputer

        train = pd.DataFrame({{"age": [{train[0]}, np.nan, {train[1]}, {train[2]}]}})
        test = pd.DataFrame({{"age": [np.nan, {test[0]}, {test[1]}]}})
        imputer = SimpleImputer(strategy="median")
        imputer.fit(train)
        print(imputer.transform(test)[0, 0])
    """
    return Numeric(
        f"What does this code print?{code(source)}",
        median,
        f"`fit` learns the median of the three known training values, which is {median}. "
        "`transform` puts it in place of the missing value in the first test row.",
        [
            (sum(test) // 2, "That is the test set's median. `transform` learns nothing."),
            (sorted(train + test)[2], "That is the median of both sets. `fit` saw only one."),
        ],
        decimals=0,
    )


@question("Adding a missing indicator")
def prediction_with_an_indicator(rng: Random) -> Numeric:
    start, per_year = rng.randrange(200, 401, 10), rng.randint(12, 40)
    extra, typical = rng.randrange(50, 181, 10), rng.randint(4, 9)
    predicted = start + per_year * typical + extra
    return Numeric(
        "A garage predicts a car's yearly repair bill, in euros, as "
        f"{start} + {per_year} × age + {extra} × indicator. Missing ages are imputed with the "
        f"training set's median, {typical} years. The indicator is the usual missing indicator for "
        "age. What does the model predict for a car whose age is missing?",
        predicted,
        f"The age becomes {typical}, and the indicator is 1 because the age was missing. The "
        f"prediction is {start} + {per_year} × {typical} + {extra} × 1 = {predicted}.",
        [
            (
                predicted - extra,
                "You set the indicator to 0. It records what was missing *before* the imputation.",
            ),
            (
                start + extra,
                "You left out the age. The model gets the imputed age as well as the indicator.",
            ),
            (start, "You used 0 for both features. A missing age is not an age of 0."),
        ],
        decimals=0,
    )


@question("The remaining rows are biased")
def naming_why_values_are_missing() -> MultipleChoice:
    return MultipleChoice(
        "A clinic wants its patients' mean blood pressure, which tends to rise with age. Some "
        "readings are missing, and it drops those rows. Which reason for the missing readings "
        "would leave the mean without bias?",
        "A coin toss decided which patients were measured",
        "A coin toss has nothing to do with blood pressure, so the rows that remain are like the "
        "rows that were dropped. The sample is smaller, but it does not lean either way.",
        [
            (
                "The nurses often did not measure the younger patients",
                "The patients who remain are older, so their mean is too high.",
            ),
            (
                "The meter showed an error for very high pressures",
                "The highest values are the ones that are lost, so the mean is too low.",
            ),
            (
                "Any reason, if thousands of rows remain",
                "More rows do not remove bias. The same kinds of patient are still left out.",
            ),
        ],
    )


@question("Imputation with the mean, median or mode")
def what_mean_imputation_changes() -> MultipleChoice:
    return MultipleChoice(
        "A third of the heights in a column are missing. You replace each with the mean of the "
        "known heights. How does the whole column now compare with the known heights?",
        "The same mean, and a smaller variance",
        "Values at the mean do not move the mean. They add rows but no distance from it, so the "
        "variance falls. The column now looks less varied than people really are.",
        [
            (
                "The same mean, and the same variance",
                "The sum of the squared distances is the same, but it is shared among more rows.",
            ),
            (
                "The same mean, and a larger variance",
                "You are less sure of the imputed values, but the column does not show that. "
                "They are all exactly at the mean.",
            ),
            (
                "A smaller mean, and a larger variance",
                "Imputing zeros would do that. Values at the mean leave the mean where it is.",
            ),
        ],
    )
