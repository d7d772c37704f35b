"""Lesson 16."""

import numpy as np
from sklearn import compose, ensemble, linear_model, pipeline, preprocessing, utils

from helpers import datasets


def weighted_variance(values, targets, cut):
    leaf_means = targets.groupby(values > cut).transform("mean")
    return ((targets - leaf_means) ** 2).mean()


def bootstrap_samples(n, trees):
    return [utils.resample(list(range(n)), random_state=tree) for tree in range(trees)]


def boosted_fit(X, y, rounds, learning_rate):
    model = ensemble.GradientBoostingRegressor(
        n_estimators=rounds, learning_rate=learning_rate, max_depth=1
    )
    return model.fit(X, y).predict(X)


def new_countries():
    """No trees at all: a line in the logarithm of wealth."""
    world = datasets.load_gapminder()
    held_back = np.random.RandomState(0).permutation(np.unique(world["country"]))[:43]
    train = world[~world["country"].isin(held_back)]
    X = train[["year", "gdp_per_head"]].assign(continent_Africa=train["continent"] == "Africa")
    log = (preprocessing.FunctionTransformer(np.log), ["gdp_per_head"])
    prepare = compose.make_column_transformer(log, remainder="passthrough")
    model = pipeline.make_pipeline(prepare, linear_model.LinearRegression())
    return model.fit(X, train["life_expectancy"])
