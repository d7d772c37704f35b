"""The split that study is given, and the one that it finds by itself."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from studied import Page, drifting, invented, words

from helpers.resources import COURSE
from mlbasics.owndata import study
from mlbasics.owndata.studying import splitting
from mlbasics.owndata.studying.options import read_options
from mlbasics.owndata.studying.search import choose_plan

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")


def cuts_of(s):
    plan = s.plan
    return [(plan.train, plan.test), *splitting.folds(plan.problem, plan.rule, plan.train)]


def found(table, target="y", group=None, time=None, leave_out=()):
    """The columns that a study would split by, without the wait for the study."""
    rest = {"task": None, "positive": None, "miss_cost": None, "keep": ()}
    options = read_options(target, group=group, time=time, leave_out=leave_out, **rest)
    return list(choose_plan(table, options).plan.problem.options.split_columns)


def patients(seed=0, count=60, visits=8):
    """Steady measurements, and a label for each patient that has nothing to do with them."""
    rng, who = np.random.default_rng(seed), np.repeat(np.arange(count), visits)
    measured = rng.normal(size=(count, 4))[who] + rng.normal(0, 0.1, (len(who), 4))
    table = pd.DataFrame(measured, columns=list("abcd"))
    return table.assign(zq=who, y=rng.permutation(np.arange(count) % 2)[who])


def hourly(hours=900):
    rng = np.random.default_rng(0)
    level, weather = rng.normal(size=(2, hours)).cumsum(axis=1)
    at = pd.date_range("2023-12-10", periods=hours, freq="h")
    return pd.DataFrame({"at": at, "weather": weather, "y": level + rng.normal(size=hours)})


def shops(weeks=60):
    rng = np.random.default_rng(0)
    sales = rng.normal(0, 20, (12, 1)) + rng.normal(size=(12, weeks)).cumsum(axis=1)
    days = pd.date_range("2020-01-06", periods=weeks, freq="W")
    table = pd.DataFrame(
        {"outlet": np.repeat(list("abcdefghijkl"), weeks), "day": np.tile(days, 12)}
    )
    return table.assign(y=sales.ravel())


def test_gapminder_is_tested_on_new_countries_and_the_report_opens_by_saying_so(tmp_path):
    s = study(COURSE / "data/gapminder.csv", "continent")
    r = s.test()
    assert (s.group, s.time) == ("country", None)
    assert r.score == pytest.approx(0.48, abs=0.02) and s.claimed == pytest.approx(0.72, abs=0.05)
    r.save(tmp_path / "r.html")
    opening = " ".join(Page(tmp_path / "r.html").words.split()[:140])
    for phrase in "on new values of 'country'", f"{s.claimed:.2f}", "group=False, time=False":
        assert phrase in opening


def test_patients_with_random_labels_are_no_evidence_unless_the_user_overrules():
    table = patients()
    assert study(table, "y").test().verdict == "no evidence"
    s = study(table, "y", group=False, time=False)
    assert (s.group, s.time) == (None, None) and s.test().score > 0.95


@pytest.mark.parametrize(
    "ids",
    [
        lambda who: who,
        lambda who: who * 7919 % 1009,
        lambda who: [f"{n * 7919:x}z" for n in who],
    ],
    ids=["counted", "scattered", "text"],
)
@pytest.mark.parametrize("target", ["a label", "a number"])
def test_subjects_are_found_under_any_name_with_uneven_and_shuffled_rows(ids, target):
    table = patients(seed=1).sample(frac=0.7, random_state=0).assign(zq=lambda t: ids(t["zq"]))
    if target == "a number":
        table["y"] += np.random.default_rng(0).normal(0, 0.3, len(table))
    assert found(table) == ["zq"]


def test_subjects_are_found_in_a_column_that_is_left_out_or_in_the_index():
    assert found(patients(), leave_out="zq") == ["zq"]
    table = patients().assign(visit=np.arange(480) % 8).set_index(["zq", "visit"])
    assert study(table, "y").group == "zq"


def test_steady_measurements_that_matter_are_not_taken_for_leaks():
    table = patients(visits=30).assign(a=lambda t: t.groupby("zq")["a"].transform("first"))
    noise = np.random.default_rng(0).normal(0, 0.4, 60)[table["zq"]]
    s = study(table.assign(y=table["a"] + noise > 0), "y")
    assert (s.group, s.importances.index[0]) == ("zq", "a")


@pytest.mark.parametrize(
    ("table", "question", "answer"),
    [
        (patients(count=6, visits=40), "new values of 'zq'.*collect more", {"group": False}),
        (patients().drop(columns="zq"), "Are the rows in order of time", {"time": False}),
        (hourly().assign(at=np.arange(900)), "pass time='at'", {"time": False}),
    ],
    ids=["few subjects", "no id", "a counter"],
)
def test_where_it_cannot_choose_it_asks(table, question, answer):
    with pytest.raises(ValueError, match=question):
        found(table)
    assert found(table, **{"group": False, "time": False} | answer) == []


def test_time_is_found_in_a_column_of_dates_or_seconds():
    table = hourly().sample(frac=1, random_state=0)
    assert found(table) == found(table, leave_out="at") == ["at"]
    assert found(table.assign(at=table["at"].dt.as_unit("s").astype("int64"))) == ["at"]


@pytest.mark.parametrize("names", ["year month day hour", "Jahr Monat Tag Stunde"])
def test_time_is_found_in_several_columns(names):
    table = hourly().sample(frac=1, random_state=0)
    at = table.pop("at")
    table[names.split()] = np.column_stack([at.dt.year, at.dt.month, at.dt.day, at.dt.hour])
    s = study(table, "y")
    assert s.time == names.split() and at[s.train_rows].max() < at[s.test_rows].min()
    assert s.claimed > 0.8 and s.test().verdict == "no evidence"


@pytest.mark.parametrize("seed", range(4))
def test_an_ordinary_table_keeps_its_random_split(seed):
    rng, table = np.random.default_rng(seed), invented([80, 400][seed % 2], seed)
    towns = rng.integers(0, 25, len(table))
    table["town"], table["age"] = [f"town {n}" for n in towns], rng.integers(18, 70, len(table))
    table["cost"] += rng.normal(0, 8, 25)[towns] + table["age"] / 2
    table["sent"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.permutation(len(table)), "D")
    assert found(table, "cost") == found(table.sort_values("Size"), "cost") == []


def test_each_series_own_last_value_is_a_baseline():
    table = shops()
    s = study(table, "y")
    r, test = s.test(), table.loc[s.test_rows]
    last = table.loc[s.train_rows].groupby("outlet")["y"].last()
    assert (s.group, s.time, r.verdict) == (None, "day", "no evidence")
    assert r.baseline == pytest.approx(metrics.r2_score(test["y"], test["outlet"].map(last)))
    assert "pass group='outlet'" in words(r)


def test_a_series_may_take_two_columns_to_name():
    table = shops().assign(item=np.arange(720) // 60 % 3, outlet=np.arange(720) // 180)
    baseline = study(table, "y", time="day").comparison.baseline
    assert "'outlet'" in baseline and "'item'" in baseline


def test_a_model_that_is_told_the_previous_value_must_beat_it():
    table = drifting().sort_index().assign(before=lambda t: t["y"].shift())
    s = study(table, "y", time="day", keep="before")
    r, test = s.test(), table.loc[s.test_rows]
    assert r.baseline == pytest.approx(metrics.r2_score(test["y"], test["before"]))
    assert r.verdict == "no evidence"


def test_time_is_looked_for_beside_a_given_group():
    table = hourly().assign(sensor=np.arange(900) % 30)
    assert found(table, group="sensor") == ["sensor", "at"]
    assert found(table, group="sensor", time=False) == ["sensor"]


@pytest.mark.parametrize("time", [None, "week"])
def test_groups_never_cross_a_split(time):
    table = invented(900).assign(shop=np.arange(900) % 45, week=np.arange(900) // 45)
    s = study(table, "cost", group="shop", time=time or False)
    for before, after in cuts_of(s):
        past, future = table.iloc[before], table.iloc[after]
        assert not set(past["shop"]) & set(future["shop"])
        assert time is None or past["week"].max() < future["week"].min()


@pytest.mark.parametrize("written", ["%Y-%m-%d", "%Y-%m", "%b %Y"])
def test_training_comes_before_testing_and_the_baseline_is_the_last_value(written):
    table = drifting()
    days = pd.to_datetime(table["day"].dt.strftime(written), format=written)
    s = study(table.assign(day=days.dt.strftime(written)), "y", time="day")
    for before, after in cuts_of(s):
        assert days.iloc[before].max() < days.iloc[after].min()
    last = table["y"][days == days[s.train_rows].max()].mean()
    r, actual = s.test(), table["y"][s.test_rows]
    assert r.baseline == pytest.approx(metrics.r2_score(actual, [last] * len(actual)))
    assert r.verdict == "no evidence"


def test_a_season_is_the_baselines_and_only_what_goes_beyond_it_wins():
    table, rng = drifting(), np.random.default_rng(1)
    table["x"], table["y"] = rng.normal(size=(2, len(table)))
    table["y"] += 5 * np.sin(table["day"].dt.month)
    seasonal = study(table, "y", time="day")
    assert (seasonal.comparison.baseline, seasonal.test().verdict) == (
        "the mean for that month",
        "no evidence",
    )
    assert (
        study(table.eval("y = y + 2 * x"), "y", time="day").test().verdict == "beats the baseline"
    )


@pytest.mark.parametrize("count", [4, 6])
def test_a_few_years_are_time_too(count):
    rng = np.random.default_rng(0)
    year = rng.integers(0, count, 400)
    level = np.array([0, 5, 1, 6, 2, 7])[year]
    table = pd.DataFrame({"year": 2001 + year, "x": rng.normal(size=400)})
    s = study(table.assign(y=level + rng.normal(size=400)), "y")
    assert s.time == "year" and s.claimed > 0.7
    assert table["year"][s.train_rows].max() < table["year"][s.test_rows].min()
    assert s.test().verdict == "too few rows"


def test_a_category_and_its_code_are_not_taken_for_subjects():
    rng = np.random.default_rng(0)
    kind = rng.integers(0, 6, 400)
    table = pd.DataFrame({"kind": [f"kind {n}" for n in kind], "short": [f"k{n}" for n in kind]})
    table["x"] = rng.normal(size=400)
    assert found(table.assign(y=np.array([0, 5, 1, 6, 2, 7])[kind] + table["x"])) == []


def test_weekdays_are_not_taken_for_subjects():
    table = hourly().assign(at=pd.date_range("2015-01-01", periods=900))
    table = table.assign(w=table["at"].dt.day_name(), n=table["at"].dt.day_of_week)
    assert found(table.assign(y=table["y"] + 50 * (table["n"] > 4))) == ["at"]
