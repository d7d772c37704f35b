"""Lesson 14 on small invented tables, with only its parameters changed."""

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from helpers.resources import COURSE

LESSON = nbformat.read(COURSE / "notebooks/14_your_own_data.ipynb", as_version=4)
# Learners never see a ResourceWarning, and an earlier test's kernel can cause one at any moment.
pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")


@pytest.fixture
def run(tmp_path, capsys):
    def run(table, target, positive=None, group=None):
        table.to_csv(tmp_path / "mine.csv", index=False)
        names = {"path": tmp_path / "mine.csv", "target": target}
        names |= {"positive": positive, "group": group}
        with pd.option_context("display.html.use_mathjax", True):
            for cell in LESSON.cells:
                if cell.cell_type == "code" and "parameters" not in cell.metadata.get("tags", []):
                    capsys.readouterr()
                    exec(cell.source, names)
        return " ".join(capsys.readouterr().out.split()), names

    return run


@pytest.fixture
def table():
    rng, n = np.random.default_rng(0), 200
    size = rng.normal(50, 10, n)
    words = ["late", "early", "parcel", "damp", "fine", "torn", "heavy"]
    columns = {
        "id": [f"P{n:04}" for n in range(n)],
        "_x": np.where(np.arange(n) % 20, size.round(1), np.nan),
        "<b>": rng.choice(["red", "Red ", "blue", ""], n, p=[0.5, 0.05, 0.4, 0.05]),
        "sent": pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 900, n), unit="D"),
        "remark": [" ".join(rng.choice(words, 6)) for _ in range(n)],
        "shop": rng.integers(0, 80, n),
        "cost": (size + rng.normal(0, 5, n)).round(2),
    }
    return pd.DataFrame(columns)


def test_two_classes_with_a_leak_and_rows_without_a_target(run, table):
    dear = table.pop("cost") > 55
    table["band"] = dear.map({True: r"$5 to $10 \oops$", False: "$1"}).mask(table.index < 7)
    table["refund"] = dear * 1
    report, names = run(table, "band")
    assert report.startswith("The model beats the baseline.")
    assert "Left out 7 of 200 rows: they have no target" in report
    assert "column 'refund': a likely leak" in report
    assert "column 'id': an id" in report
    assert (names["texts"], names["classes"][0]) == (["remark"], "$1")

    test_rows = names["X_test"].index
    assert test_rows.intersection(names["X_train"].index).empty
    scores = names["model"].predict_proba(names["X_test"])[:, 1]
    assert f"AUC {metrics.roc_auc_score(dear[test_rows], scores):.2f} (95% interval" in report


def test_several_classes_with_one_too_rare(run, table):
    table["grade"] = pd.qcut(table.pop("cost"), 3, labels=False).mask(table.index < 2, 9)
    report, names = run(table, "grade")
    assert report.startswith("The model beats the baseline.")
    assert "too rare to split, as ['9']" in report
    assert names["floor"] == pytest.approx(1 / 3)


def test_a_number_with_groups(run, table):
    report, names = run(table, "cost", group="shop")
    assert report.startswith("The model beats the baseline.")
    shops = [set(table["shop"][names[part].index]) for part in ("X_train", "X_test")]
    assert not set.intersection(*shops)


def test_a_table_with_no_signal_says_so(run, table):
    table["coin"] = np.random.default_rng(1).random(len(table)) < 0.5
    assert run(table, "coin", positive=False)[0].startswith("There is no good evidence")


@pytest.mark.parametrize(
    ("target", "positive", "cause"),
    [
        ("Cost", None, "Did you mean 'cost'"),
        ("<b>", "bad", "positive='bad' is not in"),
        ("id", None, "200 different values"),
        ("sent", None, "holds dates"),
    ],
)
def test_a_question_that_cannot_be_asked_gets_a_plain_message(run, table, target, positive, cause):
    with pytest.raises(ValueError, match=cause):
        run(table, target, positive)
