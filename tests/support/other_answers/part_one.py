"""Lessons 00 to 13."""

import numpy as np
import pandas as pd
from scipy import spatial, special
from sklearn import (
    compose,
    decomposition,
    dummy,
    impute,
    linear_model,
    metrics,
    model_selection,
    naive_bayes,
    neighbors,
    pipeline,
    preprocessing,
    tree,
)
from sklearn.datasets import load_iris, load_wine

from helpers import datasets


def share_above(values, limit):
    return round(len([value for value in values if value > limit]) / len(values), 2)


def nearest_centre(centres, length):
    return (pd.Series(centres) - length).abs().idxmin()


def count_between(values, low, high):
    return values.between(low, high).sum()


def total_miss(x, y, m, beta):
    return metrics.mean_squared_error(y, m * x + beta) * len(x)


def class_summary(values, labels, name):
    return values.groupby(labels).agg(["mean", "std"]).loc[name]


def hold_back(rows, n_train):
    return rows.head(n_train), rows.tail(len(rows) - n_train)


def count_outcomes(actual, predicted):
    return metrics.confusion_matrix(actual, predicted).ravel()[[3, 1, 2, 0]]


def count_at_threshold(actual, scores, threshold):
    return count_outcomes(actual, [int(not score < threshold) for score in scores])


def specificity(actual, predicted):
    cleared = [call for truth, call in zip(actual, predicted, strict=True) if not truth].count(0)
    return cleared / actual.count(0)


def f1(actual, predicted):
    return metrics.f1_score(actual, predicted)


def true_rates(tp, fp, fn, tn):
    return [1 - fn / (tp + fn), 1 - fp / (fp + tn)]


def roc_point(actual, scores, threshold):
    return metrics.confusion_matrix(actual, scores >= threshold, normalize="true")[:, 1]


def cheapest_threshold(actual, scores, thresholds, fp_cost, fn_cost):
    prices = np.where(actual, fn_cost, fp_cost)
    return min(thresholds, key=lambda cut: prices[(scores >= cut) != actual].sum())


ranking_auc = metrics.roc_auc_score
macro_sensitivity = metrics.balanced_accuracy_score
r_squared = metrics.r2_score


def nearest_row(X, v):
    return spatial.KDTree(X).query(v)[1]


def predict_all(X, weights, intercept):
    return [intercept + np.dot(row, weights) for row in X]


def low_rank(M, k):
    strongest = np.linalg.eigh(M.T @ M).eigenvectors[:, -k:]
    return M @ strongest @ strongest.T


def chance_ill(prevalence, sensitivity, specificity):
    ill = 10_000 * prevalence
    return ill * sensitivity / (ill * sensitivity + (10_000 - ill) * (1 - specificity))


def chance_between(low, high, mean, variance):
    return np.diff(special.erf((np.array([low, high]) - mean) / np.sqrt(2 * variance))) / 2


def complete_share(table):
    return len(table.dropna()) / len(table)


def fill_median(train, test):
    imputer = impute.SimpleImputer(strategy="median").fit(train.reshape(-1, 1))
    return [imputer.transform(part.reshape(-1, 1)) for part in (train, test)]


def fill_and_flag(values, typical):
    return np.nan_to_num(values, nan=typical), [value != value for value in values]


def one_hot(train, new):
    encoder = preprocessing.OneHotEncoder(handle_unknown="ignore")
    return encoder.fit(train.reshape(-1, 1)).transform(new.reshape(-1, 1))


def ordinal_codes(values, order):
    return pd.Categorical(values, categories=order).codes


def to_range(values, low, high):
    return preprocessing.minmax_scale(values, (low, high))


def standardize(train, test):
    scaler = preprocessing.StandardScaler().set_output(transform="pandas")
    return scaler.fit_transform(train), scaler.transform(test)


def z_columns(table):
    return preprocessing.StandardScaler().fit_transform(table)


def split_rows(n, test_share):
    return model_selection.train_test_split(
        range(n), test_size=round(n * test_share), random_state=3
    )


def best_epoch(scores, patience):
    best, failures = 0, 0
    for position in range(1, len(scores)):
        best, failures = (position, 0) if scores[position] > scores[best] else (best, failures + 1)
        if failures == patience:
            break
    return best + 1


def split_and_scale(values, n_train):
    train, test = values[:n_train, None], values[n_train:, None]
    return map(preprocessing.MinMaxScaler().fit(train).transform, (train, test))


def fold_indices(n, k):
    splitter = model_selection.KFold(k, shuffle=True, random_state=4)
    return [validation for _, validation in splitter.split(range(n))]


def validate_baseline(y, folds):
    rounds = [(np.setdiff1d(range(len(y)), fold), fold) for fold in folds]
    model, scoring = dummy.DummyRegressor(), "neg_mean_absolute_error"
    return -model_selection.cross_val_score(model, y, y, cv=rounds, scoring=scoring).mean()


def make_splitter(k, seed):
    return model_selection.RepeatedStratifiedKFold(n_splits=k, n_repeats=1, random_state=seed)


def both_errors(x_train, y_train, x_valid, y_valid, degree):
    curve = np.poly1d(np.polyfit(x_train, y_train, degree))
    pairs = {"training": (x_train, y_train), "validation": (x_valid, y_valid)}
    return {name: metrics.mean_squared_error(y, curve(x)) for name, (x, y) in pairs.items()}


def best_degree(x_train, y_train, x_valid, y_valid, degrees):
    rows = x_train, y_train, x_valid, y_valid
    return min(degrees, key=lambda degree: both_errors(*rows, degree)["validation"])


def simplest_good(errors, margin):
    return min(n + 1 for n in range(len(errors)) if errors[n] - min(errors) <= margin)


def sepal_model():
    iris = load_iris()
    X = pd.DataFrame({"petal_length": iris.data[:, 2], "sepal_width": iris.data[:, 1]})
    return neighbors.NearestCentroid().fit(X, iris.target_names[iris.target])


def penguin_bayes():
    train = datasets.load_penguins().dropna().query("index % 3 != 0")
    return naive_bayes.GaussianNB().fit(
        train[["flipper_length_mm", "bill_length_mm"]], train["species"]
    )


def gentoo_scales():
    return np.float64(4360.5)


def credit_rule():
    credit = datasets.load_credit()
    return ((credit["records"] == "yes") | (credit["job"] == "part-time")).astype(int).tolist()


def screening_threshold():
    samples = datasets.load_wisconsin()
    X = samples[["clump_thickness", "marginal_adhesion", "bland_chromatin"]]
    y = samples["diagnosis"] == "malignant"
    X, _, y, _ = model_selection.train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
    return [linear_model.LogisticRegression(C=0.1).fit(X, y), 0.18]


def penguin_mass():
    birds = datasets.load_penguins().dropna()
    train, _ = model_selection.train_test_split(birds, test_size=0.3, random_state=0)
    X = pd.DataFrame({"is_male": train["sex"] == "male", "is_gentoo": train["species"] == "Gentoo"})
    return tree.DecisionTreeRegressor().fit(X, train["body_mass_g"])


def long_axis():
    grades = datasets.load_wisconsin().dropna().drop(columns=["sample_id", "diagnosis"])
    return -decomposition.PCA(1).fit(grades).components_.round(2)


def bootstrap_median():
    lives = datasets.load_gapminder().query("year == 2007")["life_expectancy"]
    medians = [lives.sample(frac=1, replace=True, random_state=n).median() for n in range(1000)]
    return medians, pd.Series(medians).quantile([0.025, 0.975])


def fill_masses():
    birds = datasets.load_penguins().dropna(subset="body_mass_g")
    mass = birds["body_mass_g"].mask(birds.index % 4 == 0)
    return mass.fillna(mass.groupby(birds["species"] + birds["sex"].fillna("")).transform("mean"))


def penguin_pipeline():
    X = datasets.load_penguins().dropna(subset="body_mass_g")
    y = X.pop("body_mass_g")
    X, _, y, _ = model_selection.train_test_split(X, y, test_size=0.3, random_state=0)
    encode = preprocessing.OneHotEncoder(handle_unknown="ignore"), ["species", "sex"]
    steps = compose.make_column_transformer(encode), linear_model.Ridge()
    return pipeline.make_pipeline(*steps).fit(X, y)


def wine_neighbours():
    X, y = load_wine(return_X_y=True, as_frame=True)
    X, _, y, _ = model_selection.train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
    steps = preprocessing.RobustScaler(), neighbors.KNeighborsClassifier(3)
    return pipeline.make_pipeline(*steps).fit(X, y)


def split_by_name():
    cars = datasets.load_mpg()
    splitter = model_selection.StratifiedGroupKFold(3)
    _, test = next(splitter.split(cars, cars["origin"], cars["name"]))
    return cars.index.isin(test)


def wisconsin_folds():
    fold = datasets.load_wisconsin()["sample_id"] % 7
    return ((fold.index[fold != k], fold.index[fold == k]) for k in range(7))


def tune_tree():
    credit = datasets.load_credit()
    X, y = credit[["seniority", "amount", "price"]], credit["status"] == "bad"
    X = X.assign(records=credit["records"] == "yes")
    X, _, y, _ = model_selection.train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
    model, grid = tree.DecisionTreeClassifier(random_state=1), {"min_samples_leaf": [1, 9, 80, 900]}
    return model_selection.GridSearchCV(model, grid, scoring="roc_auc", cv=3).fit(X, y)
