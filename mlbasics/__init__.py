"""The `mlbasics` command. No lesson imports it."""


class CommandError(Exception):
    """A problem the user can put right. The command prints it without a traceback."""
