"""Questions on linear algebra."""

import math
from random import Random

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


def signed(number: float) -> str:
    return f"{number:zg}".replace("-", "−")


def vector(*entries: float) -> str:
    return f"({', '.join(map(signed, entries))})"


@question("Norms: length and distance")
def distance_between_two_ratings(rng: Random) -> Numeric:
    first = [rng.randint(1, 5), rng.randint(6, 10), rng.randint(1, 5)]
    second = [rng.randint(6, 10), rng.randint(1, 5), rng.randint(6, 10)]
    steps = [b - a for a, b in zip(first, second, strict=True)]
    l1, l2 = sum(map(abs, steps)), math.hypot(*steps)
    if rng.random() < 0.5:
        norm, distance = "L1", float(l1)
        working = f"Drop the signs and add: {' + '.join(str(abs(step)) for step in steps)}"
        mistakes = [
            (l2, "That is the L2 norm: the straight line, or Euclidean distance."),
            (abs(sum(steps)), "Drop each minus sign *before* adding, so that nothing cancels."),
        ]
    else:
        norm, distance = "L2", l2
        working = f"Add the squares and take the root: √({' + '.join(str(s**2) for s in steps)})"
        mistakes = [
            (l1, "That is the L1 norm: the route along the grid, or Manhattan distance."),
            (l2**2, "You added the squares, but did not take the square root."),
            (
                abs(math.hypot(*first) - math.hypot(*second)),
                "You subtracted the two lengths. Subtract the vectors first, then take the length.",
            ),
        ]
    return Numeric(
        f"Two viewers rate the same three films. Their ratings are the vectors {vector(*first)} "
        f"and {vector(*second)}. What is the distance between them, using the {norm} norm?",
        distance,
        f"The difference is {vector(*steps)}. {working} = {distance:.2f}.",
        mistakes,
    )


@question("Norms: length and distance")
def distance_in_a_picture(rng: Random) -> Numeric:
    xs, ys = rng.sample(range(1, 10), 2), rng.sample(range(1, 8), 2)
    across, up = abs(xs[0] - xs[1]), abs(ys[0] - ys[1])
    distance = (across**2 + up**2) ** 0.5
    return Numeric(
        "The chart shows two rows of a table as points. What is the Euclidean distance between "
        "them?",
        distance,
        f"They differ by {across} in one feature and by {up} in the other. So the distance is "
        f"√({across}² + {up}²) = {distance:.2f}.",
        [
            (across + up, "That is the Manhattan distance, which follows the lines of the grid."),
            (across**2 + up**2, "That is the square of the distance. Take its square root."),
        ],
        picture=Chart(
            Axis("First feature", range(11)),
            Axis("Second feature", range(9)),
            [[Series("dots", xs, ys)]],
        ),
    )


@question("Matrices: every prediction at once")
def one_entry_of_the_predictions(rng: Random) -> Numeric:
    rides = [(rng.randint(2, 12), rng.randint(2, 9)) for _ in range(3)]
    per_km, per_minute, start = rng.randint(12, 28) / 10, rng.randint(2, 8) / 10, rng.randint(2, 6)
    row = rng.randrange(3)
    km, minutes = rides[row]
    dot = km * per_km + minutes * per_minute
    return Numeric(
        "A linear model predicts taxi fares as Xw + b. The matrix X has a row for each ride."
        f"{table(['Kilometres', 'Minutes of waiting'], *rides)}The weights are w = "
        f"{vector(per_km, per_minute)}, and the intercept is b = {start}. What is the "
        f"{['first', 'second', 'third'][row]} entry of Xw + b?",
        dot + start,
        "Take the dot product of that row with the weights, and add the intercept: "
        f"{km} × {per_km:g} + {minutes} × {per_minute:g} + {start} = {dot + start:.1f}.",
        [
            (dot, "That is the entry of Xw. The intercept is added to every entry."),
            (dot + 2 * start, "You added the intercept for each feature. Add it once to the row."),
            (
                km * per_minute + minutes * per_km + start,
                "You swapped the weights. The first weight goes with the first column.",
            ),
        ],
        decimals=1,
    )


@question("Matrices: every prediction at once")
def shape_that_code_prints(rng: Random) -> MultipleChoice:
    rows, columns = rng.randint(20, 99), rng.randint(3, 9)
    results = {
        "X @ w": (f"`({rows},)`", "gives one dot product for each row"),
        "X * w": (f"`({rows}, {columns})`", "multiplies entry by entry, and adds nothing up"),
        "X[0] * w": (f"`({columns},)`", "multiplies one row by the weights, entry by entry"),
        "X[0] @ w": ("`()`", "is one dot product, which is a single number"),
    }
    asked, *others = rng.sample(list(results), 4)
    shape, meaning = results[asked]
    source = f"""
        import numpy as np

        X = np.ones(({rows}, {columns}))
        w = np.ones({columns})
        result = {asked}
        print(result.shape)
    """
    return MultipleChoice(
        f"`np.ones` makes an array of a given shape. What does this code print?{code(source)}",
        shape,
        f"`{asked}` {meaning}. So its shape is {shape}.",
        [
            (results[other][0], f"That is for `{other}`, which {results[other][1]}.")
            for other in others
        ],
    )


@question("Eigenvectors and eigenvalues")
def eigenvalue_of_a_given_vector(rng: Random) -> Numeric:
    x, y = rng.choice([(2, 1), (3, 1), (2, 3), (3, 2), (2, -1), (3, -1), (3, -2)])
    value, step = rng.randint(2, 9), rng.choice([-2, -1, 1, 2])
    # Adding a multiple of the outer product of (y, −x) with itself leaves (x, y) an eigenvector.
    a, b, d = value + step * y * y, -step * x * y, value + step * x * x
    return Numeric(
        f"A matrix A has the rows {vector(a, b)} and {vector(b, d)}. The vector v = {vector(x, y)} "
        "is one of its eigenvectors. What is the eigenvalue of v?",
        value,
        f"Take the dot product of each row with v: Av = {vector(value * x, value * y)}. That is "
        f"{value} times {vector(x, y)}, so the eigenvalue is {value}.",
        [
            (value * x, "That is the first entry of Av. Divide it by the first entry of v."),
            (a, "That is an entry of the diagonal. In general, those are not the eigenvalues."),
            (a + d - value, "That is the other eigenvalue of A, which has another eigenvector."),
        ],
        decimals=0,
    )


@question("Eigendecomposition: turn, stretch, turn back")
def moving_a_point_with_eigenvectors(rng: Random) -> Numeric:
    first, second = rng.sample(range(2, 8), 2)
    p, q = rng.sample(range(2, 7), 2)
    entry = first * p + second * q
    return Numeric(
        f"A matrix A has the eigenvector u = (1, 1), with eigenvalue {first}, and the eigenvector "
        f"v = (1, −1), with eigenvalue {second}. The point x = {vector(p + q, p - q)} can be "
        f"written as {p}u + {q}v. What is the first entry of Ax?",
        entry,
        f"A stretches each part by its own eigenvalue, so Ax = {first} × {p}u + {second} × {q}v. "
        f"Both u and v start with 1, so the first entry is {first * p} + {second * q} = {entry}.",
        [
            (
                first * (p + q),
                "You stretched the first entry of x by the first eigenvalue. The stretching is "
                "along the eigenvectors, not along the axes.",
            ),
            (
                (first + second) * (p + q),
                "You applied both eigenvalues to all of x. Each acts only on its own part.",
            ),
            (first * p - second * q, "That is the second entry of Ax."),
        ],
        decimals=0,
    )


@question("Singular value decomposition: a matrix in layers")
def numbers_in_a_low_rank_copy(rng: Random) -> Numeric:
    rows, columns, rank = rng.randrange(200, 901, 50), rng.randrange(40, 121, 5), rng.randint(3, 12)
    kept = rank * (rows + columns + 1)
    return Numeric(
        f"A matrix holds the sales of {rows} products (rows) in {columns} shops (columns). You "
        f"use the SVD to make an approximation of rank {rank}. You store only the singular values "
        "that it needs, each with its two vectors (a column of U, and a row of V transposed). How "
        "many numbers do you store in all?",
        kept,
        f"Each layer needs a column of {rows} numbers, a row of {columns} and one singular value. "
        f"That is {rank} × ({rows} + {columns} + 1) = {kept:,}, against {rows * columns:,} for the "
        "whole matrix.",
        [
            (rank * (rows + columns), "You left out the singular values: one for each layer."),
            (rows + columns + 1, f"That is one layer. A rank of {rank} needs {rank} of them."),
            (
                rank * rows * columns,
                "You stored each layer as a full matrix. Its column and its row are enough.",
            ),
        ],
        decimals=0,
    )


@question("Matrices: every prediction at once")
def star_in_place_of_at() -> MultipleChoice:
    return MultipleChoice(
        "In NumPy, the array `X` has shape (500, 3) and the array `w` has shape (3,). You want one "
        "prediction for each row, but you type `X * w` in place of `X @ w`. What do you get?",
        "Shape (500, 3): products that are not added up",
        "`*` multiplies each row by `w`, entry by entry, and stops there. `@` also adds up each "
        "row's three products. There is no error to warn you, so check the shape.",
        [
            (
                "Shape (500,): the same predictions as before",
                "That is what `@` gives. In NumPy, `*` does not take dot products.",
            ),
            (
                "Shape (3,): one weighted total for each of the columns",
                "`*` adds nothing up, along the rows or along the columns.",
            ),
            (
                "An error, because the two shapes are not the same",
                "`w` is as long as a row, so NumPy uses it once for each row.",
            ),
        ],
    )


@question("Eigendecomposition: turn, stretch, turn back")
def one_large_eigenvalue() -> MultipleChoice:
    return MultipleChoice(
        "Two sensors measure temperature, in the same units. The covariance matrix of their "
        "readings, which says how they vary together, has the eigenvalues 50 and 0.1. The "
        "larger one has the eigenvector (1, 1). What does that say about the readings?",
        "They rise and fall together, so one number nearly describes both",
        "Each eigenvalue is the variance along its eigenvector. Almost all of it lies along "
        "(1, 1), where both readings change equally. A point's place on that line says nearly "
        "everything, which is the idea of PCA.",
        [
            (
                "The first sensor varies far more than the second sensor does",
                "An eigenvalue belongs to a direction, not to a column. The direction (1, 1) "
                "uses both sensors equally.",
            ),
            (
                "They are unrelated, as the eigenvectors are at right angles",
                "A covariance matrix has eigenvectors at right angles whether or not the readings "
                "are related.",
            ),
            (
                "One rises when the other falls, so their sum hardly changes",
                "Then the large eigenvalue would belong to the direction (1, −1).",
            ),
        ],
    )


@question("Singular value decomposition: a matrix in layers")
def which_matrix_has_rank_one() -> MultipleChoice:
    return MultipleChoice(
        "Each of these matrices has 100 rows and 100 columns. For which one is the SVD's "
        "approximation of rank 1 an exact copy?",
        "Each row is a multiple of the first row",
        "A matrix of rank 1 is the outer product of one column and one row. The row is the shared "
        "pattern, and the column says how much of it each row holds.",
        [
            (
                "The diagonal holds ones, and the rest is zero",
                "It looks simple, but no row can be made from the others. Its rank is 100.",
            ),
            (
                "The matrix is equal to its own transpose",
                "That makes it symmetric. A symmetric matrix can have any rank up to 100.",
            ),
            (
                "Each entry is a small random number near zero",
                "Rank depends on how the rows resemble each other, not on the entries' size.",
            ),
        ],
    )
