"""Forecasting without seeing the future, and looking after a model that is in use."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from helpers import datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers
from mlbasics.checks.verdicts import BLANK, NOT_A_FUNCTION, Verdict

TEST_YEARS = [1997, 2002, 2007]
GOAL = 1.3


def replay(values: Any, size: int, rounds: int, train: Callable[[int], Any], miss: Any) -> Any:
    """`train` gives the training values for the block that starts at a position."""
    starts = range(len(values) - rounds * size, len(values), size)
    return [np.mean(miss(values[at : at + size] - np.mean(train(at)))) for at in starts]


def backtest_the_mean(values: Any, size: int, rounds: int) -> Any:
    return replay(values, size, rounds, lambda at: values[:at], np.abs)


def draw_backtest(rng: np.random.Generator) -> tuple[Any, int, int]:
    size, rounds = int(rng.integers(2, 5)), int(rng.integers(2, 4))
    return rng.integers(0, 40, size * (rounds + 1) + int(rng.integers(1, 4))), size, rounds


def lagged_mean(sales: Any, lag: int) -> Any:
    return pd.Series(sales).rolling(3).mean().shift(lag)


def draw_houses(rng: np.random.Generator) -> tuple[Any, Any]:
    X = rng.uniform([40, 0.5], [200, 9], (8, 2)).round(2)
    return X, (2 * X[:, 0] - 20 * X[:, 1] + 200).round()


def neighbours() -> Any:
    from sklearn.neighbors import KNeighborsRegressor

    return KNeighborsRegressor(n_neighbors=3)


def scaled(X: Any) -> Any:
    return (X - X.mean(axis=0)) / X.std(axis=0)


def whole_pipeline() -> Any:
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    return make_pipeline(StandardScaler(), neighbours())


def in_production(saved: Any, X: Any, y: Any) -> Any:
    """What the saved object makes of some raw, new rows."""
    from sklearn.exceptions import NotFittedError

    if isinstance(saved, list):
        return "several objects"
    try:
        return saved.predict(np.random.default_rng(1).uniform([40, 0.5], [200, 9], (10, 2)))
    except NotFittedError:
        return "not fitted"


def first_above(means: Any, limit: float) -> int:
    return int(np.argmax(means > limit)) if (means > limit).any() else -1


def rolling_mae(errors: Any, window: int, **options: Any) -> Any:
    return pd.Series(errors).abs().rolling(window, **options).mean()


def first_alarm(errors: Any, window: int, limit: float) -> int:
    return first_above(rolling_mae(errors, window), limit)


def life_expectancy() -> pd.DataFrame:
    return datasets.load_gapminder().pivot(
        index="year", columns="country", values="life_expectancy"
    )


def forecasts(function: Any) -> Any:
    """A row of forecasts for each test year, each made from the earlier years alone."""
    if not callable(function):
        raise ValueError(NOT_A_FUNCTION)
    table, rows = life_expectancy(), []
    for year in TEST_YEARS:
        try:
            row = function(table[table.index < year].copy())
        except Exception as error:
            raise ValueError(
                f"Given the years before {year}, your function raised "
                f"{type(error).__name__}: {error}"
            ) from None
        row = answers.in_row_order(row, table.columns)
        rows.append(answers.as_numbers(row, table.shape[1], "one forecast for each country"))
    if not np.isfinite(rows).all():
        raise ValueError("Some of your forecasts are NaN or infinite. Each country needs a number.")
    return np.array(rows)


class ForecastTask(Task):
    """An open task whose answer is a function, which may still return the dots."""

    def judge(self, answer: Any) -> Verdict:
        with suppress(Exception):  # `forecasts` reports any error
            if answer(life_expectancy().loc[:1992]) is ...:
                return BLANK
        return super().judge(answer)


def error_of(predicted: Any) -> float:
    return float(np.abs(life_expectancy().loc[TEST_YEARS].to_numpy() - predicted).mean())


def naive() -> Any:
    return life_expectancy().shift(1).loc[TEST_YEARS].to_numpy()


def good_forecast(predicted: Any) -> tuple[bool, str]:
    error = round(error_of(predicted), 2)
    report = f"Your MAE is {error:.2f} years, and the baseline's {error_of(naive()):.2f}."
    return error <= GOAL, f"{report} The goal is {GOAL} or less."


EXERCISES: dict[str, Exercise] = {
    "naive_by_hand": Value(
        right=3.0,
        reread="A forecast with no model",
        mistakes=[
            Mistake(5 / 7, "You kept the signs, so the errors cancelled. Average their sizes."),
            Mistake(21, "That is the total of the errors. The MAE is their mean."),
            Mistake(
                67 / 7,
                "You forecast each day from the day before. With a season of one week, use the "
                "same day of the week before.",
            ),
            Mistake(83 / 7, "You squared the errors, which gives the MSE. Use their sizes."),
            Mistake(1.5, "You divided by both weeks' days. Only the second week has forecasts."),
        ],
    ),
    "backtest_the_mean": Function(
        right=backtest_the_mean,
        reread="Backtesting: train on the past, validate on what follows",
        example=([1, 2, 3, 4, 6, 10, 14], 2, 2),
        draw=draw_backtest,
        mistakes=[
            Mistake(
                lambda v, size, n: replay(v, size, n, lambda at: v, np.abs),
                "You take the mean of the whole series, so every forecast has seen the future. "
                "Use only the values before the block.",
            ),
            Mistake(
                lambda v, size, n: replay(v, size, n, lambda at: v[: at + size], np.abs),
                "Your training values include the block that you forecast. Stop where it starts.",
            ),
            Mistake(
                lambda v, size, n: replay(
                    v, size, n, lambda at: np.r_[v[:at], v[at + size :]], np.abs
                ),
                "You train on everything outside the block, as k-fold does. That includes later "
                "values, which a forecast cannot have.",
            ),
            Mistake(
                lambda v, size, n: replay(v, size, n, lambda at: v[at - size : at], np.abs),
                "You train on only one block. Use all the earlier values.",
            ),
            Mistake(
                lambda v, size, n: replay(v, size, n, lambda at: v[: len(v) - n * size], np.abs),
                "You train once, and never again. Each round should add the previous block to the "
                "training values.",
            ),
            Mistake(
                lambda v, size, n: replay(v, size, n, lambda at: v[:at], np.positive),
                "Your errors keep their signs, so they can cancel. Take `np.abs` before the mean.",
            ),
            Mistake(
                lambda *case: backtest_the_mean(*case)[::-1],
                "The errors are right, and in reverse order. Put the earliest round first.",
            ),
        ],
    ),
    "recent_sales": Function(
        right=lambda sales, horizon: lagged_mean(sales, horizon),
        starter=lambda sales, horizon: lagged_mean(sales, 0),
        reread="Lag features, and a lag that leaks",
        example=([3, 6, 9, 15, 12, 30, 18], 2),
        draw=lambda rng: (rng.integers(0, 50, 12), int(rng.integers(1, 6))),
        mistakes=[
            Mistake(
                lambda sales, horizon: lagged_mean(sales, 1),
                "A lag of 1 still sees the future. When you forecast several days ahead, the day "
                "before has not happened yet. The lag must be as long as the horizon.",
            ),
            Mistake(
                lambda sales, horizon: lagged_mean(sales, -horizon),
                "Your lag sees the future: a negative shift brings later days back to earlier "
                "rows. Shift by a positive number.",
            ),
            Mistake(
                lambda sales, horizon: pd.Series(sales).shift(-horizon).rolling(3).mean(),
                "You average days from the future, because a negative shift brings later days back "
                "to earlier rows. Shift by a positive number.",
            ),
            Mistake(
                lambda sales, horizon: lagged_mean(sales, horizon - 1),
                "Your lag is one day too short, so it sees one day of the future. With a horizon "
                "of 1, it would include the very day that you forecast.",
            ),
            Mistake(
                lambda sales, horizon: lagged_mean(sales, 2),
                "A lag of 2 suits only the task's example. Shift by `horizon`, whatever it is.",
            ),
            Mistake(
                lambda sales, horizon: lagged_mean(sales, 3),
                "You shift by the window's length, so with a longer horizon your lag sees the "
                "future. The horizon decides the shift.",
            ),
            Mistake(
                lambda sales, horizon: lagged_mean(sales, 7),
                "A fixed lag of 7 is too old for a short horizon, and leaks with a long one. "
                "Use `horizon`.",
            ),
            Mistake(
                lambda sales, horizon: lagged_mean(sales, horizon + 1),
                "Nothing leaks now, but you waste the newest day. The day that lies `horizon` "
                "days back is already known.",
            ),
        ],
    ),
    "model_to_save": Function(
        right=lambda X, y: whole_pipeline().fit(X, y),
        starter=lambda X, y: neighbours().fit(scaled(X), y),
        reread="Deployment: the model leaves the notebook",
        example=draw_houses(np.random.default_rng(2)),
        draw=draw_houses,
        view=in_production,
        wanted="one fitted object that standardises raw rows, and then asks 3 neighbours",
        mistakes=[
            Mistake(
                lambda X, y: neighbours().fit(X, y),
                "Training and production now agree, but the scaling has gone, so the floor area "
                "decides every distance. Keep the scaler, inside a pipeline.",
            ),
            Mistake(
                lambda X, y: whole_pipeline().fit(scaled(X), y),
                "You still scale the rows before `fit`, so what you save expects scaled rows. Put "
                "the scaler inside a pipeline, and fit that on the raw `X`, not on `X_scaled`.",
            ),
            Mistake(
                lambda X, y: whole_pipeline(),
                "What you return has not been fitted, so the file would hold nothing learnt.",
            ),
            Mistake(
                lambda X, y: (whole_pipeline()[0].fit(X), neighbours().fit(scaled(X), y)),
                "You return several objects, and production calls `predict` on just one. Join "
                "them in a pipeline.",
            ),
        ],
    ),
    "first_alarm": Function(
        right=first_alarm,
        reread="Monitoring: watch the inputs and the errors",
        example=([1, -9, 0, 2, -6, 7, -8], 3, 4.5),
        draw=lambda rng: (
            rng.integers(-9, 10, 12),
            int(rng.integers(2, 5)),
            int(rng.integers(4, 8)) + 0.1,
        ),
        awkward=[([9, 0, 0, 1, 0], 3, 4.5), ([4, -4, 4, 9], 2, 4), ([8, -8, 1], 2, 4.5)],
        mistakes=[
            Mistake(
                lambda e, window, limit: first_above(pd.Series(e).rolling(window).mean(), limit),
                "Your errors keep their signs, so large ones cancel. Take their sizes first.",
            ),
            Mistake(
                lambda e, window, limit: first_above(
                    pd.Series(e).rolling(window).mean().abs(), limit
                ),
                "You take the size after the mean, when the errors have already cancelled.",
            ),
            Mistake(
                lambda e, window, limit: first_above(np.abs(e), limit),
                "One bad day sets off your alarm. Compare the window's mean with the limit.",
            ),
            Mistake(
                lambda e, window, limit: first_above(rolling_mae(e, window).dropna(), limit),
                "That is the window's first day. Its MAE is not known until its last day.",
            ),
            Mistake(
                lambda e, window, limit: first_above(rolling_mae(e, window, min_periods=1), limit),
                "Your alarm can ring before the first window is full. Wait for `window` days.",
            ),
            Mistake(
                lambda e, window, limit: first_alarm(e, window, limit - 1e-9),
                "Your alarm rings when the MAE equals the limit. It has to be above it.",
            ),
        ],
    ),
    "overnight_jump": Choice(
        right="c",
        reread="Monitoring: watch the inputs and the errors",
        reasons={
            "a": "Retraining would teach the model from rows that are probably wrong, mixed with "
            "older rows that are right. Find the cause first.",
            "b": "The errors really have tripled. A longer window would only hide that for a time.",
            "c": "Weather does not change like that overnight, and 15 °C is 59 °F. The new "
            "supplier probably uses other units. Convert them, and the model needs no change.",
            "d": "Nothing suggests that the model is too simple. It did well until an input "
            "changed.",
        },
    ),
    "forecast_lives": ForecastTask(
        right=lambda: lambda table: table.iloc[-1] + 0.7 * (table.iloc[-1] - table.iloc[-2]),
        reread="A time series and its baseline",
        take=forecasts,
        goal=good_forecast,
        mistakes=[
            Mistake(
                lambda: lambda table: life_expectancy().loc[table.index[-1] + 5] + 0.2,
                "That is too good to be true: your forecasts have seen the future. Learn only "
                "from the table that your function is given.",
                sign=lambda predicted: error_of(predicted) < 0.7,
            ),
            Mistake(
                lambda: lambda table: life_expectancy().loc[1992] + 1,
                "Your forecasts are the same whichever years you are given. Use the function's "
                "own `table`, and count back from its last row.",
                sign=lambda predicted: np.allclose(predicted, predicted[0]),
            ),
            Mistake(
                lambda: lambda table: table.iloc[-1],
                "That is the baseline itself. Most countries have a trend, so use the change "
                "between the last two rows as well.",
                sign=lambda predicted: np.allclose(predicted, naive()),
            ),
        ],
    ),
}
