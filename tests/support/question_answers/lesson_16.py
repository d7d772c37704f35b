import numpy as np
from sklearn import metrics, tree

from . import numbers, plotted, printed


def impurity_of_a_node(text):
    labels = np.repeat(range(3), numbers(text))
    return np.mean(labels[:, None] != labels)


def score_of_a_split(text):
    cells = np.repeat(range(4), numbers(text))
    side, label = (cells // 2).reshape(-1, 1), cells % 2
    stump = tree.DecisionTreeClassifier().fit(side, label)
    return stump.tree_.impurity[stump.apply(side)].mean()


def beyond_the_training_rows(text):
    depth, cut, *cells, area = numbers(text)
    areas, rents = np.reshape(cells, (2, -1))
    stump = tree.DecisionTreeRegressor(max_depth=depth).fit(areas.reshape(-1, 1), rents)
    assert stump.tree_.threshold[0] == cut
    return stump.predict([[area]])[0]


def error_of_the_average(text):
    *predictions, actual = numbers(text)
    return metrics.mean_squared_error([actual], [np.mean(predictions)])


def after_two_rounds(text):
    predicted, rate, *outputs = numbers(text)
    for output in outputs:
        predicted += rate * output
    return predicted


def impurity_in_a_picture(text):
    (repaid, _), (unpaid, _) = plotted(text)
    is_right = np.r_[repaid, unpaid][:, None] > numbers(text)[0]
    labels = [1] * len(repaid) + [0] * len(unpaid)
    stump = tree.DecisionTreeClassifier().fit(is_right, labels).tree_
    return np.average(stump.impurity[1:], weights=stump.n_node_samples[1:])


def boosting_in_a_loop(text):
    return float(printed(text))
