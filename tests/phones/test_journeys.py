"""A whole turn on phones, with nobody at the laptop once they are let in."""

from contextlib import ExitStack

import pytest

from app.engine.aftermath.records import Job
from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Battle, Condition, Fighter
from app.engine.campaigns.beginning import found_campaign
from app.engine.campaigns.fog_of_war import ground
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war import streets
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.corrections import correct_holder
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.play import Calendar
from app.engine.service.aftermath.commands import job_at_hand
from app.engine.warbands.ledger import gold
from app.engine.warbands.mustering import Muster, Start
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import leader_of
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.engine.service.campaign.campaigns import laid_out
from tests.phones.browser import Phones, running_chromium
from tests.phones.evening import Evening, next_step, offer_to, tab, take

LISTS = ("undead", "skaven", "reikland", "marienburg")
AT_THE_TABLE = ("advance_battle",)


@pytest.fixture
def evening(laptop, meanwhile, home):
    """`evening(build)` has let everyone in."""
    browser = ExitStack()
    phones = Phones(meanwhile(browser.enter_context, running_chromium()))

    def begin(build):
        evening = Evening(laptop.start_on(build), phones)
        meanwhile(evening.knock)
        evening.let_in()
        meanwhile(lambda: [phone.live() for phone in phones.all])
        return evening

    yield begin
    meanwhile(browser.close)
    assert not [error for phone in phones.all for error in phone.errors]
    assert not (home / "errors.log").exists(), (home / "errors.log").read_text("utf-8")


def give_orders(evening, places):
    for phone, place in zip(evening.players.values(), places, strict=True):
        phone.caught_up().tap("#green")
        if place:
            phone.tap(f"#place-{place}")
        phone.tap("#green")
    evening.press_on(lambda state: len(state.all(Battle)) == 2, but=AT_THE_TABLE)


def fight(evening):
    """Both battles at once. The first and third players each fell a model, and win."""
    bands = list(evening.players)
    pairs = bands[:2], bands[2:]
    tables = [[evening.players[side] for side in pair] for pair in pairs]
    for phone in evening.players.values():
        tab(phone.caught_up(), "battle")
    evening.press_on(lambda state: all(battle.round for battle in state.all(Battle)))
    for _, loser in tables:
        take(loser, next_step(loser))
    for (_, beaten), (winner, loser) in zip(pairs, tables, strict=True):
        victim = evening.state.where(Fighter, warband=beaten)[1].id
        winner.caught_up().tap("#sides button:not([aria-current])")
        winner.tap(f"[name='=model'][value='{victim}']:not([hidden])").tap("[data-key=o]")
        if (step := next_step(winner)).kind == "answer":
            take(winner, step)
        assert evening.state.get(Fighter, victim).condition is Condition.OUT
        loser.sees("1 of", "#sides")
    for (victor, _), (winner, _) in zip(pairs, tables, strict=True):
        winner.tap(offer_to(winner, "end_battle_page"))
        winner.tap(f"#form label:has([value='{victor}'])").tap("#green")
    assert len(evening.state.all(Battle)) == 2, "A result needs the other side's tap."
    evening.press_on(lambda state: not state.all(Battle), but=AT_THE_TABLE)
    winners = {result.winners for result in evening.state.all(BattleResult)}
    assert winners == {(victor,) for victor, _ in pairs}


def trade_and_end_the_turn(evening):
    buyer = next(iter(evening.players))
    turn, phone = evening.state.one(Calendar).turn, evening.players[buyer]
    evening.press_on(lambda state: job_at_hand(state, buyer) is Job.RECRUIT)
    purse = gold(evening.state, buyer)
    phone.caught_up().tap(offer_to(phone, "roster"))
    phone.tap(f"#w{leader_of(evening.state, buyer).id}").tap(offer_to(phone, "market_page"))
    phone.tap("Buy Club")
    assert gold(evening.state, buyer) == purse - 3
    phone.tap("Tonight")
    evening.press_on(lambda state: state.one(Calendar).turn > turn)
    assert not list(mode_of(evening.state).problems(evening.state))


def turf_war(session):
    plans = [Muster(name=each.title(), list_id=each, start=Start.STARTER) for each in LISTS]
    session.do(found_campaign, "Night", ModeId.TURF_WAR, plans)
    session.do(begin_war, CityMap(ruined_city()), TurfWarRules(), ("2", "4", "6", "8"))
    session.do(correct_holder, "7", session.state.all(Warband)[-1].id, "Taken last week")


def in_the_fog():
    fog = Fog()
    for name, at, list_id in zip("ABCD", ("18", "17", "3", "33"), LISTS, strict=True):
        fog.band(name, at, list_id=list_id, heroes=2, henchmen=3, points=2)
    return laid_out(fog)


def test_four_players_play_a_turf_war_turn(evening, meanwhile):
    night = evening(turf_war)
    meanwhile(give_orders, night, ("14", "14", "7", ""))
    meanwhile(fight, night)
    meanwhile(trade_and_end_the_turn, night)
    first, _, third, _ = night.players
    assert "14" in streets.held_by(night.state, first)
    assert "7" in streets.held_by(night.state, third)


def test_four_players_play_a_fog_of_war_turn(evening, meanwhile):
    night = evening(in_the_fog())
    meanwhile(give_orders, night, ("17", "", "33", ""))
    meanwhile(fight, night)
    meanwhile(trade_and_end_the_turn, night)
    assert "17" in ground.held_by(night.state, "A") and "33" in ground.held_by(night.state, "C")
