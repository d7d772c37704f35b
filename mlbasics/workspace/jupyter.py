"""Start JupyterLab on a learner's copy, and speak to one that is running."""

import json
import os
import sysconfig
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from mlbasics import CommandError


def divide(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Tell our arguments from JupyterLab's. argparse would take the 8890 of `--port 8890`."""
    flags = _labapp().LabApp.flags
    ours: list[str] = []
    theirs: list[str] = []
    is_value = False
    for argument in arguments:
        is_option = argument.startswith("-") and argument not in ("-h", "--help")
        (theirs if is_option or is_value else ours).append(argument)
        is_value = is_option and argument.lstrip("-") not in flags and "=" not in argument
    return ours, theirs


def launch(folder: Path, page: str, options: list[str]) -> None:
    """Open `page` of the copy in `folder`, beside whatever JupyterLab had open last time."""
    # A terminal's folder is looked for from here first, and it needs to find `mlbasics`.
    os.chdir(folder)
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    settings = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{page}"]
    _labapp().LabApp.launch_instance([*settings, *options])


def kernels(folder: Path) -> dict[Path, Callable[[], object]]:
    """The notebooks in `folder` that have a kernel running, each with a way to restart it."""
    from jupyter_server.serverapp import list_running_servers

    folder, found = folder.resolve(), {}
    for server in list_running_servers():
        root = Path(server["root_dir"]).resolve()
        for session in _ask(server, "api/sessions") if folder.is_relative_to(root) else ():
            if (path := root / session["path"]).is_relative_to(folder):
                address = f"api/kernels/{session['kernel']['id']}/restart"
                found[path.relative_to(folder)] = partial(_ask, server, address, body="")
    return dict(found)


def _ask(server: dict[str, Any], address: str, body: str | None = None) -> Any:
    from tornado.httpclient import HTTPClient, HTTPClientError  # unlike urllib, it uses no proxy

    try:
        reply = HTTPClient().fetch(
            server["url"] + address,
            method="GET" if body is None else "POST",
            body=body,
            headers={"Authorization": f"token {server['token']}"},
        )
    except (OSError, HTTPClientError):
        print("JupyterLab did not answer. In a fresh notebook, choose Kernel > Restart Kernel.")
        return []
    return json.loads(reply.body)


def _labapp() -> ModuleType:
    try:
        from jupyterlab import labapp
    except ImportError as error:
        raise CommandError(
            f"JupyterLab could not be loaded: {error}. Run `python start.py` in the course folder, "
            "which installs it. Or, in this environment, run\n    python -m pip install jupyterlab"
        ) from error
    module: ModuleType = labapp
    return module
