"""Writing the decks never costs the user a file."""

import pytest

from mlbasics import CommandError
from mlbasics.publishing.slides import write_slides


@pytest.mark.parametrize("name", ["index.html", "lecture.html", "02_confusion_matrix.html"])
def test_someone_elses_page_is_never_overwritten(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(CommandError, match="not one of our decks"):
        write_slides(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
