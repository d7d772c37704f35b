"""A study's metrics, intervals and samples, against scikit-learn and against known truths."""

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn import metrics
from studied import said

from mlbasics.owndata import study
from mlbasics.owndata.studying import sampling
from mlbasics.owndata.studying.bootstrap import Bootstrap
from mlbasics.owndata.studying.metrics import AUC, BalancedAccuracy, RSquared, wilson

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")


@pytest.mark.parametrize("seed", range(5))
def test_weighted_scores_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    y, w, chances = rng.integers(0, 3, 60), rng.integers(0, 4, 60), rng.random((60, 3)).round(1)
    for metric, actual, guesses, theirs, given in [
        (RSquared(), y, chances[:, 0], metrics.r2_score, chances[:, 0]),
        (AUC(), y % 2, chances[:, :2], metrics.roc_auc_score, chances[:, 1]),
        (BalancedAccuracy(1), y, chances, metrics.balanced_accuracy_score, chances.argmax(axis=1)),
    ]:
        ours = metric.scorer(actual, guesses)(w)
        assert ours == pytest.approx(theirs(actual, given, sample_weight=w))


@pytest.mark.parametrize(("right", "rows"), [(0, 5), (14, 20), (60, 60)])
def test_wilsons_interval_is_scipys(right, rows):
    expected = stats.binomtest(right, rows).proportion_ci(method="wilson")
    assert wilson(right / rows, rows) == pytest.approx(expected)


def test_copies_within_a_subject_or_a_block_of_time_do_not_narrow_an_interval():
    values = np.random.default_rng(0).normal(size=10)
    rows, copied = np.arange(500), np.repeat(values, 50)
    expected = 2 * 2.262 * values.std(ddof=1) / np.sqrt(10)  # Student's t, for ten values
    for bootstrap in Bootstrap(rows // 50), Bootstrap(rows, times=rows):
        _, low, high = bootstrap.mean(copied)
        assert high - low == pytest.approx(expected, rel=0.2)


@pytest.mark.parametrize(
    ("metric", "classes"), [(AUC(), 2), (BalancedAccuracy(1), 3), (RSquared(), 4)]
)
def test_the_interval_covers_the_truth_when_nearly_every_row_is_right(metric, classes):
    rng = np.random.default_rng(0)

    def tested(rows):
        actual = np.arange(rows) % classes
        answer = np.where(rng.random(rows) < 0.02, rng.integers(0, classes, rows), actual)
        return actual, answer * 1.0 if classes == 4 else np.eye(classes)[answer]

    truth, bootstrap = metric.score(*tested(400_000)), Bootstrap(np.arange(60))
    intervals = [bootstrap.score(metric, *tested(60), draws=100) for _ in range(100)]
    assert np.mean([low <= truth <= high for _, low, high in intervals]) >= 0.9


def test_a_sample_keeps_a_rare_class_whole_and_the_probabilities_true(monkeypatch):
    monkeypatch.setattr(sampling, "FINAL_ROWS", (2000, 2000))
    monkeypatch.setattr(sampling, "FOLD_WORK", 1)
    monkeypatch.setattr(sampling, "FEWEST_FOLD_ROWS", 800)
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(30_000, 2)), columns=["a", "b"])
    true_chances = special.expit(2 * table["a"] - 7)
    table["y"] = rng.random(len(table)) < true_chances

    s = study(table, "y")
    r, test = s.test(), table.loc[s.test_rows]
    assert table["y"].iloc[s.comparison.rows].sum() == table["y"][s.train_rows].sum()
    assert len(test) == 6000 and "random sample of 2,1" in said(s) and "about 800 rows" in said(s)
    chances = r.model.predict_proba(table)[:, 1]
    assert chances.mean() == pytest.approx(true_chances.mean(), rel=0.15)
    assert np.median(chances[true_chances > 0.1] / true_chances[true_chances > 0.1]) < 1.4
    precision = metrics.precision_score(test["y"], r.model.predict(test))
    assert r.per_class["precision"].iloc[1] == pytest.approx(precision)
