"""Names for the kinds of array that a study passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Positions = NDArray[np.intp]  # of rows, counting from 0
Codes = NDArray[np.intp]  # a whole number for each row: rows with the same number belong together

# The target of each row: a number, or the place of its class among the classes.
Answers = NDArray[Any]
# What a model says of each row: a number, or a row of probabilities with one for each class.
Guesses = NDArray[np.float64]
