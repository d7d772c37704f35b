"""Lesson 07's cell to copy, on other tables."""

import re

import numpy as np
import pandas as pd
import pytest
from own_table import run_in_practice

INTERVAL = re.compile(r"(\w+) +(\d+) of +(\d+) = \S+ 95% interval (\S+) to (\S+)")


def two_classes(share, apart):
    """1,000 rows in which "yes" lies `apart` standard deviations from "no"."""
    is_yes = np.arange(1000) < 1000 * share
    x = np.random.default_rng(0).normal(apart * is_yes)
    return pd.DataFrame({"x": x, "answer": np.where(is_yes, "yes", "no")})


def printed(table, positive="yes"):
    return run_in_practice("07", table=table, target="answer", positive=positive).printed


def intervals(text):
    return {name: [float(n) for n in numbers] for name, *numbers in INTERVAL.findall(text)}


def wilson(k, n, z=1.96):
    middle, reach = k + z**2 / 2, z * (k * (n - k) / n + z**2 / 4) ** 0.5
    return (middle - reach) / (n + z**2), (middle + reach) / (n + z**2)


@pytest.mark.parametrize(("positive", "positives"), [("yes", 9), ("no", 291)])
def test_each_interval_is_wilsons_for_the_rows_that_it_is_a_share_of(positive, positives):
    text = printed(two_classes(0.03, apart=3), positive)
    found = intervals(text)
    assert len(found) == 3 and (found["accuracy"][1], found["recall"][1]) == (300, positives)
    for k, n, low, high in found.values():
        assert (low, high) == pytest.approx(wilson(k, n), abs=0.001)
    assert "commoner class: 0.970" in text


def test_huge_numbers_text_and_missing_values_do_no_harm():
    turnover = np.random.default_rng(1).normal(0, 1e9, 1000)
    table = two_classes(0.3, apart=6).assign(turnover=turnover, remark="none")
    table.loc[::10, "x"] = np.nan
    text = printed(table)
    assert "using 900 of 1000 rows, and 2 features" in text
    assert intervals(text)["accuracy"][2] > 0.95


def test_on_noise_the_interval_holds_the_baseline_and_precision_has_no_value():
    text = printed(two_classes(0.05, apart=0))
    _, _, low, high = intervals(text)["accuracy"]
    assert low < 0.95 < high and "precision has no value" in text


def test_a_misspelt_class_stops_the_cell():
    with pytest.raises(ValueError, match="10 complete 'Yes' rows"):
        printed(two_classes(0.3, apart=3), "Yes")
