"""Lesson 03's cell to copy, on other tables."""

import re

import numpy as np
import pandas as pd
import pytest
from own_table import run_in_practice
from scipy.stats import norm


def payments(seed, rows=2000, share=0.5, gap=2.0):
    """One useful feature, whose class means are `gap` deviations apart, and one of noise."""
    rng = np.random.default_rng(seed)
    fraud = np.arange(rows) < share * rows
    return pd.DataFrame(
        {
            "signal": rng.normal(gap * fraud),
            "noise": rng.normal(size=rows),
            "kind": np.where(fraud, "fraud", "honest"),
        }
    )


def run(table, positive="fraud", not_features=()):
    return run_in_practice(
        "03", table=table, target="kind", positive=positive, not_features=list(not_features)
    )


def numbers_after(words, result):
    line = re.search(rf"^ *{words}:? +(.*)", result.printed, re.MULTILINE)[1]
    return [float(number) for number in re.findall(r"nan|-?\d+(?:\.\d+)?", line)]


def test_recall_and_specificity_are_near_the_best_possible_in_any_units():
    table = payments(0)
    result = run(table)
    assert numbers_after("positive", result)[1] == pytest.approx(norm.cdf(1), abs=0.06)
    assert numbers_after("negative", result)[1] == pytest.approx(norm.cdf(1), abs=0.06)
    rescaled = table.assign(signal=table["signal"] / 1e4, noise=table["noise"] * 1e7)
    assert run(rescaled).printed == result.printed


def test_rare_positives_that_sort_first_match_a_count_by_hand():
    result = run(payments(1, share=0.05))
    actual, predicted = result.names["y_test"].to_numpy(), result.names["y_pred"]
    tp = (actual & predicted).sum()
    precision, recall, _, support = numbers_after("positive", result)
    assert [precision, recall] == pytest.approx([tp / predicted.sum(), tp / 30], abs=0.001)
    assert precision != recall and support == 30
    assert numbers_after("baseline accuracy", result) == [0.95]
    correlation = np.corrcoef(actual, predicted)[0, 1]
    assert numbers_after("MCC", result)[0] == pytest.approx(correlation, abs=0.001)


def test_missing_values_unused_text_and_a_third_class():
    table = payments(2, rows=300, gap=20).assign(remark=None, shop="north")
    table.loc[250:, "kind"] = "refund"
    table.loc[:9, "signal"] = np.nan
    table.loc[290:, "kind"] = None
    result = run(table, not_features=["remark", "shop"])
    assert numbers_after("complete rows", result) == [280, 300, 140]
    assert numbers_after("positive", result) == [1, 1, 1, 42]


def test_noise_with_rare_positives_has_no_precision_and_only_ties_with_the_baseline():
    result = run(payments(3, share=0.02, gap=0))
    precision, recall, *_ = numbers_after("positive", result)
    assert np.isnan(precision) and recall == 0
    assert numbers_after("accuracy", result)[0] == numbers_after("baseline accuracy", result)[0]
    assert numbers_after("MCC", result)[0] == 0


@pytest.mark.parametrize(
    ("table", "positive", "message"),
    [
        (payments(4).assign(shop="north"), "fraud", "shop is not all numbers"),
        (payments(4), "Fraud", "kind is 'Fraud'"),
        (payments(4, share=0.002), "fraud", "Need 20 complete rows"),
        (payments(4, share=1), "fraud", "20 others"),
    ],
)
def test_an_unsuitable_table_is_refused_in_plain_words(table, positive, message):
    with pytest.raises(ValueError, match=message):
        run(table, positive)
