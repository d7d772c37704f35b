"""Lesson 19's own functions, its live figure, and its open task."""

import numpy as np
import other_answers
import pandas as pd
import pytest
from running import check_live_figures, run_lesson
from scipy import stats
from sklearn import inspection, linear_model, metrics

from helpers.checking import catalogue


@pytest.fixture
def names():
    return run_lesson("19").names


def test_importance_agrees_with_scikit_learn_and_leaves_the_table_alone(names):
    rng = np.random.default_rng(1)
    X = pd.DataFrame(rng.normal(size=(4000, 3)), columns=["strong", "weak", "useless"])
    y = X @ [2, 1, 0] + rng.normal(size=len(X)) > 0
    model, untouched = linear_model.LogisticRegression().fit(X, y), X.copy()
    theirs = inspection.permutation_importance(model, X, y, scoring="roc_auc", random_state=0)
    ours = [names["importance"](model, X, y, column) for column in X]
    assert ours == pytest.approx(theirs.importances_mean, abs=0.03)
    assert X.equals(untouched)


def test_only_impurity_importance_ranks_noise_above_a_real_feature(names):
    own = pd.Series(names["forest"].feature_importances_, index=names["X"].columns)
    assert own["noise"] > own["part_time"]
    assert names["falls"].idxmin() == "noise"
    assert set(names["falls"].nlargest(3).index) == {"income", "records", "seniority"}


@pytest.mark.parametrize("name, other", [("old model", "old_scores"), ("rival", "rival_scores")])
def test_the_bootstraps_spread_agrees_with_delongs_formula(names, name, other):
    bad = names["actual"] == 1

    def ordered(scores):
        return np.sign(scores[bad, None] - scores[~bad]) / 2

    pairs = ordered(names["scores"]) - ordered(names[other])
    error = np.hypot(stats.sem(pairs.mean(axis=0)), stats.sem(pairs.mean(axis=1)))
    assert names["gains"][name].std() == pytest.approx(error, rel=0.15)
    assert names["gains"][name].mean() == pytest.approx(pairs.mean(), abs=error / 4)


def test_chi_squared(names):
    assert names["chi_squared"](150, 86) == pytest.approx(16.82, abs=0.005)
    assert names["chi_squared"](86, 150) == names["chi_squared"](150, 86)


def test_the_same_models_are_told_apart_only_by_the_larger_test_set(names):
    small = stats.binomtest(names["wins"], names["wins"] + names["losses"])
    assert names["p_value"] < 0.05 < small.pvalue


def test_the_live_sentence_is_true_at_every_threshold(names):
    (panel,) = run_lesson("19").panels
    actual, scores, age = names["actual"], names["scores"], names["X_test"]["age"].to_numpy()
    for threshold in panel.values():
        (tn, fp, fn, tp), (tn2, fp2, fn2, tp2) = (
            metrics.confusion_matrix(actual[rows], scores[rows] >= threshold).ravel()
            for rows in (age < 26, age >= 46)
        )
        sentence = panel.move(threshold)
        assert f"At {threshold:.2f}, the forest flags {fp} of {fp + tn} good" in sentence
        assert f"{fp2} of {fp2 + tn2} over 45" in sentence
        assert f"{tp / (tp + fn):.0%} and {tp2 / (tp2 + fn2):.0%}" in sentence
    panel.move(0.28)


@pytest.mark.parametrize("method", ["percentile", "basic", "BCa"])
def test_the_open_task_accepts_any_seed_and_kind_of_bootstrap(method):
    task = catalogue()["gain_from_weight"][1]
    answers = [other_answers.gain_from_weight(seed, method) for seed in range(20)]
    assert {task.judge(answer).kind for answer in answers} == {"right"}


def test_the_live_figures_work_at_every_position():
    check_live_figures("19")
