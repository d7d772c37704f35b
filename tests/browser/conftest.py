"""One browser for each process, and one site, one set of decks and one cache of frames for all."""

import fcntl
import os

import lab
import pytest

from mlbasics import course
from mlbasics.cli import main
from mlbasics.publishing import frames


@pytest.fixture(scope="session")
def browser():
    with lab.chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=lab.DESKTOP) as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """A folder that every process of this run sees. With -n, each has its own folder inside it."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def figures(shared):
    """Each lesson's live figures. One process draws them, and the others find them in the cache."""
    with (shared / "frames.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return frames.draw(lesson.notebook for lesson in course.lessons())


@pytest.fixture(scope="session")
def site(shared, figures):
    return built_once("site", shared / "my site é")


@pytest.fixture(scope="session")
def decks(shared, figures):
    return built_once("slides", shared / "my slides é")


def built_once(command, folder):
    """`folder`, as `mlbasics COMMAND` fills it. A process that comes second waits for the first."""
    finished = folder.with_suffix(".finished")
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not finished.exists():
            assert main([command, str(folder)]) == 0
            finished.touch()
    return folder
