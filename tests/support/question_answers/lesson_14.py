import numpy as np
from scipy import optimize
from sklearn import dummy, metrics, model_selection, tree

from . import first_line_to_change, numbers, plotted


def baseline_on_later_rows(text):
    training, test = (np.repeat(range(3), n) for n in np.reshape(numbers(text), (3, 2)).T)
    return dummy.DummyClassifier().fit(training, training).score(test, test)


def cheapest_threshold(text):
    *cells, miss = numbers(text)
    rows = np.reshape(cells, (-1, 3))
    costs = rows @ [0, 1, miss]
    return rows[costs == costs.min(), 0].item()


def width_of_a_bootstrap_interval(text):
    *cells, level = numbers(text)
    places, scores = np.reshape(cells, (-1, 2)).T
    return np.ptp(scores[abs(places - 50) <= level / 2])


def balanced_accuracy_of_three_classes(text):
    sizes, found = np.reshape(numbers(text), (3, 2)).T
    actual = np.repeat(range(3), sizes)
    right = np.concatenate([np.arange(size) < n for size, n in zip(sizes, found, strict=True)])
    return metrics.balanced_accuracy_score(actual, np.where(right, actual, (actual + 1) % 3))


def recall_of_a_hidden_subgroup(text):
    ill, found, children, adult_recall = numbers(text)

    def excess(recall):
        return np.average([recall, adult_recall], weights=[children, ill - children]) - found / ill

    return optimize.brentq(excess, 0, 1)


def threshold_in_a_picture(text):
    (_, fps), (_, fns) = plotted(text)
    return min(np.dot(numbers(text)[:2], [fps, fns]))


def line_that_spends_the_test_set(text):
    """Change only the test rows' labels, and see which line first learns something different."""
    X = np.random.default_rng(0).normal(size=(60, 2))
    y = X[:, 0] > 0
    names = {"X": X, "X_train": X[:40], "y_train": y[:40], "X_test": X[40:]}
    names["DecisionTreeClassifier"] = tree.DecisionTreeClassifier
    names["cross_val_score"] = model_selection.cross_val_score

    def learnt(names):
        scores = [list(names.get(name, [])) for name in ("small_cv", "large_cv")]
        is_fitted = hasattr(names.get("best"), "tree_")
        return scores, is_fitted and list(names["best"].predict(X))

    changed = np.r_[y[:40], ~y[40:]]
    return first_line_to_change(text, names | {"y": y}, names | {"y": changed}, learnt)
