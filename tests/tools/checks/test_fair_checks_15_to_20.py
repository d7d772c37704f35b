"""The checks of lessons 15 to 20, on the answers that learners really write."""

import warnings

import numpy as np
import pytest
from exercise_sheets import MISTAKE, NOT_YET, RAISED, assert_verdict, edited, given
from scipy import stats
from sklearn import cluster, ensemble, linear_model, neighbors, neural_network, preprocessing
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_wine
from sklearn.pipeline import make_pipeline

from helpers import judge
from mlbasics.authoring.student_sheets import STUB


def scaled(model):
    return make_pipeline(preprocessing.StandardScaler(), model)


@pytest.fixture(autouse=True)
def _no_convergence_warnings():
    with warnings.catch_warnings(action="ignore"):
        yield


# Functions and values


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("worst_row", STUB, "return -np.max(np.log(np.where(y, p, 1 - p)))", "smallest loss"),
        (
            "ridge_gradient",
            STUB,
            "return 2 * X.T @ (X @ w - y) / len(y) + 2 * alpha * w[1:]",
            "one shorter",
        ),
        (
            "boosted_fit",
            "        fitted = fitted +",
            "        residuals = y - fitted\n        fitted = fitted +",
            "the round before",
        ),
        ("two_layers", STUB, "return np.max(np.max(X @ W1 + b1, 0) @ W2 + b2, 0)", "np.maximum"),
        (
            "two_layers",
            STUB,
            "return 1 / (1 + np.exp(-(np.maximum(X @ W1 + b1, 0) @ W2 + b2)))",
            "sigmoid",
        ),
        (
            "hidden_gradient",
            "np.outer(errors, v)",
            "np.outer(errors, v) * (np.maximum(X @ W + b, 0) >= 0)",
            "`>= 0` would keep them all",
        ),
        ("recent_sales", ".rolling", ".shift(2).rolling", "Shift by `horizon`"),
        (
            "model_to_save",
            "KNeighborsRegressor(n_neighbors=3)",
            "make_pipeline(StandardScaler(), KNeighborsRegressor(n_neighbors=3))",
            "on the raw `X`",
        ),
    ],
)
def test_a_likely_slip_is_named(name, old, new, words):
    assert_verdict(name, edited(name, old, new), MISTAKE, words)


@pytest.mark.parametrize("residual", [5, 14])
def test_boosting_steps_without_the_mean_are_named(residual):
    assert_verdict("boost_by_hand", (-1, 1, residual), MISTAKE, "to the mean")


def test_a_silhouette_must_count_a_row_of_equal_value():
    def row_silhouette(values, clusters, row):
        d, own = abs(values - values[row]), clusters == clusters[row]
        a = d[own & (d > 0)].mean()
        b = min(d[clusters == other].mean() for other in set(clusters[~own]))
        return (b - a) / max(a, b)

    assert_verdict("row_silhouette", row_silhouette, MISTAKE, "the same value")


def test_a_column_may_be_shuffled_by_the_order_in_either_direction():
    new = "shuffled[order, column] = X[:, column]"
    names = given("fall_in_accuracy")
    answer = edited("fall_in_accuracy", "shuffled = shuffled[order]", new)
    answer.__globals__["predict"] = names["predict"]
    assert_verdict("fall_in_accuracy", answer, "right")


def test_words_come_before_the_numbers():
    def own_shuffle(X, actual, column, order):
        mixed = X.copy()
        mixed[:, column] = np.random.default_rng(0).permutation(X[:, column])
        before, after = (np.mean((table @ [1, 2, 0] >= 10) == actual) for table in (X, mixed))
        return before - after

    def no_replacement(n, trees):
        return [np.random.default_rng(tree).permutation(n) for tree in range(trees)]

    assert judge("fall_in_accuracy", own_shuffle).message.startswith(
        "Your function never uses `order`.\n"
    )
    assert judge("bootstrap_samples", no_replacement).message.startswith("No row is ever drawn")


def test_an_input_that_only_an_inner_function_reads_is_not_called_unused():
    verdict = judge("worst_row", lambda y, p: sum(p[row] * y[row] for row in range(4)))
    assert verdict.kind == NOT_YET and "never uses" not in verdict.message


def test_pythons_own_max_is_not_blamed_on_masks():
    def max_pool(feature_map):
        return max(feature_map[:2, :2])  # a comment with `if` or `and` is not code

    def two_layers(X, W1, b1, W2, b2):
        return max(max(X @ W1 + b1, 0) @ W2 + b2, 0)

    def worst_row(y, p):
        return np.max(-np.log(p if y == 1 else 1 - p))

    for answer in max_pool, two_layers, worst_row:
        verdict = judge(answer.__name__, answer)
        assert verdict.kind == RAISED
        assert ("join masks" in verdict.message) == (answer is worst_row)
        assert ("Python's own `max`" in verdict.message) == (answer is not worst_row)


def test_errors_that_need_advice_get_it():
    from_lesson = edited("ridge_gradient", STUB, "return mse_gradient(X, y, w)")
    assert_verdict("ridge_gradient", from_lesson, RAISED, "copy its code")


def test_more_heads_than_tosses_is_explained_whether_scipy_raises_or_gives_nan():
    def mcnemar_p(actual, first, second):
        wins = np.sum((first == actual) & (second != actual))
        return stats.binomtest(wins, np.sum(first != second) - wins).pvalue

    assert_verdict("mcnemar_p", mcnemar_p, MISTAKE, "all the tosses")


# Open tasks


@pytest.mark.parametrize(
    ("name", "held", "model"),
    [
        ("new_countries", "test", ensemble.RandomForestRegressor(10, min_samples_leaf=5)),
        ("new_countries", "test", scaled(linear_model.LinearRegression())),
        ("new_countries", "test", scaled(neighbors.KNeighborsRegressor())),
        ("kiln_network", "valid", scaled(neural_network.MLPClassifier([16], max_iter=40))),
    ],
)
def test_a_model_is_accused_just_when_it_has_seen_the_held_back_rows(name, held, model):
    sheet = given(name)
    accused = []
    for part in "_train", "", f"_{held}":
        verdict = judge(name, clone(model).fit(sheet[f"X{part}"], sheet[f"y{part}"]))
        accused.append("so they cannot" in verdict.message)
    assert accused == [False, True, True]


def test_a_plain_linear_model_uses_every_feature_of_the_countries():
    sheet = given("new_countries")
    X, y = sheet["X_train"], sheet["y_train"]
    plain, standardised = linear_model.LinearRegression(), scaled(linear_model.LinearRegression())
    assert plain.fit(X, y).predict(X) == pytest.approx(standardised.fit(X, y).predict(X))


@pytest.mark.parametrize("columns", [["gdp_per_head"], ["gdp_per_head", "population_millions"]])
def test_a_logarithm_passes_inside_a_pipeline_and_is_named_outside(columns):
    sheet = given("new_countries")
    X, y = sheet["X_train"], sheet["y_train"]
    log = preprocessing.FunctionTransformer(np.log), columns
    prepare = make_column_transformer(log, remainder="passthrough")
    inside = make_pipeline(prepare, linear_model.LinearRegression()).fit(X, y)
    outside = linear_model.LinearRegression().fit(X.assign(**np.log(X[columns])), y)
    assert_verdict("new_countries", inside, "right")
    assert_verdict("new_countries", outside, MISTAKE, "inside a pipeline")


@pytest.mark.parametrize("seed", range(3))
def test_a_network_that_stopped_too_soon_is_told_a_cure_that_works(seed):
    sheet = given("kiln_network")

    def network(rate):
        mlp = neural_network.MLPClassifier(
            [16], learning_rate_init=rate, early_stopping=True, max_iter=1000, random_state=seed
        )
        return scaled(mlp).fit(sheet["X_train"], sheet["y_train"])

    hasty = network(0.001)
    assert_verdict("kiln_network", hasty, MISTAKE, f"stopped after {hasty[-1].n_iter_} epochs")
    assert_verdict("kiln_network", network(0.05), "right")


@pytest.mark.parametrize("k", [2, 4, 5])
def test_scaled_wines_with_another_k_are_sent_to_the_silhouette(k):
    rows = preprocessing.scale(load_wine().data)
    found = cluster.KMeans(k, n_init=10, random_state=0).fit_predict(rows)
    assert_verdict("cluster_wines", found, MISTAKE, "other values of k")
    assert_verdict("cluster_wines", found, MISTAKE, 'Reread "How many clusters')


def test_raw_wines_given_to_a_model_of_scaled_ones_are_named():
    raw = load_wine().data
    model = cluster.KMeans(3, n_init=10, random_state=0).fit(preprocessing.scale(raw))
    assert_verdict("cluster_wines", model.predict(raw), MISTAKE, "not on the raw ones")


def two_lags(table):
    lags = np.column_stack([table.iloc[-2], table.iloc[-3]])
    model = linear_model.LinearRegression().fit(lags, table.iloc[-1])
    return model.predict(np.column_stack([table.iloc[-1], table.iloc[-2]]))


@pytest.mark.parametrize(
    "forecast",
    [
        two_lags,
        lambda table: table.iloc[-1] + table.diff().iloc[-1],
        lambda table: table.iloc[-1] + table.diff().iloc[-1] / 2,
    ],
)
def test_each_forecast_that_the_hint_suggests_passes(forecast):
    assert_verdict("forecast_lives", forecast, "right")


def test_a_poor_forecast_is_not_blamed_on_a_leak():
    verdict = judge("forecast_lives", lambda table: table.mean())
    assert verdict.kind == NOT_YET and "leak" not in verdict.message
