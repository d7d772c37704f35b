"""start.py, with a stand-in for pip. tests/setup makes a real first start."""

import ast
import errno
import importlib.util
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import venv

import pytest

from helpers.resources import COURSE

# Like pip, it removes the old library before it writes the new one. TROUBLE strikes in between.
PIP = """
import os, pathlib, sys, sysconfig, time
trouble, root = os.environ["TROUBLE"], pathlib.Path.cwd()
if trouble == "offline":
    sys.exit("WARNING: Retrying after connection broken by NewConnectionError")
if "--dry-run" in sys.argv:
    sys.exit()
with open("installs", "a") as note:
    print(sys.argv[-1], file=note)
folder = pathlib.Path(sysconfig.get_path("purelib"))
print("Installing collected packages: jupyterlab, other", flush=True)
(folder / "other-1.dist-info").mkdir(exist_ok=True)
(folder / "jupyterlab.py").unlink(missing_ok=True)
(root / "halfway").touch()
while trouble == "slow" and not (root / "go on").exists():
    time.sleep(0.05)
if trouble == "error":
    sys.exit("ERROR: this wheel is damaged")
(folder / "jupyterlab.py").write_text("version = 'new'")
"""
COMMAND = "import sys, jupyterlab; print('opened with', jupyterlab.version, *sys.argv[1:])"


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "my course é"
    (folder / "mlbasics").mkdir(parents=True)
    (folder / "mlbasics/__init__.py").touch()
    (folder / "mlbasics/__main__.py").write_text(COMMAND)
    for name in "start.py", "pyproject.toml", "constraints.txt":
        shutil.copy(COURSE / name, folder)
    return folder


@pytest.fixture
def start(clone):
    spec = importlib.util.spec_from_file_location("start", clone / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    return start


@pytest.fixture
def launch(start, clone):
    """Run start.py in a clone whose environment works, but is out of date and has no .pth file."""
    venv.create(start.ENV, symlinks=os.name != "nt")
    (folder,) = start.ENV.glob("Lib/site-packages" if os.name == "nt" else "lib/*/site-packages")
    (folder / "jupyterlab.py").write_text("version = 'old'")
    (folder / "pip.py").write_text(PIP)
    start.STAMP.write_text("an-earlier-edition test")
    launched = []

    def launch(*arguments, trouble=""):
        process = subprocess.Popen(
            [sys.executable, clone / "start.py", *arguments],
            env=os.environ | {"TROUBLE": trouble or "none", "PYTHONPATH": ""},
            cwd=clone.parent,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        launched.append(process)
        return process

    yield launch
    (clone / "go on").touch()
    for process in launched:
        process.wait(60)


def said(process):
    output = process.stdout.read()
    assert process.wait() == 0, output
    return output


def installs(clone):
    return (clone / "installs").read_text().split()


def until_halfway(clone):
    deadline = time.monotonic() + 60
    while not (clone / "halfway").exists():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_an_update_is_installed_once_and_arguments_are_passed_on(launch, start, clone):
    assert "opened with new" in said(launch())
    assert said(launch("reset", "03")) == "opened with new reset 03\n"
    assert installs(clone) == [".[test]"]
    assert not start.SPARE.exists()


def test_a_change_to_the_jupyterlab_extension_is_installed(launch, clone):
    said(launch())
    (clone / "jupyter/extension").mkdir(parents=True)
    (clone / "jupyter/extension/index.js").write_text("// new")
    said(launch())
    assert len(installs(clone)) == 2


def test_the_teaching_tools_are_installed_on_first_use_and_kept(launch, clone):
    for command in "lab", "site", "lab", "grade":
        said(launch(command))
    assert installs(clone) == [".[test]", ".[test,teach]"]


def test_new_versions_wait_for_the_network_without_stopping_the_course(launch):
    output = said(launch(trouble="offline"))
    assert "network could not be reached" in output and "opened with old" in output
    assert "opened with new" in said(launch())


def test_an_update_that_fails_halfway_is_undone(launch, start):
    output = said(launch(trouble="error"))
    assert "this wheel is damaged" in output and "opened with old" in output
    assert start.in_site_packages("*.dist-info") == set()


def test_after_the_teaching_tools_fail_the_course_opens_offline(launch):
    said(launch())
    assert "this wheel is damaged" in said(launch("site", trouble="error"))
    assert said(launch(trouble="offline")) == "opened with new\n"


@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.parametrize("number", [2, 9], ids=["Ctrl+C", "kill"])
def test_an_update_that_is_stopped_halfway_is_undone(launch, clone, number):
    # A test run in the background ignores Ctrl+C, and would pass that on.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = launch(trouble="slow")
    signal.signal(signal.SIGINT, inherited)
    until_halfway(clone)
    os.killpg(process.pid, number)
    assert "Traceback" not in process.stdout.read()
    assert process.wait() != 0
    assert "opened with old" in said(launch(trouble="offline"))


def test_a_second_start_waits_for_the_first_which_shows_its_progress(launch, clone):
    first = launch(trouble="slow")
    assert any("unpacked 1 of 2" in line for line in first.stdout)
    until_halfway(clone)
    second = launch()
    assert "Waiting" in second.stdout.readline()
    (clone / "go on").touch()
    assert "opened with new" in said(first) and "opened with new" in said(second)
    assert installs(clone) == [".[test]"]


def test_the_spare_is_copied_where_there_are_no_hard_links(launch, start, monkeypatch):
    def refuse(*paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setenv("TROUBLE", "error")
    start.set_up()
    assert start.installed() == "an-earlier-edition test"


@pytest.mark.parametrize("lost", ["STAMP", "PYTHON"])
def test_an_unfinished_or_broken_environment_is_made_afresh(launch, start, monkeypatch, lost):
    getattr(start, lost).unlink()
    (start.ENV / "half a library").touch()
    steps = []
    monkeypatch.setattr(
        start, "run", lambda lock, *words: steps.append(words[words.index("-m") + 1])
    )
    start.set_up()
    assert steps == ["venv", "ensurepip", "pip"]
    assert not (start.ENV / "half a library").exists()


@pytest.mark.parametrize(
    ("output", "advice"),
    [
        ("python: No module named ensurepip", "apt install python3-venv"),
        ("Error: [Errno 28] No space left on device", "The disk is full"),
        ("OSError: [WinError 112] There is not enough space on the disk", "The disk is full"),
        ("Error: [Errno 95] Operation not supported", "Operation not supported"),
    ],
)
def test_a_failure_of_venv_is_given_its_real_reason(start, monkeypatch, output, advice):
    run, failing = start.run, f"raise SystemExit({output!r})"
    monkeypatch.setattr(start, "run", lambda lock, *_: run(lock, sys.executable, "-c", failing))
    with pytest.raises(SystemExit, match=advice) as stop:
        start.main([])
    assert ("python3-venv" in str(stop.value)) == ("ensurepip" in output)


def test_an_old_python_can_read_the_script_and_is_told_why_not(start, clone, monkeypatch):
    ast.parse((clone / "start.py").read_text(), feature_version=(3, 6))
    monkeypatch.setattr(sys, "version_info", (3, 10, 13))
    with pytest.raises(SystemExit, match="needs Python 3.11 or newer"):
        start.main([])
    assert not start.ENV.exists()


def test_no_network_is_explained(clone, monkeypatch):
    with socket.socket() as closed_port:
        closed_port.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{closed_port.getsockname()[1]}")
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("PIP_DEFAULT_TIMEOUT", "1")
        for name in "PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS", "PIP_NO_INDEX":
            monkeypatch.delenv(name, raising=False)
        run = subprocess.run([sys.executable, clone / "start.py"], capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stderr.startswith("The libraries could not be downloaded")
