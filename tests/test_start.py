"""start.py's decisions. The real install is exercised by every CI run."""

import ast
import importlib.util
import os
import shutil
import socket
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from helpers.resources import COURSE


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "my course é"
    folder.mkdir()
    for name in "start.py", "pyproject.toml", "constraints.txt":
        shutil.copy(COURSE / name, folder)
    return folder


@pytest.fixture
def start(clone, monkeypatch):
    """The script as a module, with venv and pip replaced by notes in `start.steps`."""
    spec = importlib.util.spec_from_file_location("start", clone / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.steps, start.problem = [], ""

    def succeeds(*command):
        if "venv" in command:
            start.steps.append("venv")
            start.PYTHON.parent.mkdir(parents=True)
            start.PYTHON.touch()
        return start.PYTHON.exists()

    def install(extras):
        start.steps.append("pip" if extras == "test" else f"pip {extras}")
        if isinstance(start.problem, BaseException):
            raise start.problem
        return start.problem

    monkeypatch.setattr(start, "succeeds", succeeds)
    monkeypatch.setattr(start, "install", install)
    return start


def test_a_second_start_installs_nothing(start):
    start.set_up()
    start.set_up()
    assert start.steps == ["venv", "pip"]


def test_the_teaching_tools_are_installed_on_first_use_and_kept(start):
    for teaching in False, True, False, True:
        start.set_up(teaching)
    assert start.steps == ["venv", "pip", "pip test,teach"]


def test_an_interrupted_install_starts_afresh(start):
    start.problem = KeyboardInterrupt()
    with pytest.raises(SystemExit, match="Run this again"):
        start.main([])
    (start.ENV / "half a library").touch()
    start.problem = ""
    start.set_up()
    assert start.steps == ["venv", "pip", "venv", "pip"]
    assert not (start.ENV / "half a library").exists()


def test_an_environment_whose_python_has_gone_is_rebuilt(start):
    start.set_up()
    start.PYTHON.unlink()
    start.set_up()
    assert start.steps == ["venv", "pip", "venv", "pip"]


def test_new_versions_wait_for_the_network_without_stopping_the_course(start, clone, capsys):
    start.set_up()
    (clone / "constraints.txt").write_text("numpy==99")
    start.problem = start.NO_NETWORK
    start.set_up()
    assert "stay as they were" in capsys.readouterr().out
    start.problem = ""
    start.set_up()
    start.set_up()
    assert start.steps == ["venv", "pip", "pip", "pip"]


def test_a_missing_venv_module_is_explained(start, monkeypatch):
    monkeypatch.setattr(start, "succeeds", lambda *command: False)
    with pytest.raises(SystemExit, match="apt install python3-venv"):
        start.main([])


def test_an_old_python_can_read_the_script_and_is_told_why_not(start, clone, monkeypatch):
    ast.parse((clone / "start.py").read_text(), feature_version=(3, 6))
    monkeypatch.setattr(sys, "version_info", (3, 10, 13))
    with pytest.raises(SystemExit, match="needs Python 3.11 or newer"):
        start.main([])
    assert start.steps == []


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


def test_both_routes_install_every_dependency():
    project = tomllib.loads((COURSE / "pyproject.toml").read_text())["project"]
    locked = (COURSE / "constraints.txt").read_text()
    conda = (COURSE / "environment.yml").read_text().replace("matplotlib-base", "matplotlib")
    for dependency in project["dependencies"] + project["optional-dependencies"]["test"]:
        assert f"\n{Requirement(dependency).name}==" in locked
        assert f"- {dependency}\n" in conda
    assert "://" not in locked
