import numpy as np
from sklearn import metrics

from . import numbers, plotted, printed


def threshold_for_a_recall(text):
    *scores, wanted = numbers(text)
    _, recalls, thresholds = metrics.roc_curve(np.arange(10) < 5, scores, drop_intermediate=False)
    return thresholds[recalls >= wanted].max()


def precision_from_a_roc_point(text):
    fraud, honest, fpr, tpr = numbers(text)
    weights = [fraud * tpr, fraud * (1 - tpr), honest * fpr, honest * (1 - fpr)]
    return metrics.precision_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=weights)


def auc_from_pairs(text):
    return metrics.roc_auc_score(np.arange(7) < 3, numbers(text))


def auc_after_changing_the_scores(text):
    auc, divisor = numbers(text)
    # One positive, which beats the right share of a hundred negatives
    scores = np.append(np.arange(100) / 100, auc - 0.005)
    if "one minus" in text:
        scores = 1 - scores
    return metrics.roc_auc_score(np.arange(101) == 100, scores / divisor)


def cost_at_the_best_threshold(text):
    found = numbers(text)
    return (np.reshape(found[2:], (-1, 3))[:, 1:] @ found[:2]).min()


def positives_expected_if_calibrated(text):
    found = numbers(text)
    return np.repeat(found[1::2], found[::2]).sum()


def frauds_found_on_a_roc_curve(text):
    frauds, honest, alarms = numbers(text)[:3]
    return frauds * np.interp(alarms / honest, *plotted(text)[0])


def area_in_a_picture(text):
    return metrics.auc(*plotted(text)[0])


def cost_in_a_loop(text):
    return float(printed(text))
