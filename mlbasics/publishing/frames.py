"""Live figures for pages that have no kernel: every position is drawn ahead, by the lesson's code.

Drawing means running the lessons, so the frames are kept in the user's cache folder, under a digest
of all that they depend on.
"""

import base64
import hashlib
import json
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from html import escape
from importlib.metadata import version
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from platformdirs import user_cache_path

import helpers
from helpers.resources import COURSE
from mlbasics.authoring.kernel import run_notebook
from mlbasics.files import read_notebook
from mlbasics.publishing import recording

HERE = Path(__file__).parent
STILL = "to get the slider."  # among the words of a live figure's stored picture
LIBRARIES = ("matplotlib", "numpy", "pandas", "pillow", "scikit-learn", "scipy")


@dataclass(frozen=True)
class LiveFigure:
    address: str  # of its folder, in a site or beside the decks
    folder: Path
    alt: str
    size: tuple[int, int]
    sliders: list[tuple[str, list[str], int]]  # each one's label, readings and starting place
    sentences: list[str]

    @property
    def frames(self) -> list[Path]:
        return [self.folder / f"{number}.webp" for number in range(len(self.sentences))]

    def html(self, root: str | None) -> str:
        """The markup that live.js works. With no `root` to find them from, it holds the frames."""
        sources = [
            f"data:image/webp;base64,{base64.b64encode(frame.read_bytes()).decode()}"
            if root is None
            else f"{root}{self.address}/{frame.name}"
            for frame in self.frames
        ]
        controls, start = "", 0
        for label, readings, place in self.sliders:
            start = start * len(readings) + place
            controls += (
                f'<label><span>{escape(label)}</span><input type="range" autocomplete="off" min="0"'
                f' max="{len(readings) - 1}" value="{place}" aria-label="{escape(label)}"'
                f' aria-valuetext="{escape(readings[place])}" data-readings="{_json(readings)}">'
                f'<span class="reading" aria-hidden="true">{escape(readings[place])}</span></label>'
            )
        return (
            f'<div class="live tex2jax_ignore mathjax_ignore" data-frames="{_json(sources)}"'
            f' data-sentences="{_json(self.sentences)}"><div class="controls">{controls}</div>'
            f'<img src="{escape(sources[start])}" alt="{escape(self.alt)}" loading="lazy"'
            f' width="{self.size[0]}" height="{self.size[1]}">'
            f'<p class="sentence" role="status">{escape(self.sentences[start])}</p></div>'
        )


def draw(lessons: Sequence[Path]) -> dict[tuple[str, str], LiveFigure]:
    """The live figures of these lessons, by the lesson file's stem and the cell's id."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        return {key: figure for found in pool.map(_draw, lessons) for key, figure in found.items()}


def files(figures: Iterable[LiveFigure] | Mapping[tuple[str, str], LiveFigure]) -> dict[str, Path]:
    """What pages with these figures need beside them, by its name there."""
    chosen = figures.values() if isinstance(figures, Mapping) else figures
    frames = {f"{f.address}/{frame.name}": frame for f in chosen for frame in f.frames}
    return {f"live/{name}": HERE / name for name in ("live.js", "live.css")} | frames


def is_live(cell: NotebookNode) -> bool:
    outputs = cell.get("outputs", [])
    return any(STILL in output.get("data", {}).get("text/plain", "") for output in outputs)


def _draw(lesson: Path) -> dict[tuple[str, str], LiveFigure]:
    cells = [cell for cell in read_notebook(lesson).cells if cell.cell_type == "code"]
    while cells and not is_live(cells[-1]):
        cells.pop()
    if not cells:
        return {}
    kept = user_cache_path("ml-basics", appauthor=False, ensure_exists=True) / _digest(cells)
    if not kept.exists():
        _record(lesson, cells, kept)
    figures = {}
    for number, cell in enumerate(filter(is_live, cells)):
        folder = kept / str(number)
        about = json.loads((folder / recording.ABOUT).read_text("utf-8"))
        address = f"live/{lesson.stem}-{number}"
        figures[lesson.stem, cell.id] = LiveFigure(address, folder, **about)
    return figures


def _record(lesson: Path, cells: list[NotebookNode], kept: Path) -> None:
    """Run the cells. `kept` comes into being only when all their frames are in it."""
    with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
        fresh = Path(scratch, "frames")
        fresh.mkdir()
        sources, number = [f"import {recording.__name__}"], 0
        for cell in cells:
            if is_live(cell):
                sources.append(f"{recording.__name__}.record_next({str(fresh / str(number))!r})")
                number += 1
            sources.append(cell.source)
        run_notebook(new_notebook(cells=list(map(new_code_cell, sources))), lesson)
        if not kept.exists():  # another build may have drawn the same frames meanwhile
            fresh.rename(kept)


def _digest(cells: list[NotebookNode]) -> str:
    words = [cell.source for cell in cells] + [version(name) for name in LIBRARIES]
    digest = hashlib.sha256("\0".join(words).encode())
    code = [*Path(helpers.__file__).parent.rglob("*.py"), Path(recording.__file__)]
    for path in sorted([*code, *COURSE.glob("data/*.csv")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:20]


def _json(value: object) -> str:
    return escape(json.dumps(value, ensure_ascii=False))
