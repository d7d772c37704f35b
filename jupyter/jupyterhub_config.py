"""JupyterHub for one class on one Linux computer. docs/jupyterhub.md says how to set it up."""

import os
import sys
from pathlib import Path

from jupyterhub.spawner import SpawnException

c = get_config()  # noqa: F821 (JupyterHub provides it)
CLASS_LIST = Path(__file__).with_name("students.txt")
os.umask(0o077)  # whatever the hub or a student writes is private

# Only this computer can connect. Set up HTTPS before you change that: logins carry passwords.
c.JupyterHub.ip = "127.0.0.1"
c.JupyterHub.port = 8000

# Left alone, this proxy carries 10 requests at a time, for 20 seconds each: too few for a class.
PROXY = """
from configurable_http_proxy.cli import main
from tornado.httpclient import AsyncHTTPClient
AsyncHTTPClient.configure(None, max_clients=400, defaults={"request_timeout": 600})
main()
"""
c.ConfigurableHTTPProxy.command = [sys.executable, "-I", "-c", PROXY, "--no-x-forward"]


def read_class_list() -> set[str]:
    """The account names in the class list, which has one on each line. No list means no class."""
    if not CLASS_LIST.exists():
        return set()
    try:
        text = CLASS_LIST.read_text("utf-8-sig")
    except UnicodeDecodeError:
        sys.exit(
            f"{CLASS_LIST} is not in UTF-8. Open it in a text editor, choose Save As, and set the "
            "encoding to UTF-8. Then start the hub again."
        )
    names = set()
    for line in text.splitlines():
        name, _, _comment = line.partition("#")
        if name.strip():
            names.add(name.strip().lower())
    return names


def refuse_former_students(spawner) -> None:
    """A browser stays logged in for days, even after its student has left the list."""
    if spawner.user.name not in STUDENTS:
        raise SpawnException("You are not on the class list.", reason="unlisted", status_code=403)


# A student needs both a Unix account with a password, and a line in the class list.
STUDENTS = read_class_list()
c.JupyterHub.authenticator_class = "pam"
c.Authenticator.allowed_users = STUDENTS
c.Authenticator.allow_all = False
c.Authenticator.allow_existing_users = False  # or whoever was once on the list could still log in
c.Spawner.pre_spawn_hook = refuse_former_students

# This runs at every start as the student, never as root. `mlbasics copy` overwrites nothing.
START = """
chmod 700 ~ || exit
mlbasics copy ~/ml-basics
export JUPYTER_RUNTIME_DIR=~/.jupyter/run
exec jupyterhub-singleuser "$@"
"""
c.Spawner.cmd = ["/bin/sh", "-c", START, "start"]
c.Spawner.args = [
    "--KernelManager.transport=ipc",  # sockets in the home: a port is open to every account
    "--LabApp.extension_manager=readonly",
]
c.Spawner.notebook_dir = "~/ml-basics"
c.Spawner.default_url = "/lab/tree/home.ipynb"
c.Spawner.http_timeout = 300  # seconds; a whole class may log in at once
c.Spawner.environment = {
    "PATH": f"{sys.prefix}/bin:/usr/local/bin:/usr/bin:/bin",  # the install that runs the hub
    # Otherwise each student's NumPy and scikit-learn would start a thread for every core.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}
