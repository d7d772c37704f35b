"""audit: planted faults are found, and clean tables raise no alarm."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets as bundled

from helpers import datasets
from mlbasics.owndata import audit, auditing


def invented(seed=0, n=300):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"age": rng.integers(18, 90, n), "mass": rng.normal(70, 9, n).round(1)})
    table["town"] = rng.choice(["Bristol", "New York", "Leeds"], n)
    table["blood"] = rng.choice(["A+", "A-", "B+", "none"], n)
    table["ill"] = np.where(table["mass"] + rng.normal(0, 4, n) > 72, "yes", "no")
    return table


def found(table, target="ill", **options):
    return {(f.kind, f.column) for f in audit(table, target, **options).findings}


def some(table, n=6):
    return table.index < n


FAULTS = {
    "a copy with slips": ("leak", lambda t: (t["ill"] == "yes") ^ some(t, 3)),
    "an amount": ("leak", lambda t: (t["ill"] == "yes") * t["age"] * 1.5),
    "many words": ("leak", lambda t: t["ill"] + t["town"]),
    "blank for one class": ("leak", lambda t: t["age"].where(t["ill"] == "yes")),
    "a row counter": ("identifier", lambda t: t.index + 1000),
    "a code": ("identifier", lambda t: [f"{7 * n:05}" for n in t.index]),
    "blanks": ("missing", lambda t: t["age"].mask(some(t))),
    "-999": ("missing_code", lambda t: t["age"].mask(some(t), -999)),
    "999": ("missing_code", lambda t: t["age"].mask(some(t), 999)),
    "infinity": ("missing_code", lambda t: t["mass"].mask(some(t), np.inf)),
    "a question mark": ("missing_code", lambda t: t["town"].mask(some(t), "?")),
    "case and spaces": ("spelling", lambda t: t["town"].mask(some(t), "new york ")),
    "a typing slip": ("spelling", lambda t: t["town"].mask(some(t, 2), "Bristlo")),
    "units": ("numbers_as_text", lambda t: t["mass"].astype(str) + " kg"),
    "a remark": ("numbers_as_text", lambda t: t["age"].astype(object).mask(some(t), "old")),
    "-200": ("missing_code", lambda t: (t["mass"] + 50).mask(some(t, 24), -200)),
    "a survey's codes": ("missing_code", lambda t: t["age"].mask(some(t, 9), t.index % 3 - 9.0)),
    "98 and 99": ("missing_code", lambda t: (t["age"] % 5).mask(some(t, 20), 98 + t["age"] % 2)),
    "999.9": ("missing_code", lambda t: t["mass"].mask(some(t), 999.9)),
    "zeros": ("suspect_zero", lambda t: (t["mass"] + 50).mask(some(t, 24), 0)),
    "grams for kilograms": ("outlier", lambda t: t["mass"].mask(some(t, 1), 71_300)),
    "Y beside yes": ("spelling", lambda t: np.resize(["Yes", "No", "Y", "No", "N"], len(t))),
    "M beside male": ("spelling", lambda t: np.resize(["male", "female", "M", "F"], len(t))),
    "four rows each": ("repeated_subject", lambda t: [f"bird {n // 4}x" for n in t.index]),
    "one value": ("constant", lambda t: 0.1),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found_and_nothing_else(fault, seed):
    kind, make = FAULTS[fault]
    table = invented(seed).assign(x=make)
    before = table.copy()
    assert found(table) - {("missing", "x")} == {(kind, "x")} - {("missing", "x")}
    assert (("missing", "x") in found(table)) == table["x"].hasnans
    pd.testing.assert_frame_equal(table, before)


def test_faults_in_the_rows_and_the_target():
    table = invented()
    assert found(pd.concat([table, table[:9]])) == {("duplicates", None)}
    assert found(table.assign(ill=table["ill"].mask(some(table)))) == {("missing", "ill")}
    assert found(table.assign(ill=some(table, 15))) == {("imbalance", "ill")}
    (rare,) = audit(table.assign(ill=table["ill"].mask(some(table, 1), "maybe")), "ill").findings
    assert (rare.values, rare.lesson) == (("maybe",), "11")


def test_a_repeated_subject_suggests_the_option():
    table = invented().assign(patient=lambda t: t.index // 4)
    (finding,) = audit(table, "ill").findings
    assert 'group="patient"' in finding.message
    assert found(table, group="patient") == set()


def test_ordinary_columns_that_resemble_faults_are_left_alone():
    rng, table = np.random.default_rng(0), invented()
    table["revenue"] = rng.integers(10**7, 10**8, len(table))
    table["debt"] = rng.exponential(500, len(table)).round() * rng.integers(0, 2, len(table))
    table["frost"] = rng.normal(8, 5, len(table)).round()
    table["dose"] = rng.choice([1, 2, 5, 10, 20, 50, 1000], len(table))
    table["plan"] = rng.choice([9, 19, 99], len(table))
    table["region"] = rng.choice(["NA", "EU", "APAC"], len(table))
    table["stage"] = np.where(some(table), "Stage III", "Stage II")
    table["swab"] = rng.choice(["+", "-"], len(table))
    table["grade"] = rng.choice(["A", "B", "Absent"], len(table))
    assert found(table) == set()
    assert found(table.rename(columns={"revenue": "phone"})) == {("identifier", "phone")}


def test_rows_with_ids_of_their_own_are_not_listed_as_copies():
    table = pd.concat([invented(), invented()[:50]], ignore_index=True).reset_index(names="id")
    table.loc[len(table)] = table.loc[7]
    (finding,) = [f for f in audit(table, "ill").findings if f.kind == "duplicates"]
    assert finding.values == (350,)


def test_a_numeric_target_leaks_through_its_log_or_its_bands():
    table = invented().assign(log=lambda t: np.log(t["mass"]), band=lambda t: pd.cut(t["mass"], 4))
    assert found(table, "mass") == {("leak", "log"), ("leak", "band")}


@pytest.mark.parametrize("seed", range(10))
def test_clean_tables_of_any_size_and_type_raise_no_alarm(seed):
    table = invented(seed, n=[40, 300, 3000][seed % 3])
    assert found(table) == found(table.convert_dtypes()) == found(table, "mass") == set()
    assert found(table[["town", "blood", "ill"]].astype("category")) == set()


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "diabetes"])
def test_strong_honest_features_are_not_leaks(name):
    assert found(getattr(bundled, f"load_{name}")(as_frame=True).frame, "target") == set()


def test_naming_the_group_answers_for_its_column():
    world = datasets.load_gapminder()
    assert ("leak", "country") in found(world, "continent")
    assert found(world, "continent", group="country") == {("imbalance", "continent")}


def test_names_and_values_stay_text():
    page = audit(invented().assign(**{"<b>": "$5 to $10"}), "ill")._repr_html_()
    assert "&lt;b&gt;" in page
    assert "<span>$</span>5 to <span>$</span>10" in page


def test_a_misspelt_column_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'ill'"):
        audit(invented(), "Il")
    with pytest.raises(ValueError, match="Did you mean 'town'"):
        audit(invented(), "ill", group="twon")


def leaks(table, target="y", **options):
    return {column for kind, column in found(table, target, **options) if kind == "leak"}


def unrelated(seed, n=200, others=20):
    """Columns a to f, for a target to be made from, among others that have no part in it."""
    rng = np.random.default_rng(seed)
    names = [*"abcdef", *(f"x{i}" for i in range(others))]
    table = pd.DataFrame(rng.lognormal(4, 0.4, (n, len(names))).round(1), columns=names)
    table["start"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 1500, n), "D")
    table["end"] = table["start"] + pd.to_timedelta(rng.integers(1, 30, n), "D")
    return table


FORMULAS = {
    "a sum": (lambda t: t.a + t.b, "a b"),
    "a difference": (lambda t: t.a - t.b, "a b"),
    "a product with a factor": (lambda t: (1.2 * t.a * t.b).round(2), "a b"),
    "a product with signs": (lambda t: -t.a * t.b, "a b"),
    "a rounded percentage": (lambda t: (100 * t.a / t.b).round(), "a b"),
    "a rounded mean": (lambda t: ((t.a + t.b + t.c) / 3).round(), "a b c"),
    "a body mass index": (lambda t: (1000 * t.a / t.b**2).round(1), "a b"),
    "six parts": (lambda t: t[[*"abcdef"]].sum(axis=1), "a b c d e f"),
    "a duration": (lambda t: (t.end - t.start).dt.days, "start end"),
    "a comparison": (lambda t: np.where(t.a > t.b, "over", "under"), "a b"),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("formula", FORMULAS)
def test_each_column_of_a_formula_is_a_leak(formula, seed):
    make, parts = FORMULAS[formula]
    table = unrelated(seed).assign(y=make)
    if seed > 0:  # a slip in the target, a slip in a part, and missing values in each part
        table.loc[0, "y"] = table.loc[1, "y"]
        table.loc[2, "a"] *= 100
        for place, name in enumerate(parts.split(), start=1):
            table.loc[10 * place : 10 * place + 5, name] = None
    findings = [f for f in audit(table, "y").findings if f.kind == "leak"]
    assert [f.column for f in findings] == parts.split()
    assert all(repr(name) in f.saw for f in findings for name in parts.split())


@pytest.mark.parametrize("seed", range(3))
def test_a_part_leaks_through_the_total_and_the_other_parts(seed):
    table = unrelated(seed).assign(total=lambda t: t.a + t.b + t.c)
    assert leaks(table, "a") == {"total", "b", "c"}


def test_a_total_that_is_split_in_two_ways_leaks_through_both():
    table = unrelated(0).assign(y=lambda t: t.a + t.b, d=lambda t: t.y - t.c)
    assert leaks(table) == {"a", "b", "c", "d"}


def test_a_small_part_is_reported_beside_one_that_leaks_alone():
    table = unrelated(0).assign(y=lambda t: 30 * t.a + t.b)
    assert leaks(table) == {"a", "b"}


def test_a_copy_does_not_hide_a_formula():
    table = unrelated(0).assign(y=lambda t: t.a + t.b, copy=lambda t: t.y)
    assert leaks(table) == {"a", "b", "copy"}


@pytest.mark.parametrize("seed", range(3))
def test_a_few_wrong_years_do_not_hide_a_duration(seed):
    table = unrelated(seed).assign(y=lambda t: (t.end - t.start).dt.days)
    table.loc[:4, "start"] -= pd.Timedelta(days=730)
    assert leaks(table) == {"start", "end"}


@pytest.mark.parametrize("seed", range(3))
def test_a_one_hot_column_leaks_through_the_others(seed):
    regions = np.random.default_rng(seed).choice(["north", "south", "east", "west"], 200)
    table = unrelated(seed).join(pd.get_dummies(regions, dtype=int))
    findings = audit(table, "north").findings
    assert [f.column for f in findings if f.kind == "leak"] == ["east", "south", "west"]


def test_a_short_stay_leaks_although_it_is_taken_as_classes():
    table = unrelated(0)
    table["y"] = table.index % 7 + 1
    table["end"] = table["start"] + pd.to_timedelta(table["y"], "D")
    table["end"] = table["end"].dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo")
    assert leaks(table) == {"start", "end"}


@pytest.mark.parametrize("seed", range(3))
def test_a_strong_honest_pair_is_no_formula(seed):
    table = unrelated(seed)
    noise = np.random.default_rng(seed + 100).normal(size=len(table))
    total = table.a + table.b
    assert leaks(table.assign(y=total + 0.05 * total.std() * noise)) == set()  # R² is 0.9975
    assert leaks(table.assign(y=table.a + 15 * noise > table.b)) == set()


@pytest.mark.parametrize(("rows", "columns"), [(11, 30), (14, 30), (19, 30), (25, 60), (100, 300)])
def test_noise_holds_no_leak(rows, columns):
    rng = np.random.default_rng(rows)
    amounts = pd.DataFrame(rng.lognormal(size=(rows, columns)))
    ticks = pd.DataFrame(rng.integers(0, 2, (rows, columns)))
    assert leaks(amounts, 0) == leaks(ticks, 0) == leaks(amounts.assign(y=ticks[0])) == set()


@pytest.mark.parametrize("seed", range(3))
def test_spending_that_is_zero_for_every_refusal_is_a_leak(seed):
    rng = np.random.default_rng(seed)
    table = unrelated(seed, n=1000, others=0).assign(y=rng.random(1000) < 0.75)
    assert leaks(table.assign(spent=table.a * table.y * (rng.random(1000) < 0.98))) == {"spent"}
    assert leaks(table.assign(spent=table.a * table.y * (rng.random(1000) < 0.6))) == set()


@pytest.mark.parametrize("rows", [11, 14, 19])
def test_an_exact_copy_shows_in_a_tiny_table(rows):
    table = unrelated(rows, n=rows, others=0)
    assert leaks(table.assign(y=table.a, a=1.8 * table.a + 32)) == {"a"}
    table["y"] = np.resize(["ill", "well"], rows)
    assert leaks(table.assign(code=table.y == "ill")) == {"code"}


def test_task_overrules_how_the_target_is_taken():
    table = invented().assign(rating=lambda t: t.index % 10 + 1, month=lambda t: t.index % 12)
    assert audit(table, "rating").has_classes
    assert not audit(table, "rating", task="number").has_classes
    assert not audit(table, "month").has_classes
    assert audit(table, "month", task="classes").has_classes
    with pytest.raises(ValueError, match='\'regression\'. Pass "number" or "classes"'):
        audit(table, "month", task="regression")
    with pytest.raises(ValueError, match="'town' holds .* no numbers"):
        audit(table, "town", task="number")


def test_which_columns_hold_classes():
    amounts = pd.Series(np.arange(30) / 2)
    assert not auditing.holds_classes(amounts)
    assert not auditing.holds_classes(amounts.astype(str).mask(amounts < 1, "low"))
    assert auditing.holds_classes(amounts.astype("category"))
    assert auditing.holds_classes(amounts > 3)
    assert auditing.holds_classes(pd.Series([0.5, 1.5, None], dtype="Float64"))


@pytest.mark.parametrize("fault", FAULTS)
def test_one_column_alone_gives_the_findings_that_clean_it(fault):
    kind, make = FAULTS[fault]
    column = invented().assign(x=make)["x"].convert_dtypes()
    cleans = kind in ("identifier", "missing_code", "spelling", "numbers_as_text", "constant")
    findings = auditing.column_findings(column.set_axis([7] * len(column)), is_target=False)
    assert [(f.kind, f.column) for f in findings] == ([(kind, "x")] if cleans else [])


def test_a_target_is_never_an_identifier():
    assert auditing.column_findings(pd.Series(range(50), name="id"), is_target=True) == []


def test_duplicates_are_found_in_columns_of_any_type():
    table = invented().astype({"town": "category", "age": "Int64"})
    table["tags"] = [[age] for age in table["age"]]
    assert auditing.find_duplicates(table, []) is None
    assert auditing.find_duplicates(pd.concat([table, table[:3]]), []).values == (300, 301, 302)


def test_the_page_links_each_finding_to_its_lesson():
    assert "Nothing to report" in audit(invented(), "ill")._repr_html_()
    page = audit(invented().assign(x=1), "ill")._repr_html_()
    assert 'href="../notebooks/10_' in page
    assert "<style" not in page
