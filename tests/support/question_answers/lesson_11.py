import numpy as np
import pandas as pd
from scipy import stats
from sklearn import linear_model
from sklearn.model_selection import train_test_split

from . import first_line_to_change, numbers, plotted


def rare_rows_in_a_stratified_split(text):
    rows, faulty, test_rows = numbers(text)
    y = np.arange(rows) < faulty
    return train_test_split(y, test_size=test_rows, stratify=y, random_state=0)[1].sum()


def share_for_the_second_cut(text):
    rows, test, valid = numbers(text)
    hundredths = np.arange(rows) % 100
    return np.mean(hundredths[hundredths >= test] < test + valid)


def rebuilding_a_column(text):
    day, _, *complaints = numbers(text)
    return np.searchsorted(complaints, day)


def copies_on_both_sides(text):
    _, times, share = numbers(text)
    in_test = np.arange(times + 1)
    weights = in_test * stats.binom.pmf(in_test, times, share)
    return np.average(in_test < times, weights=weights)


def epoch_that_is_kept(text):
    *cells, patience = numbers(text)
    scores = cells[1::2]
    for epoch in range(1, len(scores) + 1):
        best = np.argmax(scores[:epoch]) + 1
        if epoch - best == patience:
            return best
    raise AssertionError("Training never stops.")


def stopping_in_a_picture(text):
    _, (epochs, scores) = plotted(text)
    patience, best, waited = numbers(text)[1], 0, 0
    for epoch, score in zip(epochs, scores, strict=True):
        best, waited = (score, 0) if score > best else (best, waited + 1)
        if waited == patience:
            return epoch
    return epochs[-1]


def line_that_leaks(text):
    """Change only the test rows, and see which line first learns something different."""
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(1000, 2)))
    changed = X.copy()
    changed.iloc[900:] += 50
    names = {"y": X[0] > 0, "LogisticRegression": linear_model.LogisticRegression}

    def learnt(names):
        return [list(names.get(name, [])) for name in ("medians", "means", "spreads")]

    return first_line_to_change(text, names | {"X": X}, names | {"X": changed}, learnt)
