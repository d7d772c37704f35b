"""Lesson 17."""

import numpy as np
import pandas as pd
from sklearn import neural_network, pipeline, preprocessing


def count_parameters(sizes):
    return sum(np.ones((sizes[n - 1] + 1, sizes[n])).size for n in range(1, len(sizes)))


def two_layers(X, W1, b1, W2, b2):
    for weights, intercepts in (W1, b1), (W2, b2):
        X = (np.einsum("rf,fu->ru", X, weights) + intercepts).clip(min=0)
    return X


def hidden_gradient(X, W, b, v, errors):
    def loss(weights):
        return errors @ (X @ weights + b).clip(min=0) @ v

    nudges = np.eye(W.size).reshape(-1, *W.shape) * 1e-6
    return np.reshape([(loss(W + nudge) - loss(W)) / 1e-6 for nudge in nudges], W.shape)


def max_pool(feature_map):
    return np.maximum.reduce([feature_map[r::2, c::2] for r in (0, 1) for c in (0, 1)])


def kiln_network():
    rng = np.random.default_rng(0)
    heat, damp = rng.uniform(900, 1300, 900), rng.uniform(0.02, 0.08, 900)
    distance = np.sqrt(((heat - 1100) / 160) ** 2 + ((damp - 0.05) / 0.024) ** 2)
    cracked = distance + rng.normal(0, 0.1, 900) > 1
    model = pipeline.make_pipeline(
        preprocessing.MinMaxScaler((-1, 1)),
        neural_network.MLPClassifier(
            (12, 6), activation="tanh", learning_rate_init=0.05, tol=0.002, random_state=4
        ),
    )
    return model.fit(pd.DataFrame({"moisture": damp, "temperature": heat})[:600], cracked[:600])
