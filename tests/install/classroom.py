"""A real JupyterHub on the loopback address, with throw-away Unix accounts.

This needs root, and runs only if MLBASICS_HUB_INSTALL names a shared install. The benchmark uses
it too.
"""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from dataclasses import dataclass
from pathlib import Path

import psutil
import requests
import websocket

CONFIG = Path(__file__).resolve().parents[2] / "jupyter/jupyterhub_config.py"
VARIABLE = "MLBASICS_HUB_INSTALL"
PATIENCE = 600  # seconds


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.2)


@dataclass(frozen=True)
class Account:
    name: str
    password: str
    home: Path

    @property
    def folder(self):
        return self.home / "ml-basics"

    def processes(self):
        everything = psutil.process_iter(["username"])
        return [process for process in everything if process.info["username"] == self.name]


@contextlib.contextmanager
def account(homes):
    name = f"mlb{secrets.token_hex(5)}"
    new = Account(name, secrets.token_urlsafe(), homes / name)
    subprocess.run(["useradd", "--create-home", "--home-dir", new.home, name], check=True)
    try:
        subprocess.run(["chpasswd"], input=f"{name}:{new.password}", text=True, check=True)
        new.home.chmod(0o755)  # as many systems leave it, so that the hub must close it
        yield new
    finally:
        for process in new.processes():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        subprocess.run(["userdel", "--force", name], check=True)


@contextlib.contextmanager
def classroom(size):
    """Give a hub that is not yet started, and some accounts that are not yet on its list."""
    assert os.environ.get(VARIABLE), f"This makes Unix accounts. To allow it, set {VARIABLE}."
    assert os.geteuid() == 0, "This makes Unix accounts, so it needs root."
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as stack:
        Path(scratch).chmod(0o755)
        accounts = [stack.enter_context(account(Path(scratch))) for _ in range(size)]
        hub = Hub(Path(os.environ[VARIABLE]).absolute(), Path(scratch, "hub"))
        stack.callback(hub.stop)
        yield hub, accounts


class Hub:
    """The shipped configuration as it is, but for its three ports."""

    def __init__(self, install, folder):
        self.install, self.folder, self.process = install, folder, None
        self.class_list, self.log = folder / "students.txt", folder / "hub.log"
        folder.mkdir()
        shutil.copy(CONFIG, folder)

    def start(self):
        self.stop()
        with contextlib.ExitStack() as stack:
            free = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
            public, private, proxy = (listener.getsockname()[1] for listener in free)
        self.url = f"http://127.0.0.1:{public}"
        command = [
            self.install / "bin/jupyterhub",
            f"--JupyterHub.port={public}",
            f"--JupyterHub.hub_port={private}",
            f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{proxy}",
        ]
        environment = {"PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, cwd=self.folder, env=environment, stdout=log, stderr=log
            )
        wait_until(self._is_up)

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        return "JupyterHub is now running" in self.log.read_text()

    def processes(self):
        hub = psutil.Process(self.process.pid)
        return [hub, *hub.children(recursive=True)]

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            self.process.wait(PATIENCE)


class Visitor:
    """What a student's browser asks of the hub, without the cost of a browser."""

    def __init__(self, hub, account):
        self.hub, self.account = hub, account
        self.session = requests.Session()
        self.session.trust_env = False
        self.server = f"/user/{account.name}/"

    def ask(self, method, path, **options):
        tokens = [c for c in self.session.cookies if c.name == "_xsrf" and path.startswith(c.path)]
        headers = {"X-XSRFToken": tokens[0].value} if tokens else {}
        url = self.hub.url + path
        return self.session.request(method, url, headers=headers, timeout=PATIENCE, **options)

    def log_in(self, password=None):
        """Say whether the hub accepts the login. This starts no server."""
        self.ask("GET", "/hub/login")
        form = {"username": self.account.name, "password": password or self.account.password}
        answer = self.ask("POST", "/hub/login?next=/hub/home", data=form)
        if answer.status_code == 403 and "Invalid username or password" in answer.text:
            return False
        assert answer.ok and answer.url.endswith("/hub/home"), answer.text
        return True

    def start_server(self):
        self.ask("GET", "/hub/spawn").raise_for_status()
        progress = self.ask("GET", f"/hub/api/users/{self.account.name}/server/progress")
        assert '"ready": true' in progress.text, progress.text
        self.ask("GET", self.server + "lab").raise_for_status()

    @contextlib.contextmanager
    def kernel(self, folder=""):
        """Start a kernel, and give a function that runs code in it and returns what it prints."""
        answer = self.ask("POST", self.server + "api/kernels", json={"path": folder})
        answer.raise_for_status()
        path = f"{self.server}api/kernels/{answer.json()['id']}"
        cookies = [f"{c.name}={c.value}" for c in self.session.cookies if path.startswith(c.path)]
        channel = websocket.create_connection(
            f"{self.hub.url.replace('http', 'ws')}{path}/channels",
            cookie="; ".join(cookies),
            timeout=PATIENCE,
            http_no_proxy=["127.0.0.1"],
            skip_utf8_validation=True,
        )
        with contextlib.closing(channel):
            yield lambda code: _run(channel, code)
        self.ask("DELETE", path).raise_for_status()


class CellError(Exception):
    pass


def _run(channel, code):
    header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "version": "5.3"}
    content = {"code": code, "silent": False, "stop_on_error": False}
    request = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
    channel.send(json.dumps(request | {"channel": "shell"}))
    printed, error = "", None
    while True:
        frame = channel.recv()
        if isinstance(frame, bytes):  # a live figure's picture
            continue
        message = json.loads(frame)
        kind, content = message["header"]["msg_type"], message["content"]
        assert content.get("execution_state") not in ("restarting", "dead"), "The kernel died."
        if message["parent_header"].get("msg_id") != header["msg_id"]:
            continue
        if kind == "stream":
            printed += content["text"]
        elif kind == "error":
            error = CellError(f"{content['ename']}: {content['evalue']}")
        elif kind == "status" and content["execution_state"] == "idle":
            if error:
                raise error
            return printed
