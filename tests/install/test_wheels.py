"""The lock installs from wheels alone on systems that we cannot run. Needs uv and the index."""

import subprocess
from pathlib import Path

import pytest
from uv import find_uv_bin

COURSE = Path(__file__).resolve().parents[2]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
PLATFORMS = {
    "Windows x64": "x86_64-pc-windows-msvc",
    "Windows ARM": "aarch64-pc-windows-msvc",
    "macOS Intel": "x86_64-apple-darwin",
    "macOS Apple": "aarch64-apple-darwin",
    "Linux x64": "x86_64-manylinux_2_28",
    "Linux ARM": "aarch64-manylinux_2_28",
}
NO_PYYAML = ("Windows ARM", "3.11")
SUPPORTED = [(name, python) for name in PLATFORMS for python in PYTHONS]
SUPPORTED.remove(NO_PYYAML)


@pytest.fixture(scope="module")
def resolve(tmp_path_factory):
    cache = tmp_path_factory.mktemp("uv")
    installer = tmp_path_factory.mktemp("requirements") / "installer.txt"
    installer.write_text("uv\n")  # start.py fetches it first

    def resolve(platform, python, extras):
        command = [find_uv_bin(), "pip", "compile", COURSE / "pyproject.toml", installer]
        command += ["--constraint", COURSE / "constraints.txt", "--only-binary", ":all:"]
        command += ["--python-platform", PLATFORMS[platform], "--python-version", python]
        command += [f"--extra={extra}" for extra in extras.split(",")]
        # As in start.py, uv must not read its own settings in pyproject.toml.
        command += ["--no-config", "--no-annotate", "--no-header", "--cache-dir", cache]
        for source in ["--offline"], []:  # the index is asked only if this run's cache lacks a file
            done = subprocess.run(command + source, capture_output=True, encoding="utf-8")
            if done.returncode == 0:
                break
        return done

    return resolve


def pins(text):
    return {line.split(";")[0].strip() for line in text.splitlines()}


@pytest.mark.parametrize("extras", ["test,teach", "test"])
@pytest.mark.parametrize(("platform", "python"), SUPPORTED)
def test_every_library_is_locked_and_has_a_wheel(resolve, platform, python, extras):
    done = resolve(platform, python, extras)
    assert done.returncode == 0, done.stderr
    assert "\njupyterlab==" in done.stdout and "\nuv==" in done.stdout
    assert pins(done.stdout) <= pins((COURSE / "constraints.txt").read_text())


def test_the_exception_in_the_docs_is_still_one(resolve):
    done = resolve(*NO_PYYAML, "test")
    assert done.returncode != 0
    assert "pyyaml" in done.stderr and "no usable wheels" in " ".join(done.stderr.split())
