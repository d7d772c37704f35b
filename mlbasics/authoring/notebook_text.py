"""Print a notebook as plain text, for `git diff`. docs/writing-a-lesson.md gives the set-up.

It prints each cell's metadata, source and text outputs, and leaves out pictures, ids and execution
counts. Git starts it twice for every notebook in a diff, with whichever Python is at hand, so it
imports only the standard library.
"""

import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def as_text(stored: str) -> str:
    """The readable part of a notebook's JSON, or all of it if it is damaged, as by a merge."""
    try:
        return "\n".join(_cell_text(cell) for cell in json.loads(stored)["cells"])
    except (ValueError, KeyError, TypeError):
        return stored


def _cell_text(cell: Json) -> str:
    heading = f"=== {cell['cell_type']}"
    if cell["metadata"]:
        heading += " " + json.dumps(cell["metadata"], ensure_ascii=False, sort_keys=True)
    lines = [heading, *_lines(cell["source"])]
    for output in cell.get("outputs", []):
        lines += _output_lines(output)
    return "\n".join(lines) + "\n"


def _output_lines(output: Json) -> list[str]:
    if output["output_type"] == "stream":
        return [f"--- {output['name']}", *_lines(output["text"])]
    if output["output_type"] == "error":
        return ["--- error", f"{output['ename']}: {output['evalue']}"]
    forms = output["data"]
    heading = "--- picture" if "image/png" in forms else "--- result"
    return [heading, *_lines(forms.get("text/markdown") or forms.get("text/plain", ""))]


def _lines(text: str | list[str]) -> list[str]:
    """The lines of a text, which a notebook may store whole or in pieces."""
    return "".join(text).splitlines()


if __name__ == "__main__":
    stored = Path(sys.argv[1]).read_text("utf-8-sig", errors="replace")
    sys.stdout.buffer.write(as_text(stored).encode())
