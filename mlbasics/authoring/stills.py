"""Save live figures as still pictures.

A slider lives in the kernel. If a notebook were saved with a reference to one, it would open with
"model not found" in place of the picture. This module is also a Jupyter server extension, switched
on by jupyter/server.json, so that the same holds for what a learner saves.
"""

from typing import TYPE_CHECKING, Any

from nbformat import NotebookNode

if TYPE_CHECKING:
    from jupyter_server.serverapp import ServerApp

WIDGET = "application/vnd.jupyter.widget-view+json"
NEEDS_KERNEL = "mlbasics_needs_kernel"  # in the metadata of a widget that has words to stand in


def keep_stills(notebook: NotebookNode) -> None:
    """Drop the widget from every output that has a described picture, or words, to fall back on."""
    # The server passes plain dictionaries, so nothing here is read as an attribute.
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            metadata = output.get("metadata", {})
            has_picture = "alt" in metadata.get("image/png", {})
            if has_picture or metadata.get(NEEDS_KERNEL):
                output["data"].pop(WIDGET, None)


def _before_saving(model: dict[str, Any], **_: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: "ServerApp") -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
