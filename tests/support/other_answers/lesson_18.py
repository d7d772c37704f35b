"""Lesson 18."""

import pandas as pd
from sklearn import cluster, decomposition, metrics, preprocessing
from sklearn.datasets import load_wine


def move_centres(rows, clusters, k):
    return pd.DataFrame(rows).groupby(clusters).mean()


def row_silhouette(values, clusters, row):
    return metrics.silhouette_samples(values.reshape(-1, 1), clusters)[row]


def project_new_rows(train, new, weights):
    pca = decomposition.PCA(n_components=1).fit(train)
    pca.components_ = weights.reshape(1, -1)
    return pca.transform(new)


def cluster_wines():
    found = cluster.AgglomerativeClustering(3).fit_predict(preprocessing.scale(load_wine().data))
    return pd.Series(found).map({0: "pale", 1: "dark", 2: "strong"})
