"""Campaigns played through the pages alone, and undo by lane."""

import random

import pytest

from app.engine.battle.records import Battle
from app.engine.battle.rules import TurnSystem
from app.engine.battle.scenarios.choosing import scenario_table
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war.corrections import correct_holder
from app.engine.lanes import CAMPAIGN_LANE, EVERY_LANE, warband_lane
from app.engine.play import Calendar
from app.engine.service.battle.alliances import battle_alliances_page
from app.engine.service.campaign.chat import paste_page
from app.engine.service.campaign.fight_sheet import BEGIN_FIGHT, ENTER_RESULT, FightPage, fight_page
from app.engine.service.campaign.fog_of_war.orders import PLAN_MARCH
from app.engine.service.campaign.organiser import scenario_tables_form
from app.engine.service.campaign.page import order_of_play
from app.engine.service.campaign.parts import Tool
from app.engine.service.campaign.turf_war.orders import ORDER_PIN
from app.engine.service.campaign.turf_war.turn import REVEAL_ORDERS
from app.engine.service.forms import Form
from app.engine.service.offers import Address, Call, Go, ScreenId
from app.engine.service.outcomes import Done, Refused
from app.engine.service.seats import Organiser, Player, Public
from app.engine.warbands.records import Warband
from tests.club import offer_named
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.engine.service.campaign.campaigns import (
    ELVES,
    MEN,
    ORCS,
    RATS,
    founded,
    laid_out,
    screen,
    three_in_the_fog,
    turf_war,
)

TABLE = Organiser()


def follow(night, seat, target, chance):
    while isinstance(target, Address):
        page = night.page(seat, target)
        if isinstance(page, FightPage):
            target = chance.choice(page.sides).won.to
        elif isinstance(page, Form):
            target = page.filled({"number": 0})
        else:
            target = chance.choice(page.offers).to
    if isinstance(target, Call):
        night.do(seat, target)


@pytest.mark.parametrize("mode", [ModeId.TURF_WAR, ModeId.FOG_OF_WAR])
def test_phones_alone_play_five_turns_by_tapping_places_and_the_green_button(club, mode):
    night, chance = club(founded(mode)), random.Random(mode)
    players = [Player(band.id) for band in night.state.all(Warband)]
    for _ in range(300):
        if night.state.one(Calendar).turn > 5:
            break
        seat = next((each for each in players if screen(night, each).offers), TABLE)
        page = screen(night, seat)
        if (held := page.map.placement) and held.offers and chance.random() < 0.9:
            page = screen(night, seat, place=chance.choice(list(held.offers)))
        follow(night, seat, page.offers[0].to, chance)
        assert not list(mode_of(night.state).problems(night.state))
        assert not order_of_play(night.service.look(Public())).offers
    assert night.state.one(Calendar).turn == 6


def test_what_waits_for_a_warband_is_offered_to_its_own_seat_alone(club):
    night = club(turf_war())
    play = order_of_play(night.service.look(Player(MEN)))
    assert [[offer.label for offer in tray.waiting] for tray in play.warbands] == [
        [],
        ["Orders for Men"],
        [],
        [],
    ]
    assert play.warbands[1].waiting[0].to.screen is ScreenId.CAMPAIGN


def test_a_tapped_street_says_what_it_is_worth_or_why_it_is_out_of_reach(club):
    night, rats = club(turf_war()), Player(RATS)
    near, far = (screen(night, rats, place=street) for street in ("14", "30"))
    assert near.offers[0].label == "Seal: pin street 14"
    assert near.place.lines[0] == "Worth 1 VP, and 3 gc a turn"
    assert "does not touch" in far.place.objection and "Worth 2 VP" in far.place.lines[0]
    assert far.offers[0].label == "Pass: place no pin"


def two_street_fights(session):
    turf_war()(session)
    session.do(correct_holder, "7", ORCS, "test")


def test_an_order_is_in_its_warbands_lane_and_the_reveal_in_everyones(club):
    night = club(turf_war())
    night.do(Player(RATS), ORDER_PIN(RATS, "14"))
    assert night.service.session.last_step(EVERY_LANE).lanes == {warband_lane(RATS)}
    night.do(TABLE, REVEAL_ORDERS())
    assert isinstance(night.service.undo(Player(RATS), warband_lane(RATS)), Refused)
    fog = club(laid_out(three_in_the_fog()))
    fog.do(Player("A"), PLAN_MARCH("A", Tool.MOVE, "39"))
    assert fog.service.session.last_step(EVERY_LANE).lanes == {warband_lane("A")}


def test_one_streets_result_is_undone_although_another_table_has_settled_since(club):
    night = club(two_street_fights)
    for warband, street in ((RATS, "14"), (MEN, "14"), (ELVES, "7")):
        night.do(Player(warband), ORDER_PIN(warband, street))
    night.do(TABLE, REVEAL_ORDERS())
    first, second = open_fights(night.state)
    for fight in (first, second):
        night.do(TABLE, ENTER_RESULT(fight.id, fight.sides[:1]))
    assert isinstance(night.service.undo(TABLE, warband_lane(first.sides[0])), Done)
    assert open_fights(night.state) == (first,)


def test_a_result_in_the_fog_holds_another_only_once_it_moves_the_stage_on(club):
    laid = Fog()
    for name, at in zip("ABCDEF", ("18", "17", "3", "33", "43", "5"), strict=True):
        laid.band(name, at)
    laid.march(A="17", C="33", E="5")
    night = club(laid_out(laid))
    first, second, third = laid.fights
    lane = warband_lane(first.sides[0])
    for fight in (first, second):
        night.do(TABLE, ENTER_RESULT(fight.id, fight.sides[:1]))
    assert isinstance(night.service.undo(TABLE, lane), Done)
    for fight in (first, third):
        night.do(TABLE, ENTER_RESULT(fight.id, fight.sides[:1]))
    assert EVERY_LANE in night.service.session.last_step(lane).lanes
    night.service.undo(TABLE, CAMPAIGN_LANE)
    assert open_fights(night.state) == (third,)


def test_a_new_fog_campaign_fights_in_ordinary_turns_and_a_table_may_choose_others(club):
    night = club(founded(ModeId.FOG_OF_WAR, "AB"))
    chance = random.Random(1)
    while not open_fights(night.state):
        players = (Player(band.id) for band in night.state.all(Warband) if not band.npc)
        seat = next((each for each in players if screen(night, each).offers), TABLE)
        follow(night, seat, screen(night, seat).offers[0].to, chance)
    sheet = night.page(TABLE, fight_page(open_fights(night.state)[0].id))
    assert sheet.turns.label == "Classic turns…"
    assert "A truce" not in [offer.label for offer in sheet.unplayed]
    shown = night.do(TABLE, offer_named(night.page(TABLE, sheet.turns.to), "Initiative cards"))
    (battle,) = night.state.all(Battle)
    assert (shown, battle.rules.turn_system) == (
        Go(ScreenId.BATTLE, battle.id),
        TurnSystem.INITIATIVE_CARDS,
    )


def test_a_battles_alliances_sheet_names_the_ban_on_green_with_red(club):
    laid = Fog()
    for name, at, list_id in (("A", "18", "reikland"), ("B", "29", "skaven"), ("C", "39", "")):
        laid.band(name, at, list_id=list_id)
    laid.march(A="17", B="17", C="17")
    night = club(laid_out(laid))
    battle = night.do(TABLE, BEGIN_FIGHT(laid.fight.id)).subject
    sheet = night.page(TABLE, battle_alliances_page(battle, "A", "B"))
    assert sheet.note == "A is Green and B is Red, and the two never ally."
    assert night.send(TABLE, sheet.offers[0]).reason == sheet.note
    assert not night.page(TABLE, battle_alliances_page(battle, "A", "C")).note


def test_the_organiser_changes_what_the_scenario_tables_roll(club):
    night = club(turf_war())
    rows = {f"rows.empty_two.{face}": "the-pool" for face in range(1, 7)} | {"rows.two.7": ""}
    night.do(TABLE, night.page(TABLE, scenario_tables_form()).filled(rows))
    for warband in (RATS, MEN):
        night.do(Player(warband), ORDER_PIN(warband, "14"))
    night.do(TABLE, REVEAL_ORDERS())
    assert open_fights(night.state)[0].scenario == "the-pool"
    assert scenario_table(night.state, many=False)[5].name == "Roll again"


def test_a_league_chooses_its_setting_once(club):
    night = club(founded(ModeId.LEAGUE))
    menu = night.page(TABLE, offer_named(screen(night), "Choose a setting").to)
    night.do(TABLE, offer_named(menu, "Empire in Flames"))
    league = screen(night).league
    assert league.scoring.startswith("Empire in Flames")
    assert "Choose a setting" not in [offer.label for offer in league.tools]


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("Ana: 10", "Ana's Mob has ordered."),
        ("anas mob - Merchant Mansions", "Ana's Mob has ordered."),
        ("Rat: graveyards", "Rats has ordered."),
        ("Elfs: 7", "Line 1, “Elfs: 7”: It has no code, and does not begin with"),
        ("Elvse: 7", "Did they mean Elves?"),
        ("Men: gravyard", "Did they mean 11 Graveyard?"),
    ],
)
def test_chat_names_are_read_as_people_type_them_and_an_error_quotes_its_line(club, line, read):
    page = club(turf_war()).page(TABLE, paste_page(line))
    assert read in "".join((*page.understood, *page.skipped))
