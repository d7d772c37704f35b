"""Questions on time and deployment."""

from random import Random
from statistics import mean

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table

QUARTERS = ["Spring", "Summer", "Autumn", "Winter"]


def misses(actual: list[int], forecast: list[int]) -> list[int]:
    return [abs(a - f) for a, f in zip(actual, forecast, strict=True)]


@question("A forecast with no model")
def error_of_the_seasonal_baseline(rng: Random) -> Numeric:
    first = [level + rng.randint(-9, 9) for level in (60, 110, 70, 35)]
    second = [value + rng.choice([-1, 1, 1]) * rng.randint(2, 14) for value in first]
    sizes = misses(second, first)
    return Numeric(
        "A shop sold these numbers of tents."
        f"{table(['', *QUARTERS], ['Last year', *first], ['This year', *second])}"
        "What is the mean absolute error of the seasonal naive forecast for this year?",
        mean(sizes),
        "Each forecast is the same season of last year. The sizes of the misses are "
        f"{', '.join(map(str, sizes))}, and their mean is {mean(sizes):.2f}.",
        [
            (
                mean(misses(second, [first[-1], *second[:-1]])),
                "You forecast each season from the one just before it, which ignores seasonality.",
            ),
            (abs(mean(second) - mean(first)), "You kept the signs, so some misses cancelled."),
            (sum(sizes), "That is the total of the misses. Divide by the number of forecasts."),
        ],
    )


@question("Backtesting: train on the past, validate on what follows")
def training_rows_in_a_round(rng: Random) -> Numeric:
    rows, rounds, size = 10 * rng.randint(40, 90), rng.randint(5, 6), rng.choice([14, 28, 30])
    nth, word = rng.choice([(2, "second"), (3, "third"), (4, "fourth")])
    first = rows - rounds * size
    answer = first + (nth - 1) * size
    return Numeric(
        f"You have {rows} days of sales. A backtest cuts the last days into {rounds} blocks of "
        f"{size} days, and validates on each block in turn, earliest first. Each round trains on "
        f"all the days that it can without temporal leakage, with no gap. On how many days does "
        f"the {word} round train?",
        answer,
        f"The first round trains on {rows} − {rounds} × {size} = {first} days. Each later round "
        f"adds one block, so the {word} has {first} + {nth - 1} × {size} = {answer}.",
        [
            (rows - size, "That is every day outside the block, as in k-fold. Some come later."),
            (answer + size, "You included the block on which this round validates."),
            (first, "That is the first round. Blocks that have passed join the training days."),
        ],
        decimals=0,
    )


@question("Lag features, and a lag that leaks")
def newest_mean_without_a_leak(rng: Random) -> Numeric:
    calls, horizon = [rng.randint(40, 99) for _ in range(9)], rng.randint(2, 4)

    def window(last: int) -> list[int]:
        return calls[last - 3 : last]

    known = window(9 - horizon)
    return Numeric(
        f"A help desk received these calls.{table(['Day', *range(1, 10)], ['Calls', *calls])}"
        f"Each night, when that day's count is known, it forecasts the day that is {horizon} days "
        "later. One feature is the mean of the latest three counts that are known at that moment. "
        "What is this feature in the training row whose target is day 9?",
        mean(known),
        f"Day 9 is forecast on the night of day {9 - horizon}. So the feature is "
        f"({' + '.join(map(str, known))}) / 3 = {mean(known):.2f}.",
        [
            (mean(window(9)), "Your window includes day 9, which is the target itself."),
            (
                mean(window(8)),
                "Your window ends on day 8, which has not happened when the forecast is made.",
            ),
            (
                mean(window(8 - horizon)),
                "That does not leak, but it leaves out the newest count that is known.",
            ),
        ],
    )


@question("A forecast with no model")
def seasonal_forecast_in_a_picture(rng: Random) -> Numeric:
    week = [rng.randrange(50, 100, 10) for _ in range(5)] + rng.sample([20, 30, 40], 2)
    sales = week + [value + rng.choice([-10, 0, 10]) for value in week]
    day = rng.randint(15, 20)
    return Numeric(
        "The chart shows a shop's sales on 14 days. They follow a weekly pattern. What is the "
        f"seasonal naive forecast for day {day}?",
        sales[day - 8],
        f"It repeats the same day of the latest week. That is day {day - 7}, when the sales were "
        f"{sales[day - 8]}.",
        [
            (sales[-1], "That repeats the last day, and ignores the weekly pattern."),
            (sales[day - 15], "That is from two weeks before. Use the latest week."),
        ],
        decimals=0,
        picture=Chart(
            Axis("Day", range(1, 15)),
            Axis("Sales", range(0, 101, 10)),
            [[Series("solid line", range(1, 15), sales)]],
        ),
    )


@question("A time series and its baseline")
def shift_in_code(rng: Random) -> Numeric:
    sales, lag, day = rng.sample(range(10, 60), 8), rng.randint(2, 3), rng.randint(3, 4)
    source = f"""
        import pandas as pd

        sales = pd.Series({sales})
        forecast = sales.shift({lag})
        print(forecast[{day}])
    """
    return Numeric(
        f"This code makes a naive forecast for a pattern that repeats every {lag} days. The days "
        f"are numbered from 0. What does it print?{code(source)}",
        sales[day - lag],
        f"`shift({lag})` moves each value {lag} days later. So day {day} gets the sales of day "
        f"{day - lag}, which were {sales[day - lag]}.",
        [
            (sales[day + lag], "That value is from the future. `shift` brings an earlier one."),
            (sales[day], "That is the day's own value, which is what you want to predict."),
            (sales[day - 1], f"That is the day before. This code goes back {lag} days."),
        ],
        decimals=0,
    )


@question("Deployment: the model leaves the notebook")
def forgotten_scaler(rng: Random) -> Numeric:
    centre, spread = rng.randint(14, 22), rng.choice([4, 5])
    intercept, weight = 10 * rng.randint(15, 30), rng.randint(6, 20)
    today = centre + rng.randint(3, 9)
    z = (today - centre) / spread
    answer = weight * (today - z)
    return Numeric(
        f"A model forecasts ice creams sold as {intercept} + {weight} × z, where z is the "
        f"standardised temperature. The training temperatures had a mean of {centre} and a "
        f"standard deviation of {spread}. The model was deployed without its scaler, so it takes "
        f"the raw temperature as z. On a day of {today} degrees, how much higher is its forecast "
        "than that of the whole pipeline?",
        answer,
        f"The pipeline uses z = ({today} − {centre}) / {spread} = {z:g}. Production uses {today}. "
        f"The difference is {weight} × ({today} − {z:g}) = {answer:.2f}, with no error message.",
        [
            (0, "The model does not scale by itself. Only the scaler knew the mean and spread."),
            (intercept + weight * today, "That is the faulty forecast. Subtract the right one."),
            (weight * centre, "You subtracted the mean, but left out the standard deviation."),
        ],
    )


@question("Monitoring: watch the inputs and the errors")
def rolling_error_today(rng: Random) -> Numeric:
    window = rng.randint(3, 4)
    forecast = [rng.randint(60, 90) for _ in range(6)]
    actual = [value + rng.choice([-1, 1]) * rng.randint(1, 15) for value in forecast]
    sizes = misses(actual, forecast)
    latest = sizes[-window:]
    return Numeric(
        "A hotel monitors its forecasts of guests."
        f"{table(['Day', *range(1, 7)], ['Actual', *actual], ['Forecast', *forecast])}"
        f"It reports the mean absolute error over a rolling window of {window} days, which ends "
        "with the newest day. What is the value after day 6?",
        mean(latest),
        f"The sizes of the latest {window} misses are {', '.join(map(str, latest))}. Their mean is "
        f"{mean(latest):.2f}.",
        [
            (mean(sizes), "You used every day. A rolling window forgets the older ones."),
            (
                abs(mean(actual[-window:]) - mean(forecast[-window:])),
                "You kept the signs, so misses in opposite directions cancelled.",
            ),
            (mean(sizes[-window - 1 : -1]), "Your window ends one day early."),
        ],
    )


@question("Drift: the world changes, and the model does not")
def tree_in_a_later_year(rng: Random) -> Numeric:
    start, step, ahead = 10 * rng.randint(20, 60), 5 * rng.randint(4, 12), rng.randint(2, 5)
    members = [start + step * year for year in range(5)]
    return Numeric(
        "A club has grown steadily."
        f"{table(['Year', *range(1, 6)], ['Members', *members])}"
        "An ordinary regression tree is trained on these rows, with the year as its only feature, "
        f"until each leaf holds one row. What does it predict for year {5 + ahead}?",
        members[-1],
        f"Every question in the tree sends year {5 + ahead} the same way as year 5. So it reaches "
        f"that leaf, and the prediction is {members[-1]}. A tree cannot continue a trend.",
        [
            (
                members[-1] + ahead * step,
                "A straight line would predict that. A tree has no slope.",
            ),
            (members[-1] + step, "A tree cannot take even one step beyond its training targets."),
            (mean(members), "That is the mean of all the rows. A new row reaches just one leaf."),
        ],
        decimals=0,
    )


@question("Monitoring: watch the inputs and the errors")
def steady_inputs() -> MultipleChoice:
    return MultipleChoice(
        "A model predicts which loans will be repaid. The outcomes take a year to arrive. Six "
        "months after the launch, the new applicants' features are distributed just as in "
        "training. What can you conclude?",
        "There is little data drift, and concept drift is unknown",
        "Watching the inputs can reveal data drift. The link between the features and the target "
        "can change while the features stay the same, and only outcomes can show that.",
        [
            (
                "There is little concept drift, and data drift is unknown",
                "You exchanged the names. Data drift is a change in the features. Concept drift "
                "is a change in how the target depends on them.",
            ),
            (
                "There is little drift of either kind, so accuracy is steady",
                "The same kind of applicant may repay less often now, for instance in a recession.",
            ),
            (
                "Both kinds of drift are unknown until the outcomes arrive",
                "Data drift needs no outcomes. You can see it in the features alone.",
            ),
        ],
    )


@question("Deployment: the model leaves the notebook")
def a_model_from_a_forum() -> MultipleChoice:
    return MultipleChoice(
        "A stranger on a forum offers a model, saved with joblib. You download it, load it, call "
        "its `predict`, and then train it again. If the stranger wants to do harm, what is the "
        "first step at which the file could run their code?",
        "When you load the file into Python",
        "joblib uses the pickle format, which can call any function while an object is rebuilt. "
        "Load such a file only if you trust where it came from.",
        [
            (
                "When you ask it for a prediction",
                "The harm can be done during loading, before you call anything.",
            ),
            (
                "At no step, as it holds only numbers",
                "A pickle holds instructions for rebuilding objects, as well as numbers.",
            ),
            (
                "When you train the model again",
                "Training runs code, but so does loading, and that comes first.",
            ),
        ],
    )
