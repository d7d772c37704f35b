import numpy as np
from scipy import stats
from sklearn import dummy, metrics

from . import labelled_rows, numbers, printed


def labels(text):
    cells = np.repeat(range(4), numbers(text))
    return cells // 2, cells % 2


def gain_over_the_baseline(text):
    rows, cancelled, errors = numbers(text)
    actual = np.arange(rows) < cancelled
    predicted = actual ^ (np.arange(rows) < errors)
    baseline = dummy.DummyClassifier().fit(actual, actual).score(actual, actual)
    return metrics.accuracy_score(actual, predicted) - baseline


def specificity_from_a_matrix(text):
    return metrics.recall_score(*labels(text), pos_label=0)


def trusting_an_alarm(text):
    return metrics.precision_score(*labels(text))


def precision_at_a_prevalence(text):
    prevalence, sensitivity, specificity = np.array(numbers(text)) / 100
    odds = prevalence / (1 - prevalence) * sensitivity / (1 - specificity)
    return odds / (1 + odds)


def f1_of_a_lopsided_model(text):
    return stats.hmean(numbers(text))


def precision_in_a_picture(text):
    return metrics.precision_score(*labelled_rows(text), pos_label="broken")


def naming_the_metric_in_code(text):
    actual, predicted = np.reshape(numbers(text)[1:21], (2, 10))
    precisions, recalls, *_ = metrics.precision_recall_fscore_support(actual, predicted)
    names = ["negative predictive value", "precision", "specificity", "sensitivity"]
    (place,) = np.flatnonzero(np.isclose([*precisions, *recalls], float(printed(text))))
    return names[place]
