import numpy as np
from sklearn import dummy, metrics
from sklearn.naive_bayes import GaussianNB

from . import numbers, plotted, printed


def squared_error_of_a_line(text):
    slope, intercept, *trips = numbers(text)
    predicted = np.polyval([slope, intercept], trips[::2])
    return metrics.mean_squared_error(trips[1::2], predicted) * len(predicted)


def sample_standard_deviation(text):
    return np.std(numbers(text), ddof=1)


def weighing_the_evidence(text):
    """A real model, whose curves have the stated heights at their centres."""
    rows = np.reshape(numbers(text), (2, 3))
    deviations = 1 / (rows[:, 1:] * np.sqrt(2 * np.pi))
    model = GaussianNB(priors=rows[:, 0], var_smoothing=0)
    model.fit(np.vstack([deviations, -deviations]), [0, 1, 0, 1])
    faulty, sound = model.predict_proba([[0, 0]])[0]
    return faulty / sound


def size_of_a_naive_bayes_model(text):
    rows, features, classes = numbers(text)
    X = np.random.default_rng(0).random((rows, features))
    model = GaussianNB().fit(X, np.arange(rows) % classes)
    return model.theta_.size + model.var_.size


def accuracy_of_a_memoriser(text):
    _, rows, spam = numbers(text)
    actual = (np.arange(rows) < spam).astype(int)
    model = dummy.DummyClassifier(strategy="constant", constant=0).fit(actual, actual)
    return model.score(actual, actual)


def squared_error_in_a_picture(text):
    (_, actual), (_, predicted) = plotted(text)
    return len(actual) * metrics.mean_squared_error(actual, predicted)


def spread_in_a_loop(text):
    return float(printed(text))
