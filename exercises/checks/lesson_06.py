"""Norms, products, eigenvectors and the SVD."""

from functools import cache
from typing import Any

import numpy as np

from helpers import datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers


def layers(M: Any, chosen: slice, strong: bool = True) -> Any:
    U, strengths, Vt = np.linalg.svd(M, full_matrices=False)
    return (U[:, chosen] * (strengths[chosen] if strong else 1)) @ Vt[chosen]


def grades() -> Any:
    return datasets.load_wisconsin().dropna().iloc[:, 1:10].to_numpy()


def uncentred() -> Any:
    return np.linalg.svd(grades(), full_matrices=False).Vh[0]


@cache
def covariance() -> Any:
    return np.cov(grades().T)


def axes() -> Any:
    return np.linalg.eigh(covariance()).eigenvectors


def keeps_the_most(v: Any) -> tuple[bool, str]:
    kept, best = v @ covariance() @ v / (v @ v), np.linalg.eigvalsh(covariance())[-1]
    report = f"Your direction keeps {kept / np.trace(covariance()):.1%} of the variance."
    return (True, report) if kept >= 0.99 * best else (False, f"{report} Another keeps more.")


def points_along(v: Any, direction: Any) -> bool:
    return bool(abs(v @ direction) > 0.999 * np.linalg.norm(v))


EXERCISES: dict[str, Exercise] = {
    "norms_by_hand": Value(
        right=[11.0, 7.0],
        reread="Norms: length and distance",
        parts=["l1", "l2"],
        mistakes=[
            Mistake([7, 11], "The norms have changed places. L2 is the straight line."),
            Mistake([11, 49], "You added the squares. The L2 norm is the root of that total."),
            Mistake([1, 7], "Your L1 let the signs cancel. Drop each minus sign, and then add."),
            Mistake([-1, 7], "A length cannot be negative. Drop each minus sign, and then add."),
        ],
    ),
    "product_by_hand": Value(
        right=[8, 13],
        reread="Matrices: every prediction at once",
        mistakes=[
            Mistake(
                [7, 8], "You paired the vector with each column. `A @ v` pairs it with each row."
            ),
            Mistake(
                [[10, -2], [15, -2]],
                "That is `A * v`: you multiplied in pairs, and did not add along each row.",
            ),
            Mistake(
                [25, -4],
                "You multiplied in pairs and added down the columns. Add along each row.",
            ),
        ],
    ),
    "nearest_row": Function(
        right=lambda X, v: np.linalg.norm(X - v, axis=1).argmin(),
        reread="Norms: length and distance",
        example=([[9, 9], [1, 7], [4, 5]], [1, 1]),
        draw=lambda rng: (rng.uniform(0, 9, (6, 3)).round(2), rng.uniform(0, 9, 3).round(2)),
        mistakes=[
            Mistake(
                lambda X, v: np.abs(X - v).sum(axis=1).argmin(),
                "You measure by the L1 norm, along the grid. The task asks for the straight line.",
            ),
            Mistake(
                lambda X, v: np.linalg.norm(X - v, axis=1).min(),
                "That is the smallest distance. `np.argmin` gives its position.",
            ),
            Mistake(
                lambda X, v: np.linalg.norm(X - v, axis=0).argmin(),
                "You add down the columns, and get a number for each feature. A distance for each "
                "row needs `axis=1`.",
            ),
            Mistake(
                lambda X, v: 0,
                "You always return 0. Without `axis=1` the whole table gives a single distance, "
                "and `argmin` has only that to choose from.",
            ),
            Mistake(
                lambda X, v: X[np.linalg.norm(X - v, axis=1).argmin()],
                "That is the nearest row itself. Return its position.",
            ),
        ],
    ),
    "predict_all": Function(
        right=lambda X, weights, intercept: X @ weights + intercept,
        starter=lambda X, weights, intercept: (X * weights + intercept).sum(axis=1),
        reread="Matrices: every prediction at once",
        example=([[1, 2], [3, 4], [0, 0]], [10, 1], 100),
        draw=lambda rng: (
            rng.integers(0, 9, (5, n := rng.integers(2, 5))),
            rng.integers(-4, 5, n),
            int(rng.integers(1, 9)),
        ),
        mistakes=[
            Mistake(
                lambda X, weights, intercept: X @ weights,
                "Now the intercept is not added at all. Each total needs it once.",
            ),
            Mistake(
                lambda X, weights, intercept: X * weights + intercept,
                "`*` multiplies in pairs and does not add, so each row gets several numbers.",
            ),
            Mistake(
                lambda X, weights, intercept: (X * weights).sum(axis=0) + intercept,
                "You add down the columns. A prediction adds along a row.",
            ),
        ],
    ),
    "find_eigenvector": Choice(
        right="c",
        reread="Eigenvectors and eigenvalues",
        reasons={
            "a": "(1, 0) goes to (3, 2), which is off its line: it has been turned.",
            "b": "That worked for the lesson's matrix. Here (1, 1) goes to (5, 2), and is turned.",
            "c": "(2, 1) goes to (8, 4). It stays on its line, and its eigenvalue is 4.",
            "d": "(3, 2) is a column of the matrix, but it goes to (13, 6), which is no multiple "
            "of it.",
        },
    ),
    "low_rank": Function(
        right=lambda M, k: layers(M, slice(k)),
        reread="Singular value decomposition: a matrix in layers",
        example=([[3, 0], [4, 5], [1, 1]], 1),
        draw=lambda rng: (rng.integers(0, 9, (5, 4)), int(rng.integers(1, 4))),
        mistakes=[
            Mistake(
                lambda M, k: layers(M, slice(k), strong=False),
                "You left out the singular values. Columns of `U` and rows of `Vt` have length "
                "1, so each layer has to be multiplied by its singular value.",
            ),
            Mistake(
                lambda M, k: layers(M, slice(k - 1, k)),
                "That is the last of the layers alone. Add up all `k` of them.",
            ),
            Mistake(
                lambda M, k: layers(M, slice(-k, None)),
                "You kept the weakest layers. Unlike `eigh`, `svd` lists the strongest first.",
            ),
            Mistake(
                lambda M, k: M,
                "You get the whole matrix back, so you are keeping every layer. Use `k`.",
            ),
        ],
    ),
    "long_axis": Task(
        right=lambda: axes()[:, -1],
        reread="PCA by hand: the covariance matrix",
        take=lambda answer: answers.as_numbers(answer, 9, "a vector with 9 entries"),
        goal=keeps_the_most,
        mistakes=[
            Mistake(
                lambda: axes()[:, 0],
                "That is the axis along which the lumps differ least. `eigh` lists the smallest "
                "eigenvalue first.",
                sign=lambda v: points_along(v, axes()[:, 0]),
            ),
            Mistake(
                lambda: axes()[-1],
                "You took a row of the matrix that `eigh` returns. Its eigenvectors are columns.",
                sign=lambda v: points_along(abs(v), abs(axes()[-1])),
            ),
            Mistake(
                lambda: np.ones(9),
                "Your vector's length is not 1, so it would stretch the lumps as well as line them "
                "up. Divide it by its L2 norm.",
                sign=lambda v: (
                    abs(np.linalg.norm(v) - 1) > 0.02
                    and not np.allclose(v, np.linalg.eigvalsh(covariance()), atol=0.2)
                ),
            ),
            Mistake(
                lambda: np.linalg.eigvalsh(covariance()),
                "Those are the eigenvalues, the variance along each axis. The directions are the "
                "second thing that `eigh` returns.",
                sign=lambda v: np.allclose(v, np.linalg.eigvalsh(covariance()), atol=0.2),
            ),
            Mistake(
                uncentred,
                "You took the SVD of the grades as they stand, and found the direction from zero "
                "to the cloud. Subtract each column's mean first.",
                sign=lambda v: points_along(v, uncentred()),
            ),
        ],
    ),
}
