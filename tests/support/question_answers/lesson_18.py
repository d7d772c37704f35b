import numpy as np
from scipy import linalg
from sklearn import cluster, decomposition, metrics

from . import numbers, plotted, printed


def centre_after_one_round(text):
    values = np.reshape(numbers(text), (-1, 1)) * 1.0
    return cluster.KMeans(2, init=values[6:], max_iter=1).fit(values[:6]).cluster_centers_.min()


def inertia_of_two_clusters(text):
    masses = np.reshape(numbers(text), (-1, 1)) * 1.0
    return cluster.KMeans(2, init=masses[[0, -1]]).fit(masses).inertia_


def silhouette_of_a_customer(text):
    distances = 1 - np.eye(4)
    distances[0, 1:] = distances[1:, 0] = numbers(text)
    return metrics.silhouette_samples(distances, list("AABC"), metric="precomputed")[0]


def projection_of_a_new_row(text):
    means, weights, student = np.reshape(numbers(text), (3, 2))
    return decomposition.PCA(1).fit([means - weights, means + weights]).transform([student]).item()


def variance_kept_by_two_components(text):
    readings = linalg.hadamard(8)[:, 1:5] * np.sqrt(numbers(text))
    return decomposition.PCA(2).fit(readings).explained_variance_ratio_.sum()


def moving_a_centre_in_a_picture(text):
    rows, centres = plotted(text)
    fitted = cluster.KMeans(2, init=centres.T, n_init=1, max_iter=1).fit(rows.T)
    return fitted.cluster_centers_[:, 0].max()


def inertia_in_a_loop(text):
    return float(printed(text))
