import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

from helpers import explore


def numbers(sentence):
    return [float(n.replace(",", "")) for n in re.findall(r"-?\d[\d,]*(?:\.\d+)?", sentence)]


@pytest.mark.parametrize(("sensitivity", "specificity"), [(0.95, 0.95), (0.99, 0.8), (1, 1)])
def test_prevalence_follows_bayes_rule(open_panel, sensitivity, specificity):
    panel = open_panel(explore.prevalence, sensitivity, specificity)
    for share in panel.values():
        found, alarmed = share * sensitivity, (1 - share) * (1 - specificity)
        percent, tp, flagged, precision = numbers(panel.move(share))
        assert percent == pytest.approx(100 * share)
        assert [tp, flagged] == pytest.approx([1e4 * found, 1e4 * (found + alarmed)], abs=1)
        assert precision == pytest.approx(found / (found + alarmed), abs=0.001)


def test_the_discoveries_of_lesson_03(open_panel):
    assert "475 of the 950" in open_panel(explore.prevalence).move(0.05)
    before = numbers(open_panel(explore.prevalence).sentence)[-1]
    assert numbers(open_panel(explore.prevalence, sensitivity=0.99).sentence)[-1] < before + 0.01
    assert (
        round(numbers(open_panel(explore.prevalence, specificity=0.99).sentence)[-1] / before) == 3
    )


def test_a_test_that_flags_nobody_has_no_precision(open_panel):
    assert "undefined" in open_panel(explore.prevalence, 0, 1).sentence


RNG = np.random.default_rng(0)
ACTUAL = RNG.integers(0, 2, 300)
SCORES = {
    "probabilities with ties on the stops": (0.6 * RNG.random(300) + 0.4 * ACTUAL).round(2),
    "single precision": (0.6 * RNG.random(300) + 0.4 * ACTUAL).round(2).astype("float32"),
    "large and negative": RNG.normal(5000 * ACTUAL, 4000),
    "tiny": RNG.random(300) * 1e-6,
    "grades": RNG.integers(1, 11, 300),
    "yes or no": RNG.random(300) < 0.5,
    "all alike": np.full(300, 7.0),
}


@pytest.mark.parametrize("scores", SCORES.values(), ids=SCORES)
def test_threshold_counts_as_scikit_learn_does(open_panel, scores):
    panel = open_panel(explore.threshold, ACTUAL, scores)
    cuts = panel.values()
    assert cuts[0] <= scores.min() and scores.max() <= cuts[-1]
    for cut in cuts:
        tn, fp, fn, tp = confusion_matrix(ACTUAL, scores >= cut).ravel()
        shown = numbers(panel.move(cut))
        assert shown[:5] == pytest.approx([cut, tp, tp + fn, fp, fp + tn])
        shares = [tp / (tp + fn), *([tp / (tp + fp)] if tp + fp else [0, 0])]  # "undefined (0/0)"
        assert shown[5:] == pytest.approx(shares, abs=0.00051)


def test_threshold_takes_a_learners_own_labels(open_panel):
    actual = pd.Series(["spam", "ham", "spam", "ham"], dtype="category")
    panel = open_panel(explore.threshold, actual, [0.9, 0.6, 0.3, 0.1], positive="spam")
    assert "finds 1 of the 2 positives and raises false alarms on 1 of" in panel.sentence


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["a", "b"], [0.1, 0.2]), "Which label is positive"),
        (([1, 1], [0.1, 0.2]), "only one class"),
        (([0, 1], [0.1, np.inf]), "infinite at position 1"),
        (([0, 1], [0.1, np.nan]), "missing value at position 1"),
        (([0, 1], [[0.9, 0.1], [0.2, 0.8]]), "predict_proba"),
    ],
)
def test_threshold_explains_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        explore.threshold(*arguments)


def test_percentages_are_refused():
    with pytest.raises(ValueError, match="write 0.95"):
        explore.prevalence(95, 95)


@pytest.mark.parametrize("stray", [[], [0.9], [0, 1], [-50, 3000]])
def test_the_stops_follow_small_scores_whatever_lies_far_from_them(open_panel, stray):
    scores = np.append(np.random.default_rng(0).uniform(0.001, 0.004, 200), stray)
    actual = np.arange(len(scores)) % 2
    panel = open_panel(explore.threshold, actual, scores)
    called = np.array([(scores >= cut).sum() for cut in panel.values()])
    assert called[0] == len(scores) and -np.diff(called).min() < 20
    for cut in panel.values()[::12]:
        assert f"finds {(scores[actual == 1] >= cut).sum()} of" in panel.move(cut)
