"""A model that `study` saved at 7f7f33c loads, and predicts what it did then.

The files were made by that commit, from an invented table with every kind of column. Never make
them again: add a folder for a later format.
"""

from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest

FOLDER = Path(__file__).parent / "models-7f7f33c"


@pytest.mark.parametrize("name", ["number", "steps", "two-classes", "three-classes", "forest"])
def test_a_saved_model_predicts_the_same(name):
    model = joblib.load(FOLDER / f"{name}.joblib")
    rows, then = pd.read_csv(FOLDER / "new-rows.csv"), pd.read_csv(FOLDER / f"{name}.csv")
    with pytest.warns(UserWarning, match="'boat'|'huge'"):
        now = pd.DataFrame({"predicted": model.predict(rows)})
        if hasattr(model, "classes_"):
            now[np.array(model.classes_, str)] = model.predict_proba(rows)
    pd.testing.assert_frame_equal(now, then, rtol=1e-9)
    assert "Cleaner" in repr(model)
