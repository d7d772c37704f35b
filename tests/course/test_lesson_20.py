"""Lesson 20: its forecasts see no future, its saved model travels, and its figures are true."""

import re
from pathlib import Path

import numpy as np
import other_answers
import pandas as pd
import pytest
from running import check_live_figures, run_lesson
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression

from helpers import datasets
from helpers.checking import catalogue
from helpers.resources import COURSE

BIRTHS = datasets.load_births()
DATES, COUNTS = BIRTHS["date"], BIRTHS["births"].to_numpy()
YEARS = DATES.dt.year.to_numpy()
CALENDAR = np.column_stack([YEARS, DATES.dt.month, DATES.dt.day, DATES.dt.day_of_week])
LAGS = np.column_stack([CALENDAR[:, 1:], np.roll(COUNTS, 7), np.roll(COUNTS, 14)])


@pytest.fixture
def names():
    return run_lesson("20").names


def sizes_of_misses(features, last_year):
    """On every day, for a forest trained with no pipeline and no dates."""
    rows = np.flatnonzero(last_year >= YEARS)[14:]
    forest = RandomForestRegressor(10, random_state=0).fit(features[rows], COUNTS[rows])
    return np.abs(COUNTS - forest.predict(features))


def made_up_series():
    dates = pd.date_range("2020-01-01", "2023-12-31")
    return pd.Series(np.random.default_rng(0).normal(100, 20, len(dates)), dates)


def test_every_day_has_one_row_so_a_shift_of_seven_rows_is_a_week():
    assert DATES.tolist() == pd.date_range("2000-01-01", "2014-12-31").tolist()


def test_the_coming_weeks_features_do_not_depend_on_its_values(names):
    series = made_up_series()
    unknown = series.mask(series.index > "2023-12-24")
    pd.testing.assert_frame_equal(names["make_features"](unknown), names["make_features"](series))


def test_the_backtest_trains_on_just_the_earlier_years(names):
    series = made_up_series()
    found = names["backtest"](
        DummyRegressor(), names["make_features"](series), series, [2021, 2023]
    )
    expected = [
        np.abs(series.loc[str(year)] - series.loc[: str(year - 1)].mean()).mean()
        for year in [2021, 2023]
    ]
    assert found == pytest.approx(expected)
    assert names["ours"] == pytest.approx(names["theirs"])


def test_an_alarm_needs_a_full_window_above_the_limit(names):
    errors = pd.Series([9, -1, 2, -9, 8, 0, 0])
    assert np.flatnonzero(names["alarms"](errors, window=3, limit=4)).tolist() == [4, 5]


def test_a_fresh_python_gives_the_same_forecasts_and_no_file_is_left(names):
    assert names["done"].returncode == 0, names["done"].stderr
    printed = re.findall(r"\d+", names["done"].stdout)
    here = names["calendar_forest"].predict(names["new_rows"]).round()
    assert [float(number) for number in printed] == here.tolist()
    assert not list(COURSE.glob("notebooks/**/model.joblib"))
    assert not Path(names["folder"]).exists()


def test_a_forest_treats_every_later_year_as_its_last(names):
    predict, rows = names["calendar_forest"].predict, names["X_new"]
    assert (predict(rows) == predict(rows.assign(year=2007))).all()


def test_a_model_that_continues_the_trend_does_even_worse():
    seasons = pd.get_dummies(pd.DataFrame(CALENDAR[:, [1, 3]]).astype(str))
    features, new = np.column_stack([YEARS, seasons]), YEARS > 2007
    line = LinearRegression().fit(features[~new], COUNTS[~new])
    assert line.coef_[0] > 0
    sizes = np.abs(COUNTS - line.predict(features))
    assert sizes[new].mean() > sizes_of_misses(CALENDAR, 2007)[new].mean()


def test_the_figure_of_when_training_ends():
    panel = run_lesson("20").panels[0]
    baseline = np.abs(COUNTS - np.roll(COUNTS, 7))
    for last in panel.values():
        sizes, later = sizes_of_misses(CALENDAR, last), range(last + 1, 2015)
        errors = [sizes[year == YEARS].mean() for year in later]
        lost = sum((sizes - baseline)[year == YEARS].sum() > 0 for year in later)
        said = [int(n) for n in re.findall(r"\d+", panel.move(last).replace(",", ""))]
        worst = later[np.argmax(errors)]
        assert said == [last, round(errors[0]), worst, round(max(errors)), lost, len(later)]
    panel.move(2007)


def test_the_figure_of_the_window():
    panel, new = run_lesson("20").panels[1], YEARS > 2007
    calendar, lag = (sizes_of_misses(features, 2007)[new] for features in (CALENDAR, LAGS))
    quiet = []
    for window in panel.values():
        rings = [np.convolve(e, np.ones(window), "valid") > 600 * window for e in (calendar, lag)]
        first = DATES[new].iloc[rings[0].argmax() + window - 1]
        assert f"is on {first.date()}." in panel.move(window)
        assert f"rings on {rings[1].sum()} days" in panel.sentence
        quiet += [] if rings[1].any() else [window]
    assert quiet == [182, 273, 364]
    panel.move(28)


def judged(name, answer):
    return catalogue()[name][1].judge(answer)


@pytest.mark.parametrize("lag", [lambda h: 1, lambda h: -h, lambda h: h - 1])
def test_the_check_names_a_lag_that_sees_the_future(lag):
    verdict = judged("recent_sales", lambda s, h: pd.Series(s).shift(lag(h)).rolling(3).mean())
    assert verdict.kind == "a known mistake"
    assert "future" in verdict.message


def test_the_open_task_passes_another_rule_and_fails_a_forest_that_saw_the_test_years():
    assert judged("forecast_lives", other_answers.forecast_lives()).kind == "right"

    lives = datasets.load_gapminder().pivot(index="year", columns="country")["life_expectancy"]
    lives = lives.to_numpy()
    forest = RandomForestRegressor(10, random_state=0)
    forest.fit(np.c_[lives[:-2].ravel(), lives[1:-1].ravel()], lives[2:].ravel())
    verdict = judged("forecast_lives", lambda table: forest.predict(table.to_numpy()[-2:].T))
    assert "seen the future" in verdict.message


def test_the_live_figures_work_at_every_position():
    check_live_figures("20")
