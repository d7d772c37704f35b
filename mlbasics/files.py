"""Read and write the course's files."""

from pathlib import Path

import nbformat

from mlbasics import CommandError


def read_notebook(path: Path) -> nbformat.NotebookNode:
    try:
        notebook: nbformat.NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CommandError(f"{path} is not a readable notebook: {error}") from error
    return notebook


def write_notebook(path: Path, notebook: nbformat.NotebookNode) -> bool:
    """Say whether the file changed. If it would not, it is left alone."""
    fresh = (nbformat.writes(notebook) + "\n").encode()
    if path.exists() and fresh == path.read_bytes():
        return False
    write_whole(path, fresh)
    return True


def write_whole(path: Path, content: bytes) -> None:
    """Write a file so that an interruption cannot leave half of it under its real name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
