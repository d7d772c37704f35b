"""k-means, the silhouette, projections and the self-organising map."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers
from mlbasics.checks.plain_values import plain

WINES = 178
GOAL = 0.75


def per_cluster(summary: Callable[[Any], Any]) -> Callable[..., Any]:
    def centres(rows: Any, clusters: Any, k: int) -> Any:
        return np.array([summary(rows[clusters == n]) * np.ones(rows.shape[1]) for n in range(k)])

    return centres


def draw_clustered(rng: np.random.Generator) -> tuple[Any, Any, int]:
    k = int(rng.integers(2, 5))
    clusters = rng.permutation(np.repeat(range(k), rng.integers(1, 5, k)))
    return rng.integers(0, 20, (len(clusters), rng.integers(2, 4))) * 1.0, clusters, k


def a_and_b(values: Any, clusters: Any, row: int) -> tuple[float, float]:
    distances, own = np.abs(values - values[row]), clusters == clusters[row]
    b = min(distances[clusters == other].mean() for other in set(clusters[~own]))
    return distances[own].sum() / (own.sum() - 1), b


def silhouette(a: float, b: float) -> float:
    return (b - a) / max(a, b)


def counting_itself(values: Any, clusters: Any, row: int) -> float:
    a = np.abs(values - values[row])[clusters == clusters[row]].mean()
    return silhouette(a, a_and_b(values, clusters, row)[1])


def without_equals(values: Any, clusters: Any, row: int) -> float:
    distances = np.abs(values - values[row])[clusters == clusters[row]]
    return silhouette(distances[distances > 0].mean(), a_and_b(values, clusters, row)[1])


def with_b(summary: Callable[[Any], float]) -> Callable[..., float]:
    """The silhouette, if b were this summary of the distances to all the other clusters' rows."""

    def wrong(values: Any, clusters: Any, row: int) -> float:
        distances = np.abs(values - values[row])[clusters != clusters[row]]
        return silhouette(a_and_b(values, clusters, row)[0], summary(distances))

    return wrong


def draw_values(rng: np.random.Generator) -> tuple[Any, Any, int]:
    """The clusters are mixed, so that some silhouettes are negative."""
    k = rng.integers(2, 5)
    clusters = rng.permutation(np.repeat(range(k), rng.integers(2, 4, k)))
    return rng.permutation(30)[: len(clusters)] * 1.0, clusters, int(rng.integers(len(clusters)))


def draw_projection(rng: np.random.Generator) -> tuple[Any, Any, Any]:
    weights = rng.permutation([[0.6, 0.8], [0.28, 0.96], [0.36, 0.48, 0.8]][rng.integers(3)])
    train, new = (rng.integers(0, 20, (n, len(weights))) * 1.0 for n in (5, rng.integers(2, 5)))
    return train, new, weights * rng.choice([-1, 1], len(weights))


@cache
def wines() -> Any:
    from sklearn.datasets import load_wine

    return load_wine()


def wine_clusters(k: int, scaled: bool = True) -> Any:
    from sklearn.cluster import KMeans
    from sklearn.preprocessing import scale

    rows = wines().data
    return KMeans(k, n_init=10, random_state=0).fit_predict(scale(rows) if scaled else rows)


def agreement(clusters: Any) -> float:
    from sklearn.metrics import adjusted_rand_score

    return float(adjusted_rand_score(wines().target, clusters))


def grouping(answer: Any) -> Any:
    """Clusters may have any numbers or names."""
    if hasattr(answer, "fit"):
        raise ValueError("That is the model. Give the check the clusters, from `fit_predict`.")
    names = plain(answer)
    if isinstance(names, list) and names and all(isinstance(name, str) for name in names):
        answer = np.unique(names, return_inverse=True)[1]
    values = answers.as_numbers(answer, WINES, f"a cluster number for each of the {WINES} wines")
    return np.unique(values, return_inverse=True)[1]


def follows_proline(clusters: Any) -> bool:
    """Whether the clusters are little more than ranges of the column with the largest numbers."""
    in_order = clusters[np.argsort(wines().data[:, -1], kind="stable")]
    return bool(
        0 < clusters.max() < 20 and np.count_nonzero(np.diff(in_order)) <= 4 * clusters.max()
    )


def finds_the_grapes(clusters: Any) -> tuple[bool, str]:
    score = round(agreement(clusters), 2)
    report = f"Your clusters match the varieties with an ARI of {score:.2f}. The goal is {GOAL}."
    return score >= GOAL, report


def falls_short(clusters: Any) -> bool:
    return not finds_the_grapes(clusters)[0]


EXERCISES: dict[str, Exercise] = {
    "k_means_by_hand": Value(
        right=[3.0, 13.0, 40.0],
        reread="k-means: assign, move, repeat",
        parts=["low_centre", "high_centre", "inertia"],
        mistakes=[
            Mistake(
                [3, 13, 14],
                "The centres are right. You added the distances, and the inertia adds their "
                "squares.",
            ),
            Mistake(
                [3, 13, 40 / 6],
                "The centres are right. You took the mean of the squares, and the inertia is "
                "their sum.",
            ),
            Mistake(
                [3, 13, 55],
                "The centres are right, but you measured the distances to the old ones.",
            ),
            Mistake(
                [2, 12, 46],
                "You moved each centre to the median of its rows. k-means uses the mean.",
            ),
        ],
    ),
    "move_centres": Function(
        right=per_cluster(lambda members: members.mean(axis=0)),
        starter=per_cluster(np.mean),
        reread="k-means: assign, move, repeat",
        example=([[1.0, 10], [2, 20], [6, 60], [8, 2]], [0, 0, 0, 1], 2),
        draw=draw_clustered,
        mistakes=[
            Mistake(
                per_cluster(lambda members: np.median(members, axis=0)),
                "That is each column's median. The mean is what makes the inertia smallest.",
            ),
            Mistake(
                per_cluster(lambda members: members.sum(axis=0)),
                "That is each column's total. Divide it by the number of rows in the cluster.",
            ),
            Mistake(
                lambda rows, clusters, k: np.tile(rows.mean(axis=0), (k, 1)),
                "Every centre is now the mean of the whole table. Use only its own cluster's rows.",
            ),
        ],
    ),
    "row_silhouette": Function(
        right=lambda values, clusters, row: silhouette(*a_and_b(values, clusters, row)),
        reread="How many clusters?",
        example=([1.0, 2, 4, 8, 10, 20, 22], [0, 0, 0, 1, 1, 2, 2], 0),
        draw=draw_values,
        awkward=[([1.0, 1, 4, 8, 10], [0, 0, 0, 1, 1], 0)],
        mistakes=[
            Mistake(
                without_equals,
                "Your a leaves out every distance of 0. Another row may have the same value, and "
                "it still counts. Leave out only the row itself.",
            ),
            Mistake(
                counting_itself,
                "Your a counts the row's distance to itself, which is 0. Take the mean over the "
                "other rows of its cluster.",
            ),
            Mistake(
                with_b(np.mean),
                "Your b mixes all the other clusters. Take a mean for each, and keep the smallest.",
            ),
            Mistake(
                with_b(np.min),
                "Your b is the distance to one row. It should be the mean distance to a cluster.",
            ),
            Mistake(
                lambda *case: -silhouette(*a_and_b(*case)),
                "The sign is reversed. The top of the fraction is b − a.",
            ),
            Mistake(
                lambda *case: 1 - np.divide(*a_and_b(*case)),
                "You always divide by b. For a row in the wrong cluster, a is the larger.",
            ),
        ],
    ),
    "five_segments": Choice(
        right="c",
        reread="Are the clusters real?",
        reasons={
            "a": "k-means returns as many clusters as you ask for, from any data.",
            "b": "More centres lower the inertia even in a single cloud, so that shows nothing.",
            "c": "Data with no groups scores about as well, so these may be slices of one cloud.",
            "d": "A silhouette of 0 is not the baseline. Slices of a single cloud score above it.",
        },
    ),
    "project_new_rows": Function(
        right=lambda train, new, weights: (new - train.mean(axis=0)) @ weights,
        reread="PCA: the direction that keeps the most",
        example=([[1.0, 2], [3, 6]], [[7.0, 4], [2, 9], [5, 8]], [0.6, 0.8]),
        draw=draw_projection,
        mistakes=[
            Mistake(
                lambda train, new, weights: new @ weights,
                "You did not subtract the means. Positions are measured from the training mean.",
            ),
            Mistake(
                lambda train, new, weights: (new - new.mean(axis=0)) @ weights,
                "You subtract the new rows' own means, so a row's position depends on the rows "
                "that arrive with it. Use the training means.",
            ),
            Mistake(
                lambda train, new, weights: (new - train.mean()) @ weights,
                "You subtract one mean of the whole table. Each column has its own: use `axis=0`.",
            ),
            Mistake(
                lambda train, new, weights: (new - train.mean(axis=0)) * weights,
                "`*` multiplies, and does not add up. `@` does both, and gives one number a row.",
            ),
        ],
    ),
    "map_by_hand": Value(
        right=[6.0, 14.0],
        reread="A self-organising map",
        parts=["left_centre", "middle_centre"],
        mistakes=[
            Mistake(
                [3, 18],
                "You used only each centre's own rows, which is k-means. Its neighbours' rows "
                "count too.",
            ),
            Mistake(
                [15, 35],
                "Those are weighted sums. Divide each by the sum of its weights.",
            ),
            Mistake(
                [3.75, 8.75],
                "You divided by the number of rows. A weighted mean divides by the sum of the "
                "weights.",
            ),
        ],
    ),
    "cluster_wines": Task(
        right=lambda: wine_clusters(3),
        reread="How many clusters?",
        take=grouping,
        goal=finds_the_grapes,
        mistakes=[
            Mistake(
                lambda: wines().target,
                "Those are the true varieties, with not one wine out of place. Find the clusters "
                "from the measurements alone.",
                sign=lambda clusters: agreement(clusters) == 1,
            ),
            Mistake(
                lambda: wine_clusters(3, scaled=False),
                "Your clusters are just ranges of proline, the column with the largest numbers. "
                "The units decide the clusters, so scale the features first.",
                sign=follows_proline,
            ),
            Mistake(
                lambda: np.zeros(WINES),
                "Nearly all the wines are in one cluster. If you fitted on scaled rows, predict "
                "on those same rows, and not on the raw ones. `fit_predict` does both.",
                sign=lambda clusters: np.bincount(clusters).max() > 0.9 * WINES,
            ),
            Mistake(
                lambda: wine_clusters(8),
                "You have many small clusters. The inertia keeps falling as k grows, so compare "
                "silhouettes to choose k.",
                sign=lambda clusters: clusters.max() >= 5 and falls_short(clusters),
            ),
            Mistake(
                lambda: wine_clusters(2),
                "Try other values of k, and compare their silhouettes on the standardised rows. "
                "They are close here, so print three decimals, and take the highest.",
                sign=lambda clusters: clusters.max() != 2 and falls_short(clusters),
                found=lambda clusters: finds_the_grapes(clusters)[1],
            ),
        ],
    ),
}
