"""study, on invented tables whose truth is known. Scores are worked out again by scikit-learn."""

import datetime
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from studied import Page, drifting, invented, labelled, said, words

from mlbasics.owndata import read_table, study

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")


@pytest.fixture(scope="module")
def binary():
    table = labelled(["bad"], ["good"], n=1500)
    s = study(table, "y", miss_cost=4)
    return table, s, s.test(by=["home", "Size"])


def test_the_score_is_the_models_on_rows_that_it_never_saw(binary):
    table, s, r = binary
    assert sorted([*s.train_rows, *s.test_rows]) == sorted(table.index)
    test = table.loc[s.test_rows]
    assert r.score == pytest.approx(metrics.get_scorer(r.metric)(r.model, test, test["y"]))
    assert (r.verdict, r.metric, r.baseline) == ("beats the baseline", "roc_auc", 0.5)
    assert r.interval[0] < r.score < r.interval[1]
    assert list(s.importances.index) == ["Size", "home", "noise"]


def test_probabilities_are_chances_and_the_threshold_follows_the_cost(binary):
    fresh, model = invented(20_000, seed=1), binary[2].model
    chances = model.predict_proba(fresh)[:, list(model.classes_).index("bad")]
    assert ((model.predict(fresh) == "bad") == (chances > 1 / 5)).all()
    bands = (
        pd.DataFrame({"said": chances, "was": fresh["cost"] > 58}).groupby(chances // 0.2).mean()
    )
    assert (bands["said"] - bands["was"]).abs().max() < 0.06


def test_subgroups_have_counts_scores_and_intervals(binary):
    table, s, r = binary
    assert r.subgroups.groupby("column")["rows"].sum().tolist() == [len(s.test_rows)] * 2
    renters = table.loc[s.test_rows].query("home == 'rent'")
    row = r.subgroups.set_index("value").loc["rent"]
    assert row["score"] == pytest.approx(
        metrics.get_scorer("roc_auc")(r.model, renters, renters["y"])
    )
    assert row["low"] < row["score"] < row["high"]
    alarms = r.model.predict(renters[renters["y"] == "good"]) == "bad"
    assert row["false positive rate"] == pytest.approx(alarms.mean())


def test_new_rows_may_be_typed_in_any_way(binary):
    rows, model = invented(seed=2), binary[2].model
    retyped = rows.assign(home=" " + rows["home"].str.upper().str.replace(" ", "  "))
    retyped = retyped.astype({"Size": str}).rename(columns={"Size": " size"}).iloc[:, ::-1]
    np.testing.assert_array_equal(model.predict_proba(retyped), model.predict_proba(rows))
    with pytest.raises(ValueError, match="column called 'home'"):
        model.predict(rows.drop(columns="home"))
    with pytest.warns(UserWarning, match="'Size' holds 'huge'"):
        model.predict(rows[:1].assign(Size="huge"))
    with pytest.warns(UserWarning, match="'home' holds 'ownr'"):
        model.predict(rows[:1].assign(home="ownr"))


def test_the_model_loads_in_a_fresh_python(binary, tmp_path):
    table, _, r = binary
    joblib.dump((r.model, table[:30]), tmp_path / "model")
    script = "import joblib; model, rows = joblib.load('model'); print(*model.predict(rows))"
    out = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert out.split() == list(r.model.predict(table[:30]))


def test_the_test_rows_targets_cannot_make_a_column_a_leak_or_save_it(capsys):
    table = invented().eval("refund = 2 * cost")
    first, shown = study(table, "cost"), capsys.readouterr().out
    table.loc[first.test_rows, "cost"] = table.loc[first.test_rows[::-1], "cost"].to_numpy()
    second = study(table, "cost")
    assert capsys.readouterr().out == shown and "'refund': a likely leak" in said(second)
    pd.testing.assert_series_equal(first.importances, second.importances)
    assert first.test().score > 0.5 > second.test().score


def test_nothing_before_the_test_depends_on_the_test_rows():
    table = invented()
    first = study(table, "cost")
    table.loc[first.test_rows, ["Size", "cost"]] *= 1.1
    second = study(table, "cost")
    pd.testing.assert_frame_equal(first.scores, second.scores)
    np.testing.assert_array_equal(
        first.test().model.predict(table), second.test().model.predict(table)
    )


@pytest.mark.parametrize(
    ("high", "low", "positive"),
    [
        (["Yes", "Yes", "Y"], ["No", "No", "N"], "Yes"),
        (["+"], ["-"], "+"),
        ([True], [False], True),
        ([1], [0], 1),
    ],
)
def test_yes_is_positive_even_when_common_and_answers_are_the_tables_own(high, low, positive):
    table = labelled(high, low, cut=48)
    s = study(table, "y")
    r = s.test()
    assert len(s.train_rows) + len(s.test_rows) == len(table)
    assert f"The positive class is {positive!r}" in words(r)
    assert {repr(x) for x in r.model.predict(table).tolist()} == {repr(high[0]), repr(low[0])}


def test_an_untidy_file_is_cleaned_logged_and_scored_raw(tmp_path):
    table = invented(400).reset_index(drop=True)
    table["pressure"] = (120 + 9 * table.pop("noise")).round().mask(table.index % 12 == 0, -200)
    table["refund"], table["ref"] = table["cost"] * 2, [f"P{n}" for n in table.index]
    table["sent"] = pd.date_range("2020-01-01", periods=400).strftime("%d/%m/%Y")
    table["note"] = [
        " ".join(np.random.default_rng(n).choice(list("abcdefg"), 6)) for n in range(400)
    ]
    table["Size"] = (table["Size"] * 1000).map("${:,.0f}".format).mask(table.index == 3, "tbc")
    table["cost"] = table["cost"].map("{} €".format).mask(table.index < 2)
    table.to_csv(tmp_path / "a.csv", index=False)
    with pytest.warns(UserWarning):
        as_text = read_table(tmp_path / "a.csv")
    results = []
    for source in tmp_path / "a.csv", table, as_text:
        s = study(source, "cost")
        for phrase in "'tbc'", "-200", "'refund': a likely leak", "'ref': an id", "2 of 400 rows":
            assert phrase in said(s)
        results.append((r := s.test()).score)
        raw = table.loc[s.test_rows]
        actual = raw["cost"].str.removesuffix(" €").astype(float)
        assert r.score == pytest.approx(metrics.r2_score(actual, r.model.predict(raw)))
    assert results == pytest.approx([results[0]] * 3) and results[0] > 0.7


def test_pandas_other_types_are_used_and_may_be_retyped():
    table = invented()
    table["wait"] = pd.to_timedelta(table.pop("Size"), unit="h")
    table["noise"] = table["noise"].map(lambda x: Decimal(f"{x:.2f}"))
    table["owner"], table["tags"] = table.pop("home") == "owner", [["a"], ["b", "c"]] * 150
    table["at"] = pd.date_range("2023-10-25", periods=300, freq="h", tz="Europe/Berlin")
    table["sex"] = np.resize(["M", "F", "m", "f ", "F", "M"], 300)
    s = study(table, "cost", leave_out="sex")
    r = s.test(by="sex")
    assert list(s.importances.index[:2]) == ["wait", "owner"] and len(s.importances) == 5
    assert sorted(r.subgroups["value"]) == ["F", "M"]
    retyped = table.assign(owner=table["owner"] * 1, at=table["at"].dt.tz_convert("UTC"))
    np.testing.assert_array_equal(r.model.predict(retyped), r.model.predict(table))


def test_dates_may_be_date_objects_periods_or_the_index():
    table = drifting(200).eval("x = x + y")
    assert study(table.assign(day=table["day"].dt.date), "y").time == "day"
    for given in table.set_index("day"), table.assign(day=table["day"].dt.to_period("W")):
        s = study(given, "y", time="day")
        assert s.train_rows.max() < s.test_rows.min()


def test_keep_and_leave_out_overrule_the_audit():
    s = study(invented().eval("double = cost * 2"), "cost", keep="double", leave_out=["noise"])
    assert set(s.importances.index) == {"double", "Size", "home"}


def test_many_classes_get_a_table_and_every_rare_one_is_named():
    rng, kinds = np.random.default_rng(0), np.r_[np.arange(960) % 80, 80:90]
    table = pd.DataFrame(rng.normal(size=(90, 3))[kinds] + rng.normal(0, 0.3, (970, 3)))
    s = study(table.assign(y=[f"k{n}" for n in kinds]), "y")
    r = s.test()
    assert re.findall(r"k\d+", said(s)) == [f"k{n}" for n in range(80, 90)]
    actual, rows = [f"k{n}" for n in kinds[s.test_rows]], table.loc[s.test_rows]
    assert r.score == pytest.approx(metrics.balanced_accuracy_score(actual, r.model.predict(rows)))
    recalls = metrics.recall_score(actual, r.model.predict(rows), average=None)
    assert r.per_class["recall"].tolist() == pytest.approx(recalls)
    assert (r.verdict, r.baseline) == ("beats the baseline", pytest.approx(1 / 80))


def test_several_classes_are_weighed_by_their_shares_or_set_against_one():
    table = invented().assign(y=lambda t: np.digitize(t.pop("cost"), [40, 62]))
    s = study(table, "y")
    model, shares = s.test().model, np.bincount(table["y"][s.train_rows])
    assert (model.predict(table) == (model.predict_proba(table) / shares).argmax(axis=1)).all()
    assert set(study(table, "y", positive=2).test().model.predict(table)) == {2, "not 2"}


def test_a_survey_keeps_its_rows_and_identical_ones_stay_together():
    answers = np.random.default_rng(0).integers(1, 6, (300, 7))
    table = pd.DataFrame(answers[np.r_[:300, :100]]).add_prefix("q").reset_index(names="id")
    table.loc[400] = table.loc[0]
    s = study(table, "q6")
    assert sorted([*s.train_rows, *s.test_rows]) == list(range(400))
    sides = [set(map(tuple, table.loc[x].to_numpy()[:, 1:])) for x in (s.train_rows, s.test_rows)]
    assert not set.intersection(*sides)


def test_no_signal_and_few_rows_are_said_so():
    table = labelled(["a"], ["b"])
    coin = table.assign(y=np.random.default_rng(0).permutation(table["y"]))
    assert study(coin, "y").test().verdict == "no evidence"
    assert study(invented(30), "cost").test().verdict == "too few rows"


def test_the_report_stands_alone_and_users_text_stays_text(tmp_path):
    odd = r"<script>$5 to $\oops 猫"
    table = labelled([odd], ["<i>"]).rename(columns={"Size": odd}).replace("rent", "<u>")
    (tmp_path / "a.csv").write_text("Exported by,Ann\n" + table.to_csv(index=False), "utf-8")
    r = study(tmp_path / "a.csv", "y", miss_cost=3).test(by="home")
    for _ in range(2):
        r.save(tmp_path / "r.html")
    page = Page(tmp_path / "r.html")
    assert not page.tags & {"script", "i", "u"}
    assert [source[:10] for source in page.sources] == ["data:image"] * 2
    score = f"AUC {r.score:.2f} (95% interval {r.interval[0]:.2f} to {r.interval[1]:.2f})"
    for phrase in (
        "<script>$5",
        "<u>",
        score,
        "3 false alarms",
        "Line 2 was taken",
        "must not be used",
    ):
        assert phrase in page.words
    (tmp_path / "mine.html").write_text("my own page")
    with pytest.raises(ValueError, match="not an earlier report"):
        r.save(tmp_path / "mine.html")


@pytest.mark.parametrize(
    ("target", "options", "cause"),
    [
        ("Cost", {}, "Did you mean 'cost'"),
        ("cost", {"leave_out": ["size"]}, "Did you mean 'Size'"),
        ("cost", {"time": "home"}, "must hold dates or numbers"),
        ("cost", {"group": "home"}, "too few groups"),
        ("cost", {"group": "cost"}, "two jobs"),
        ("cost", {"miss_cost": -1}, "above 0"),
        ("cost", {"leave_out": ["Size", "noise", "home", "day"]}, "No column is left"),
        ("home", {"positive": "bad"}, "positive='bad' is not in"),
        ("id", {}, "300 different values"),
        ("day", {}, "holds dates"),
        ("cost", {"task": "regression"}, "must be .number., .classes. or None"),
        ("home", {"task": "number"}, "cannot be read as numbers, because of"),
        ("cost", {"group": True}, "take a column's name"),
        ("cost", {"time": ["day", "Day"]}, "Did you mean 'day'"),
    ],
)
def test_a_question_that_cannot_be_asked_gets_a_plain_message(target, options, cause):
    table = invented().assign(id=[f"P{n}" for n in range(300)], day=drifting(300)["day"].array)
    with pytest.raises(ValueError, match=cause):
        study(table, target, **options)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        (pd.MultiIndex.from_product([["a", "b"], ["x", "y"]]), "MultiIndex"),
        (pd.Index(["a", None, "b", "cost"], dtype=object), "Column 2 is called None"),
        (["a", "b", True, "cost"], "Column 3 is called True"),
    ],
)
def test_names_that_pandas_would_misread_are_refused(columns, cause):
    with pytest.raises(ValueError, match=cause):
        study(invented().set_axis(columns, axis=1), "cost")


def test_a_column_called_0_is_not_mistaken_for_false():
    table = invented(200).assign(shop=np.arange(200) % 20)[["shop", "Size", "cost"]]
    assert study(table.set_axis([0, 1, 2], axis=1), 2, group=0).group == 0


def test_the_users_table_is_not_changed():
    table = invented(60).rename_axis("order").assign(home=lambda t: t["home"].mask(t["Size"] > 60))
    before = table.copy()
    study(table, "cost").test(by="home")
    pd.testing.assert_frame_equal(table, before)
    assert table.attrs == {}


def test_a_tick_box_is_asked_about_and_the_answer_works():
    table = labelled(["Yes"], ["-"]).replace("-", None)
    with pytest.raises(ValueError, match="Does empty mean No") as asked:
        study(table, "y")
    exec(re.search(r"table\[.*fillna\(.*?\)", str(asked.value))[0], {"table": table})
    assert set(study(table, "y").test().model.predict(table)) == {"Yes", "No"}


@pytest.mark.parametrize(
    ("values", "taken_as", "task", "metric"),
    [(5, "5 classes", "number", "r2"), (12, "a number", "classes", "balanced_accuracy")],
)
def test_the_log_says_how_the_target_was_taken_and_task_overrules(values, taken_as, task, metric):
    table = invented(150).assign(cost=lambda t: pd.qcut(t["cost"], values, labels=False))
    assert f"'cost' was taken as {taken_as}" in said(s := study(table, "cost"))
    assert f'task="{task}"' in said(s)
    assert study(table, "cost", task=task).test().metric == metric


def test_a_target_at_a_detection_limit_is_a_number_at_its_bound():
    table = invented()
    limit = round(table["cost"].quantile(0.2))
    typed = table["cost"].astype(str).mask(table["cost"] < limit, f"<{limit}")
    s = study(table.assign(cost=typed), "cost")
    r, rows = s.test(), table.loc[s.test_rows]
    assert f"<{limit}" in said(s) and len(s.train_rows) + len(rows) == len(table)
    assert r.score == pytest.approx(
        metrics.r2_score(rows["cost"].clip(limit), r.model.predict(rows))
    )


def test_one_cell_with_a_unit_costs_only_that_cell():
    table = invented().astype({"Size": object, "cost": object})
    table.iloc[0, 0], table.iloc[1, 3] = "26.9 kg", "31 kg"
    s = study(table, "cost")
    assert "'26.9 kg'" in said(s) and "'31 kg'" in said(s)
    assert s.importances.index[0] == "Size" and len(s.train_rows) + len(s.test_rows) == 299
    assert len(s.test().model.predict(table)) == 300


def test_a_target_in_mixed_units_is_not_taken_as_classes():
    table = invented().assign(cost=lambda t: t["cost"].round().astype(str) + [" kg", " lb"] * 150)
    with pytest.raises(ValueError, match="cannot be read as numbers"):
        study(table, "cost")


def test_times_with_two_offsets_are_all_kept():
    table = invented(120)
    days = pd.date_range("2024-01-01 09:00", periods=120, freq="3D", tz="Europe/London")
    times = [datetime.datetime.fromisoformat(day.isoformat()) for day in days]
    s = study(table.assign(at=pd.Series(times, table.index, object)), "cost", time="at")
    assert [*s.train_rows, *s.test_rows] == list(table.index)


def test_a_sum_of_two_columns_is_a_leak():
    members = np.random.default_rng(0).integers(0, 97, 300)
    table = invented().assign(visitors=lambda t: t.pop("cost").round(), members=members)
    s = study(table.sample(frac=1, random_state=0).eval("total = members + visitors"), "total")
    assert "a likely leak" in said(s) and not {"members", "visitors"} & set(s.importances.index)


@pytest.mark.parametrize("from_file", [False, True])
def test_rows_of_sums_with_no_label_are_left_out(from_file, tmp_path):
    rng, blocks = np.random.default_rng(0), []
    for shop in range(20):
        block = pd.DataFrame(
            rng.normal(100, 15, (8, 3)).round(1), columns=["staff", "ads", "sales"]
        )
        blocks += [block.assign(shop=f"shop {shop}"), block.sum().round(1).to_frame().T]
    table = pd.concat(blocks, ignore_index=True)[["shop", "staff", "ads", "sales"]]
    table.to_csv(tmp_path / "a.csv", index=False)
    s = study(tmp_path / "a.csv" if from_file else table, "sales")
    assert len(s.train_rows) + len(s.test_rows) == 160 and "totals" in said(s)
    assert s.test().verdict == "no evidence"


def test_new_rows_in_other_units_get_an_error_that_names_the_column(tmp_path):
    table = invented().assign(share=lambda t: t.pop("Size").round(), mass=lambda t: t.pop("noise"))
    written = table.assign(share=table["share"].map("{:.0f}%".format))
    written["mass"] = table["mass"].map("{:.2f} kg".format)
    model = study(written, "cost").test().model
    np.testing.assert_allclose(model.predict(table.round(2)), model.predict(written))
    for rows in table.eval("share = share / 100"), table[:1].assign(share="0.51"):
        with pytest.raises(ValueError, match="'share' holds 0.* percentages"):
            model.predict(rows)
    assert len(model.predict(table[:1].assign(share="0.51%"))) == 1
    with pytest.raises(ValueError, match="'mass' holds '5 lb'"):
        model.predict(table[:1].assign(mass="5 lb"))

    written.to_csv(tmp_path / "new.csv", index=False)
    with pytest.warns(UserWarning):
        new_rows = read_table(tmp_path / "new.csv", amounts=True)
    np.testing.assert_allclose(model.predict(new_rows), model.predict(written))
    of_fractions = study(table.eval("share = share / 100"), "cost").test().model
    with pytest.raises(ValueError, match="'share' was written in %"):
        of_fractions.predict(new_rows)


def test_the_report_says_once_what_was_finally_done(tmp_path):
    table = labelled(["Yes"] * 40 + ["Y"], ["No"]).assign(
        Size=lambda t: "$" + t["Size"].astype(str)
    )
    table.to_csv(tmp_path / "a.csv", index=False)
    with pytest.warns(UserWarning, match="kept as text"):
        table = read_table(tmp_path / "a.csv")
    study(table, "y").test().save(tmp_path / "r.html")
    page = Page(tmp_path / "r.html").words
    assert page.count("'Size' was read as numbers") == page.count("'Y' beside 'Yes'") == 1
    assert "kept as text" not in page and "too rare" not in page


def test_a_save_that_fails_leaves_the_earlier_report(binary, tmp_path, monkeypatch):
    binary[2].save(tmp_path / "r.html")
    earlier, write = (tmp_path / "r.html").read_bytes(), Path.write_bytes

    def fill_the_disk(file, content):
        write(file, content[:100])
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError):
        binary[2].save(tmp_path / "r.html")
    assert (tmp_path / "r.html").read_bytes() == earlier


def test_save_all_never_uses_a_folder_twice(binary, tmp_path):
    table, _, r = binary
    first, second = r.save_all(tmp_path), r.save_all(tmp_path)
    assert (first, second) == (tmp_path / "y-1", tmp_path / "y-2")
    assert "The model beats the baseline" in Page(first / "report.html").words
    assert list(joblib.load(second / "model.joblib").predict(table)) == list(r.model.predict(table))
