"""Save live figures as still pictures.

A slider lives in the kernel. If a notebook were saved with a reference to one, it would open with
"model not found" in place of the picture. This module is also a Jupyter server extension, switched
on by jupyter/server.json, so that the same holds for what a learner saves.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
NEEDS_KERNEL = "mlbasics_needs_kernel"  # in the metadata of a widget that has words to stand in


def keep_stills(notebook: Any) -> None:
    """Drop the widget from every output that has a described picture, or words, to fall back on."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            about = output.get("metadata", {})
            if "alt" in about.get("image/png", {}) or about.get(NEEDS_KERNEL):
                output["data"].pop(WIDGET, None)


def _before_saving(model: dict[str, Any], **_: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
