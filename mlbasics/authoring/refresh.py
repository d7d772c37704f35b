"""Re-run notebooks and store their outputs, with nothing that differs from one run to the next."""

import base64
import io
from pathlib import Path

from nbformat import NotebookNode
from PIL import Image

from mlbasics.authoring.kernel import run_notebook
from mlbasics.authoring.stills import keep_stills
from mlbasics.files import read_notebook, write_notebook

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> bool:
    """Run one notebook and say whether its file changed. If a cell fails, the file is kept."""
    notebook = read_notebook(path)
    run_notebook(notebook, path)
    notebook.metadata.update(METADATA)
    keep_stills(notebook)
    for cell in notebook.cells:
        _store_pictures(cell)
    return write_notebook(path, notebook)


def _store_pictures(cell: NotebookNode) -> None:
    """Give each a palette, which takes a third of the room, and the cell's alt text if it has one.

    A cell that does without `helpers` has no `plots.show`, so its metadata describes its figure.
    """
    for output in cell.get("outputs", []):
        if png := output.get("data", {}).get("image/png"):
            picture = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB")
            packed = io.BytesIO()
            # Pillow's other methods shift rare colours visibly, or tint the white page.
            picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(packed, "png", optimize=True)
            output.data["image/png"] = base64.b64encode(packed.getvalue()).decode()
            if "alt" in cell.metadata:
                output.metadata["image/png"] = {"alt": cell.metadata["alt"], "width": picture.width}
