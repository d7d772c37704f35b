"""start.py, with stand-ins for pip and uv. tests/install runs it with the real ones."""

import ast
import errno
import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from helpers.resources import COURSE

PIP = """
import os, sys
if os.environ["TROUBLE"] == "offline":
    sys.exit("WARNING: Retrying after connection broken by NewConnectionError")
if "--target" in sys.argv:
    os.makedirs(sys.argv[sys.argv.index("--target") + 1], exist_ok=True)
print(os.environ.get("LISTING", ""))
"""
# Like uv, it removes the old library before it writes the new one. TROUBLE strikes in between.
UV = """
import os, pathlib, sys, sysconfig, time
trouble, folder = os.environ["TROUBLE"], pathlib.Path(sysconfig.get_path("purelib"))
with open("installs", "a") as note:
    print(sys.argv[sys.argv.index("--editable") + 1], file=note)
(folder / "another_library.py").touch()
(folder / "jupyterlab.py").unlink(missing_ok=True)
try:
    print("halfway", file=sys.stderr, flush=True)
    while trouble == "slow" and not os.path.exists("go on"):
        time.sleep(0.05)
except KeyboardInterrupt:
    sys.exit(130)
if trouble == "error":
    sys.exit("error: this wheel is damaged")
# Within one second, only another size tells Python that its compiled copy is stale.
(folder / "jupyterlab.py").write_text("version = 'new'  # longer")
"""
START = f"""
import sys, start
start.UV = [start.PYTHON, "-c", {UV!r}]
sys.exit(start.main(sys.argv[1:]))
"""
COMMAND = """
import sys, jupyterlab
print("opened with", jupyterlab.version, *sys.argv[1:])
assert not sys.dont_write_bytecode
"""
needs_signals = pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "my course é"
    (folder / "mlbasics").mkdir(parents=True)
    (folder / "mlbasics/__init__.py").touch()
    (folder / "mlbasics/__main__.py").write_text(COMMAND)
    (folder / "start_with_stand_in.py").write_text(START)
    for name in "start.py", "pyproject.toml", "constraints.txt", "excludes.txt":
        shutil.copy(COURSE / name, folder)
    return folder


@pytest.fixture
def start(clone, monkeypatch):
    """start.py as a module."""
    spec = importlib.util.spec_from_file_location("start", clone / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.UV = [start.PYTHON, "-c", UV]
    monkeypatch.setenv("TROUBLE", "none")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # start.py must take it away
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return start


@pytest.fixture
def libraries(start):
    """The site-packages of an environment that works, but is out of date and has no .pth file."""
    venv.create(start.ENV, symlinks=os.name != "nt")
    (folder,) = start.ENV.glob(start.SITE_PACKAGES)
    (folder / "jupyterlab.py").write_text("version = 'old'")
    (folder / "pip.py").write_text(PIP)
    start.STAMP.write_text("an-earlier-edition test")
    return folder


@pytest.fixture
def launch(clone, libraries):
    """Run start.py, from another folder, in the clone with that environment."""
    launched = []

    def launch(*arguments, trouble="none"):
        process = subprocess.Popen(
            [sys.executable, clone / "start_with_stand_in.py", *arguments],
            env=os.environ | {"TROUBLE": trouble},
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


def until_halfway(process):
    assert "halfway\n" in process.stdout  # this reads up to that line


def test_an_update_is_installed_once_and_arguments_are_passed_on(launch, start, clone):
    assert "opened with new" in said(launch())
    assert not start.SCRATCH.exists()
    assert said(launch("reset", "03")) == "opened with new reset 03\n"
    assert installs(clone) == [".[test]"]


@pytest.mark.parametrize("name", ["jupyter/extension/index.js", "constraints.txt", "excludes.txt"])
def test_a_change_to_what_is_installed_makes_a_new_edition(start, clone, name):
    before = start.edition("test")
    (clone / name).parent.mkdir(parents=True, exist_ok=True)
    (clone / name).write_text("new")
    assert start.edition("test") != before


def test_the_teaching_tools_are_installed_on_first_use_and_kept(launch, clone):
    for command in "lab", "site", "lab", "grade":
        said(launch(command))
    assert installs(clone) == [".[test]", ".[test,teach]"]


def test_new_versions_wait_for_the_network_without_stopping_the_course(launch):
    output = said(launch(trouble="offline"))
    assert "network could not be reached" in output and "opened with old" in output
    assert "opened with new" in said(launch())


def test_an_update_that_fails_halfway_is_undone(launch, start, libraries):
    output = said(launch(trouble="error"))
    assert "this wheel is damaged" in output and "opened with old" in output
    assert not (libraries / "another_library.py").exists()
    assert not start.SCRATCH.exists()


def test_after_the_teaching_tools_fail_the_course_opens_offline(launch):
    said(launch())
    assert "this wheel is damaged" in said(launch("site", trouble="error"))
    assert said(launch(trouble="offline")) == "opened with new\n"


@needs_signals
@pytest.mark.parametrize("number", [2, 9], ids=["Ctrl+C", "kill"])
def test_an_update_that_is_stopped_halfway_is_undone(launch, start, number):
    # A test run in the background ignores Ctrl+C, and would pass that on.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = launch(trouble="slow")
    signal.signal(signal.SIGINT, inherited)
    until_halfway(process)
    os.killpg(process.pid, number)
    assert "Traceback" not in process.stdout.read()
    assert process.wait() != 0
    assert "opened with old" in said(launch(trouble="offline"))
    assert not start.SCRATCH.exists()


def test_a_second_start_waits_for_the_first(launch, clone):
    first = launch(trouble="slow")
    until_halfway(first)
    second = launch()
    assert "Waiting" in second.stdout.readline()
    (clone / "go on").touch()
    assert "opened with new" in said(first) and "opened with new" in said(second)
    assert installs(clone) == [".[test]"]


@needs_signals
def test_a_second_start_waits_for_a_uv_that_has_outlived_the_first(launch, clone):
    first = launch(trouble="slow")
    until_halfway(first)
    first.kill()
    first.wait()
    second = launch()
    assert "Waiting" in second.stdout.readline()
    (clone / "go on").touch()
    assert "opened with new" in said(second)


def test_the_spare_is_copied_where_there_are_no_hard_links(start, libraries, monkeypatch):
    def refuse(*paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    monkeypatch.setenv("TROUBLE", "error")
    with pytest.raises(ChildProcessError):
        start.set_up(teaching=False)
    assert start.installed() == "an-earlier-edition test"


@pytest.fixture
def systems_wheels(tmp_path, monkeypatch):
    """An empty folder, the only place where this Python can find a wheel of pip."""
    folder = tmp_path / "wheels"
    folder.mkdir()
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(folder))
    monkeypatch.setattr(sysconfig, "get_config_var", {"WHEEL_PKG_DIR": str(folder)}.get)
    return folder


@pytest.mark.parametrize("lost", ["STAMP", "PYTHON"])
def test_an_unfinished_or_broken_environment_is_made_afresh(start, libraries, systems_wheels, lost):
    with zipfile.ZipFile(systems_wheels / "pip-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("pip.py", PIP)
    getattr(start, lost).unlink()
    (libraries / "half a library").touch()
    start.set_up(teaching=False)
    assert start.installed() == start.edition("test")
    assert not (libraries / "half a library").exists()


def test_a_python_without_pip_is_told_what_to_install(start, systems_wheels):
    with pytest.raises(SystemExit, match="apt install python3-venv"):
        start.main([])


@pytest.mark.parametrize("reason", ["No space left on device", "Operation not supported"])
def test_a_failure_of_venv_is_given_its_real_reason(start, monkeypatch, reason):
    run, failing = start.run, f"raise SystemExit({reason!r})"
    monkeypatch.setattr(start, "run", lambda lock, *_: run(lock, sys.executable, "-c", failing))
    with pytest.raises(SystemExit, match=f"^{reason}\nThe install failed"):
        start.main([])


def test_a_folder_that_cannot_be_written_to_is_explained(start):
    start.LOCK.mkdir()  # not even root can open this for writing
    with pytest.raises(SystemExit, match="a folder that you may write to"):
        start.main([])


def test_pips_settings_are_ranked_as_pip_ranks_them(start, libraries, monkeypatch):
    listing = r"""
:env:.cert=''
:env:.proxy='from the environment'
download.index-url='for another command'
global.index-url='for every command'
global.proxy='from a file'
global.trusted-host='\none\ntwo'
install.index-url='for install'
"""
    monkeypatch.setenv("LISTING", listing)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "bundle.pem")
    with start.LOCK.open("a+") as lock:
        variables = start.uv_variables(start.pip_settings(lock))
    assert variables == {
        "UV_DEFAULT_INDEX": "for install",
        "UV_INSECURE_HOST": "one two",
        "HTTP_PROXY": "from the environment",
        "HTTPS_PROXY": "from the environment",
        "SSL_CERT_FILE": "bundle.pem",
    }


def test_an_old_python_can_read_the_script_and_is_told_why_not(start, clone, monkeypatch):
    ast.parse((clone / "start.py").read_text(), feature_version=(3, 6))
    monkeypatch.setattr(sys, "version_info", (3, 10, 13))
    with pytest.raises(SystemExit, match="needs Python 3.11 or newer"):
        start.main([])
    assert not start.ENV.exists()
