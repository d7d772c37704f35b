import re
import statistics

import numpy as np
import pytest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

from helpers import datasets, explore


def numbers(sentence):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", sentence)]


def test_outlier_follows_the_three_formulas(open_panel):
    panel = open_panel(explore.outlier)
    bills = datasets.load_penguins()["bill_length_mm"].dropna().tolist()[:340:17]
    pictures = set()
    for length in panel.values():
        column = [*bills, length]
        low, median, high = statistics.quantiles(column, method="inclusive")
        centres = [min(column), statistics.mean(column), median]
        spreads = [max(column) - min(column), statistics.pstdev(column), high - low]
        spans = [(max(bills) - min(bills)) / spread for spread in spreads]
        places = [(length - c) / spread for c, spread in zip(centres, spreads, strict=True)]
        expected = [length, len(bills), *spans, *places]
        assert numbers(panel.move(length)) == pytest.approx(expected, abs=0.0051)
        pictures.add(panel.jpeg)
    assert len(pictures) == len(panel.values())


def test_only_robust_scaling_leaves_the_others_alone(open_panel):
    panel = open_panel(explore.outlier)
    readings = np.array([numbers(panel.move(length))[2:] for length in panel.values()])
    min_max, z, robust, _, own_z, own_robust = readings.T
    for spans in min_max, z:
        assert (np.diff(spans) < 0).all()
        assert spans[-1] < spans[0] / 20
    assert len(set(robust)) == 1
    assert own_z.max() == 4.47
    assert own_robust[-1] > 20 * own_z[-1]


def test_split_matches_a_pipeline(open_panel):
    panel = open_panel(explore.split)
    samples = datasets.load_wisconsin()
    X, y = samples.iloc[:, 1:10].to_numpy(), samples["diagnosis"].to_numpy()
    model = make_pipeline(SimpleImputer(strategy="median"), GaussianNB())
    seeds = panel.values(0)
    for share in panel.values(1):
        right = []
        for seed in seeds:
            X_train, X_test, y_train, y_test = train_test_split(
                X, y, test_size=share, stratify=y, random_state=seed
            )
            right.append((model.fit(X_train, y_train).predict(X_test) == y_test).sum())
        scores = np.array(right) / len(y_test)
        for seed in seeds if share == 0.3 else (seeds[0], seeds[-1]):
            expected = [seed, right[seed], len(y_test), len(y_train), scores[seed]]
            expected += [100 * share, len(seeds), scores.min(), scores.max()]
            assert numbers(panel.move(seed, share)) == pytest.approx(expected, abs=0.00051)


def test_luck_is_greatest_at_both_ends(open_panel):
    panel = open_panel(explore.split)
    ranges = {share: numbers(panel.move(0, share))[-2:] for share in panel.values(1)}
    widths = {share: high - low for share, (low, high) in ranges.items()}
    assert min(widths[0.05], widths[0.95]) > 2 * max(widths[0.3], widths[0.5])
    assert min(ranges.values()) == ranges[0.95]
    assert "35 of 35 test rows" in panel.move(15, 0.05)
    assert "training on 34:" in panel.move(15, 0.95)
    assert "35 of 35" not in panel.move(0, 0.05)
