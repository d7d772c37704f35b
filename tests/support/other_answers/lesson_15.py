"""Lesson 15."""

import math

import numpy as np
from scipy import optimize, special
from sklearn import linear_model, model_selection, pipeline, preprocessing

from helpers import datasets


def worst_row(y, p):
    return -math.log(min(1 - abs(label - score) for label, score in zip(y, p, strict=True)))


def ridge_gradient(X, y, w, alpha):
    return optimize.approx_fprime(w, lambda v: np.mean((y - X @ v) ** 2) + alpha * v[1:] @ v[1:])


def train_logistic(X, y, rate, steps):
    w = [0.0] * len(X[0])
    for _ in range(steps):
        errors = y - special.expit(np.dot(X, w))
        w = [weight + rate * np.mean(errors * x) for weight, x in zip(w, X.T, strict=True)]
    return w


def descend_to_masses():
    table = datasets.load_penguins().dropna(subset="body_mass_g")
    train, test = model_selection.train_test_split(table, test_size=0.3, random_state=0)
    columns = ["bill_depth_mm", "bill_length_mm", "flipper_length_mm"]
    descent = linear_model.SGDRegressor(penalty=None, tol=None, max_iter=3000, random_state=0)
    model = pipeline.make_pipeline(preprocessing.RobustScaler(), descent)
    return model.fit(train[columns], train["body_mass_g"]).predict(test[columns]).round().tolist()
