"""The real pip and uv obey pip's settings. Needs uv, openssl, and Linux or macOS.

A course with one tiny library is installed from servers that these tests run on this computer.
"""

import functools
import http.server
import os
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from uv import find_uv_bin

COURSE = Path(__file__).resolve().parents[2]
PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
name = "ml-basics"
version = "1"
dependencies = ["jupyterlab"]
optional-dependencies = { test = [] }
"""
BACKEND = """
import shutil
def build_editable(folder, *_, **__):
    shutil.copy("ml_basics-1-py3-none-any.whl", folder)
    return "ml_basics-1-py3-none-any.whl"
"""
# pip also reads this computer's own files. These lines cancel what they might say.
CLEAN_SLATE = """[global]
index-url = {nowhere}
extra-index-url =
find-links =
constraint =
cert =
proxy =
"""
OPENED = "import jupyterlab; print('opened with', jupyterlab.version)"


def write_wheel(folder, name, version, files, metadata=""):
    about = f"{name}-{version}.dist-info"
    files = files | {
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{metadata}",
        f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{about}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{about}/RECORD"])
    folder.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100755 << 16  # a file that may be run
            wheel.writestr(entry, text)


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    """A folder of two indexes. `full` has all that is needed, and `stale` only an older library."""
    folder = tmp_path_factory.mktemp("shelf")
    real_uv = f'#!/bin/sh\nexec "{find_uv_bin()}" "$@"\n'
    write_wheel(folder / "full/uv", "uv", "1", {"uv-1.data/scripts/uv": real_uv})
    for index, version in ("stale", "1"), ("full", "2"), ("full", "3"):
        library = {"jupyterlab.py": f"version = {version}"}
        write_wheel(folder / index / "jupyterlab", "jupyterlab", version, library)
    return folder


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """A file that holds a self-signed certificate for this computer, and its key."""
    path = tmp_path_factory.mktemp("tls") / "certificate.pem"
    command = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-subj", "/CN=mirror"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
    command += ["-config", os.devnull, "-keyout", "-"]
    path.write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
    return path


class Shelf(http.server.SimpleHTTPRequestHandler):
    """Serves a folder. Asked as a proxy, it answers from that folder too, and forwards nothing."""

    def translate_path(self, path):
        return super().translate_path(urlsplit(path).path)


@pytest.fixture
def serve(shelf, certificate):
    """Start a server of the shelf, and return its address."""
    servers = []

    def serve(scheme="http", clients=ssl.CERT_NONE):
        handler = functools.partial(Shelf, directory=shelf)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        if scheme == "https":
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=certificate)
            context.load_cert_chain(certificate)
            context.verify_mode = clients
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        servers.append(server)
        return f"{scheme}://127.0.0.1:{server.server_port}"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def nowhere():
    """An address at which nothing answers."""
    with socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{closed_port.getsockname()[1]}"


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my course é")
    for name in "start.py", "excludes.txt":
        shutil.copy(COURSE / name, folder)
    (folder / "constraints.txt").write_text("jupyterlab==2\n")
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "backend.py").write_text(BACKEND)
    (folder / "mlbasics.py").write_text(OPENED)
    needs = "Provides-Extra: test\nRequires-Dist: jupyterlab\n"
    write_wheel(folder, "ml_basics", "1", {}, needs)
    return folder


@pytest.fixture
def start(clone, nowhere, tmp_path):
    """Make a first start with these lines in pip's file and these variables. Returns its output."""
    shutil.rmtree(clone / ".course-env", ignore_errors=True)
    config = tmp_path / "pip.conf"
    env = {"PATH": os.defpath, "HOME": str(tmp_path), "PIP_CONFIG_FILE": str(config)}
    env["UV_DEFAULT_INDEX"] = nowhere  # so that uv stays on this computer, even if start.py errs

    def start(*lines, **variables):
        config.write_text(CLEAN_SLATE.format(nowhere=nowhere) + "\n".join(lines))
        done = subprocess.run(
            [sys.executable, clone / "start.py"],
            env=env | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        return done.stdout

    return start


def test_a_mirror_and_certificates_in_pips_file(start, serve, certificate):
    mirror = serve("https", clients=ssl.CERT_REQUIRED)
    lines = [f"cert = {certificate}", f"client-cert = {certificate}", f"index-url = {mirror}/full"]
    assert "opened with 2" in start("quiet = 1", "[install]", *lines)


def test_a_trusted_host_and_further_indexes_in_pips_variables(start, serve):
    mirror = serve("https")
    output = start(
        PIP_INDEX_URL=f"{mirror}/stale",
        PIP_EXTRA_INDEX_URL=f"{mirror}/stale {mirror}/full",
        PIP_TRUSTED_HOST=urlsplit(mirror).netloc,
    )
    assert "opened with 2" in output


def test_a_proxy(start, serve, nowhere):
    assert "opened with 2" in start(PIP_INDEX_URL=f"{nowhere}/full", PIP_PROXY=serve())


def test_folders_of_wheels_and_no_index(start, shelf):
    folders = f"{shelf}/full/uv {shelf}/missing ~/full/jupyterlab"
    assert "opened with 2" in start("no-index = yes", PIP_FIND_LINKS=folders, HOME=str(shelf))


def test_a_first_start_with_no_network_is_explained(start):
    output = start(PIP_DEFAULT_TIMEOUT="1")
    assert "The libraries could not be downloaded" in output and "opened" not in output


def test_an_update_waits_for_the_network_and_keeps_a_learners_own_library(start, serve, clone):
    mirror = {"PIP_INDEX_URL": f"{serve()}/full"}
    assert "opened with 2" in start(**mirror)
    (libraries,) = clone.glob(".course-env/lib/*/site-packages")
    (libraries / "my_own.py").touch()
    try:
        (clone / "constraints.txt").write_text("jupyterlab==3\n")
        assert "opened with 2" in start(PIP_DEFAULT_TIMEOUT="1")
        assert "opened with 3" in start(**mirror)
    finally:
        (clone / "constraints.txt").write_text("jupyterlab==2\n")
    assert (libraries / "my_own.py").exists()
