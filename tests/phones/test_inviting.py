"""Invite phones, in the window."""

import os
import socket
from contextlib import closing
from threading import Thread

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from app.engine.play import Play
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.devices.records import Device
from app.engine.service.passwords import SeatRules
from app.engine.service.seats import Player
from app.engine.warbands.records import Warband
from app.phones import host, writer
from app.ui.phones.hosting import hosting_at
from tests.phones.client import Client
from tests.phones.toy import toy_page


def is_listening(port):
    with socket.socket() as line:
        return line.connect_ex(("127.0.0.1", port)) == 0


def test_a_phone_is_invited_let_in_plays_and_is_removed(laptop, meanwhile):
    laptop.start_on(SAMPLES["turf-war"]).click("Invite phones")
    invitation, undead = laptop.sheet.code.invitation, laptop.state.all(Warband)[0].id
    assert invitation.short in laptop.words() and laptop.desk.invitation == invitation
    laptop.click("Play on")
    with closing(Client(invitation.origin)) as phone:
        meanwhile(lambda: phone.ask_for(invitation, Player(undead)))
        code = laptop.state.all(Device)[0].code
        assert laptop.toast == f"Phone {code} asks to join: Undead."
        laptop.click("Let in")

        meanwhile(lambda: phone.reload().visit(toy_page(undead)).tap("Tally"))
        assert laptop.state.get(Warband, undead).player.endswith("|")

        laptop.press("Ctrl+J")
        laptop.click(f"Remove phone {code}")
        assert "Nobody yet" in laptop.words()
        assert meanwhile(lambda: phone.http.get("/city").status_code) == 403


def test_nothing_listens_until_phones_are_invited_or_after_hosting_stops(laptop):
    laptop.start_on(SAMPLES["turf-war"]).window._warm_up()
    assert hosting_at(laptop.desk) is None
    laptop.click("Invite phones")
    port = hosting_at(laptop.desk).host.port
    assert is_listening(port)
    laptop.click("Stop hosting")
    laptop.restart().window._warm_up()
    assert not is_listening(port)


def test_after_a_restart_the_laptop_hosts_again_but_only_that_evening(laptop, home):
    laptop.start_on(SAMPLES["turf-war"]).click("Invite phones")
    port = hosting_at(laptop.desk).host.port
    laptop.shut()
    assert not is_listening(port)
    laptop.start()
    laptop.qtbot.waitUntil(lambda: is_listening(port))
    (note,) = (home / "phones").iterdir()
    os.utime(note, (0, note.stat().st_mtime - 13 * 3600))
    laptop.restart().window._warm_up()
    assert not is_listening(port)


def test_with_the_seats_locked_only_the_organiser_invites(laptop):
    laptop.begin(build=lambda session: session.do(Play.put, SeatRules(locked=True)))
    laptop.click("Invite phones")
    assert "The organiser" in laptop.words() and hosting_at(laptop.desk) is None


def test_the_help_names_the_port_and_a_link_can_be_copied(laptop):
    laptop.start_on(SAMPLES["turf-war"]).click("Invite phones")
    hosting = hosting_at(laptop.desk)
    laptop.click("Nobody can connect?")
    assert f"port {hosting.host.port}" in laptop.words() and "hotspot" in laptop.words()
    laptop.click("Close")
    laptop.click("Private links")
    laptop.click("Copy the link of Undead")
    undead = Player(laptop.state.all(Warband)[0].id)
    assert QApplication.clipboard().text() == hosting.host.links()[undead]


def test_the_likeliest_network_card_is_offered_first(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.6", "wlan0": "192.168.1.7"}
    adapters = [host.ifaddr.Adapter(n, n, [host.ifaddr.IP(at, 24, n)]) for n, at in cards.items()]
    monkeypatch.setattr(host.ifaddr, "get_adapters", lambda: adapters)
    assert [name for name, _ in host.network_cards()] == ["wlan0", "tun0", "docker0"]


def test_phones_wait_for_the_window_to_answer_a_key(laptop, qtbot, monkeypatch):
    monkeypatch.setattr(writer, "_LONGEST_WAIT_SECONDS", 60)
    laptop.start_on(SAMPLES["turf-war"]).click("Invite phones")
    laptop.click("Play on")
    press = QKeyEvent(QKeyEvent.Type.KeyPress, Qt.Key.Key_Shift, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(laptop.window.windowHandle(), press)
    waiting = Thread(target=hosting_at(laptop.desk).host.writer.give_way)
    waiting.start()
    waiting.join(0.05)
    assert waiting.is_alive()
    qtbot.waitUntil(lambda: not waiting.is_alive(), timeout=30_000)
