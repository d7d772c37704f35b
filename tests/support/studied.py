"""Invented tables whose truth is known, and ways to read what a study said of them."""

from html.parser import HTMLParser

import numpy as np
import pandas as pd


def invented(n=300, seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"Size": rng.normal(50, 10, n).round(2), "noise": rng.normal(size=n)})
    table["home"] = rng.choice(["owner", "rent", "with parents"], n)
    cost = table["Size"] + 10 * (table["home"] == "owner") + rng.normal(0, 5, n)
    return table.assign(cost=cost.round(2)).set_axis(1000 + 3 * rng.permutation(n))


def labelled(high, low, cut=58, n=300):
    table = invented(n)
    dear = table.pop("cost") > cut
    return table.assign(y=[np.resize(high if x else low, n)[k].item() for k, x in enumerate(dear)])


def drifting(n=400, seed=0):
    rng = np.random.default_rng(seed)
    level, other = rng.normal(size=(2, n)).cumsum(axis=1)
    days = pd.date_range("2015-01-01", periods=n, freq="W")
    return pd.DataFrame({"day": days, "x": other, "y": level}).sample(frac=1, random_state=0)


def said(s):
    return " ".join(s.log)


def words(result):
    return " ".join(repr(result).split())


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.sources, self.words = set(), [], ""
        self.feed(path.read_text("utf-8").partition("<body>")[2].strip())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.words += data
