"""Shared by the tests and the examples in docstrings."""

import matplotlib
import matplotlib.pyplot as plt
import pytest

matplotlib.use("agg")


@pytest.fixture(autouse=True)
def _fresh_matplotlib():
    with plt.rc_context():
        yield
    plt.close("all")
