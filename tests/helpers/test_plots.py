"""The diagrams put the right thing in the right place. FP and FN differ, so a swap shows."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex, to_rgb
from sklearn.tree import DecisionTreeClassifier

from helpers import Confusion, plots

COUNTS = Confusion(tn=4, fp=3, fn=2, tp=1)
ACTUAL, PREDICTED = [0, 0, 1, 1], [0, 1, 0, 1]


def cell_of(ax, words):
    """The (row, column) in which some words are written, counting from the top left."""
    assert ax.yaxis_inverted() and not ax.xaxis_inverted()
    ((x, y),) = [text.get_position() for text in ax.texts if text.get_text() == words]
    return int(y), int(x)


def test_the_matrix_is_laid_out_as_scikit_learn_prints_it():
    ax = plots.matrix(COUNTS)
    places = [cell_of(ax, words) for words in ("TN 4", "FP 3", "FN 2", "TP 1")]
    assert places == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert (ax.get_ylabel(), ax.get_xlabel()) == ("actual", "predicted")


@pytest.mark.parametrize(
    ("measure", "lit"),
    [("sensitivity", "fn tp"), ("specificity", "tn fp"), ("precision", "fp tp"), ("npv", "tn fn")],
)
def test_a_measure_lights_its_own_cells(measure, lit):
    colours = [
        to_hex(cell.get_facecolor()) for cell in plots.matrix(COUNTS, measure=measure).patches
    ]
    expected = [plots.OUTCOMES[key].colour for key in lit.split()]
    assert [colour for colour in colours if colour != plots.PALE] == expected


def test_patients_get_their_own_outcome_and_cell():
    ax = plots.patients(ACTUAL, PREDICTED, outcomes=True)
    assert [text.get_text() for text in ax.texts][-4:] == ["TN", "FP", "FN", "TP"]
    ax = plots.sorted_patients(ACTUAL, PREDICTED)
    assert [cell_of(ax, number) for number in "1234"] == list(zip(ACTUAL, PREDICTED, strict=True))


def test_the_crowd_has_one_square_for_each_person():
    (mesh,) = plots.crowd(COUNTS, per_row=4).collections
    colours = [to_hex(colour) for colour in mesh.to_rgba(mesh.get_array().compressed())]
    assert [colours.count(plots.OUTCOMES[key].colour) for key in ("tn", "fp", "fn", "tp")] == [
        4,
        3,
        2,
        1,
    ]


def test_splits_draws_each_run_of_rows():
    training, test = plots.splits([{"training": [4, 0, 1], "test": [2, 3]}]).collections
    spans = [
        [tuple(p.get_extents().intervalx) for p in bars.get_paths()] for bars in (training, test)
    ]
    assert spans == [[(0, 2), (4, 5)], [(2, 4)]]


def test_boundary_shades_what_the_model_predicts():
    X, y = pd.DataFrame({"across": [0, 1, 0, 1], "up": [0, 0, 1, 1]}), ["b", "b", "a", "a"]
    (image,) = plots.boundary(DecisionTreeClassifier().fit(X, y), X, y).images
    assert image.origin == "lower"
    assert set(image.get_array()[0]) == {1} and set(image.get_array()[-1]) == {0}


def linear(colour):
    rgb = np.array(to_rgb(colour))
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def test_the_outcomes_stay_apart_with_no_colour_vision_and_their_names_can_be_read():
    def brightness(colour):  # relative luminance, as in WCAG's contrast ratio
        return linear(colour) @ [0.2126, 0.7152, 0.0722] + 0.05

    def contrast(*pair):
        return max(map(brightness, pair)) / min(map(brightness, pair))

    outcomes = plots.OUTCOMES.values()
    assert min(contrast(a.colour, b.colour) for a, b in combinations(outcomes, 2)) > 1.4
    assert min(contrast(outcome.colour, outcome.ink) for outcome in outcomes) > 4.5
