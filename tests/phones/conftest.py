from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QEventLoop, QMetaObject, Qt

from app.phones import host
from tests.phones.browser import Phones, running_chromium
from tests.phones.client import Client
from tests.phones.hosting import Hosted, no_picture


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    monkeypatch.setattr(host, "USUAL_PORT", 0)


@pytest.fixture
def meanwhile(laptop):
    """`meanwhile(work)` keeps the window running while phones work, always on the same thread."""

    def run(work, *arguments):
        loop, queued = QEventLoop(), Qt.ConnectionType.QueuedConnection
        future = thread.submit(work, *arguments)
        thread.submit(QMetaObject.invokeMethod, loop, "quit", queued)
        loop.exec()
        laptop.settle()
        return future.result()

    with ThreadPoolExecutor(1) as thread:
        yield run


@pytest.fixture
def hosted(tmp_path, home, request):
    """In a browser the city has its real picture. A fault in any page fails the test."""
    opened, picture = [], no_picture
    if "phones" in request.fixturenames:
        from app.ui.phones.picture import city_jpeg as picture

        request.getfixturevalue("qapp")

    def start(build, **options):
        path = tmp_path / f"hosted {len(opened)}.wyrd"
        opened.append(Hosted(path, build, **{"picture": picture} | options))
        return opened[-1]

    yield start
    for each in opened:
        each.close()
    assert not (home / "errors.log").exists(), (home / "errors.log").read_text("utf-8")


@pytest.fixture
def clients():
    """`clients(hosted, "Undead")` has joined, as a warband or in any seat, if given one."""
    made = []

    def join(hosted, who=None, **options):
        made.append(client := Client(hosted.invitation.origin, **options))
        if who is None:
            return client
        if link := hosted.host.links().get(hosted.seat(who)):
            return client.by_link(link)
        client.ask_for(hosted.invitation, who)
        hosted.let_in()
        return client.reload()

    yield join
    for each in made:
        each.close()


@pytest.fixture(scope="session")
def chromium():
    with running_chromium() as browser:
        yield browser


@pytest.fixture
def phones(chromium):
    phones = Phones(chromium)
    yield phones
    for phone in phones.all:
        phone.context.close()
    assert not [error for phone in phones.all for error in phone.errors]
