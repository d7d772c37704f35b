"""Time the first start of the course, as it is committed.

    python benchmarks/first_start.py [LAPS]

Each lap begins with no environment and an empty home, so no cache helps it.
It needs git, the package index, and Linux or macOS.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

COURSE = Path(__file__).resolve().parents[1]
# A kernel's own imports, and then those of lesson 00.
IMPORTS = """import ipykernel.kernelapp, ipywidgets, matplotlib.pyplot, numpy, openpyxl, pandas
import scipy.spatial.distance, sklearn.datasets, sklearn.neighbors
from helpers import plots"""
PERSONAL = ("PYTHON", "JUPYTER", "XDG_", "MPL", "PIP_CACHE")  # variables that a learner lacks


def answers(runtime: Path) -> bool:
    """Whether the JupyterLab that keeps its details in `runtime` serves its page yet."""
    try:
        (file,) = runtime.glob("jpserver-*.json")
        details = json.loads(file.read_text())
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with browser.open(f"{details['url']}lab?token={details['token']}", timeout=60) as page:
            return b"JupyterLab" in page.read()
    except (OSError, ValueError):
        return False


def first_start(home: Path) -> tuple[float, float]:
    """Seconds until JupyterLab answers, and until the first lesson's imports have run as well."""
    clone, log, runtime = home / "course", home / "log", home / "runtime"
    subprocess.run(["git", "clone", "--quiet", COURSE, clone], check=True)
    env = {key: value for key, value in os.environ.items() if not key.startswith(PERSONAL)}
    env |= {"HOME": str(home), "JUPYTER_RUNTIME_DIR": str(runtime)}
    command = [sys.executable, "start.py", "--no-browser", "--ip=127.0.0.1"]
    if os.geteuid() == 0:
        command.append("--allow-root")

    began = time.perf_counter()
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=clone, env=env, stdout=output, stderr=output)
    try:
        while not answers(runtime):
            if server.poll() is not None:
                sys.exit(log.read_text())
            time.sleep(0.1)
        opened = time.perf_counter() - began
        python = clone / ".course-env/bin/python"
        subprocess.run([python, "-c", IMPORTS], cwd=clone, env=env, check=True)
        return opened, time.perf_counter() - began
    finally:
        server.terminate()
        server.wait()


def main(laps: int = 2) -> None:
    """Print the times of the quickest lap."""
    times = []
    for _ in range(laps):
        with tempfile.TemporaryDirectory() as home:
            times.append(first_start(Path(home)))
    opened, imported = min(times)
    print("| Until | Seconds |\n|---|---|")
    print(f"| JupyterLab answers | {opened:.0f} |")
    print(f"| lesson 00's imports have run too | {imported:.0f} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
