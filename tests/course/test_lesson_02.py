"""Lesson 02's cell to copy, on other tables."""

import numpy as np
import pandas as pd
import pytest
from own_table import run_in_practice


def two_apart(share):
    """1,000 rows in which "yes" lies six standard deviations from "no"."""
    rng = np.random.default_rng(0)
    is_yes = np.arange(1000) < 1000 * share
    return pd.DataFrame({"x": rng.normal(6 * is_yes), "answer": np.where(is_yes, "yes", "no")})


def counts(table, positive="yes"):
    names = run_in_practice("02", table=table, target="answer", positive=positive).names
    return tuple(names[name] for name in ("tn", "fp", "fn", "tp"))


@pytest.mark.parametrize(("positive", "expected"), [("yes", (291, 9)), ("no", (9, 291))])
def test_the_named_class_is_positive_whether_it_is_rare_or_sorts_first(positive, expected):
    tn, fp, fn, tp = counts(two_apart(0.03), positive)
    assert (tn + fp, fn + tp) == expected and fp + fn <= 1


def test_a_column_of_huge_numbers_does_not_hide_the_others():
    noise = np.random.default_rng(1).normal(0, 1e9, 1000)
    tn, fp, fn, tp = counts(two_apart(0.3).assign(turnover=noise))
    assert fp + fn <= 2


def test_text_is_left_out_and_incomplete_rows_are_counted():
    table = two_apart(0.3).assign(remark=None)
    table.loc[::10, "x"] = np.nan
    run = run_in_practice("02", table=table, target="answer", positive="yes")
    assert "using 900 of 1000 rows, and 1 features" in run.printed


def test_a_misspelt_class_stops_the_cell():
    with pytest.raises(ValueError, match="10 complete 'Yes' rows"):
        counts(two_apart(0.3), "Yes")
