"""What a notebook's cell says about how to show it, and the pictures that it has stored."""

import base64
import io
from dataclasses import dataclass

from nbformat import NotebookNode
from PIL import Image

# The tags that a lesson's author puts on cells.
LIVE = "live"  # code that shows a live figure
TRY_THIS = "try-this"  # prose that sets a task on the live figure before it
IN_PRACTICE = "in-practice"  # code for the reader to copy
PAUSE = "pause"  # the recap that ends a sitting

NO_DESCRIPTION = "A figure with no description."


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str
    pixels: tuple[int, int]  # across and down
    width: int  # as the notebook shows it, which is smaller, so that it looks sharp

    @property
    def height(self) -> int:
        across, down = self.pixels
        return round(self.width * down / across)


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def is_live(cell: NotebookNode) -> bool:
    return has_tag(cell, LIVE)


def is_folded(cell: NotebookNode) -> bool:
    """Whether JupyterLab shows the cell collapsed, as it does for code that only draws."""
    return bool(cell.metadata.get("jupyter", {}).get("source_hidden"))


def slide_type(cell: NotebookNode) -> str:
    return str(cell.metadata.get("slideshow", {}).get("slide_type", "-"))


def is_picture(output: NotebookNode) -> bool:
    return "image/png" in output.get("data", {})


def picture(output: NotebookNode) -> Picture:
    png = base64.b64decode(output.data["image/png"])
    about = output.metadata.get("image/png", {})
    across, down = Image.open(io.BytesIO(png)).size
    return Picture(
        png, about.get("alt", NO_DESCRIPTION), (across, down), about.get("width", across)
    )
