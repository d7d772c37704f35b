"""Write a report and a model, without ever spoiling what was there."""

import io
import os
import re
from itertools import count
from pathlib import Path

import joblib
from sklearn.base import BaseEstimator

from mlbasics.files import write_whole

REPORT_MARK = b'<meta name="generator" content="mlbasics study">'  # as page.html has it
LONGEST_NAME = 60


def save_report(page: str, path: str | os.PathLike[str]) -> None:
    file = Path(path).expanduser()
    if file.suffix.lower() not in (".html", ".htm") or not file.parent.is_dir() or file.is_dir():
        raise ValueError(f"{file} must be an .html file, in a folder that exists.")
    earlier = file.read_bytes() if file.exists() else b""
    if earlier and REPORT_MARK not in earlier:
        raise ValueError(f"{file} exists, and is not an earlier report. Choose another name.")
    write_whole(file, page.encode())


def save_in_new_folder(
    page: str, model: BaseEstimator, parent: str | os.PathLike[str], title: str
) -> Path:
    """The folder that was made for them: the title, and the first number that is free."""
    stored = io.BytesIO()
    joblib.dump(model, stored)
    parent = Path(parent).expanduser()
    if parent.is_file():
        raise ValueError(f'{parent} is a file. Name a folder, such as "results".')

    name = "-".join(re.findall(r"\w+", title))[:LONGEST_NAME] or "study"
    folders = (parent / f"{name}-{number}" for number in count(1))
    folder = next(folder for folder in folders if not folder.exists())
    folder.mkdir(parents=True)
    write_whole(folder / "report.html", page.encode())
    write_whole(folder / "model.joblib", stored.getvalue())
    return folder
