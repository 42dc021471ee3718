"""The Map page: a place is tapped, and the green button acts on it."""

import gzip

from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.turf_war.streets import held_by
from app.engine.service.campaign.fog_of_war.turn import END_TURN
from app.engine.service.campaign.turf_war.orders import ORDER_PIN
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


def test_a_pin_is_sealed_by_touch_and_its_fight_settled_with_the_other_sides_tap(hosted, phones):
    club = hosted(turf_war())
    for warband, street in ((MEN, "14"), (ELVES, ""), (ORCS, "")):
        club.do(Player(warband), ORDER_PIN(warband, street))
    rats = phones.join(club, "Rats").go(MAP)
    rats.tap("#place-14").sees("Worth 1 VP, and 3 gc a turn").tap("Seal: pin street 14")
    rats.sees("4 of 4 given")
    assert not rats.flaws()
    phones.join(club, Organiser()).go(MAP).tap("Reveal the orders")
    men = phones.join(club, "Men")
    rats.sees("Open the fight").tap("#green").tap("Rats won")
    assert open_fights(club.state)
    men.tap(men.page.locator("#veil button.row").first)
    rats.sees("Taken by Rats")
    assert held_by(club.state, RATS) == ("2", "14")


def test_a_players_whole_map_in_the_fog_is_a_small_update(hosted, phones):
    ravens = phones.join(hosted("fog"), "Gallows Ravens").go(MAP)
    ravens.tap("#place-34").tap("Move to Temple of Sigmar").sees("Move to Temple", "#plan")
    assert len(gzip.compress(ravens.page.inner_html("#phone").encode(), 3)) < 15_000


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
