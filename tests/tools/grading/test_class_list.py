"""How jupyterhub_config.py reads the class list. No hub is started: tests/install does that."""

import os
import runpy
import shutil
import sys
from unittest.mock import Mock

import pytest

from helpers.resources import COURSE


@pytest.fixture
def allowed_users(tmp_path, monkeypatch):
    """A function from the bytes of a class list, or None for no list, to who may log in."""
    monkeypatch.setitem(sys.modules, "jupyterhub", Mock())
    monkeypatch.setitem(sys.modules, "jupyterhub.spawner", Mock())
    monkeypatch.setattr(os, "umask", Mock())
    path = shutil.copy(COURSE / "jupyter/jupyterhub_config.py", tmp_path)

    def load(content):
        if content is not None:
            (tmp_path / "students.txt").write_bytes(content)
        config = runpy.run_path(path, {"get_config": Mock})["c"]
        return config.Authenticator.allowed_users

    return load


def test_an_untidy_list_from_windows_is_read(allowed_users):
    content = "\ufeffADA\r\n\r\n ben  # Ben Müller\r\n#cy\r\n".encode()
    assert allowed_users(content) == {"ada", "ben"}


def test_without_a_list_the_class_is_empty(allowed_users):
    assert allowed_users(None) == set()


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_list_in_another_encoding_stops_the_hub_with_advice(allowed_users, encoding):
    with pytest.raises(SystemExit, match="students.txt is not in UTF-8.*Save As"):
        allowed_users("ben  # Ben Müller\r\n".encode(encoding))
