"""Lesson 12's cell to copy, on tables unlike its own, and its rule for comparing two models."""

import numpy as np
import pandas as pd
import pytest
from own_table import run_in_practice
from scipy.stats import norm

from helpers import datasets


def run(table, positive=True, group=None):
    features = [column for column in table if column not in ("outcome", group)]
    changed = {"table": table, "features": features, "positive": positive, "group": group}
    return run_in_practice("12", target="outcome", **changed).names


def test_other_units_give_the_same_scores():
    birds = datasets.load_penguins().rename(columns={"sex": "outcome"})
    birds = birds[["bill_depth_mm", "body_mass_g", "outcome"]]
    in_kilometres = birds.assign(bill_depth_mm=birds["bill_depth_mm"] / 1e6)
    scores = run(birds, "male")["scores"]
    assert scores.mean() > 0.93
    assert run(in_kilometres, "male")["scores"] == pytest.approx(scores)


def test_a_sorted_table_with_rare_positives_text_and_missing_values():
    rng = np.random.default_rng(0)
    outcome = np.arange(3000) < 60
    table = pd.DataFrame({"reading": rng.normal(size=3000) + 1.5 * outcome, "outcome": outcome})
    table["shop"] = rng.choice(["north", "south", None], 3000)
    table.loc[5, "shop"] = "met only once"
    table.loc[::100, "reading"] = np.nan
    names = run(table)
    assert names["scores"].mean() == pytest.approx(norm.cdf(1.5 / 2**0.5), abs=0.05)
    assert list(names["baseline"]) == [0.5] * 5


def test_patients_with_random_labels_look_predictable_until_they_are_grouped():
    rng = np.random.default_rng(0)
    patients = pd.DataFrame(rng.normal(size=(80, 60))).add_prefix("reading ")
    patients = patients.assign(outcome=np.arange(80) % 2 == 0, patient=np.arange(80))
    visits = pd.concat([patients] * 5)
    assert run(visits.drop(columns="patient"))["scores"].mean() > 0.9
    assert run(visits, group="patient")["scores"].mean() == pytest.approx(0.5, abs=0.17)


def test_too_few_rows_or_groups_of_a_class_stop_with_a_message():
    table = pd.DataFrame({"reading": np.arange(100), "outcome": np.arange(100) < 20})
    with pytest.raises(ValueError, match="0 of 100 rows are 'yes'"):
        run(table, positive="yes")
    with pytest.raises(ValueError, match="needs more groups"):
        run(table.assign(ward=np.arange(100) // 10), group="ward")


def fold_aucs(X, y):
    """Five AUCs of a model that scores each row along the line between the classes' means."""
    fold, aucs = np.arange(len(y)) % 5, []
    for k in range(5):
        direction = X[(fold != k) & y].mean(axis=0) - X[(fold != k) & ~y].mean(axis=0)
        positives, negatives = X[(fold == k) & y] @ direction, X[(fold == k) & ~y] @ direction
        aucs.append(np.mean(positives[:, None] > negatives))
    return np.array(aucs)


@pytest.mark.parametrize(
    ("rows", "positives", "signal", "limit"),
    [(100, 50, 0.5, 0.06), (500, 50, 0.5, 0.06), (300, 150, 0, 0.11)],
)
def test_an_equally_good_model_seldom_wins_all_five_folds(rows, positives, signal, limit):
    rng, y, wins = np.random.default_rng(0), np.arange(rows) < positives, []
    for _ in range(600):
        first, second = rng.normal(size=(2, rows, 4)) + signal * y[:, None]
        wins.append(np.sum(fold_aucs(first, y) > fold_aucs(second, y)))
    assert np.mean(np.array(wins) == 5) < limit
    assert np.isin(wins, [0, 1, 4, 5]).mean() > 0.3
