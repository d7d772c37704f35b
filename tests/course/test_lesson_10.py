"""Lesson 10's cell to copy, on other tables."""

import re

import numpy as np
import pandas as pd
import pytest
from own_table import run_in_practice


def parcels(share=0.5):
    """Only the width tells the two kinds apart, and it is in far smaller numbers than the mass."""
    rng = np.random.default_rng(0)
    is_box = np.arange(600) < 600 * share
    width = rng.normal(6 * is_box) / 1000
    mass = rng.normal(0, 1e6, 600)
    return pd.DataFrame({"width": width, "mass": mass, "kind": np.where(is_box, "box", "letter")})


def accuracies(table, target="kind", features=("width", "mass")):
    printed = run_in_practice("10", table=table, target=target, features=list(features)).printed
    return [float(number) for number in re.findall(r"test accuracy (\S+)", printed)]


def test_units_do_not_matter():
    baseline, model = accuracies(parcels())
    assert baseline == 0.5 and model >= 0.98


def test_missing_features_and_targets_are_no_obstacle():
    table = parcels()
    table.loc[::7, "mass"] = np.nan
    table.loc[::11, "kind"] = None
    assert accuracies(table)[1] >= 0.98


def test_a_useless_model_with_a_rare_class_stands_beside_its_baseline():
    baseline, model = accuracies(parcels(share=0.05), features=["mass"])
    assert baseline == 0.95 and model <= baseline


def test_a_target_of_numbers_stops_the_cell():
    with pytest.raises(ValueError, match="must hold classes"):
        accuracies(parcels(), target="mass", features=["width"])
