"""How long `study` takes on a large table, and how often it claims a win where there is none."""

import contextlib
import io
import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd

from helpers import datasets
from mlbasics.owndata import study

LARGE = [
    "two classes",
    "a number",
    "a number, in time",
    "80 classes",
    "all categories",
    "with text",
    "repeated subjects",
    "100 rows by 2,000 columns",
]
SHUFFLES = 400
WALKS = 100


def quietly(table, by=(), **options):
    with contextlib.redirect_stdout(io.StringIO()):
        return study(table, "y", **options).test(by=by)


def large(kind, rows=50_000):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 1999) if "2,000" in kind else (rows, 19))
    if "subjects" in kind:
        X = X[np.arange(rows) // 10] + rng.normal(0, 0.1, X.shape)
    rows = len(X)
    signal = np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + X[:, 18] + rng.normal(0, 0.5, rows)
    table = pd.DataFrame(X.round(3)).add_prefix("x")
    for name in table.columns[0 if kind == "all categories" else 14 : 19]:
        table[name] = "k" + pd.qcut(table[name], 40 if name < "x15" else 6, labels=False).astype(
            str
        )
    if "time" in kind:
        table["x13"] = pd.date_range("2020-01-01", periods=rows, freq="h")
        signal += rng.normal(0, 0.02, rows).cumsum()
    if "text" in kind:
        table["x13"] = [" ".join(f"w{n}" for n in row) for row in rng.zipf(1.3, (rows, 12))]
    if "subjects" in kind:
        table["x13"] = np.arange(rows) // 10
        signal += rng.normal(0, 2, rows)[table["x13"]]
    classes = pd.qcut(signal, 80 if "80" in kind else 2, labels=False)
    table["y"] = signal if "number" in kind else [f"c{n}" for n in classes]
    with tempfile.TemporaryDirectory() as scratch:
        table.to_csv(path := Path(scratch, "table.csv"), index=False)
        start = time.perf_counter()
        result = quietly(path, by=["x18"])
        result.save(Path(scratch, "report.html"))
    seconds = time.perf_counter() - start
    megabytes = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1000
    s = result.study
    split = "by subject" if s.group else "by time" if s.time else "random"
    return f"| {kind} | {split} | {len(s.comparison.rows):,} | {seconds:.0f} | {megabytes:.0f} |"


def sizes():
    print(
        "| Target and columns | Split found | Rows learnt from | Seconds | Peak MB |\n"
        "|---|---|---|---|---|"
    )
    for kind in LARGE:
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            print(fresh.submit(large, kind).result(), flush=True)


def shuffled(kind, seed):
    """60 to 400 rows of one of the course's tables, with the labels dealt out at random."""
    table, target = {
        "credit, two classes": (datasets.load_credit(), "status"),
        "penguins, three classes": (datasets.load_penguins(), "species"),
    }[kind]
    table = table.sample(min(len(table), [60, 100, 200, 400][seed % 4]), random_state=seed)
    return table.assign(y=np.random.default_rng(seed).permutation(table.pop(target)))


def walks(kind, seed):
    """Five random walks that have nothing to do with each other."""
    rng, rows = np.random.default_rng(seed), [60, 150, 400, 1000][seed % 4]
    table = pd.DataFrame(rng.normal(size=(rows, 5)), columns=[*"abcd", "y"]).cumsum()
    days = pd.date_range("1940-01-01", periods=rows, freq=["MS", "W", "D"][seed % 3])
    return table.assign(day=days)


def verdict(make, kind, seed):
    try:
        return quietly(make(kind, seed)).verdict
    except ValueError:
        return "stopped"


def false_wins():
    print("| Table | False wins | Stopped | Studies |\n|---|---|---|---|")
    for make, kind, tries in [
        (shuffled, "credit, two classes", SHUFFLES),
        (shuffled, "penguins, three classes", SHUFFLES),
        (walks, "random walks, with a date", WALKS),
    ]:
        with ProcessPoolExecutor() as pool:
            verdicts = list(pool.map(partial(verdict, make, kind), range(tries)))
        wins, stops = verdicts.count("beats the baseline"), verdicts.count("stopped")
        print(f"| {kind} | {wins} | {stops} | {tries} |", flush=True)
