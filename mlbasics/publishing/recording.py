"""Inside a lesson's kernel: save the picture and the sentence at every position of a figure."""

import itertools
import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from helpers import figures, live

DESCRIPTION = "figure.json"


def start(folder: str) -> None:
    """Save the next live figure in `folder`, which must not exist yet."""
    live.recorders.append(partial(_record, Path(folder)))


def stop() -> None:
    live.recorders.clear()


def _record(folder: Path, paint: live.Paint, sliders: Sequence[live.Slider], alt: str) -> None:
    """Save a frame for each position. From one frame to the next, the last slider moves first."""
    if folder.exists():
        raise ValueError("This cell shows two live figures. Give each a cell of its own.")
    folder.mkdir()
    positions = itertools.product(*(slider.values for slider in sliders))
    sentences = []
    for number, values in enumerate(positions):
        picture, sentence = paint(*values)
        picture.convert("RGB").save(folder / f"{number}.webp", quality=80, method=2)
        sentences.append(sentence)
    description = {
        "alt": alt,
        "width": round(picture.width / figures.SHARPNESS),
        "height": round(picture.height / figures.SHARPNESS),
        "sliders": [_describe(slider) for slider in sliders],
        "sentences": sentences,
    }
    (folder / DESCRIPTION).write_text(json.dumps(description), "utf-8")


def _describe(slider: live.Slider) -> dict[str, object]:
    return {
        "label": slider.label,
        "readings": [slider.text.format(value) for value in slider.values],
        "start": list(slider.values).index(slider.start),
    }
