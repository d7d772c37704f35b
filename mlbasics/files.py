"""Read and write notebooks and other files."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from mlbasics import CommandError


def read_notebook(path: Path) -> NotebookNode:
    """The notebook at `path`. A file that holds anything else raises CommandError."""
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CommandError(f"{path} is not a readable notebook: {error}") from error
    return notebook


def write_notebook(path: Path, notebook: NotebookNode) -> bool:
    """Whether saving `notebook` changed the file. One that would not change is left alone."""
    content = (nbformat.writes(notebook) + "\n").encode()
    if path.exists() and path.read_bytes() == content:
        return False
    write_whole(path, content)
    return True


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that an interruption cannot leave half of it under its real name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
