import numpy as np
from scipy import optimize
from sklearn.neural_network import MLPRegressor

from . import numbers, plotted, printed


def entry_of_a_layers_product(text):
    X, W = np.reshape(numbers(text), (2, 2, 2))
    return (X @ W)[1, 0]


def output_of_a_small_network(text):
    x, *units, intercept = numbers(text)
    weights, intercepts, onward = np.reshape(units, (2, 3)).T.astype(float)
    mlp = MLPRegressor(hidden_layer_sizes=[2]).partial_fit([[0.0]], [0.0])
    mlp.coefs_, mlp.intercepts_ = [weights[None], onward[:, None]], [intercepts, intercept]
    return mlp.predict([[x]])[0]


def parameters_of_a_network(text):
    features, units, outputs = numbers(text)
    mlp = MLPRegressor(hidden_layer_sizes=[units])
    mlp.partial_fit(np.zeros((1, features)), np.zeros((1, outputs)))
    return sum(part.size for part in mlp.coefs_ + mlp.intercepts_)


def derivative_of_a_hidden_weight(text):
    x, weight, onward, step = numbers(text)
    return step * optimize.approx_fprime([weight], lambda w: onward * max(w[0] * x, 0))[0]


def filter_then_pool(text):
    *pixels, left, right = numbers(text)
    return np.correlate(pixels, [left, right]).max()


def neuron_in_a_picture(text):
    ((inputs, outputs),) = plotted(text)
    place = outputs.argmax()
    ends = [0, 1] if place == 0 else [place - 1, place]
    weight, bias = np.polyfit(inputs[ends], outputs[ends], 1)
    return f"{weight:+.0f}, and intercept {bias:+.0f}".replace("-", "−")


def convolution_in_a_loop(text):
    return float(printed(text))
