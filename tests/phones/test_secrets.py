"""A phone is sent the same bytes by two campaigns that differ only in what it may not know."""

from contextlib import ExitStack

import pytest

from app.engine.campaigns.fog_of_war import orders as fog
from app.engine.campaigns.fog_of_war.records import Order
from app.engine.campaigns.turf_war import orders as turf
from app.engine.campaigns.turf_war.supply import legal_streets
from app.engine.content.lists import Rank
from app.engine.lanes import EVERY_LANE, warband_lane
from app.engine.service.devices import joining
from app.engine.service.devices.records import Device
from app.engine.service.frame import TONIGHT
from app.engine.service.offers import Go, ScreenId
from app.engine.service.pages import PAGES
from app.engine.service.seats import Organiser, Player, Public
from app.engine.warbands.editing import add_custom_warrior
from app.engine.warbands.records import Warband
from app.phones import streams
from app.phones.targets import as_json
from tests.phones.toy import BRIBE, TALLY, WHISPER, toy_page


def back_to_orders(session):
    for _ in range(5):
        session.undo(EVERY_LANE)


def pin(session, rival, which):
    streets = sorted(legal_streets(session.state, rival))
    session.do(turf.give_order, rival, place=streets[which])


def move(session, rival, which):
    session.do(fog.give_order, Order(id=rival, move=fog.legal_moves(session.state, rival)[which]))


def all_that_is_sent(game, clients, order, which):
    """The rival takes `which` of two orders, and that many extra steps and undos in secret."""
    own, rival = [band.id for band in game.state.all(Warband) if not band.npc][:2]
    if order is move:
        for _ in range(3 * which):
            game.do(Player(rival), BRIBE(rival))
        game.on_laptop(
            lambda club: club.service.session.do(add_custom_warrior, own, "Al", Rank.HERO)
        )
    screens = [TONIGHT, *(Go(screen).address for screen in ScreenId)]
    screens = [each for each in screens if each.page in PAGES.complete()]
    views = [(seat, at) for seat in (Player(own), Organiser(), Public()) for at in screens]
    views += [(Player(own), toy_page(own)), (Organiser(), toy_page(own))]
    phones = [clients(game, seat).visit(at) for seat, at in views]

    def reloaded():
        return [phone.http.get("/", params={"at": phone.at}).content for phone in phones]

    with ExitStack() as stack:
        heard = [stack.enter_context(phone.stream()) for phone in phones]
        for _ in range(2 * which):
            game.do(Player(rival), WHISPER(rival))
        for _ in range(which):
            game.on_laptop(lambda club: club.service.undo(Player(rival), warband_lane(rival)))
        sent = reloaded()
        game.on_laptop(lambda club: order(club.service.session, rival, which))
        sent += reloaded()
        game.do(Player(own), TALLY(own))
        sent += reloaded()
        # Players go last, since the others would see on the board that they have gone.
        for device in sorted(game.state.all(Device), key=lambda d: isinstance(d.seat, Player)):
            game.on_laptop(lambda club, gone=device: joining.leave(club.service, gone))
        for stream in heard:
            while stream.next():
                pass
    assert [name for name, _ in heard[-1].heard] == ["beat", "page", "reload", ""]
    return sent, [[event for event in each.heard if event[0] != "beat"] for each in heard]


@pytest.mark.parametrize(("sample", "order"), [("turf-war", pin), ("fog", move)])
def test_a_rivals_order_and_secret_steps_change_no_byte(
    hosted, clients, monkeypatch, sample, order
):
    monkeypatch.setattr(streams, "_OTHERS_SECONDS", 0)
    monkeypatch.setattr(streams, "_BEAT_SECONDS", 600)
    twins = []
    for which in (0, 1):
        game = hosted(sample)
        if order is pin:
            game.on_laptop(lambda club: back_to_orders(club.service.session))
        twins.append(all_that_is_sent(game, clients, order, which))
    assert twins[0] == twins[1]


def test_a_player_cannot_ask_for_a_rivals_page_or_send_his_command(hosted, clients):
    game = hosted("turf-war")
    undead, skaven = clients(game, "Undead"), game.seat("Skaven").warband
    for target in (toy_page(skaven), TALLY(skaven), TALLY("no such warband")):
        undead.post({"at": undead.at, "to": as_json(target), "token": "1.0"})
        assert undead.news == "That cannot be done That cannot be done from this seat."
    undead.at = as_json([toy_page(skaven)])
    assert "Tally" not in undead.reload().words


def test_a_token_counts_a_secret_step_only_for_its_own_seat(hosted, clients):
    game = hosted("turf-war")
    skaven = game.seat("Skaven")
    phones = [clients(game, seat).visit(toy_page(skaven.warband)) for seat in (skaven, Organiser())]
    before = [phone.posting("Tally") for phone in phones]
    game.do(skaven, WHISPER(skaven.warband))
    own, organisers = (phone.reload().posting("Tally") for phone in phones)
    assert own != before[0] and organisers == before[1]
