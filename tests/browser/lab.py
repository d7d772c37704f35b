"""Drive a real JupyterLab, on the loopback address only. The slider benchmark uses this too."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
import time

from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=90_000)

DESKTOP = {"width": 1400, "height": 1000}


def environment(scratch):
    places = ("JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")
    return os.environ | {name: str(scratch / name) for name in places}


def free_port():
    """A port that nothing uses, so that two servers that start together do not ask for the same."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextlib.contextmanager
def server(scratch, command=(sys.executable, "-m", "mlbasics", "lab"), port=None):
    """Start JupyterLab on scratch/course with settings of its own, and give its details."""
    options = ["--no-browser", "--ip=127.0.0.1", "--expose-app-in-browser"]
    options += [f"--port={port or free_port()}"]
    options += ["--LabApp.extension_manager=readonly"]  # or it would look up extensions online
    # As when a learner starts it from a terminal: Jupyter would otherwise ask for a login shell.
    options.append("--ServerApp.terminado_settings={'shell_command': ['sh']}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")
    log = scratch / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, scratch / "course", *options],
            env=environment(scratch),
            stdout=output,
            stderr=output,
        )
    try:
        for _ in range(3000):
            assert process.poll() is None, log.read_text()
            if "is running at" in log.read_text():
                break
            time.sleep(0.2)
        (details,) = (scratch / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json")
        yield json.loads(details.read_text())
    finally:
        process.terminate()
        # Stopped in the middle of a request, Jupyter can wait for ever on one of its own threads.
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(20)
        process.kill()
        process.wait()


@contextlib.contextmanager
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, f"This needs one of {names} on PATH."
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=program, args=[only_loopback])
        yield browser
        browser.close()


@contextlib.contextmanager
def browser_page():
    with chromium() as browser:
        yield browser.new_context(viewport=DESKTOP).new_page()


def open_notebook(page, details, path):
    page.goto(f"{details['url']}lab/tree/{path}?reset&token={details['token']}")
    page.wait_for_function(
        """path => {
            const panel = window.jupyterapp?.shell.currentWidget;
            return panel?.context?.path === path
                && panel.sessionContext.session?.kernel?.connectionStatus === "connected";
        }""",
        arg=path,
        timeout=90_000,
    )


def command(page, name, **arguments):
    script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


def type_size(element):
    return element.evaluate("element => parseFloat(getComputedStyle(element).fontSize)")


def run_all(page):
    command(page, "notebook:clear-all-cell-outputs")
    command(page, "notebook:run-all-cells")


def show_cell(page, source):
    """Scroll to the first code cell that contains `source`, and return it."""
    page.evaluate(
        """async source => {
            const notebook = window.jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = notebook.widgets.findIndex(cell =>
                cell.model.type === "code" && cell.model.sharedModel.getSource().includes(source));
            await notebook.scrollToItem(notebook.activeCellIndex, "start");
        }""",
        source,
    )
    return page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-CodeCell.jp-mod-active")
