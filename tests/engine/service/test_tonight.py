import pytest

from app.engine.battle.records import Battle
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.offers import Go, ScreenId
from app.engine.service.seats import AtTable, Organiser, Player, Public
from app.engine.service.tonight import tonight_page
from app.engine.warbands.records import Warband
from tests.club import offers_in


def players(game):
    return [Player(band.id) for band in game.state.all(Warband) if not band.npc]


def test_a_player_sees_his_own_table_first_and_his_own_mission_alone(club):
    game = club(SAMPLES["battle"])
    undead, _, skaven, _ = (game.page(seat, tonight_page()) for seat in players(game))
    battle = Go(ScreenId.BATTLE, game.state.all(Battle)[0].id)
    assert [(each.number, each.card.title) for each in undead.own] == [(1, "Graveyard")]
    assert [each.offer.label for each in undead.tables] == ["Skaven attack Reiklanders"]
    assert undead.offers[0].to == battle == skaven.tables[0].offer.to
    assert skaven.tables[0].offer.detail == "Table 1 · 11 Graveyard · round 1"
    assert skaven.offers[0].label == "Fight in street 14"
    assert undead.mission.name == "Slumlord" and "Slumlord" not in repr(skaven)
    for seat in (Public(), Organiser(), AtTable(battle.subject)):
        page = game.page(seat, tonight_page())
        assert page.mission is None and page.own == () and len(page.tables) == 2


def test_the_green_button_leads_to_the_map_and_never_gives_an_order_unseen(club):
    game = club(SAMPLES["fog"])
    first, *_ = players(game)
    assert game.page(first, tonight_page()).offers[0].to.screen is ScreenId.CAMPAIGN

    for seat in players(game):
        game.do(seat, game.page(seat, Go(ScreenId.CAMPAIGN)).offers[0])
        if seat == players(game)[-2]:
            last = game.state.get(Warband, players(game)[-1].warband).name
            assert game.page(first, tonight_page()).status.endswith(f"Waiting for {last}.")
    assert game.page(Organiser(), tonight_page()).offers[0].label == "Carry out the orders"


@pytest.mark.parametrize("sample", ["battle", "fog"])
def test_every_seat_may_take_all_that_it_is_offered(club, sample):
    game = club(SAMPLES[sample])
    for seat in (Public(), Organiser(), *players(game)):
        look = game.service.look(seat)
        page = look.page(tonight_page())
        shown = (page.offers, page.waiting, page.tools, [each.offer for each in page.tables])
        assert all(look.may(offer.to) for offer in offers_in(shown))
