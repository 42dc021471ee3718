"""Taps and streams on a club's network."""

import random
import socket
import time
from urllib.parse import urlencode

import pytest

from app.engine.service.devices import joining
from app.engine.service.outcomes import FileError
from app.engine.service.seats import Organiser, Public
from app.phones import views
from app.phones.updates import patch_between
from tests.phones.client import patched
from tests.phones.toy import SHUFFLE, TALLY, strokes, toy_long_page, toy_page


@pytest.fixture
def game(hosted):
    return hosted("turf-war")


@pytest.fixture
def undead(game):
    return game.seat("Undead").warband


@pytest.fixture
def phone(game, clients, undead):
    return clients(game, "Undead").visit(toy_page(undead))


def test_a_tap_that_is_sent_again_acts_once(game, phone, undead):
    phone.tap("Tally")
    for label, left in (("Tally", 2), ("Undo", 1), ("Redo", 2)):
        tap = phone.posting(label)
        phone.post(tap)
        phone.post(tap)
        assert strokes(game, undead) == left and "moved on" in phone.news


def test_the_organisers_undo_of_a_warbands_step_acts_once_too(game, clients, undead):
    for _ in range(2):
        game.do(Organiser(), TALLY(undead))
    organiser = clients(game, Organiser())
    tap = organiser.posting("Undo")
    organiser.post(tap)
    organiser.post(tap)
    assert strokes(game, undead) == 1


def test_redo_leaves_a_phone_when_a_step_in_another_lane_ends_it(game, phone, undead):
    skaven = game.seat("Skaven")
    game.do(game.seat("Undead"), SHUFFLE(undead))
    phone.reload().tap("Undo")
    assert 'id="redo"' in phone.html
    game.do(skaven, SHUFFLE(skaven.warband))
    assert 'id="redo"' not in phone.reload().html


def test_another_warbands_move_never_spoils_a_tap(game, phone, undead):
    tap, skaven = phone.posting("Tally"), game.seat("Skaven")
    game.do(skaven, TALLY(skaven.warband))
    phone.post(tap)
    assert strokes(game, undead) == 1


def test_after_a_restart_a_phone_has_its_seat_and_its_question_and_no_tap_repeats(
    game, phone, undead
):
    port, tap = game.host.port, phone.posting("Tally")
    phone.post(tap)
    phone.tap("Set off")
    game.restart()
    assert game.host.port == port
    assert "Which way?" in phone.reload().words
    phone.post(tap)
    assert strokes(game, undead) == 1


def test_if_its_port_has_been_taken_the_host_finds_another(game):
    port = game.host.port
    game.close()
    with socket.create_server(("127.0.0.1", port)):
        game.restart()
    assert port != game.host.port == game.on_laptop(lambda club: joining.last_port(club.service))


def test_a_phone_that_slept_is_sent_what_it_missed_and_one_that_missed_nothing_is_not(
    game, phone, undead
):
    with phone.stream() as stream:
        assert [name for name, _ in stream.heard] == ["beat"]
    game.do(Organiser(), TALLY(undead))
    with phone.stream():
        assert "|." in phone.words


def test_the_organiser_is_not_interrupted_by_a_players_question(game, phone, clients):
    phone.tap("Set off")
    assert 'id="veil"' in phone.html
    assert 'id="veil"' not in clients(game, Organiser()).html


def test_a_move_that_cannot_be_saved_is_never_shown(game, phone, undead, monkeypatch):
    def full(*_, **__):
        raise FileError("The disk is full.")

    monkeypatch.setattr("app.engine.store.journal.Journal.append", full)
    phone.tap("Tally")
    assert "Not saved" in phone.news and "|" not in phone.words and strokes(game, undead) == 0


def test_phones_that_see_the_same_share_one_drawing(game, clients, undead, monkeypatch):
    watching = [clients(game, Public()).visit(toy_long_page(undead, 1)) for _ in range(3)]
    drawn, draw = [], views.draw_parts
    monkeypatch.setattr(views, "draw_parts", lambda *a, **k: drawn.append(1) or draw(*a, **k))
    with watching[0].stream() as a, watching[1].stream() as b, watching[2].stream() as c:
        game.do(Organiser(), TALLY(undead))
        assert [each.next() for each in (a, b, c)] == ["page"] * 3
    assert len(drawn) == 1


def test_a_stream_sends_only_the_lines_that_differ_after_its_first_page(game, phone, undead):
    with phone.stream() as stream:
        for _ in range(2):
            game.do(Organiser(), TALLY(undead))
            assert stream.next() == "page"
        (_, whole), (_, patch) = stream.heard[1:]
        assert "Tonight" in whole and "Tonight" not in patch and "||" in patch
        assert phone.html == phone.reload().html


def test_a_patch_makes_any_page_of_any_other():
    chance = random.Random(0)
    for _ in range(300):
        old, new = (chance.choices(["", "a", "b", "c"], k=chance.randint(1, 7)) for _ in range(2))
        assert patched(["\n".join(old)], {"parts": [patch_between(old, new)]}) == ["\n".join(new)]


def test_a_phone_that_never_reads_its_stream_holds_nobody_up(game, phone, clients, undead):
    deaf = clients(game, Public()).visit(toy_long_page(undead, 1_000_000))
    cookie = "; ".join(f"{name}={value}" for name, value in deaf.http.cookies.items())
    asked = f"GET /stream?{urlencode({'at': deaf.at})} HTTP/1.1\r\nHost: localhost\r\n"
    with socket.socket() as line, phone.stream() as stream:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.connect(("127.0.0.1", game.host.port))
        line.sendall(f"{asked}Cookie: {cookie}\r\n\r\n".encode())
        for _ in range(20):
            phone.tap("Tally")
            assert stream.next() == "page"
        connections = list(game.host._server.server_state.connections)
        waiting = max(each.transport.get_write_buffer_size() for each in connections)
        assert 0 < waiting < 3_000_000, "its socket should be full, with no queue behind it"
        game.close()
    assert strokes(game, undead) == 20


def test_an_idle_host_sleeps(game, phone, monkeypatch):
    with phone.stream():
        time.sleep(0.3)
        selector, wakings = game.host._loop._selector, []
        select = selector.select
        monkeypatch.setattr(selector, "select", lambda wait: wakings.append(1) or select(wait))
        time.sleep(0.6)
        assert wakings == []


def test_a_tap_is_answered_with_a_patch_to_the_page_that_its_stream_sent(game, phone, undead):
    with phone.stream() as stream:
        game.do(Organiser(), TALLY(undead))
        assert stream.next() == "page"
        answer = phone.http.post("/take", data=phone.posting("Tally", has=phone.digest))
        assert "Tonight" not in answer.text
        assert "".join(patched(stream.parts, answer.json())) == phone.reload().html
        assert "Tonight" in phone.post(phone.posting("Tally", has="unheard of")).text
