import dataclasses
import math
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from helpers import Confusion, confusion

seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
pairs = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 1)), min_size=1, max_size=30)
counts = st.builds(Confusion, **{cell: st.integers(0, 60) for cell in ("tp", "fp", "fn", "tn")})

CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "iterator": iter,
    "array": lambda v: np.array(v, dtype=object if None in v else None),
    "object array": lambda v: np.array(v, dtype=object),
    "Series": pd.Series,
    "object Series": lambda v: pd.Series(v, dtype=object),
    "nullable Series": lambda v: pd.Series(v).convert_dtypes(),
    "categorical Series": lambda v: pd.Series(v, dtype="category"),
    "sparse Series": lambda v: pd.Series(pd.arrays.SparseArray(np.array(v, dtype=object))),
    "one-column table": lambda v: pd.DataFrame({"label": v}),
}


@pytest.fixture(params=CONTAINERS.values(), ids=CONTAINERS)
def count(request):
    """`confusion`, with both of its inputs in one kind of container."""
    return lambda a, p, **options: confusion(request.param(a), request.param(p), **options)


def test_counts_in_any_container(count):
    actual, predicted = [0, 0, 0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 1, 0, 1, 1]
    expected = Confusion(tn=3, fp=2, fn=1, tp=2)
    for kind in int, bool, float:
        assert count(list(map(kind, actual)), list(map(kind, predicted))) == expected
    assert count(list(map(bool, actual)), predicted) == expected
    assert count(actual, predicted, positive=0) == Confusion(tp=3, fn=2, fp=1, tn=2)
    assert expected.specificity == 0.6


def test_one_class_only(count):
    c = count([0, 0, 0], [0, 0, 0])
    assert c == Confusion(tn=3, tp=0, fp=0, fn=0)
    assert c.specificity == 1
    assert math.isnan(c.sensitivity)


def test_nothing_predicted_positive(count):
    c = count([1, 0, 0], [0, 0, 0])
    assert math.isnan(c.precision)
    assert (c.recall, c.f1) == (0, 0)


def test_words_and_scores(count):
    assert count(["ill", "ill", "ok"], ["ill", "ok", "ok"], positive="ill").recall == 0.5
    assert count([0, 1, 1], [0.2, 0.9, 0.4], threshold=0.5) == Confusion(tp=1, tn=1, fn=1, fp=0)
    assert count(["a", "b"], [0.5, 0.49], threshold=0.5, positive="a").accuracy == 1


ILL, CALLS = ["ill", "ill", "ok"], ["ill", "ok", "ok"]


@pytest.mark.parametrize(
    ("actual", "predicted", "options", "message"),
    [
        (ILL, CALLS, {}, "Which label is positive.*'ill', 'ok'"),
        ([1, 2], [2, 1], {}, "Which label is positive"),
        (ILL, CALLS, {"positive": "sick"}, "'sick' is not one of the labels found: 'ill', 'ok'"),
        (["ok"], ["ok"], {"positive": "OK"}, "not one of the labels"),
        ([0, 0], [0, 0], {"positive": "ill"}, "not one of the labels"),
        ([0, 1], [0, 1], {"positive": [1]}, "not one of the labels"),
        (["cat", "dog", "dog"], ["cat", None, "dog"], {}, "`predicted`.*missing.*position 1"),
        ([0, 1, None], [0, 1, 1], {}, "`actual`.*missing.*position 2"),
        (["cat", " "], ["cat", "cat"], {"positive": "cat"}, "missing.*position 1"),
        ([0, 1], [0.1, math.nan], {"threshold": 0.5}, "missing.*position 1"),
        (["Yes", "yes ", "No", "No"], ["Yes", "Yes", "No", "No"], {}, "'Yes' and 'yes '"),
        (["Yes", "Yes"], ["yes", "yes"], {"positive": "Yes"}, "two spellings"),
        ([0, 1], ["0", "1"], {}, "0 and '0'"),
        (ILL, [1, 0, 0], {"positive": "ill"}, "mix text and numbers"),
        ([0, 1, 1], [0.2, 0.9, 0.4], {}, "scores such as 0.2.*threshold=0.5"),
        (ILL, [0.2, 0.9, 0.4], {"positive": "ill"}, "scores such as 0.2"),
        ([0.2, 0.9, 0.4], [0, 1, 1], {"threshold": 0.5}, "they go second"),
        (ILL, CALLS, {"positive": "ill", "threshold": 0.5}, "numeric scores.*'ill'"),
        ([0, 1], [0.1, 0.9], {"threshold": "0.5"}, "single number"),
        ([0, 1], [0.1, 0.9], {"threshold": math.nan}, "single number"),
        (["a", "b", "c"], ["a", "b", "b"], {"positive": "a"}, "two classes, but there are 3"),
        ([0, 1, 1], [0, 1, 2], {}, "two classes, but there are 3"),
        ([0, 1, 1], [0, 1], {}, "different lengths, 3 and 2"),
        ([], [], {}, "no rows"),
    ],
)
def test_refusals_name_their_cause(count, actual, predicted, options, message):
    with pytest.raises(ValueError, match=message):
        count(actual, predicted, **options)


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        ("01", "its type is str"),
        ({0, 1}, "its type is set"),
        (None, "its type is NoneType"),
        ([[0.9, 0.1], [0.2, 0.8]], r"predict_proba.*\[:, 1\]"),
        ([[0], [1, 1]], "one label for each row"),
        ([0, [1, 1]], "one label for each row"),
        (["cat", math.nan], "missing.*position 1"),
        (np.ma.array([0, 1], mask=[False, True]), "missing.*position 1"),
    ],
)
def test_what_is_not_a_column_of_labels(predicted, message):
    with pytest.raises(ValueError, match=message):
        confusion([0, 1], predicted)


def test_series_are_paired_by_position_with_a_warning():
    actual, predicted = pd.Series([1, 1, 0, 0], index=[3, 2, 7, 0]), pd.Series([1, 0, 0, 0])
    with pytest.warns(UserWarning, match="paired by position") as caught:
        assert confusion(actual, predicted) == Confusion(tp=1, fn=1, tn=2, fp=0)
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        assert confusion(actual, predicted.to_numpy()).tp == 1


def test_a_positive_that_never_occurs_is_counted_with_a_warning():
    with pytest.warns(UserWarning, match="'ill' never occurs"):
        assert confusion(["ok", "ok"], ["ok", "ok"], positive="ill").tn == 2


def test_inputs_are_left_alone():
    actual, scores = [0, 1, 1], np.array([0.2, 0.9, 0.4])
    confusion(actual, scores, threshold=0.5)
    assert (actual, scores.tolist()) == ([0, 1, 1], [0.2, 0.9, 0.4])


@seeded
@given(pairs)
@pytest.mark.filterwarnings("ignore:A single label")
def test_measures_agree_with_scikit_learn(rows):
    actual, predicted = map(list, zip(*rows, strict=True))
    c = confusion(actual, predicted)
    matrix = metrics.confusion_matrix(actual, predicted, labels=[0, 1])
    assert [[c.tn, c.fp], [c.fn, c.tp]] == matrix.tolist()
    (npv, ppv), (tnr, tpr), (_, f1), _ = metrics.precision_recall_fscore_support(
        actual, predicted, labels=[0, 1], zero_division=np.nan
    )
    ours = [c.npv, c.precision, c.specificity, c.sensitivity, c.recall, c.f1, c.fpr, c.fnr]
    assert ours == pytest.approx([npv, ppv, tnr, tpr, tpr, f1, 1 - tnr, 1 - tpr], nan_ok=True)
    assert c.accuracy == pytest.approx(metrics.accuracy_score(actual, predicted))
    assert np.nan_to_num(c.mcc) == pytest.approx(metrics.matthews_corrcoef(actual, predicted))


@seeded
@given(st.lists(st.tuples(st.integers(0, 1), st.integers(0, 5)), max_size=20))
def test_thresholds_agree_with_the_roc_curve_on_ties(rows):
    actual, scores = np.array([(0, 2), (1, 2), *rows]).T
    for fpr, tpr, cut in zip(*metrics.roc_curve(actual, scores / 5), strict=True):
        c = confusion(actual, scores / 5, threshold=cut)
        assert (c.fpr, c.sensitivity) == pytest.approx((fpr, tpr))


@seeded
@given(counts.filter(lambda c: c.tp + c.fn), st.sampled_from([0.5, 0.9, 0.95, 0.999]))
def test_wilson_interval_agrees_with_scipy(c, level):
    expected = stats.binomtest(c.tp, c.tp + c.fn).proportion_ci(level, method="wilson")
    assert c.interval("sensitivity", level) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("measure", ["f1", "mcc"])
def test_bootstrap_agrees_with_resampling_the_rows(measure):
    c = Confusion(tp=60, fp=15, fn=30, tn=95)
    rows = np.repeat([[1, 0, 1, 0], [1, 1, 0, 0]], [c.tp, c.fp, c.fn, c.tn], axis=1)
    statistic = {
        "f1": lambda a, p: 2 * (a * p).sum() / (a.sum() + p.sum()),
        "mcc": lambda a, p: np.corrcoef(a, p)[0, 1],
    }[measure]
    expected = stats.bootstrap(
        rows, statistic, paired=True, n_resamples=4000, method="percentile", rng=1
    ).confidence_interval
    assert c.interval(measure) == pytest.approx(tuple(expected), abs=0.01)
    assert c.interval(measure) == c.interval(measure)


def test_interval_of_an_undefined_or_unknown_measure():
    c = Confusion(tp=0, fp=0, fn=0, tn=3)
    assert np.isnan([c.interval("precision"), c.interval("f1"), c.interval("mcc")]).all()
    with pytest.raises(ValueError, match="Choose from accuracy"):
        c.interval("auc")
    with pytest.raises(ValueError, match="level=0.95"):
        c.interval("accuracy", level=95)


def test_confusion_is_built_by_keyword_from_counts_and_is_frozen():
    with pytest.raises(TypeError):
        Confusion(9, 3, 3, 5)
    with pytest.raises(dataclasses.FrozenInstanceError):
        Confusion(tp=9, fp=3, fn=3, tn=5).tp = 10
    for bad in -1, 2.5, "3", None, math.nan:
        with pytest.raises(ValueError, match="not a count"):
            Confusion(tp=bad, fp=3, fn=3, tn=5)


def test_mcc_does_not_overflow():
    tp, fp, fn, tn = np.array([9, 3, 3, 5]) * 10**8
    assert Confusion(tp=tp, fp=fp, fn=fn, tn=tn).mcc == pytest.approx(0.375)


def test_display_names_the_cells_and_works_each_formula():
    text = re.sub("(<[^>]+>)+", "|", Confusion(tp=2, fp=4, fn=1, tn=3)._repr_html_())
    assert "predicted negative|predicted positive|actual negative|TN 3|true negatives|FP 4" in text
    assert "actual positive|FN 1|false negatives|TP 2" in text
    worked = re.findall(r"\|([\d (][\d ()+×−/√]+)\|(-?\d\.\d{3})", text)
    assert len(worked) == 7
    for formula, value in worked:
        python = formula.translate(str.maketrans("×−", "*-")).replace(")(", ")*(")
        assert f"{eval(python.replace('√', 'math.sqrt')):.3f}" == value


def test_display_says_why_a_measure_is_undefined():
    assert "(0/0): nothing was predicted positive" in confusion([1, 0], [0, 0])._repr_html_()
