"""Other sites, floods and bad requests."""

import re
import socket
from contextlib import ExitStack
from pathlib import Path

import pytest

from app.engine.service.devices.records import Device
from app.engine.service.seats import Organiser
from app.phones import drawing, guards
from app.phones.guards import Limits
from app.phones.targets import as_json
from tests.phones.client import words_in
from tests.phones.toy import RENAME, strokes, toy_page, toy_upload_page


@pytest.fixture
def game(hosted):
    return hosted("turf-war", limits=Limits())


@pytest.fixture
def undead(game):
    return game.seat("Undead").warband


@pytest.fixture
def phone(game, clients, undead):
    return clients(game, "Undead").visit(toy_page(undead))


def test_a_name_that_is_not_the_laptops_is_refused(game, phone):
    answer = phone.http.get("/", headers={"Host": f"rebound.example:{game.host.port}"})
    assert answer.status_code == 403 and "Undead" not in answer.text
    assert phone.http.get("/", headers={"Host": f"localhost:{game.host.port}"}).status_code == 200


@pytest.mark.parametrize(
    "header",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_sites_page_cannot_tap(game, phone, undead, header):
    assert phone.http.post("/take", data=phone.posting("Tally"), headers=header).status_code == 403
    assert strokes(game, undead) == 0


def test_a_proxys_address_is_offered_and_accepted(hosted, clients, monkeypatch):
    monkeypatch.setenv("WYRDTABLE_URL", "https://club.example")
    game = hosted("turf-war")
    assert game.invitation.url.startswith("https://club.example/join/")
    game.invitation = game.invitation._replace(origin=f"http://127.0.0.1:{game.host.port}")
    proxied = clients(game, headers={"Host": "club.example", "Origin": "https://club.example"})
    answer = proxied.http.post("/join", data={"by": "asking"}, follow_redirects=False)
    assert "Secure" in answer.headers["set-cookie"]


def test_get_changes_nothing(game, phone, clients):
    before, visitor = game.path.read_bytes(), clients(game)
    assert phone.http.get("/take", params=phone.posting("Tally")).status_code == 405
    phone.http.get("/join", params={"by": "leaving"})
    visitor.http.get(game.invitation.url)
    visitor.http.get(game.host.links()[Organiser()])
    assert game.path.read_bytes() == before and len(game.state.all(Device)) == 1


def test_pages_are_never_stored_and_run_no_script_but_ours(phone):
    for answer in (phone.http.get("/"), phone.tap("Tally"), phone.http.get("/nowhere")):
        assert answer.headers["cache-control"] == "no-store"
        policy = answer.headers["content-security-policy"]
        assert policy.startswith("default-src 'self';") and "script-src" not in policy
    for template in Path(drawing.__file__).with_name("templates").rglob("*.html"):
        assert not re.search(r"<script(?![^>]* src=)|\son[a-z]+=[\"']", template.read_text("utf-8"))


def test_names_stay_text(game, phone, undead):
    name = "<img src=x>'\"&{{7*7}}"
    game.do(Organiser(), RENAME(undead, name=name))
    for html in (phone.reload().html, phone.http.get("/join").text):
        assert "<img src=x" not in html and name in words_in(html)


def test_a_form_past_64_kb_is_refused(game, phone, undead):
    long = phone.posting("Tally", padding="x" * 64 * 1024)
    for files in (None, {"=file": b"small"}):
        answer = phone.http.post("/take", data=long, files=files)
        assert answer.status_code == 413 and "64 KB" in answer.text
    unmeasured = phone.http.post("/take", content=iter([b"to=x"]))
    assert unmeasured.status_code == 411
    assert strokes(game, undead) == 0


def test_an_upload_may_have_the_10_mb_of_any_roster_file(phone):
    tap = {"at": phone.at, "to": as_json(toy_upload_page())}
    tap["field"] = as_json(("upload", "file", "", "Roster"))
    phone.post(tap, {"=upload": ("band.csv", b"x" * 200_000)})
    assert "band.csv has 200000 bytes" in phone.reload().words and len(phone.at) < 500
    answer = phone.http.post("/take", data=tap, files={"=upload": b"x" * (11 << 20)})
    assert answer.status_code == 413 and "10 MB" in answer.text


def test_past_20_moves_a_second_a_phone_is_refused_and_others_play_on(
    game, phone, clients, monkeypatch
):
    monkeypatch.setattr(guards, "monotonic", lambda: 0)
    tap = phone.posting("Tally")
    answers = [phone.http.post("/take", data=tap).status_code for _ in range(22)]
    assert answers == [200] * 20 + [429] * 2
    skaven = game.seat("Skaven").warband
    clients(game, "Skaven").visit(toy_page(skaven)).tap("Tally")
    assert strokes(game, skaven) == 1
    monkeypatch.setattr(guards, "monotonic", lambda: 1)
    assert phone.http.post("/take", data=tap).status_code == 200


def test_past_256_connections_the_idle_are_turned_away_and_others_play_on(game, phone, clients):
    address, skaven = ("127.0.0.1", game.host.port), game.seat("Skaven").warband
    with ExitStack() as stack:
        stream = stack.enter_context(phone.stream())
        idle = [stack.enter_context(socket.create_connection(address, 5)) for _ in range(260)]
        assert idle[0].recv(100).startswith(b"HTTP/1.1 503")
        clients(game, "Skaven").visit(toy_page(skaven)).tap("Tally")
        phone.tap("Tally")
        assert strokes(game, skaven) == 1 and stream.next() == "page"


def test_when_every_connection_is_in_use_the_next_is_refused(hosted, clients):
    game = hosted("turf-war", limits=Limits(connections=2))
    first, _ = clients(game, "Undead"), clients(game, "Skaven")
    with socket.create_connection(("127.0.0.1", game.host.port), 5) as third:
        assert third.recv(100).startswith(b"HTTP/1.1 503")
    assert first.reload().html


def test_a_phone_keeps_only_its_newest_streams(phone):
    with ExitStack() as stack:
        streams = [stack.enter_context(phone.stream()) for _ in range(5)]
        assert streams[0].next() is None


def test_a_bad_request_gets_a_plain_page_and_changes_nothing(game, phone, undead):
    good, before = phone.posting("Tally"), game.path.read_bytes()
    unreadable = [
        {"to": "{"},
        {"to": "[" * 9000},
        {"at": '"nonsense"'},
        {"to": '{"type":"handover","seat":["organiser",true]}'},
        {"field": "[1]"},
        {"field": as_json(("warband.inner", "text", "", ""))},
    ]
    for change in unreadable:
        answer = phone.http.post("/take", data=good | change)
        assert answer.status_code == 400 and "Traceback" not in answer.text, change
    refused = [
        {"to": '{"type":"call","command":"nothing","args":{}}'},
        {"to": '{"type":"call","command":"toy_tally","args":{"warband":[1e99]}}'},
        {"to": '{"type":"page","page":"settings_form","args":{}}'},
        {"to": '{"type":"answer","question":"x","key":"","lane":["warband","x"]}'},
        {"to": '{"type":"travel","lane":["every",""]}', "token": "1.0"},
        {"field": as_json(("paces", "number", 0, "Paces")), "=paces": "many"},
    ]
    for change in refused:
        phone.post(good | change)
        assert not phone.done and phone.news, change
    for path in ("/static/%2e%2e/host.py", "/static/fonts/none.woff2", "/picture/none"):
        assert phone.http.get(path).status_code == 404
    assert phone.http.get("/", params={"at": "{"}).status_code == 400
    assert game.path.read_bytes() == before
