"""Questions on scaling, k-nearest neighbours and decision trees."""

import math
from random import Random

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


@question("k-nearest neighbours")
def vote_of_five_neighbours(rng: Random) -> MultipleChoice:
    winner, nearest, fifth, commonest = rng.sample(["Belt", "Gear", "Pump", "Seal"], 4)
    faults = [nearest, *[winner] * 3, fifth, *[commonest] * 4]
    distances = [f"{tenths / 10:.1f}" for tenths in sorted(rng.sample(range(3, 50), 9))]
    rows = rng.sample(list(zip(distances, faults, strict=True)), 9)
    return MultipleChoice(
        "A machine has stopped working. The training set holds the sensor readings of nine past "
        "failures. The table gives the distance from the new readings to each of those rows."
        f"{table(['Distance', 'Faulty part'], *rows)}Which part does k-nearest neighbours predict, "
        "with k = 5 and equal votes?",
        winner,
        f"The five smallest distances run from {distances[0]} to {distances[4]}. Three of those "
        f"five rows say {winner}, so it wins the vote.",
        [
            (nearest, "That is the single nearest row. It would decide alone if k were 1."),
            (fifth, "That is the fifth nearest row. The four nearer rows vote too."),
            (commonest, "That is the commonest class, but its rows are too far away to vote."),
        ],
    )


@question("Why units matter: grams against millimetres")
def distance_after_standardising(rng: Random) -> Numeric:
    age, income = rng.randint(25, 45), 1000 * rng.randint(28, 50)
    age_gap, income_gap = rng.randint(6, 25), 1000 * rng.randint(3, 18)
    age_sd, income_sd = rng.choice([8, 10, 12]), rng.choice([8000, 10_000, 12_000])
    first, second = age_gap / age_sd, income_gap / income_sd
    distance = math.hypot(first, second)
    customers = table(
        ["", "Age (years)", "Income (euros)"],
        ["Amal", age, f"{income:,}"],
        ["Bea", age + age_gap, f"{income + income_gap:,}"],
        ["Standard deviation of the training set", age_sd, f"{income_sd:,}"],
    )
    return Numeric(
        f"A shop compares its customers by age and income.{customers}Both features are "
        "standardised (turned into z-scores). What is the Euclidean distance between Amal and Bea?",
        distance,
        f"The mean cancels in a difference, so the z-scores differ by {age_gap} / {age_sd} = "
        f"{first:.3f} and {income_gap:,} / {income_sd:,} = {second:.3f}. Square these, add, and "
        f"take the square root: {distance:.2f}.",
        [
            (
                math.hypot(age_gap, income_gap),
                "That is the distance in the raw units, where age makes almost no difference.",
            ),
            (distance**2, "That is the sum of the squares. Now take its square root."),
            (first + second, "You added the differences. That is the Manhattan distance."),
        ],
    )


@question("Why units matter: grams against millimetres")
def nearest_in_a_picture(rng: Random) -> MultipleChoice:
    new = rng.randrange(3600, 5000, 200)
    masses = [new + rng.choice([-1, 1]) * gap for gap in (200, 400, 600, 800)]
    far = rng.choice([-1, 1]) * rng.randint(13, 14)
    bills = [45 + far, 45 + rng.choice([-2, -1, 1, 2]), 45, 45 - far // 2]
    options = [f"The one of {mass} g" for mass in masses]
    points = sorted(zip(masses, bills, strict=True))
    return MultipleChoice(
        "k-nearest neighbours is given these two features as they are, with no scaling. Which "
        "known penguin does it find nearest to the new one?",
        options[0],
        "The masses differ by hundreds, and the bills by less than 15. So mass alone decides the "
        f"distance, and {masses[0]} g is the nearest mass.",
        [
            (
                options[1],
                "It looks nearest, because the chart scales each axis. The model does not.",
            ),
            (options[2], "Its bill is the same, but a difference of 600 in mass counts far more."),
            (options[3], "It is the furthest: its mass differs by 800."),
        ],
        picture=Chart(
            Axis("Mass in grams", range(new - 800, new + 801, 200)),
            Axis("Bill length in mm", range(30, 61, 5)),
            [
                [
                    Series("dots", [x for x, _ in points], [y for _, y in points], "Known"),
                    Series("crosses", [new], [45], "New"),
                ]
            ],
        ),
    )


@question("Min-max scaling")
def min_max_of_a_record_value(rng: Random) -> Numeric:
    low, high = rng.randint(20, 45), rng.randint(90, 140)
    new = high + rng.randint(8, 50)
    scaled = (new - low) / (high - low)
    return Numeric(
        f"In a training set, the areas of flats run from {low} to {high} square metres. A min-max "
        "scaler is fitted to map that range onto 0 to 1, with no clipping. Later it transforms a "
        f"flat of {new} square metres. What value does it give?",
        scaled,
        f"The scaler keeps the training minimum and range: ({new} − {low}) / ({high} − {low}) = "
        f"{scaled:.2f}. A value beyond the training range lands outside 0 to 1.",
        [
            (1, "The new flat would get 1 if you fitted the scaler again. It is fitted only once."),
            (new / high, "You divided by the maximum. Subtract the minimum, and use the range."),
            ((new - low) / high, "Divide by the range, which is the maximum minus the minimum."),
            (new / (high - low), "Subtract the minimum before you divide by the range."),
        ],
    )


@question("Fit the scaler on the training set")
def z_score_of_a_test_row(rng: Random) -> Numeric:
    mean, sd = rng.randint(68, 78), rng.randint(8, 12)
    test_mean, test_sd = mean + rng.choice([-4, -3, 3, 4]), sd + rng.choice([-2, -1, 1, 2])
    pulse = mean + rng.randint(7, 28)
    z = (pulse - mean) / sd
    summary = table(
        ["", "Mean", "Standard deviation"],
        ["Training set", mean, sd],
        ["Test set", test_mean, test_sd],
    )
    return Numeric(
        f"A model takes a patient's pulse as a z-score. The table describes raw pulses.{summary}"
        f"A patient in the test set has a pulse of {pulse}. What value should the model receive?",
        z,
        f"Every row is scaled with the training set's numbers: ({pulse} − {mean}) / {sd} = "
        f"{z:.2f}.",
        [
            (
                (pulse - test_mean) / test_sd,
                "You fitted a new scaler on the test set. The same pulse would then mean one "
                "thing in training and another in the test.",
            ),
            ((pulse - mean) / sd**2, "You divided by the variance, not the standard deviation."),
            (pulse / sd, "Subtract the training mean before you divide."),
        ],
    )


@question("Fit the scaler on the training set")
def scaler_fitted_twice(rng: Random) -> Numeric:
    low, middle, high = sorted(rng.sample(range(10, 90, 5), 3))
    train = sorted(rng.sample(range(0, 101, 10), 3))
    scaled = (middle - low) / (high - low)
    source = f"""
        import pandas as pd
        from sklearn.preprocessing import MinMaxScaler

        train = pd.DataFrame({{"size": {train}}})
        test = pd.DataFrame({{"size": {[middle, low, high]}}})
        scaler = MinMaxScaler()
        train_scaled = scaler.fit_transform(train)
        test_scaled = scaler.fit_transform(test)
        print(test_scaled[0, 0])
    """
    return Numeric(
        f"This code has a bug, but it runs. What does it print?{code(source)}",
        scaled,
        "The second `fit_transform` fits the scaler again, on the test set. So it prints "
        f"({middle} − {low}) / ({high} − {low}) = {scaled:.2f}. That line should use `transform`.",
        [
            (
                (middle - train[0]) / (train[2] - train[0]),
                "That is what it *should* print. But the scaler is fitted a second time.",
            ),
            (middle / high, "Min-max scaling subtracts the minimum before it divides."),
        ],
    )


@question("Outliers and robust scaling")
def robust_scaling_of_a_bill(rng: Random) -> Numeric:
    low, lower = rng.randint(3, 9), rng.randint(20, 30)
    median = lower + rng.randint(6, 14)
    upper = median + rng.randint(10, 22)
    mean, high = median + rng.randint(9, 16), rng.randint(2000, 5000)
    bill = upper + rng.randint(5, 40)
    scaled = (bill - median) / (upper - lower)
    summary = table(
        ["Minimum", "Lower quartile", "Median", "Mean", "Upper quartile", "Maximum"],
        [low, lower, median, mean, upper, f"{high:,}"],
    )
    return Numeric(
        f"The table describes the restaurant bills in a large training set, in euros.{summary}"
        "You use robust scaling, as scikit-learn's `RobustScaler` does by default. What does a "
        f"bill of {bill} euros become?",
        scaled,
        f"Subtract the median, and divide by the interquartile range: ({bill} − {median}) / "
        f"({upper} − {lower}) = {scaled:.2f}. The maximum has no effect.",
        [
            (
                (bill - mean) / (upper - lower),
                "You subtracted the mean, which outliers can move. Subtract the median.",
            ),
            (
                (bill - lower) / (upper - lower),
                "You subtracted the lower quartile, as if it were a minimum. Subtract the median.",
            ),
            (
                (bill - low) / (high - low),
                "That is min-max scaling. The huge maximum pushes ordinary bills towards 0.",
            ),
        ],
    )


@question("Standardising: z-scores")
def shape_after_standardising() -> MultipleChoice:
    return MultipleChoice(
        "Most videos on a website have few views, and some have very many. So the histogram of "
        "views has a long tail on the right. You turn the column into z-scores. What does its "
        "histogram look like now?",
        "It has the same long tail, and a mean of 0",
        "Standardising subtracts one number from every value, and divides by another. The mean "
        "becomes 0 and the standard deviation 1, but the shape does not change.",
        [
            (
                "It is a symmetric bell, with a mean of 0",
                "Z-scores are often taught with the normal distribution, but do not create one.",
            ),
            (
                "It has the same long tail, and runs from 0 to 1",
                "That describes min-max scaling. Values below the mean have negative z-scores.",
            ),
            (
                "It has a shorter tail, which is cut off at 3",
                "Z-scores have no fixed ends. A long tail can reach far beyond 3.",
            ),
        ],
    )


@question("Decision trees do not need scaling")
def kilometres_into_metres() -> MultipleChoice:
    return MultipleChoice(
        "A decision tree and k-nearest neighbours (k-NN) predict late deliveries from the route's "
        "length and the parcel's mass, with no scaler. You change the length from kilometres to "
        "metres in every row, and train both again with the same seed. Whose predictions should "
        "you expect to change?",
        "Only those of k-NN",
        "In k-NN, each difference in length becomes 1,000 times larger, so other rows become the "
        "nearest. The tree compares one feature with a cut-off, and the cut-off moves with the "
        "unit.",
        [
            (
                "Only those of the tree",
                "The tree's cut-offs change, but the same rows fall on each side of them.",
            ),
            (
                "Those of both models",
                "A tree uses the order of a feature's values, and the order is the same.",
            ),
            (
                "Those of neither model",
                "The routes are the same, but k-NN's distance depends on each feature's unit.",
            ),
        ],
    )


@question("Outliers and robust scaling")
def one_broken_reading() -> MultipleChoice:
    return MultipleChoice(
        "A training column holds 200 room temperatures, spread from 15 to 25 degrees. It also "
        "holds one faulty reading of 9,999. You turn the column into z-scores. What happens to "
        "the 200 good readings?",
        "They become almost equal, a little below 0",
        "The outlier raises the mean to about 70 and the standard deviation to about 700. So every "
        "good reading gets a z-score near −0.07. Correct the reading, or use robust scaling.",
        [
            (
                "They spread out from about −2 to about 2",
                "That would happen without the outlier. Z-scores do not ignore it.",
            ),
            (
                "They become almost equal, far below −3",
                "The outlier raises the mean, but it raises the standard deviation much more.",
            ),
            (
                "They spread out from 0 to about 1",
                "They all lie below the new mean, so their z-scores are negative.",
            ),
        ],
    )
