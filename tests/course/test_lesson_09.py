"""Lesson 09's pipeline and its cell to copy, on tables that are unlike the loans."""

import nbformat
import numpy as np
import pandas as pd
import pytest
from own_table import run_in_practice
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from mlbasics import course


def customers(rows=2000, offset=0.0):
    """Simulated, so `chance` is the best score that any model could give."""
    rng = np.random.default_rng(0)
    level, doublings, shop = (
        rng.normal(size=rows),
        rng.normal(0, 3, rows),
        rng.integers(3, size=rows),
    )
    chance = expit(offset + 2 * level + 0.7 * doublings + np.array([-1, 2, -1])[shop])
    return pd.DataFrame(
        {
            "level": level,
            "spend": 2**doublings,
            "shop": shop,
            "chance": chance,
            "left": np.where(rng.random(rows) < chance, "yes", "no"),
        }
    )


def run(table, **changed):
    usual = {
        "target": "left",
        "positive": "yes",
        "numeric": ["level", "spend"],
        "categorical": ["shop"],
        "take_logs_of": ["spend"],
    }
    return run_in_practice("09", table=table, **usual | changed)


def best_auc(table, names):
    test = table.loc[names["X_test"].index]
    return roc_auc_score(test["left"] == "yes", test["chance"])


@pytest.mark.parametrize("unit", [1e-6, 1, 1e9])
def test_any_units_and_categories_that_are_numbers(unit):
    table = customers()
    table[["level", "spend"]] *= unit
    printed, names = run(table)
    assert names["auc"] == pytest.approx(best_auc(table, names), abs=0.01)
    assert f"test AUC {names['auc']:.2f}, baseline 0.50" in printed


def test_rare_positives():
    table = customers(rows=5000, offset=-8)
    assert (table["left"] == "yes").mean() < 0.02
    names = run(table).names
    assert names["auc"] == pytest.approx(best_auc(table, names), abs=0.02)


def test_many_categories_and_unseen_ones():
    table = customers()
    table["name"] = [f"customer {number}" for number in table.index]
    table["town"] = np.random.default_rng(1).zipf(1.3, len(table))
    names = run(table, categorical=["shop", "name", "town"]).names
    assert len(names["prepare"].get_feature_names_out()) < 40
    assert names["auc"] == pytest.approx(best_auc(table, names), abs=0.02)


def test_missing_values_zeros_and_mixed_categories():
    table = customers().assign(empty=np.nan, note=["a", 1, None, True] * 500)
    table.loc[::100, "spend"] = 0
    table.loc[1::100, "spend"] = -5
    table.loc[2::100, ["level", "spend", "shop"]] = np.nan
    table.loc[3::100, "left"] = np.nan
    names = run(table, numeric=["level", "spend", "empty"], categorical=["shop", "note"]).names
    assert len(names["y"]) == 1980
    assert names["auc"] == pytest.approx(best_auc(table, names), abs=0.03)


@pytest.mark.parametrize(
    ("numeric", "categorical", "alone"), [(["level"], [], "level"), ([], ["shop"], "best_shop")]
)
def test_a_table_with_one_kind_of_column(numeric, categorical, alone):
    table = customers()
    names = run(table, numeric=numeric, categorical=categorical, take_logs_of=[]).names
    table = table.assign(best_shop=table["shop"] == 1)
    assert names["auc"] == pytest.approx(
        best_auc(table.assign(chance=table[alone]), names), abs=0.03
    )


def test_noise_scores_near_the_baseline():
    table = customers(rows=3000)
    table["left"] = np.random.default_rng(1).permutation(table["left"])
    assert run(table).names["auc"] == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"positive": "Yes"}, "0 of 2000 rows are 'Yes'"),
        ({"categorical": ["shop", "left"]}, "'left' is the target"),
        ({"numeric": ["level", "size"]}, "could not convert string to float: 'large'"),
    ],
)
def test_a_wrong_choice_is_refused(changed, message):
    with pytest.raises(ValueError, match=message):
        run(customers().assign(size="large"), **changed)


def test_the_cores_pipeline_does_not_depend_on_units():
    table = customers()
    names = run(table).names  # for its imports, which is quicker than running the whole lesson
    cells = nbformat.read(course.lesson("09").notebook, as_version=4).cells
    exec(next(cell.source for cell in cells if "def make_model" in cell.source), names)
    make_model = names["make_model"]
    scores = []
    for unit in [1e-6, 1, 1e9]:
        X = table.assign(level=table["level"] * unit)
        scores.append(make_model(["level"], ["shop"]).fit(X, table["left"]).predict_proba(X))
    np.testing.assert_allclose(scores[0], scores[1], atol=1e-6)
    np.testing.assert_allclose(scores[2], scores[1], atol=1e-6)
