"""The course's tools: the `mlbasics` command, and `owndata`, which lesson 14 imports."""

import re
from importlib import metadata


class CommandError(Exception):
    """A problem the user can put right. The command prints it without a traceback."""


def need_teach_extra(*packages: str) -> None:
    """Stop, and say how to get the teaching tools, unless these ones are installed."""
    for package in packages:
        if not any(metadata.distributions(name=package)):
            raise CommandError(
                f"This needs the teach extra, and {package} is not installed. Run the same command "
                "through `python start.py`, which installs it. Or, in this environment, run\n"
                f"    python -m pip install {' '.join(_teach_extra())}"
            )


def _teach_extra() -> list[str]:
    """The names in the teach extra, from requirements such as "furo>=2025; extra == 'teach'"."""
    names = []
    for requirement in metadata.requires("ml-basics") or []:
        name = re.match(r"[\w-]+", requirement)
        if name and "'teach'" in requirement:
            names.append(name.group())
    return names
