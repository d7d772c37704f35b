"""The shipped jupyterhub_config.py, under real JupyterHub. docs/jupyterhub.md has the command."""

import json
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from classroom import CellError, Visitor, classroom, wait_until
from playwright.sync_api import expect

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "browser"))
import lab

METRICS = "notebooks/03_metrics.ipynb"


@pytest.fixture(scope="module")
def room():
    with classroom(3) as (hub, accounts):
        for account in accounts:  # lab.py drives JupyterLab through window.jupyterapp
            settings = account.home / ".jupyter/jupyter_server_config.json"
            settings.parent.mkdir()
            settings.write_text(json.dumps({"LabApp": {"expose_app_in_browser": True}}))
            shutil.chown(settings.parent, account.name)
        yield hub, accounts


@pytest.fixture
def hub(room):
    """A running hub that lists Ada and Ben. It is restarted only if a test changed the list."""
    hub, (ada, ben, _) = room
    untidy = f"\ufeff{ada.name.upper()}\r\n\r\nno-such-account\r\n {ben.name}  # Ben Müller\r\n"
    if not hub.class_list.exists() or hub.class_list.read_bytes() != untidy.encode():
        hub.class_list.write_bytes(untidy.encode())
        hub.start()
    yield hub
    print(hub.log.read_text()[-10_000:])  # pytest shows this if the test fails


@pytest.fixture
def accounts(room):
    return room[1]


def at_work(hub, account):
    visitor = Visitor(hub, account)
    assert visitor.log_in()
    visitor.start_server()
    return visitor


def sign_in(page, hub, account):
    page.context.clear_cookies()
    page.goto(hub.url)
    page.get_by_label("Username").fill(account.name)
    page.get_by_label("Password").fill(account.password)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", name="Your home page")).to_be_visible(timeout=180_000)


def open_lesson(page, hub, account):
    lab.open_notebook(page, {"url": f"{hub.url}/user/{account.name}/", "token": ""}, METRICS)


def test_two_students_run_a_lesson_move_a_slider_and_keep_their_work(hub, accounts):
    students = accounts[:2]
    with lab.browser_page() as page:
        page.set_default_timeout(180_000)
        for student in students:
            sign_in(page, hub, student)
            open_lesson(page, hub, student)
            page.evaluate(
                """source => window.jupyterapp.shell.currentWidget.content.model.sharedModel
                    .addCell({cell_type: "code", source})""",
                "import getpass; print('Run by', getpass.getuser())",
            )
            lab.run_all(page)
            cell = lab.show_cell(page, "explore.prevalence")
            sentence, picture = cell.get_by_role("status"), cell.locator("img.widget-image")
            expect(sentence).to_contain_text("1.0%, 95 of the 590")
            at_the_start = picture.get_attribute("src")
            cell.get_by_role("slider").press("ArrowRight")
            expect(sentence).to_contain_text("1.4%, 133 of the 626")
            expect(picture).not_to_have_attribute("src", at_the_start)
            expect(lab.show_cell(page, "getpass")).to_contain_text(f"Run by {student.name}")
            lab.command(page, "docmanager:save")

        page.goto("about:blank")
        hub.stop()
        wait_until(lambda: not any(student.processes() for student in students))
        lost = students[0].folder / "docs/glossary.md"
        lost.unlink()
        hub.start()

    for student, other in students, students[::-1]:
        visitor = at_work(hub, student)
        saved = visitor.ask("GET", f"{visitor.server}api/contents/{METRICS}").text
        assert f"Run by {student.name}" in saved
        assert other.name not in saved
        assert {path.owner() for path in student.folder.rglob("*")} == {student.name}
    assert lost.exists()


def test_a_student_reaches_only_what_is_their_own(hub, accounts):
    ada, ben = (at_work(hub, account) for account in accounts[:2])
    for visitor, other in (ada, ben), (ben, ada):
        for page in "lab", "files/home.ipynb", "api/contents/home.ipynb":
            assert other.ask("GET", other.server + page).ok
            assert visitor.ask("GET", other.server + page).status_code == 403

    with ada.kernel() as as_ada, ben.kernel() as as_ben:
        for run, me, other in (as_ada, ada, ben), (as_ben, ben, ada):
            run("import os, pathlib, ipykernel, helpers, numpy, sklearn, threadpoolctl")
            run(f"open('{me.account.folder}/home.ipynb').close()")
            for forbidden in (
                f"open('{other.account.folder}/home.ipynb')",
                f"os.listdir('{other.account.home}')",
                f"open('{hub.folder}/jupyterhub.sqlite')",
                f"open('{hub.folder}/jupyterhub_cookie_secret')",
                "open(helpers.__file__, 'a')",
            ):
                with pytest.raises(CellError, match="PermissionError"):
                    run(forbidden)

        assert Path(as_ada("print(helpers.__file__, end='')")).is_relative_to(hub.install)
        everything = f"[pathlib.Path('{hub.install}'), *pathlib.Path('{hub.install}').rglob('*')]"
        assert as_ada(f"print([p for p in {everything} if os.access(p, os.W_OK)])") == "[]\n"

        threads = "{pool['num_threads'] for pool in threadpoolctl.threadpool_info()}"
        assert as_ada(f"print({threads})") == "{1}\n"

        # A kernel sends its outputs to whoever connects, so its sockets must be private too.
        link = json.loads(as_ada("print(ipykernel.get_connection_info())"))
        outputs = Path(f"{link['ip']}-{link['iopub_port']}")
        assert outputs.is_socket() and outputs.is_relative_to(ada.account.home)

        addresses = {
            connection.laddr.ip
            for process in hub.processes()
            for connection in process.net_connections()
            if connection.status == psutil.CONN_LISTEN
        }
        assert addresses == {"127.0.0.1"}


def test_a_stalled_server_does_not_hold_up_the_class(hub, accounts):
    ada, waiting = at_work(hub, accounts[0]), 30
    (server,) = (p for p in ada.account.processes() if p.ppid() == hub.process.pid)
    (address,) = (c.laddr for c in server.net_connections() if c.status == psutil.CONN_LISTEN)

    def passed_on():
        return sum(
            c.laddr == address and c.status == "ESTABLISHED" for c in psutil.net_connections()
        )

    with ThreadPoolExecutor(waiting) as pool:
        server.suspend()
        try:
            asked = [pool.submit(ada.ask, "GET", ada.server + "api") for _ in range(waiting)]
            wait_until(lambda: passed_on() >= waiting or any(one.done() for one in asked))
            assert Visitor(hub, accounts[1]).log_in()
        finally:
            server.resume()
    assert [one.result().status_code for one in asked] == [200] * waiting


def test_a_login_needs_the_password_and_a_place_on_the_list(hub, accounts):
    ada, _, unlisted = accounts
    assert Visitor(hub, ada).log_in()
    assert not Visitor(hub, ada).log_in(password=unlisted.password)
    assert not Visitor(hub, unlisted).log_in()
    assert not unlisted.folder.exists()


def test_a_student_who_leaves_the_list_is_shut_out(hub, accounts):
    ada, ben, newcomer = accounts
    still_logged_in = Visitor(hub, ben)
    assert still_logged_in.log_in()

    hub.class_list.write_text(f"{ada.name}\r\n#{ben.name}\r\n{newcomer.name}")
    hub.start()
    assert Visitor(hub, ada).log_in()
    assert Visitor(hub, newcomer).log_in()
    assert not Visitor(hub, ben).log_in()
    assert "not on the class list" in still_logged_in.ask("GET", "/hub/spawn").text
    assert not ben.processes()


@pytest.mark.parametrize("content", ["\n", None], ids=["empty", "missing"])
def test_without_a_class_nobody_gets_in(room, content):
    hub, accounts = room
    hub.class_list.unlink(missing_ok=True)
    if content:
        hub.class_list.write_text(content)
    hub.start()
    assert not any(Visitor(hub, account).log_in() for account in accounts)
