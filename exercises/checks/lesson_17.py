"""Layers, backpropagation and pooling."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers, models
from mlbasics.checks.leaks import has_seen_the_held_back

GOAL = 0.88


def connections(sizes: Any) -> int:
    return int(sum(inputs * units for inputs, units in pairwise(sizes)))


def sigmoid(sums: Any) -> Any:
    return 1 / (1 + np.exp(-sums))


def relu(sums: Any) -> Any:
    return np.maximum(sums, 0)


def stack(X: Any, W1: Any, b1: Any, W2: Any, b2: Any, first: Any = relu, then: Any = relu) -> Any:
    return then(first(X @ W1 + b1) @ W2 + b2)


def draw_layers(rng: np.random.Generator) -> tuple[Any, ...]:
    shapes = [(4, 2), (2, 3), (3,), (3, 2), (2,)]
    return tuple(rng.integers(-3, 5, shape).astype(float) for shape in shapes)


def through(X: Any, W: Any, b: Any, v: Any, errors: Any, slope: Callable[[Any], Any]) -> Any:
    """The gradient for W, if the activation's derivative is `slope` of the sums."""
    return X.T @ (np.outer(errors, v) * slope(X @ W + b))


def draw_backward(rng: np.random.Generator) -> tuple[Any, ...]:
    """No sum is exactly 0, where ReLU has no derivative."""
    shapes = [(4, 2), (2, 3), (3,), (3,), (4,)]
    X, W, b, v, errors = (rng.integers(-3, 4, shape) for shape in shapes)
    return X * 1.0, W * 1.0, b + 0.5, v * 1.0, errors / 10


def blocks(feature_map: Any) -> Any:
    """Axes 1 and 3 run within a block of 2 by 2."""
    return feature_map.reshape(len(feature_map) // 2, 2, -1, 2)


def overlapping(feature_map: Any) -> Any:
    return np.lib.stride_tricks.sliding_window_view(feature_map, (2, 2)).max(axis=(2, 3))


@cache
def tiles() -> Any:
    """X_train, X_valid, y_train, y_valid."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {"temperature": rng.uniform(900, 1300, 900), "moisture": rng.uniform(0.02, 0.08, 900)}
    )
    from_ideal = np.hypot((X["temperature"] - 1100) / 160, (X["moisture"] - 0.05) / 0.024)
    y = from_ideal + rng.normal(0, 0.1, 900) > 1
    return X[:600], X[600:], y[:600], y[600:]


def network(scaled: bool = True, rows: slice = slice(0, 1), **settings: Any) -> Any:
    from sklearn.neural_network import MLPClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    mlp = MLPClassifier([16], learning_rate_init=0.05, tol=0.002, random_state=0)
    model = make_pipeline(*[StandardScaler()] * scaled, mlp.set_params(**settings))
    return models.fit_on(model, tiles(), rows)


def last(model: Any) -> Any:
    return models.steps(model)[-1]


def with_layers(answer: Any) -> Any:
    if not hasattr(last(answers.as_model(answer)), "coefs_"):
        raise ValueError(
            "The check wants a neural network. To score any other model, call its own `score`."
        )
    return answer


def finds_the_cracks(model: Any) -> tuple[bool, str]:
    _, X_valid, _, y_valid = tiles()
    accuracy = np.mean(models.predict(model, X_valid) == y_valid)
    return accuracy >= GOAL, f"Your validation accuracy is {accuracy:.3f}. The goal is {GOAL}."


def falls_short(model: Any) -> bool:
    return not finds_the_cracks(model)[0]


def is_unscaled(model: Any) -> bool:
    spreads = np.asarray(models.prepared(model, tiles()[0])).std(axis=0)
    return bool(spreads.max() > 50)


def is_straight(model: Any) -> bool:
    mlp = last(model)
    return bool(mlp.activation == "identity" or mlp.coefs_[0].shape[1] == 1)


EXERCISES: dict[str, Exercise] = {
    "forward_by_hand": Value(
        right=[6.0, 0.0, 2.0],
        reread="The forward pass",
        parts=["first_unit", "second_unit", "output_total"],
        mistakes=[
            Mistake([6, -4, -6], "You left out ReLU. A hidden unit turns a negative sum into 0."),
            Mistake([6, 4, 10], "ReLU does not remove the minus sign. A negative sum becomes 0."),
            Mistake([5, 0, 2.5], "You left out the intercepts. Each unit adds its own."),
            Mistake([6, 0, 3], "The output unit has an intercept too. Add it to the total."),
            Mistake(
                [6, 0, 0.88],
                "That is the score, after the sigmoid. The question asks for the total before it.",
            ),
        ],
    ),
    "count_parameters": Function(
        right=lambda sizes: connections(sizes) + sum(sizes[1:]),
        reread="The forward pass",
        example=([2, 16, 1],),
        draw=lambda rng: (rng.integers(2, 30, rng.integers(2, 6)),),
        mistakes=[
            Mistake(connections, "You count only the weights. Each unit has an intercept too."),
            Mistake(
                lambda sizes: connections(sizes) + sum(sizes),
                "You give the features intercepts too. They are only inputs, and have none.",
            ),
            Mistake(
                lambda sizes: connections(sizes) + sum(sizes[:-1]),
                "You count an intercept for each input of a layer. There is one for each unit.",
            ),
            Mistake(
                lambda sizes: connections(sizes) + len(sizes) - 1,
                "You count one intercept for a whole layer. Every unit has its own.",
            ),
            Mistake(
                lambda sizes: connections(sizes) + sum(sizes[1:-1]),
                "You left out the intercepts of the output layer.",
            ),
        ],
    ),
    "two_layers": Function(
        right=lambda X, W1, b1, W2, b2: stack(X, W1, b1, W2, b2),
        reread="A layer is a matrix product",
        example=(
            [[1.0, 2.0]],
            [[1, -1, 2], [0, -1, 1]],
            [1, 1, -1],
            [[1, 0], [2, 1], [1, -2]],
            [1, 2],
        ),
        draw=draw_layers,
        mistakes=[
            Mistake(
                lambda X, W1, b1, W2, b2: stack(X, W1, b1, W2, b2, np.array, np.array),
                "There is no activation, so your two layers are just one weighted sum. Apply "
                "ReLU after each.",
            ),
            Mistake(
                lambda X, W1, b1, W2, b2: stack(X, W1, b1, W2, b2, first=np.array),
                "The first layer needs ReLU too, before its values go on to the second.",
            ),
            Mistake(
                lambda X, W1, b1, W2, b2: stack(X, W1, b1, W2, b2, then=np.array),
                "The second layer is a hidden layer as well, so it needs ReLU too.",
            ),
            Mistake(
                lambda X, W1, b1, W2, b2: stack(X, W1, b1, W2, b2, then=sigmoid),
                "You end with a sigmoid, which belongs to an output unit. Both of these layers "
                "are hidden, so both use ReLU.",
            ),
            Mistake(
                lambda X, W1, b1, W2, b2: np.max(np.max(X @ W1 + b1, 0) @ W2 + b2, 0),
                "`np.max(sums, 0)` finds the largest entry along axis 0. ReLU compares each entry "
                "with 0, and that is `np.maximum(sums, 0)`.",
            ),
            Mistake(
                lambda X, W1, b1, W2, b2: relu(relu(X @ W1) @ W2),
                "You left out the intercepts. Add them to each product, before ReLU.",
            ),
            Mistake(
                lambda X, W1, b1, W2, b2: relu((relu(X @ W1) + b1) @ W2) + b2,
                "You add the intercepts after ReLU. They belong to the sum, so add them first.",
            ),
        ],
    ),
    "hidden_gradient": Function(
        right=lambda X, W, b, v, errors: through(X, W, b, v, errors, lambda sums: sums > 0),
        starter=lambda X, W, b, v, errors: X.T @ np.outer(errors, v),
        reread="The chain rule and backpropagation",
        example=([[1.0, 2.0]], [[1.0, -1.0], [1.0, -1.0]], [0.5, 0.5], [3.0, 2.0], [0.5]),
        draw=draw_backward,
        mistakes=[
            Mistake(
                lambda X, W, b, v, errors: through(X, W, b, v, errors, relu),
                "You multiply by ReLU's value. The chain rule needs its derivative: 1 where the "
                "unit is active, and 0 elsewhere.",
            ),
            Mistake(
                lambda X, W, b, v, errors: through(X, W, b, v, errors, np.ones_like),
                "Every unit still counts as active in every row. Multiply by a mask of the sums "
                "that are above 0. After ReLU nothing is negative, so `>= 0` would keep them all.",
            ),
            Mistake(
                lambda X, W, b, v, errors: X.T @ relu(np.outer(errors, v)),
                "You apply ReLU to the derivatives, but those may be negative. What matters is "
                "whether the unit was active in the forward pass.",
            ),
            Mistake(
                lambda X, W, b, v, errors: through(X, W, b, v, errors, lambda sums: sums < 0),
                "You keep the rows for which a unit is off. It learns where it is active.",
            ),
            Mistake(
                lambda X, W, b, v, errors: through(X, W, 0, v, errors, lambda sums: sums > 0),
                "Whether a unit is active depends on its whole sum, with the intercept.",
            ),
        ],
    ),
    "max_pool": Function(
        right=lambda feature_map: blocks(feature_map).max(axis=(1, 3)),
        reread="Convolution and pooling",
        example=([[1, 0, 2, 3], [4, 2, 0, 1], [0, 1, 5, 0], [2, 0, 1, 7]],),
        draw=lambda rng: (rng.integers(-6, 7, 2 * rng.integers(1, 4, 2)),),
        awkward=[([[-3, -1, 2, 0], [-2, -4, 1, 5]],)],
        mistakes=[
            Mistake(
                lambda feature_map: blocks(feature_map).mean(axis=(1, 3)),
                "That is average pooling. Max pooling keeps the largest value of each block.",
            ),
            Mistake(overlapping, "Your blocks overlap. Move on by two rows or columns, not one."),
            Mistake(
                lambda feature_map: feature_map[::2, ::2],
                "You keep one corner of each block. Remember that a slice stops before its end.",
            ),
            Mistake(
                lambda feature_map: feature_map.max(),
                "That is the maximum of the whole map. Keep one value for each block.",
            ),
            Mistake(
                lambda feature_map: relu(blocks(feature_map).max(axis=(1, 3))),
                "You never go below 0. If a block is all negative, so is its largest value.",
            ),
        ],
    ),
    "moved_camera": Choice(
        right="c",
        reread="Images: the network learns positions",
        reasons={
            "a": "More units would learn the same centred positions in more detail. No training "
            "image shows them a label anywhere else.",
            "b": "More epochs fit the centred photographs more closely, and those already work.",
            "c": "A filter uses the same weights at every position, and pooling keeps its best "
            "match wherever that is.",
            "d": "A fixed reordering only renames the features. A moved label would still fall "
            "on pixels whose weights were learnt for something else.",
        },
    ),
    "kiln_network": Task(
        right=network,
        reread="Training bends the boundary",
        take=with_layers,
        goal=finds_the_cracks,
        mistakes=[
            Mistake(
                lambda: network(rows=slice(0, 2)),
                "This model has learnt from the validation rows, so they cannot judge it. Fit all "
                "of it, the scaler too, on the training rows alone.",
                sign=lambda model: has_seen_the_held_back(model, tiles()),
            ),
            Mistake(
                lambda: network(scaled=False),
                "The raw temperatures, near a thousand, reach the network beside moistures near "
                "zero. No learning rate suits both. Put a scaler before it, in a pipeline.",
                sign=lambda model: falls_short(model) and is_unscaled(model),
            ),
            Mistake(
                lambda: network(activation="identity"),
                "This network cannot bend its boundary round the good tiles. It needs several "
                "hidden units, and an activation such as ReLU.",
                sign=lambda model: falls_short(model) and is_straight(model),
            ),
            Mistake(
                lambda: network(early_stopping=True, learning_rate_init=0.001),
                "Early stopping gives up when the accuracy stays level for a few epochs, and with "
                "short steps that can happen before the network has learnt much. Raise "
                "`learning_rate_init` to about 0.05, or leave out `early_stopping`.",
                sign=lambda model: falls_short(model) and getattr(last(model), "early_stopping", 0),
                found=lambda model: f"Training stopped after {last(model).n_iter_} epochs.",
            ),
        ],
    ),
}
