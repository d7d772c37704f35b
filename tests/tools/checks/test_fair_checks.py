"""A check passes every right answer, passes no near miss or leak, and blames the real fault."""

import re
import warnings

import numpy as np
import pandas as pd
import pytest
from exercise_sheets import MISTAKE, NOT_YET, assert_verdict, edited
from sklearn import ensemble, linear_model, metrics, neighbors, preprocessing, svm
from sklearn import model_selection as selection
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris, load_wine
from sklearn.impute import SimpleImputer
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from helpers import check, datasets, judge
from helpers.resources import COURSE
from mlbasics.authoring.student_sheets import STUB


def test_check_prints_what_judge_returns(capsys, monkeypatch):
    verdict = judge("positive_result", 0.8)
    assert (verdict.right, verdict.kind) == (False, MISTAKE)
    assert capsys.readouterr() == ("", "")
    check("positive_result", 0.8)
    assert (
        capsys.readouterr().err.split() == f"positive_result: {MISTAKE}. {verdict.message}".split()
    )
    monkeypatch.setenv("MLBASICS_STRICT", "1")
    assert judge("positive_result", 0.8) == verdict
    assert judge("positive_result", 8 / 27).right


# Models


class Rows:
    """A task's table, with its training rows marked as the sheet marks them."""

    def __init__(self, X, y, stratify=False, train=None):
        self.X, self.y = X, y
        self.train = train
        if train is None:
            self.train, _ = selection.train_test_split(
                X.index, test_size=0.3, stratify=y if stratify else None, random_state=0
            )

    def fit(self, model, which="training"):
        rows = {
            "training": self.train,
            "most of training": self.train[: len(self.train) * 9 // 10],
            "all": self.X.index,
            "all, shuffled": self.X.sample(frac=1, random_state=1).index,
            "test": self.X.index.difference(self.train),
            "another split": self.X.sample(frac=0.7, random_state=42).index,
        }[which]
        return clone(model).fit(self.X.loc[rows], self.y.loc[rows])


def tables():
    birds = datasets.load_penguins().dropna(subset="body_mass_g")
    whole = birds.dropna().assign(is_male=lambda b: (b["sex"] == "male") * 1)
    whole["is_gentoo"] = (whole["species"] == "Gentoo") * 1
    lumps, credit = datasets.load_wisconsin(), datasets.load_credit()
    loans = credit[["seniority", "months", "age", "expenses", "amount", "price"]]
    return {
        "penguin_bayes": Rows(
            birds[["bill_length_mm", "flipper_length_mm"]],
            birds["species"],
            train=birds.query("index % 3 > 0").sample(frac=1, random_state=0).index,
        ),
        "screening_threshold": Rows(
            lumps[["clump_thickness", "marginal_adhesion", "bland_chromatin"]],
            (lumps["diagnosis"] == "malignant") * 1,
            stratify=True,
        ),
        "penguin_mass": Rows(
            whole[["flipper_length_mm", "is_male", "is_gentoo"]], whole["body_mass_g"]
        ),
        "penguin_pipeline": Rows(birds.drop(columns="body_mass_g"), birds["body_mass_g"]),
        "wine_neighbours": Rows(*load_wine(return_X_y=True, as_frame=True), stratify=True),
        "tune_tree": Rows(
            loans.assign(records=credit["records"] == "yes"),
            credit["status"] == "bad",
            stratify=True,
        ),
    }


def encoded(model, words=("species", "sex")):
    encoder = preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    numbers = SimpleImputer(strategy="median"), ["bill_length_mm", "flipper_length_mm"]
    return make_pipeline(make_column_transformer(numbers, (encoder, list(words))), model)


def scaled(model):
    return make_pipeline(preprocessing.StandardScaler(), model)


def tree_search(scoring="roc_auc", **options):
    grid = {"max_depth": [1, 3, 4, 5]}
    return selection.GridSearchCV(DecisionTreeClassifier(), grid, scoring=scoring, cv=3, **options)


ROWS = tables()
KNN = neighbors.KNeighborsClassifier()
FOREST = ensemble.RandomForestRegressor(20)  # with no seed, as a learner leaves it
KNN_SEARCH = selection.GridSearchCV(scaled(KNN), {"kneighborsclassifier__n_neighbors": [5, 7]})
MODELS = [
    ("penguin_bayes", scaled(GaussianNB())),
    ("screening_threshold", linear_model.LogisticRegression()),
    ("screening_threshold", ensemble.RandomForestClassifier(20)),
    ("screening_threshold", KNN),
    ("penguin_mass", FOREST),
    ("penguin_mass", linear_model.Lasso()),
    ("penguin_mass", scaled(linear_model.SGDRegressor())),
    ("penguin_mass", svm.SVR(kernel="linear")),
    ("penguin_pipeline", encoded(FOREST)),
    ("penguin_pipeline", encoded(DecisionTreeRegressor())),
    (
        "penguin_pipeline",
        encoded(ensemble.GradientBoostingRegressor(n_estimators=30, subsample=0.5)),
    ),
    ("penguin_pipeline", encoded(ensemble.HistGradientBoostingRegressor(max_iter=20))),
    ("penguin_pipeline", encoded(linear_model.RidgeCV())),
    ("wine_neighbours", KNN_SEARCH),
    ("tune_tree", tree_search()),
]


def is_accused(name, fitted):
    verdict = judge(name, (fitted, 0.15) if name == "screening_threshold" else fitted)
    assert verdict.kind != "your code raised", str(verdict)
    return verdict.kind == MISTAKE and bool(
        re.search("has learnt from|has seen the test|was fitted on `test`", verdict.message)
    )


@pytest.mark.parametrize(("name", "model"), MODELS)
def test_a_model_of_any_kind_is_accused_just_when_it_has_seen_the_test_rows(name, model):
    tried = ["training", "most of training", "all", "all, shuffled", "test"]
    with warnings.catch_warnings(action="ignore"):
        accused = [which for which in tried if is_accused(name, ROWS[name].fit(model, which))]
    assert accused == ["all", "all, shuffled", "test"]


@pytest.mark.parametrize(
    ("name", "model"), [("penguin_pipeline", encoded(FOREST)), ("wine_neighbours", scaled(KNN))]
)
def test_a_model_that_remembers_some_of_the_test_rows_is_accused(name, model):
    assert is_accused(name, ROWS[name].fit(model, "another split"))


def test_a_scaler_that_alone_has_seen_the_test_rows_is_noticed():
    rows = ROWS["wine_neighbours"]
    scaler = preprocessing.StandardScaler().fit(rows.X)
    voters = clone(KNN).fit(scaler.transform(rows.X.loc[rows.train]), rows.y[rows.train])
    assert is_accused("wine_neighbours", make_pipeline(scaler, voters))


@pytest.mark.parametrize("column", ["status", "bad", "age"])
def test_the_target_among_the_features_is_a_mistake_under_any_name(column):
    rows = ROWS["tune_tree"]
    leaking = Rows(rows.X.assign(**{column: rows.y}), rows.y, stratify=True)
    assert_verdict("tune_tree", leaking.fit(tree_search()), MISTAKE, "target leakage")


def test_a_search_with_a_feature_of_its_own_is_still_judged():
    rows = ROWS["tune_tree"]
    more = Rows(rows.X.eval("share = amount / price"), rows.y, stratify=True)
    assert_verdict("tune_tree", more.fit(tree_search()), "right")
    assert is_accused("tune_tree", more.fit(tree_search(), "all"))


def test_a_target_that_the_pipeline_drops_is_no_leak():
    rows = ROWS["penguin_mass"]
    keep = make_column_transformer(("passthrough", list(rows.X)))
    model = make_pipeline(keep, linear_model.LinearRegression())
    assert_verdict("penguin_mass", Rows(rows.X.join(rows.y), rows.y).fit(model), "right")


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("wine_neighbours", KNN_SEARCH),
        ("wine_neighbours", scaled(selection.GridSearchCV(KNN, {"n_neighbors": [5, 7]}))),
        (
            "wine_neighbours",
            neighbors.KNeighborsClassifier(
                metric="seuclidean", metric_params={"V": ROWS["wine_neighbours"].X.var().to_numpy()}
            ),
        ),
        ("penguin_bayes", selection.GridSearchCV(GaussianNB(), {"var_smoothing": [1e-9, 1e-6]})),
        ("tune_tree", tree_search(metrics.get_scorer("roc_auc"))),
        ("tune_tree", tree_search({"auc": "roc_auc", "f1": "f1"}, refit="auc")),
        (
            "tune_tree",
            selection.RandomizedSearchCV(
                scaled(DecisionTreeClassifier()),
                {"decisiontreeclassifier__max_depth": [2, 3, 4, 5]},
                n_iter=4,
                scoring="roc_auc",
            ),
        ),
    ],
)
def test_a_right_model_passes_however_it_is_wrapped(name, model):
    assert_verdict(name, ROWS[name].fit(model), "right")


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("penguin_pipeline", encoded(linear_model.LinearRegression())),
        ("penguin_mass", linear_model.LinearRegression()),
        ("wine_neighbours", scaled(KNN)),
        ("penguin_bayes", GaussianNB()),
    ],
)
def test_the_target_may_be_a_table_of_one_column(name, model):
    rows = Rows(ROWS[name].X, ROWS[name].y.to_frame(), train=ROWS[name].train)
    with warnings.catch_warnings(action="ignore"):
        assert_verdict(name, rows.fit(model), "right")
        assert is_accused(name, rows.fit(model, "all"))


def test_models_that_miss_the_task_are_told_how():
    of_labels = tree_search(metrics.make_scorer(metrics.roc_auc_score))
    assert_verdict("tune_tree", ROWS["tune_tree"].fit(of_labels), MISTAKE, "does not rank by AUC")
    no_species = ROWS["penguin_pipeline"].fit(encoded(linear_model.Ridge(), ["sex"]))
    assert_verdict("penguin_pipeline", no_species, MISTAKE, "no use of `species`.")
    X, y = load_iris(return_X_y=True)
    memoriser = DecisionTreeClassifier().fit(pd.DataFrame({"sepal_length": X[:, 0]}), y)
    assert_verdict("sepal_model", memoriser, NOT_YET, "NearestCentroid")


# Folds and splits


@pytest.mark.parametrize(
    ("kind", "options", "verdict", "words"),
    [
        ("StratifiedShuffleSplit", {}, MISTAKE, "overlap"),
        ("StratifiedShuffleSplit", {"test_size": 0.5}, MISTAKE, "overlap"),
        ("ShuffleSplit", {}, NOT_YET, "overlap"),
        ("StratifiedKFold", {}, "your code raised", "add `shuffle=True`"),
        ("KFold", {"shuffle": True}, MISTAKE, "mix of classes"),
    ],
)
def test_a_wrong_splitter_is_told_what_its_folds_lack(kind, options, verdict, words):
    def make_splitter(k, seed):
        return getattr(selection, kind)(k, random_state=seed, **options)

    assert_verdict("make_splitter", make_splitter, verdict, words)


def test_a_splitter_of_the_learners_own_passes():
    class Dealer:
        def __init__(self, k, seed):
            self.k, self.start = k, seed

        def split(self, X, y):
            order = np.random.default_rng(self.start).permutation(len(y))
            order = order[np.argsort(y[order], kind="stable")]
            for first in range(self.k):
                yield np.setdiff1d(order, order[first :: self.k]), order[first :: self.k]

    assert_verdict("make_splitter", Dealer, "right")


def grouped_rounds():
    lumps = datasets.load_wisconsin()
    return selection.GroupKFold(5).split(lumps, groups=lumps["sample_id"])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda rounds: [([], valid) for _, valid in rounds],
        lambda rounds: [(train[:10], valid) for train, valid in rounds],
        lambda rounds: [(train, [*valid, *valid]) for train, valid in rounds],
        lambda rounds: [*rounds, (range(699), [])],
    ],
)
def test_rounds_must_be_whole(spoil):
    assert judge("wisconsin_folds", spoil(grouped_rounds())).kind in (NOT_YET, MISTAKE)


def test_a_generator_gets_the_same_verdict_every_time():
    for name, answer in ("wisconsin_folds", grouped_rounds()), ("product_by_hand", iter([8, 13])):
        assert [judge(name, answer).kind for _ in range(3)] == ["right"] * 3


def by_name(seed, **options):
    cars = datasets.load_mpg()
    names = cars.drop_duplicates("name")
    _, test = selection.train_test_split(
        names, stratify=names["origin"], random_state=seed, **options
    )
    return cars["name"].isin(test["name"])


def test_the_hint_for_split_by_name_works_with_nearly_any_seed():
    hint = (COURSE / "exercises/11_splitting.ipynb").read_text("utf-8").split("Give that table")[1]
    size = float(re.search(r"test_size=([\d.]+)", hint)[1])
    assert sum(judge("split_by_name", by_name(n, test_size=size)).right for n in range(100)) >= 95


def test_a_test_set_of_the_wrong_size_is_shown_its_share_and_the_range():
    mask = by_name(0, test_size=0.2)
    assert_verdict("split_by_name", mask, MISTAKE, f"{mask.mean():.1%} of the rows")
    assert_verdict("split_by_name", mask, MISTAKE, "25% to 35%")


# Functions and values


def rest(y, fold):
    return np.delete(y, fold)


def last_column_zeroed(table):
    scaled = (table - table.mean(axis=0)) / table.std(axis=0)
    scaled[:, -1] = 0
    return scaled


def cut_at(order, size):
    return order[size:], order[:size]


@pytest.mark.parametrize(
    ("name", "near_miss"),
    [
        (
            "validate_baseline",
            lambda y, fs: np.mean([np.median(abs(y[f] - rest(y, f).mean())) for f in fs]),
        ),
        (
            "validate_baseline",
            lambda y, fs: np.median([np.mean(abs(y[f] - rest(y, f).mean())) for f in fs]),
        ),
        (
            "validate_baseline",
            lambda y, fs: np.mean([np.mean(abs(y[f] - np.median(rest(y, f)))) for f in fs]),
        ),
        (
            "validate_baseline",
            lambda y, fs: np.hstack([abs(y[f] - rest(y, f).mean()) for f in fs]).mean(),
        ),
        ("complete_share", lambda table: (table > 0).all(axis=1).mean()),
        ("complete_share", lambda table: np.mean(np.isfinite(table).sum(axis=1) == 3)),
        ("z_columns", last_column_zeroed),
        (
            "split_rows",
            lambda n, share: cut_at(
                np.random.default_rng(0).permutation(n), int(np.ceil(n * share))
            ),
        ),
        ("nearest_row", lambda X, v: abs(X - v).max(axis=1).argmin()),
        ("nearest_row", lambda X, v: np.linalg.norm((X - v)[:, :2], axis=1).argmin()),
        (
            "class_summary",
            lambda x, labels, name: (np.median(x[labels == name]), x[labels == name].std(ddof=1)),
        ),
        ("macro_sensitivity", lambda a, p: np.median([np.mean(p[a == k] == k) for k in set(a)])),
        ("r_squared", lambda a, p: metrics.explained_variance_score(a, p)),
        ("simplest_good", lambda errors, margin: np.argmax(-np.diff([*errors, 99]) <= margin) + 1),
        ("count_between", lambda values, low, high: len({x for x in values if low <= x <= high})),
        ("fill_and_flag", lambda x, typical: (np.nan_to_num(x, nan=np.nanmin(x)), np.isnan(x))),
        ("split_and_scale", lambda x, n: np.split((x - x.min()) / np.ptp(x[:n]), [n])),
    ],
)
def test_a_near_miss_is_not_right(name, near_miss):
    assert judge(name, near_miss).kind in (MISTAKE, NOT_YET)


@pytest.mark.parametrize(
    "training_rows",
    [
        lambda folds, i: np.concatenate(folds[:i] + folds[i + 1 :]),
        lambda folds, i: np.concatenate([fold for fold in folds if fold is not folds[i]]),
        lambda folds, i: [row for fold in folds if fold != folds[i] for row in fold],
        lambda folds, i: [row for fold in folds for row in fold if row not in folds[i]],
    ],
)
def test_the_folds_arrive_as_a_list(training_rows):
    def validate_baseline(y, folds):
        means = [y[training_rows(folds, i)].mean() for i in range(len(folds))]
        return np.mean([abs(y[f] - mean).mean() for f, mean in zip(folds, means, strict=True)])

    assert_verdict("validate_baseline", validate_baseline, "right")


@pytest.mark.parametrize("container", [dict, pd.Series])
def test_named_parts_are_read_by_name(container):
    right = {"times_trained": 4, "validate_on": 32, "train_on": 128}
    assert_verdict("folds_by_hand", container(right), "right")
    assert not judge("folds_by_hand", container(dict(zip(right, [128, 32, 4], strict=True)))).right
    widths = {"setosa": 3.43, "virginica": 2.97, "versicolor": 2.77}
    assert_verdict("sepal_widths", container(widths), "right")

    def counter(*names):
        return lambda a, p: container(dict(zip(names, np.bincount(2 * a + p), strict=True)))

    assert_verdict("count_outcomes", counter("TN", "FP", "FN", "TP"), "right")
    assert_verdict(
        "count_outcomes", counter("true negatives", "fp", "fn", "true positives"), "right"
    )
    assert_verdict("count_outcomes", counter("tn", "fn", "fp", "tp"), MISTAKE, "swapped FP and FN")


def test_a_column_in_another_order_is_read_by_its_index():
    credit = datasets.load_credit().sort_values("age")
    assert_verdict("credit_rule", credit.eval("records == 'yes' or seniority < 2"), "right")
    birds = datasets.load_penguins().dropna(subset="body_mass_g").sort_values("bill_depth_mm")
    mass = birds["body_mass_g"].mask(birds.index % 4 == 0)
    by_flipper = mass.fillna(50 * birds["flipper_length_mm"] - 5830)
    assert_verdict("fill_masses", by_flipper, "right")


def test_a_result_that_is_not_kept_is_named():
    def complete_share(table):
        rows = pd.DataFrame(table)
        rows.dropna()
        return len(rows) / len(table)

    def fill_median(train, test):
        train, test = pd.Series(train), pd.Series(test)
        train.fillna(train.median())
        test.fillna(train.median())
        return train, test

    def fill_and_flag(values, typical):
        column = pd.Series(values)
        column.fillna(typical)
        return column, column.isna()

    for answer in complete_share, fill_median, fill_and_flag:
        assert_verdict(answer.__name__, answer, MISTAKE, "is not kept")
        assert "np.nan" not in judge(answer.__name__, answer).message


# Sheets


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("make_splitter", "KFold", "StratifiedKFold", "shuffle=True"),
        ("fill_and_flag", "column.isna()", "(column == np.nan)", "still 0 in every row"),
        ("split_and_scale", "values.min()", "min(values)", "still come from all the values"),
        ("hold_back", "rows[-n_train:]", "rows[len(rows) - n_train :]", "right: [[10, 20, 30]"),
        ("count_between", "count = count + 1", "count += 1", "right: 3"),
        ("f1", STUB, f"tp = sum(actual * predicted)\n    {STUB}", "still returns the dots"),
    ],
)
def test_a_real_attempt_is_told_what_is_still_wrong(name, old, new, words):
    verdict = judge(name, edited(name, old, new))
    assert verdict.kind not in ("right", "not attempted") and words in verdict.message
    assert_verdict(name, edited(name, "):\n", "):  # to do\n"), "not attempted")


def test_a_half_filled_answer_is_an_attempt():
    assert_verdict("count_by_hand", (3, 1, ..., ...), NOT_YET, "`fn`, `tn`")
