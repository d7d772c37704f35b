import cmath
import math
import re

import numpy as np
import pytest
from scipy import linalg, stats

from helpers import explore


def numbers(sentence):
    return [float(n.replace(",", "")) for n in re.findall(r"-?\d[\d,]*(?:\.\d+)?", sentence)]


def test_unit_circle_reports_every_turn_and_both_eigenvectors(open_panel):
    panel = open_panel(explore.unit_circle)
    assert panel.values() == list(range(0, 361, 5))
    found, lengths = {}, {}
    for angle in panel.values():
        sentence = panel.move(angle)
        v = cmath.rect(1, math.radians(angle))
        moved = complex(1.5 * v.real + v.imag, v.real + 1.5 * v.imag)
        lengths[angle] = numbers(sentence)[-1]
        assert lengths[angle] == pytest.approx(abs(moved), abs=0.0051)
        if "eigenvector" in sentence:
            found[angle] = lengths[angle]
        else:
            turn = abs(math.degrees(cmath.phase(moved / v)))
            assert numbers(sentence)[:2] == pytest.approx([angle, turn], abs=0.051)
    assert found == {45: 2.5, 135: 0.5, 225: 2.5, 315: 0.5}
    assert (min(lengths.values()), max(lengths.values())) == (0.5, 2.5)


def test_a_quarter_turn_has_no_eigenvector(open_panel):
    panel = open_panel(explore.unit_circle, [[0, -1], [1, 0]])
    for angle in panel.values():
        assert "by 90.0° and gives it length 1.00" in panel.move(angle)


@pytest.mark.parametrize(
    ("matrix", "direction", "eigenvalue"),
    [
        ([[3, 1], [2, 2]], (-1, 2), "1.00"),
        ([[1, 0], [0, -2]], (0, 1), "-2.00"),
        ([[1, 2], [2, 4]], (-2, 1), "0.00"),
        ([[1, 1], [0, 1]], (1, 0), "1.00"),
        ([[0, 0], [0, 0]], (1, 1), "0.00"),
    ],
)
def test_the_slider_stops_at_any_eigenvector(open_panel, matrix, direction, eigenvalue):
    panel = open_panel(explore.unit_circle, matrix)
    angle = round(math.degrees(cmath.phase(complex(*direction))), 3)
    assert panel.move(angle).endswith(f"eigenvalue {eigenvalue}.")


def test_rank_counts_the_numbers_and_measures_the_error(open_panel):
    picture = np.random.default_rng(0).random((24, 36))
    original = picture.copy()
    panel = open_panel(explore.rank, picture)
    assert panel.values() == [*range(1, 21), 24]
    axes = linalg.eigh(picture @ picture.T)[1]
    frames = set()
    for k in panel.values():
        rebuilt = axes[:, -k:] @ axes[:, -k:].T @ picture
        *counts, error = numbers(panel.move(k))
        assert counts == [k, 61 * k, round(6100 * k / 864), 864]
        assert error == pytest.approx(np.abs(rebuilt - picture).mean(), abs=0.00051)
        frames.add(panel.jpeg)
    assert len(frames) == len(panel.values())
    assert (picture == original).all()


@pytest.mark.parametrize("picture", [np.outer([1, 2, 3], [4, 5]), np.zeros((3, 3)), [[7]]])
def test_one_layer_rebuilds_a_multiplication_table(open_panel, picture):
    assert open_panel(explore.rank, picture).move(1).endswith("error is 0.000.")


@pytest.mark.parametrize(("accuracy", "enough"), [(0.7, 100), (0.65, 400)])
def test_sample_size_agrees_with_scipy(open_panel, accuracy, enough):
    panel = open_panel(explore.sample_size, accuracy=accuracy)
    widths = {}
    for n in panel.values():
        sentence, right = panel.move(n), round(accuracy * n)
        low, high = stats.binomtest(right, n).proportion_ci(method="wilson")
        expected = [right, n, 95, low, high, high - low, 0.6]
        assert numbers(sentence) == pytest.approx(expected, abs=0.00051)
        assert ("is above" if n >= enough else "includes") in sentence
        widths[n] = high - low
    assert widths[400] / widths[100] == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(("accuracy", "verdict"), [(0, "is below"), (1, "is above")])
def test_sample_size_at_the_extremes(open_panel, accuracy, verdict):
    panel = open_panel(explore.sample_size, accuracy=accuracy)
    assert verdict in panel.move(10)
    assert verdict in panel.move(2000)


@pytest.mark.parametrize(
    ("explorer", "value", "message"),
    [
        (explore.unit_circle, np.eye(3), "2 by 2"),
        (explore.unit_circle, [1, 2], "rows and columns"),
        (explore.unit_circle, [[1, 2], [3]], "equal length"),
        (explore.rank, "penguin.png", "only numbers"),
        (explore.rank, np.ones((4, 4, 3)), "colour picture"),
        (explore.rank, [[]], "rows and columns"),
        (explore.rank, [[1, math.nan]], "missing"),
        (explore.sample_size, 70, "write 0.7"),
        (explore.sample_size, math.nan, "between 0 and 1"),
    ],
)
def test_bad_input_is_explained(explorer, value, message):
    with pytest.raises(ValueError, match=message):
        explorer(value)
