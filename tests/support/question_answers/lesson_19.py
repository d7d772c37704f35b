import numpy as np
from scipy import optimize, stats
from sklearn import metrics

from . import numbers, plotted, printed


def importance_from_three_shuffles(text):
    _, before, *after = numbers(text)
    return np.mean(before - np.array(after))


def gap_in_false_positive_rates(text):
    new, regular = (
        metrics.recall_score([1, 1, 0, 0], [1, 0, 1, 0], pos_label=0, sample_weight=counts)
        for counts in np.reshape(numbers(text), (2, 4))
    )
    return regular - new


def the_rate_that_is_forced(text):
    recall, precision, ill, people = numbers(text)

    def excess(rate):
        return recall * ill / (recall * ill + rate * (people - ill)) - precision

    return optimize.brentq(excess, 0, 1)


def exact_test_on_a_few_disagreements(text):
    _, wins, losses, _ = numbers(text)
    return stats.binomtest(wins, wins + losses).pvalue


def interval_against_a_useful_gain(text):
    needed, _, low, high = numbers(text)
    if low > 0:
        return "by enough" if low > needed else "too little"
    return "plausible" if high > needed else "unlikely"


def partial_dependence_in_a_picture(text):
    before, after = np.interp(numbers(text)[:2], *plotted(text)[0])
    return after - before


def subgroup_rate_in_code(text):
    return float(printed(text))
