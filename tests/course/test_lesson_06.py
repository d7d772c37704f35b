"""Lesson 06's cell to copy, on other tables."""

import numpy as np
import pandas as pd
import pytest
from own_table import run_in_practice


def noise(rows, columns):
    return pd.DataFrame(np.random.default_rng(0).normal(size=(rows, columns))).add_prefix("x")


def run(table, keep=1):
    return run_in_practice("06", table=table, features=list(table), keep=keep)


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_the_share_comes_from_the_correlation_in_any_units(unit):
    table = noise(500, 2)
    table["x1"] = unit * (table["x0"] + 0.5 * table["x1"])
    names = run(table).names
    assert names["kept_share"] == pytest.approx((1 + table["x0"].corr(table["x1"])) / 2)
    assert names["baseline"] < 0.56


def test_distances_leave_out_the_first_row_and_incomplete_rows():
    table = pd.DataFrame({"a": [None, 1, 2, 3], "b": [5, 100, 200, 300]}).convert_dtypes()
    result = run(table)
    assert "using 3 of 4 rows" in result.printed
    assert result.names["distances"] == pytest.approx([2**0.5, 8**0.5])


@pytest.mark.parametrize("shape", [(500, 6), (12, 40)])
def test_noise_keeps_no_more_than_the_baseline(shape):
    names = run(noise(*shape), keep=2).names
    assert names["kept_share"] == pytest.approx(names["baseline"], abs=0.05)


@pytest.mark.parametrize("column", [0.1, ["red", "blue"] * 10])
def test_a_constant_column_or_one_of_text_is_named(column):
    with pytest.raises(ValueError, match="'odd' must hold numbers that vary"):
        run(noise(20, 2).assign(odd=column))


def test_keeping_every_direction_stops_the_cell():
    with pytest.raises(ValueError, match="keep must be"):
        run(noise(20, 2), keep=2)
