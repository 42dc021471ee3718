import pytest

from app.engine.battle.numbering import table_numbers
from app.engine.battle.records import Battle
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fights.starting import arrange_fight
from app.engine.campaigns.records import ModeId
from app.engine.lanes import warband_lane
from app.engine.play import Play
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.campaign.fight_sheet import BEGIN_FIGHT, ENTER_RESULT
from app.engine.service.devices.records import Device
from app.engine.service.offers import Go, ScreenId
from app.engine.service.outcomes import Done, Refused
from app.engine.service.seats import AtTable, Organiser, Player, Public
from app.engine.service.tonight.attendance import ARRANGE_FRIENDLY, MARK_ATTENDANCE
from app.engine.service.tonight.page import tonight_page
from app.engine.service.tonight.tables import MOVE_TO_TABLE
from app.engine.warbands.records import Warband
from tests.club import offer_named, offers_in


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


def league_of(*names):
    def build(session):
        session.do(begin_campaign, "Club", ModeId.LEAGUE)
        for name in names:
            session.do(Play.put, Warband(id=name, name=name, colour="#AA0000", emblem="crown"))

    return build


def board(game, seat=None):
    return game.page(seat or Organiser(), tonight_page())


def plan(game):
    return {"".join(s.id for s in t.card.sides): (t.number, t.game) for t in board(game).tables}


def arranged(club, *pairs):
    game = club(league_of(*"ABCDEF"))
    return game, [game.service.session.do(arrange_fight, tuple(pair)) for pair in pairs]


def test_a_second_fight_follows_the_first_and_no_result_moves_another_table(club):
    game, (ab, cd, ef, ac) = arranged(club, "AB", "CD", "EF", "AC")
    assert plan(game) == {"AB": (1, 1), "CD": (2, 1), "EF": (3, 1), "AC": (1, 2)}
    battle = game.do(Player("E"), BEGIN_FIGHT(ef)).subject
    assert table_numbers(game.state) == {battle: 3}
    game.do(Organiser(), ENTER_RESULT(ab, ("A",)))
    assert plan(game) == {"CD": (2, 1), "EF": (3, 1), "AC": (1, 2)}

    game.do(Organiser(), MOVE_TO_TABLE(ac, 5, True))
    assert plan(game) == {"AC": (5, 1), "EF": (3, 1), "CD": (2, 2)}
    assert isinstance(game.send(Player("C"), MOVE_TO_TABLE(cd, 4)), Refused)
    assert "waits for its battle" in game.send(Organiser(), MOVE_TO_TABLE(ef, 4)).reason
    assert isinstance(game.service.undo(Organiser(), warband_lane("B")), Done)
    assert set(plan(game)) == {"AB", "CD", "EF", "AC"}


def test_those_who_came_are_paired_and_an_absent_player_is_carried_over_at_once(club):
    game, _ = arranged(club, "AB", "AC")
    assert not any(each.carry_over for each in board(game).players)
    game.service.session.do(Play.put, Device(id="0" * 32, seat=Player("B")))
    game.service.session.do(Play.put, Device(id="1" * 32, seat=Player("E"), evening="2020-01-01"))
    game.do(Player("D"), MARK_ATTENDANCE("D", True))
    assert isinstance(game.send(Player("D"), MARK_ATTENDANCE("E", True)), Refused)
    assert [each.badge.id for each in board(game).players if each.here] == ["B", "D"]
    assert board(game).friendlies[0].to == ARRANGE_FRIENDLY("D", ("B",))

    game.do(Organiser(), offer_named(board(game), "Carry over for A"))
    assert plan(game) == {"AB": (0, 1), "AC": (0, 1)}
    assert not board(game, Player("E")).friendlies[0].open
    game.do(Player("D"), board(game, Player("D")).friendlies[0])
    assert plan(game)["DB"] == (1, 1) and not board(game).friendlies


def test_the_board_says_who_owes_an_order_and_proposes_nothing_before_the_orders_are_out(club):
    game = club(SAMPLES["fog"])
    first, *others = players(game)
    for seat in players(game):
        game.do(seat, MARK_ATTENDANCE(seat.warband, True))
    game.do(first, game.page(first, Go(ScreenId.CAMPAIGN)).offers[0])
    page = board(game, Public())
    owing = [each.badge.id for each in page.players if "an order" in each.owes]
    assert owing == [seat.warband for seat in others] and not page.friendlies
