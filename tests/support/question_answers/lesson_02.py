import re

import numpy as np
from sklearn import metrics

from . import numbers, plotted, printed


def row(text, name):
    return numbers(re.search(rf"^\| {name} \|.*", text, re.MULTILINE)[0])


def asked_count(text, actual, predicted):
    _, fp, fn, _ = metrics.confusion_matrix(actual, predicted).ravel()
    return fp if "How many false positives" in text else fn


def counting_one_kind_of_mistake(text):
    return asked_count(text, row(text, "Actual"), row(text, "Predicted"))


def true_negatives_from_totals(text):
    bags, banned, flagged, found = numbers(text)
    first_flagged = banned - found
    predicted = np.isin(range(bags), range(first_flagged, first_flagged + flagged))
    return metrics.confusion_matrix(np.arange(bags) < banned, predicted)[0, 0]


def reading_another_layout(text):
    counts = row(text, "Predicted cracked") + row(text, "Predicted good")
    return asked_count(text, np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts))


def same_accuracy_at_different_costs(text):
    return np.subtract(row(text, "B"), row(text, "A")) @ numbers(text)[-2:]


def mistakes_at_a_threshold(text):
    honest, fake = row(text, "honest"), row(text, "fake")
    predicted = np.array(honest + fake) >= numbers(text)[-1]
    return asked_count(text, [False] * len(honest) + [True] * len(fake), predicted)


def a_matrix_of_sorted_words(text):
    *words, positive = re.findall("“(.+?)”", text)
    cells, names = np.repeat(range(4), numbers(text)), np.unique(words)
    actual, predicted = names[cells // 2], names[cells % 2]
    assert metrics.confusion_matrix(actual, predicted).ravel().tolist() == numbers(text)
    return np.sum((actual == positive) & (predicted != positive))


def what_a_counting_loop_prints(text):
    return float(printed(text))


def labels_in_the_wrong_order(text):
    return float(printed(text))


def mistakes_in_a_picture(text):
    (_, ill), (_, healthy) = plotted(text)
    actual = [True] * len(ill) + [False] * len(healthy)
    return metrics.confusion_matrix(actual, np.r_[ill, healthy] >= numbers(text)[1])[1, 0]
