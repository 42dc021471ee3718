"""The Map page: it is panned and pinched, a place is tapped, and the green button acts on it."""

import gzip
from itertools import pairwise, product

import pytest

from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.turf_war.streets import held_by
from app.engine.service.campaign.fog_of_war.turn import END_TURN
from app.engine.service.campaign.turf_war.orders import ORDER_PIN
from app.engine.service.campaign.turf_war.turn import REVEAL_ORDERS
from app.engine.service.offers import Go, ScreenId
from app.engine.service.seats import Organiser, Player
from tests.engine.service.campaign.campaigns import (
    ELVES,
    MEN,
    ORCS,
    RATS,
    laid_out,
    three_in_the_fog,
    turf_war,
)

MAP = Go(ScreenId.CAMPAIGN)


def test_the_map_opens_on_the_players_camp_however_late_its_first_frame(hosted, phones):
    phone = phones.join(hosted(turf_war()), "Ana's Mob")
    phone.page.evaluate("void (requestAnimationFrame = (draw) => setTimeout(draw, 50))")
    phone.tap("#green").page.wait_for_selector("#city-sheet[style*=translate]")
    phone.page.evaluate("new Promise((done) => requestAnimationFrame(done))")
    camp, frame = (phone.find(each).bounding_box() for each in ("#place-8", "#city"))
    assert 0 < camp["x"] + camp["width"] / 2 < frame["width"]


def test_a_marker_at_the_citys_edge_opens_in_view_with_no_blank_strip(hosted, phones):
    fog = three_in_the_fog()
    fog.band("D", "9")
    phone = phones.join(hosted(laid_out(fog)), "D").go(MAP)
    phone.page.wait_for_selector("#city-sheet[style*=translate]")
    phone.page.evaluate("new Promise((done) => requestAnimationFrame(done))")
    nested = [phone.find(each).bounding_box() for each in ("#place-9", "#city", "#city-sheet")]
    for (inner, outer), (start, size) in product(
        pairwise(nested), (("x", "width"), ("y", "height"))
    ):
        assert outer[start] - 1 <= inner[start]
        assert inner[start] + inner[size] <= outer[start] + outer[size] + 1


def test_the_map_follows_the_fingers_and_stays_there_through_a_tap(hosted, phones):
    rats = phones.join(hosted(turf_war()), "Rats").go(MAP)
    rats.find("#place-14").tap(trial=True)
    city = rats.find("#city-sheet")
    start = city.bounding_box()
    rats.slide([(150, 250), (230, 250)], [(130, 250), (250, 250)])
    wider = city.bounding_box()
    assert wider["width"] > 1.1 * start["width"]
    rats.slide([(200, 260)], [(170, 240)])
    moved = city.bounding_box()
    assert (moved["x"], moved["y"]) == pytest.approx((wider["x"] - 30, wider["y"] - 20), abs=2)
    assert not rats.settle().find("#place").count(), "A drag is not a tap."
    rats.tap("#place-2").sees("Camp", "#place")
    assert city.bounding_box() == pytest.approx(moved, abs=1) and not rats.flaws()


def test_a_fight_that_was_played_on_paper_is_settled_with_the_other_sides_tap(hosted, clients):
    club = hosted(turf_war())
    for warband, street in ((RATS, "14"), (MEN, "14"), (ELVES, ""), (ORCS, "")):
        club.do(Player(warband), ORDER_PIN(warband, street))
    clients(club, Organiser()).tap("green")
    rats = clients(club, "Rats")
    for label in ("green", "Rats won"):
        rats.tap(label)
    assert open_fights(club.state)
    clients(club, "Men").tap("answer-", answer="yes")
    assert held_by(club.state, RATS) == ("2", "14")


def test_a_players_whole_map_in_the_fog_is_a_small_update(hosted, clients):
    ravens = clients(hosted("fog"), "Gallows Ravens").visit(MAP)
    for label in ("place-34", "Move to Temple of Sigmar"):
        ravens.tap(label)
    assert ravens.done and len(gzip.compress(ravens.html.encode(), 3)) < 15_000


def test_a_note_is_written_by_touch_and_the_lifted_fog_is_replayed(hosted, phones):
    fog = three_in_the_fog()
    fog.put(FogRules(last_turn=2))
    fog.march()
    club = hosted(laid_out(fog))
    phone = phones.join(club, "A").go(MAP).tap("#place-39").tap("Your note")
    phone.type("Your note", "<b>Keep out</b>").tap("Keep the note")
    phone.sees("Your note: <b>Keep out</b>", "#place")
    club.do(Organiser(), END_TURN())
    phone.sees("Final standings").go(Go(ScreenId.CHRONICLE, "2"))
    assert phone.page.locator(".pin.primary").count() == 3 and not phone.flaws()


def test_a_notice_makes_way_for_a_green_button_that_comes_later(hosted, phones):
    club = hosted(turf_war())
    for warband in (MEN, ELVES, ORCS):
        club.do(Player(warband), ORDER_PIN(warband, "14" * (warband == MEN)))
    rats = phones.join(club, "Rats").go(MAP).tap("#place-14")
    rats.page.evaluate("void (setTimeout = () => 0)")
    rats.tap("#green").sees("gave their orders", "#news")
    club.do(Organiser(), REVEAL_ORDERS())
    notice, green = (rats.caught_up().find(each).bounding_box() for each in ("#news", "#green"))
    assert notice["y"] + notice["height"] <= green["y"]
