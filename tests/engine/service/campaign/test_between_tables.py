"""Nobody waits for another table in the fog, and nobody learns anything by it."""

import pytest

from app.engine.aftermath.progress import unfinished
from app.engine.aftermath.records import Job
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fights.starting import arrange_fight
from app.engine.campaigns.fog_of_war.early_trade import may_trade_early
from app.engine.campaigns.fog_of_war.fights import make_fight
from app.engine.campaigns.fog_of_war.records import Cause, FightStage, Phase, Resolution
from app.engine.campaigns.records import ModeId
from app.engine.lanes import warband_lane
from app.engine.play import Calendar, Play
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.aftermath.commands import SELL_SHARDS, TAKE_STEP
from app.engine.service.aftermath.page import aftermath_page
from app.engine.service.campaign.fight_sheet import AWARD_FIGHT, ENTER_RESULT, fight_page
from app.engine.service.campaign.fog_of_war.fight_sheet import SPEND_NPC_GOLD
from app.engine.service.campaign.fog_of_war.turn import (
    BEGIN_TRADING,
    LEAVE_THE_FIGHTING,
    READ_REPORT,
)
from app.engine.service.devices.records import Device
from app.engine.service.display.room import room_page
from app.engine.service.offers import Go, ScreenId
from app.engine.service.outcomes import Done, Refused
from app.engine.service.questions import question_page
from app.engine.service.seats import Organiser, Player, Public, lanes_of
from app.engine.service.tonight.page import tonight_page
from app.engine.warbands.ledger import book, shards
from app.engine.warbands.records import LedgerEntry
from tests.club import offer_named
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.engine.service.campaign.campaigns import (
    RATS,
    founded,
    laid_out,
    screen,
    three_in_the_fog,
    turf_war,
)


def two_tables(**moves):
    """C and D are still fighting. A is at home, and B can walk into A's 39."""
    fog = Fog()
    fog.band("A", "17", "39", list_id="reikland")
    fog.band("B", "22", list_id="skaven")
    fog.band("C", "3", list_id="undead")
    fog.band("D", "33", list_id="reikland")
    fog.march(C="33", **moves)
    return fog


def test_a_warband_that_nothing_can_reach_loots_once_and_trades_at_once(club):
    fog = two_tables()
    game = club(laid_out(fog))
    assert isinstance(game.send(Player("C"), LEAVE_THE_FIGHTING("C")), Refused)
    game.do(
        Player("A"), offer_named(game.page(Player("A"), tonight_page()), "Explore and trade now")
    )
    assert unfinished(game.state, "A") and not unfinished(game.state, "B")
    game.do(Organiser(), ENTER_RESULT(fog.fight.id, ("C",)))
    game.do(Organiser(), BEGIN_TRADING())
    assert len(game.state.where(LedgerEntry, warband="A", reason="Looting")) == 1


def test_an_intruder_keeps_both_waiting_and_no_other_seat_can_tell(club):
    quiet, raided = two_tables(), two_tables(B="39")
    assert [may_trade_early(quiet.state, each) for each in "ABCD"] == [True, True, False, False]
    assert not any(may_trade_early(raided.state, each) for each in "ABCD")
    twins = club(laid_out(quiet)), club(laid_out(raided))
    for seat in (Public(), Organiser(), Player("C")):
        for address in (tonight_page(), room_page()):
            assert twins[0].page(seat, address) == twins[1].page(seat, address)
        assert screen(twins[0], seat, shared=True) == screen(twins[1], seat, shared=True)
    assert isinstance(twins[0].send(Organiser(), LEAVE_THE_FIGHTING("A")), Refused)


def test_a_player_spends_the_gold_of_the_npc_that_he_is_about_to_fight(club):
    fog = Fog()
    fog.band("A", "17", list_id="reikland")
    fog.band("B", "3", list_id="reikland")
    fog.band("N", "40", list_id="skaven", npc=True)
    fog.do(book, "N", "Saved", gold=100)
    fog.put(fog.state.one(Calendar).but(phase=Phase.FIGHTS), Resolution(stage=FightStage.MEETINGS))
    fight = fog.do(make_fight, Cause.RUSH, "40", ("A", "N")).id
    game = club(laid_out(fog))
    assert isinstance(game.send(Player("B"), SPEND_NPC_GOLD(fight)), Refused)
    market = game.do(Player("A"), game.page(Player("A"), fight_page(fight)).offers[0])
    assert not game.page(Player("B"), market).offers
    while not (page := game.page(Player("A"), aftermath_page("N"))).shopping:
        game.do(Player("A"), page.offers[0])
    assert game.service.look(Player("A")).may(page.offers[0].to)
    game.do(Player("A"), page.offers[0])
    assert warband_lane("N") not in lanes_of(game.state, Player("A"))


def test_a_fights_sheet_first_lists_the_trade_that_would_lapse(club):
    game = club(SAMPLES["turf-war"])
    fight = open_fights(game.state)[1]
    rats, men = (shards(game.state, side) for side in fight.sides)
    warning = game.page(Organiser(), fight_page(fight.id)).warning
    assert f"for Skaven, the sale of {rats} shards" in warning
    assert f"for Reiklanders, the sale of {men} shards" in warning


def test_a_table_that_is_trading_does_not_block_another_tables_undo(club):
    game = club(SAMPLES["turf-war"])
    one, other = open_fights(game.state)
    game.do(Organiser(), AWARD_FIGHT(one.id), replies=[one.sides[0]])
    game.do(Organiser(), AWARD_FIGHT(other.id), replies=[other.sides[0]])
    game.do(Player(other.sides[0]), SELL_SHARDS(other.sides[0], 1))
    assert isinstance(game.service.undo(Organiser(), warband_lane(one.sides[0])), Done)
    assert open_fights(game.state) == (one,)


@pytest.mark.parametrize(
    ("build", "on_phone", "then"),
    [(turf_war(), RATS, "Men"), (laid_out(three_in_the_fog()), "A", "B")],
)
def test_the_laptop_goes_first_to_those_who_have_no_phone(club, build, on_phone, then):
    game = club(build)
    game.service.session.do(Play.put, Device(id="0" * 32, seat=Player(on_phone)))
    assert screen(game, shared=True).offers[0].label == f"Orders for {then}"


def test_a_result_that_waits_for_a_player_with_no_phone_is_the_laptops_next_step(club):
    game = club(founded(ModeId.LEAGUE))
    fight = game.service.session.do(arrange_fight, ("1", "2"))
    asking = game.send(Player("1"), ENTER_RESULT(fight, ("1",)))
    assert screen(game, shared=True).offers[0].to == question_page(asking.id)
    game.service.session.do(Play.put, Device(id="0" * 32, seat=Player("2")))
    assert screen(game, shared=True).offers[0].to != question_page(asking.id)


def test_the_green_button_leads_a_phone_to_its_injuries(club):
    fog = two_tables()
    game, (hero,) = club(laid_out(fog)), fog.heroes("D")
    game.do(
        Organiser(), ENTER_RESULT(fog.fight.id, ("C",)), replies=["no", (f"{hero}/1",), "-", ()]
    )
    assert screen(game, Player("D")).offers[0].to == Go(ScreenId.AFTERMATH, "D")


def test_nobody_is_led_to_trade_on_the_laptop_while_others_wait_to_defend(club):
    fog = Fog()
    fog.prompt = False
    for name, *places in (("A", "17", "39"), ("B", "3", "33"), ("C", "14", "26"), ("D", "22")):
        fog.band(name, *places, list_id="reikland")
    fog.march(D="39")
    game = club(laid_out(fog))
    game.do(Player("B"), screen(game, Player("B")).offers[0])
    assert screen(game, Player("B")).offers[0].to == LEAVE_THE_FIGHTING("B")
    page = screen(game, Player("B"), shared=True)
    assert page.offers[0].to.seat == Player("A")
    assert [each.to for each in page.map.lesser] == [LEAVE_THE_FIGHTING("B")]


def test_the_laptop_goes_straight_to_an_explorers_cover(club):
    fog = two_tables()
    game = club(laid_out(fog))
    game.do(Organiser(), ENTER_RESULT(fog.fight.id, ("C",)), replies=["yes"])
    game.do(Organiser(), BEGIN_TRADING())
    for warband in "ABCD":
        game.do(Player(warband), READ_REPORT(warband))
    game.do(Organiser(), TAKE_STEP("C", Job.EXPERIENCE))
    (tray,) = (each for each in screen(game, shared=True).map.trays if each.id == "C")
    assert [each.to.seat for each in tray.waiting] == [Player("C")]
