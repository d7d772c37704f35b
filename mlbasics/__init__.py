"""The `mlbasics` command. No lesson imports it."""

from importlib.util import find_spec


class CommandError(Exception):
    """A problem the user can put right. The command prints it without a traceback."""


def need_teach_extra(*modules: str) -> None:
    if missing := [name for name in modules if not find_spec(name)]:
        raise CommandError(
            f"This needs the teaching tools, and {missing[0]} is not installed.\n"
            "Run the same command through `python start.py`, which installs them, or run\n"
            '    python -m pip install "ml-basics[teach]"\n'
            "in the environment that has the course."
        )
