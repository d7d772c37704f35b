"""The exact results that the lessons rest on, computed afresh from the data files."""

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_iris
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.naive_bayes import GaussianNB

from helpers import Confusion, confusion, datasets


@pytest.mark.parametrize(
    ("name", "rows", "blanks"),
    [
        ("cancer20", 20, 0),
        ("wisconsin", 699, 16),
        ("credit", 4454, 455),
        ("mpg", 398, 6),
        ("penguins", 344, 19),
        ("gapminder", 1704, 0),
        ("births", 5479, 0),
    ],
)
def test_each_table_is_whole_and_fresh(name, rows, blanks):
    load = getattr(datasets, f"load_{name}")
    spoilt = load()
    spoilt.loc[len(spoilt)] = spoilt.loc[0]
    assert (len(load()), load().isna().sum().sum()) == (rows, blanks)


def test_twenty_cancer_tests():
    patients = datasets.load_cancer20()
    assert "".join(map(str, patients["actual"])) == "11001011000111010111"
    assert "".join(map(str, patients["predicted"])) == "10111011100110010101"
    c = confusion(patients["actual"], patients["predicted"])
    assert c == Confusion(tp=9, tn=5, fp=3, fn=3)
    measures = c.sensitivity, c.specificity, c.accuracy, c.precision, c.f1, c.mcc
    assert measures == approx((0.75, 0.625, 0.70, 0.75, 0.75, 0.375))
    assert confusion(patients["actual"], [1] * 20).accuracy == 0.60
    assert c.interval("accuracy") == approx((0.481, 0.855), abs=5e-4)


def test_rare_disease():
    ill = np.arange(10_000) < 100
    test_errs = np.arange(10_000) % 20 == 0
    c = confusion(ill, ill ^ test_errs)
    assert (c.sensitivity, c.specificity, c.tp, c.fn, c.fp) == (0.95, 0.95, 95, 5, 495)
    assert c.precision == approx(0.161, abs=5e-4)


MEANS = """
2.833898 1.406780 1.508475 1.406780 2.186441 1.386441 2.281356 1.386441 1.064407
7.396907 6.298969 6.396907 5.304124 5.402062 7.675258 5.649485 5.840206 2.716495"""
VARIANCES = """
2.941704 1.099274 1.223567 1.044852 1.077367 1.884169 1.359345 1.441992 0.216926
5.950457 7.381657 6.375327 10.368169 6.718338 9.712649 4.850596 10.829256 6.950296"""


def test_wisconsin_model():
    samples = datasets.load_wisconsin().fillna(0)
    ids, y = samples.pop("sample_id"), samples.pop("diagnosis")
    classes = samples[:489].groupby(y)
    assert classes.size().to_dict() == {"benign": 295, "malignant": 194}
    for table, expected in (classes.mean(), MEANS), (classes.var(ddof=1), VARIANCES):
        assert [f"{value:.6f}" for value in table.to_numpy().ravel()] == expected.split()
    assert len(set(ids[:489]) & set(ids[489:])) == 9
    predicted = GaussianNB().fit(samples[:489], y[:489]).predict(samples[489:])
    assert confusion(y[489:], predicted, positive="malignant") == Confusion(
        tn=159, fp=4, fn=1, tp=46
    )


def test_credit_blanks_are_not_random():
    credit = datasets.load_credit()
    blank, bad = credit["income"].isna(), credit["status"] == "bad"
    assert (blank.sum(), len(credit.dropna())) == (381, 4039)
    assert (bad[blank].mean(), bad[~blank].mean()) == approx((0.570, 0.255), abs=5e-4)


def test_the_log_straightens_life_expectancy():
    world = datasets.load_gapminder()
    gdp, life = world[["gdp_per_head"]], world["life_expectancy"]
    scores = [LinearRegression().fit(X, life).score(X, life) for X in (gdp, np.log(gdp))]
    assert scores == approx([0.341, 0.652], abs=5e-4)


def test_three_unshuffled_folds_of_iris_all_score_zero():
    X, y = load_iris(return_X_y=True)
    assert cross_val_score(LogisticRegression(), X, y, cv=KFold(3)).tolist() == [0, 0, 0]


def test_leave_one_out_errors_of_mpg_on_horsepower():
    cars = datasets.load_mpg().dropna()
    power, mpg = cars["horsepower"].to_numpy(), cars["mpg"].to_numpy()
    errors = []
    for degree in range(1, 6):
        powers = np.vander((power - power.mean()) / power.std(), degree + 1)
        hat = powers @ np.linalg.pinv(powers)
        errors.append(np.mean(((mpg - hat @ mpg) / (1 - np.diag(hat))) ** 2))
    assert len(cars) == 392
    assert errors == approx([24.23, 19.25, 19.33, 19.42, 19.03], abs=5e-3)
