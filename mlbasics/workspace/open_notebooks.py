"""Ask a running JupyterLab which of a learner's notebooks have a kernel, and restart one."""

import json
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Server:
    url: str
    token: str


@dataclass(frozen=True)
class Kernel:
    server: Server
    id: str

    def restart(self) -> None:
        _request(self.server, "POST", f"api/kernels/{self.id}/restart")


def kernels_in(folder: Path) -> dict[Path, Kernel]:
    """The running kernels of the notebooks in `folder`, by each notebook's path inside it."""
    from jupyter_server.serverapp import list_running_servers  # slow to import, and seldom needed

    folder = folder.resolve()
    kernels = {}
    for details in list_running_servers():
        root = Path(details["root_dir"]).resolve()
        if not folder.is_relative_to(root):
            continue
        server = Server(details["url"], details["token"])
        reply = _request(server, "GET", "api/sessions")
        sessions = json.loads(reply) if reply else []
        for session in sessions:
            notebook = root / session["path"]
            if notebook.is_relative_to(folder):
                kernels[notebook.relative_to(folder)] = Kernel(server, session["kernel"]["id"])
    return kernels


def _request(server: Server, method: str, address: str) -> bytes | None:
    """The server's reply. If there is none, the learner is told what to do by hand."""
    from tornado.httpclient import HTTPClient, HTTPClientError  # unlike urllib, it uses no proxy

    try:
        reply = HTTPClient().fetch(
            server.url + address,
            method=method,
            body="" if method == "POST" else None,
            headers={"Authorization": f"token {server.token}"},
        )
    except (OSError, HTTPClientError):
        print("JupyterLab did not answer. In a fresh notebook, choose Kernel > Restart Kernel.")
        return None
    return reply.body
