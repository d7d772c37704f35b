"""A real first start, as a user who is not root. Needs the package index, git, and Linux or macOS.

Run by root, it becomes `nobody`, and so needs a Python on PATH that anyone may run.
"""

import html
import json
import os
import pwd
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import pytest

COURSE = Path(__file__).resolve().parents[2]
BROWSER = '#!/bin/sh\nprintf %s "$1" > "$HOME/opening" && mv "$HOME/opening" "$HOME/opened"\n'


def usable_python(as_user):
    probe = "import ensurepip, sys; sys.exit(sys.version_info < (3, 11))"
    for python in [sys.executable, *(Path(folder, "python3") for folder in os.get_exec_path())]:
        try:
            subprocess.run([python, "-c", probe], capture_output=True, check=True, **as_user)
        except (OSError, subprocess.CalledProcessError):
            continue
        return python
    pytest.fail("No Python 3.11 or newer with venv is open to this user. Install python3-venv.")


@pytest.fixture(scope="module")
def learner():
    """A new home that holds a fresh download of the course, and how to act as its owner."""
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users
        home = Path(name).resolve()
        clone = home / "my course é"
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for file in subprocess.check_output(listing, cwd=COURSE, text=True).split("\0"):
            if (COURSE / file).is_file():
                (clone / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(COURSE / file, clone / file)
        (home / "browser").write_text(BROWSER)
        (home / "browser").chmod(0o755)

        personal = ("PYTHON", "JUPYTER", "IPYTHON", "XDG_", "MPL", "PYTEST", "PIP_CACHE", "TMP")
        env = {key: value for key, value in os.environ.items() if not key.startswith(personal)}
        env |= {"HOME": str(home), "BROWSER": str(home / "browser")}
        as_user = {"cwd": clone, "env": env}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            as_user |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in [home, *home.rglob("*")]:
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        start = [usable_python(as_user), "start.py"]
        yield SimpleNamespace(home=home, clone=clone, start=start, as_user=as_user)


@pytest.fixture(scope="module")
def first_start(learner):
    """Run `python start.py` until it opens a browser, and do what the browser would."""
    log, opened = learner.home / "log", learner.home / "opened"
    with log.open("w") as output:
        server = subprocess.Popen(learner.start, stdout=output, stderr=output, **learner.as_user)
    try:
        deadline = time.monotonic() + 900
        while not opened.exists():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        address = opened.read_text()
        if address.startswith("file:"):  # a page that forwards, to keep the token private
            forward = Path(unquote(urlsplit(address).path)).read_text()
            address = html.unescape(re.search(r'href="(http[^"]+)"', forward)[1])
        assert urlsplit(address).hostname in ("localhost", "127.0.0.1")
        browser = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        )
        with browser.open(address, timeout=120) as response:
            page = response.read().decode()
        return SimpleNamespace(address=address, page=page, log=log.read_text())
    finally:
        server.terminate()
        server.wait(60)


def test_the_browser_opens_jupyterlab_on_the_learners_copy(learner, first_start):
    assert "<title>JupyterLab</title>" in first_start.page
    assert "00_start_here.ipynb" in first_start.address
    assert (learner.clone / "my-course/notebooks/00_start_here.ipynb").stat().st_uid != 0
    assert "Traceback" not in first_start.log


def test_progress_is_shown_while_fetching_and_unpacking(first_start):
    assert re.search(r"Resolved \d+ packages.*Installed \d+ packages", first_start.log, re.S)


def test_no_downloads_are_left_behind(learner, first_start):
    assert not (learner.clone / ".course-env.tmp").exists()
    assert not (learner.home / ".cache/uv").exists()
    assert not (learner.home / ".cache/pip").exists()


def test_pip_is_there_for_the_learner_and_the_excluded_library_is_not(learner, first_start):
    assert (learner.clone / ".course-env/bin/pip").exists()
    (libraries,) = learner.clone.glob(".course-env/lib/*/site-packages")
    assert (libraries / "jsonschema").exists() and not (libraries / "rfc3987_syntax").exists()


def test_the_page_is_told_to_leave_out_nbgraders_menus(first_start):
    settings = re.search(r'id="jupyter-config-data"[^>]*>(.*?)</script>', first_start.page, re.S)
    assert "@jupyter/nbgrader" in json.loads(settings[1])["disabledExtensions"]


def test_the_command_pytest_and_a_kernel_work_offline_without_the_pth_file(learner, first_start):
    offline = learner.as_user | {"env": learner.as_user["env"] | {"PIP_NO_INDEX": "1"}}
    (link,) = learner.clone.glob(".course-env/lib/*/site-packages/*ml_basics*.pth")
    link.unlink()
    for arguments, sign in [
        (["reset", "03"], "03_metrics"),
        (["test", "-q", "-n0", "notebooks/00_start_here.ipynb"], " passed"),
    ]:
        command = learner.start + arguments
        done = subprocess.run(command, capture_output=True, text=True, **offline)
        assert done.returncode == 0, done.stdout + done.stderr
        assert sign in done.stdout and "Installing" not in done.stdout
    assert not link.exists()
