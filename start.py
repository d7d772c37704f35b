"""Set the course up, the first time, and open it.

    python start.py             open JupyterLab on your own copy of the course
    python start.py test        run the tests; further arguments go to pytest
    python start.py reset 03    anything else goes to the mlbasics command

Only the standard library is used, in syntax that Pythons too old for the course can still read.
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENV = ROOT / ".course-env"
PYTHON = ENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = ENV / "installed"  # written last, so that an interrupted install is never trusted
OLDEST = (3, 11)
TEACHING = ("present", "slides", "site", "grade", "refresh")  # these need the teach extra

NO_VENV = """This Python cannot make a private environment: its venv module is missing or failed.
On Debian or Ubuntu, run `sudo apt install python3-venv`. Elsewhere, install Python from python.org.
Then run this again."""
NO_NETWORK = """The libraries could not be downloaded: the network could not be reached.
Only installing needs it. Connect, and run this again. For proxies, see docs/setup.md."""


def edition(extras: str) -> str:  # A SyntaxError here means Python 2. Run: python3 start.py
    """Changes whenever the list of things to install does."""
    lists = (ROOT / "constraints.txt").read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    return hashlib.sha256(lists).hexdigest() + " " + extras


def succeeds(*command: object) -> bool:
    try:
        return subprocess.run(list(map(str, command)), capture_output=True).returncode == 0
    except OSError:
        return False


def install(extras: str) -> str:
    """Run pip and show its progress. Return "" or, if it failed, an explanation."""
    command = [str(PYTHON), "-m", "pip", "install", "--only-binary=:all:", "--retries=2"]
    command += ["--disable-pip-version-check", "-c", "constraints.txt", "-e", f".[{extras}]"]
    log = []
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as pip:
        for line in pip.stdout or ():
            log.append(line)
            if line.startswith("Collecting"):
                print("  fetching", line.split()[1], flush=True)
            elif line.startswith("Installing collected"):
                print("  unpacking everything; this is the slow part ...", flush=True)
    if pip.returncode == 0:
        # Python before 3.13 misreads accents in this file on Windows. A relative path has none.
        for link in ENV.glob("[Ll]ib/**/site-packages/*ml_basics*.pth"):
            link.write_text(os.path.relpath(ROOT, link.parent) + "\n")
        return ""
    if re.search("connection broken|ConnectionError|ProxyError|timed out", "".join(log)):
        return NO_NETWORK
    return "".join(log[-15:]) + "\nThe install failed: pip's reason is above. See docs/setup.md."


def set_up(teaching: bool = False) -> None:
    usable = STAMP.exists() and succeeds(PYTHON, "-I", "-c", "import mlbasics")
    before = STAMP.read_text() if usable else ""
    extras = "test,teach" if teaching or before.endswith("teach") else "test"
    if before == edition(extras):
        return
    if STAMP.exists():
        STAMP.unlink()
    if not usable:
        print("Making a private environment in", ENV.name, "...", flush=True)
        shutil.rmtree(ENV, ignore_errors=True)
        if not os.access(ROOT, os.W_OK):
            sys.exit("This folder is read-only. Copy the course to a folder of your own.")
        if not succeeds(sys.executable, "-m", "venv", ENV):
            sys.exit(NO_VENV)
    print("Installing the course's libraries. This takes a few minutes, once.", flush=True)
    problem = install(extras)
    if problem == NO_NETWORK and before:
        print("There is no network, so the libraries stay as they were for now.", flush=True)
        STAMP.write_text(before)
    elif problem:
        sys.exit(problem)
    else:
        STAMP.write_text(edition(extras))


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST:
        sys.exit(
            f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}.\n"
            "Install a newer one from python.org, or use the Anaconda route in README.md."
        )
    try:
        set_up(any(command in TEACHING for command in arguments[:1]))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again, and the set-up will start afresh.")

    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        command = [str(PYTHON), "-P", "-m", "pytest", *arguments[1:]]
    else:
        command = [str(PYTHON), "-P", "-m", "mlbasics", *arguments]
    os.environ["PATH"] = str(PYTHON.parent) + os.pathsep + os.environ.get("PATH", "")
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the command to answer
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
