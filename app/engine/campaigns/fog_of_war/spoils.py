"""After the fighting: injuries, exploration, looting and trade.

Injuries and experience follow each battle. Its exploration waits until the retreats are over,
so that a player knows where the warband stands before sending heroes shopping instead.
"""

from collections.abc import Sequence

from app.engine.aftermath.guide import play_out
from app.engine.aftermath.progress import has_roster, next_job, steps_left, unfinished
from app.engine.aftermath.records import (
    FIGHT_STEPS,
    TRADE_STEPS,
    Aftermath,
    Job,
    Step,
    Summary,
    Terms,
)
from app.engine.aftermath.sequence import begin_aftermath, open_trading
from app.engine.aftermath.truce import awaited_for_truce
from app.engine.battle.handover import BattleResult
from app.engine.campaigns.fog_of_war.departures import leave_city
from app.engine.campaigns.fog_of_war.ground import (
    bands_playing,
    fights_are_over,
    has_battle,
    is_npc,
    march_of,
    phase_of,
)
from app.engine.campaigns.fog_of_war.looting import loot
from app.engine.campaigns.fog_of_war.news import Deed, proclaim
from app.engine.campaigns.fog_of_war.npcs.fanatics import disperse, has_lost_its_prophet
from app.engine.campaigns.fog_of_war.npcs.ranks import replace_losses
from app.engine.campaigns.fog_of_war.place_rules import as_trading_opens, at_the_market
from app.engine.campaigns.fog_of_war.points import points_of
from app.engine.campaigns.fog_of_war.records import Order, Phase, ShoppingTrip, Status
from app.engine.campaigns.fog_of_war.routes import refund_work
from app.engine.campaigns.fog_of_war.trips import (
    RULE,
    TRIP_PRICE,
    check_trip,
    recall_the_fallen,
    set_out,
    shoppers_of,
)
from app.engine.campaigns.names import name_of
from app.engine.campaigns.secrecy import in_private
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Calendar, Play
from app.engine.state import NOBODY, State
from app.engine.warbands.roster import heroes_of, market_of

NO_RECRUITS = "Recruits are found only by a hero who is sent to a settlement."


def close_hiring(play: Play, warband: str) -> None:
    play.put(market_of(play, warband).but(hiring_closed=NO_RECRUITS, bargains=()))


def tend_wounds(play: Play, result: BattleResult) -> None:
    sides = [side.warband for side in result.sides]
    terms = {
        warband: Terms(
            steps=(Step.INJURIES, Step.EXPERIENCE) if result.side(warband).fielded else (),
            loot_counts_as_found=True,
            shared_with=tuple(other for other in sides if result.truce and other != warband),
            secret=is_npc(play, warband),
        )
        for warband in sides
    }
    begin_aftermath(play, result, terms)
    for warband in sides:
        if is_npc(play, warband):
            play_out_npc(play, warband)
        else:
            close_hiring(play, warband)


def play_out_npc(play: Play, npc: str) -> None:
    with play.scope(audience=(npc,)):
        play_out(play, npc)


def _explorations(state: State, warband: str) -> list[Aftermath]:
    """One for each battle. An amended result may have added another sequence, for its injuries."""
    battles = march_of(state, warband).battles
    sequences = (state.where(Aftermath, warband=warband, battle=battle) for battle in battles)
    return [each[0] for each in sequences if each]


def begin_trading(play: Play) -> None:
    if not fights_are_over(play):
        raise Refusal("Trading begins when the turn's fights are over.")
    play.report(Edited(text=f"The trading of turn {play.turn} began."))
    play.put(play.one(Calendar).but(phase=Phase.TRADING))
    for band in bands_playing(play):
        if not march_of(play, band.id).trading:
            open_spoils(play, band.id)
        as_trading_opens(play, band.id)
    settle_npcs(play)


def open_spoils(play: Play, warband: str) -> None:
    """It loots, or may explore for each of its battles, and then trades."""
    order = play.find(Order, warband)
    if has_battle(play, warband):
        recall_the_fallen(play, warband)
        if order and order.work:
            refund_work(play, warband, "it had a battle to fight")
    elif not (order and order.work):
        loot(play, warband)
    for sequence in _explorations(play, warband):
        steps = (*sequence.terms.steps, Step.EXPLORATION)
        terms = sequence.terms.but(steps=steps, away=shoppers_of(play, warband))
        play.put(sequence.but(terms=terms, jobs=(*sequence.jobs, Job.EXPLORE, Job.KEEP_DICE)))
        play.put(play.get(Summary, sequence.id).but(after=None))
    open_trading(play, warband, _trade_terms(play, warband))


def _trade_terms(state: State, warband: str) -> Terms:
    shoppers = shoppers_of(state, warband)
    return Terms(
        steps=TRADE_STEPS,
        searchers=shoppers,
        no_recruits="" if shoppers else NO_RECRUITS,
        secret=is_npc(state, warband),
    )


def settle_npcs(play: Play) -> None:
    """The NPCs explore, sell all their wyrdstone and replace their losses.

    One that explores with a player under a truce waits for that player.
    """
    npcs = [band.id for band in bands_playing(play) if is_npc(play, band.id)]
    waiting = None
    while waiting != (waiting := [unfinished(play, npc) for npc in npcs]):
        for npc in npcs:
            play_out_npc(play, npc)
    for npc in npcs:
        if has_lost_its_prophet(play, npc):
            disperse(play, npc)
        elif not unfinished(play, npc):
            with play.scope(audience=(npc,)):
                replace_losses(play, npc)
            if has_roster(play, npc) and not heroes_of(play, npc):
                leave_city(play, npc, Status.DESTROYED)
                proclaim(
                    play, Deed.DESTROYED, f"{name_of(play, npc)} has no hero left, and is gone."
                )


def still_busy(state: State) -> tuple[str, ...]:
    """The players with injuries, experience or exploration to roll. Trade holds nobody up."""
    return tuple(
        band.id
        for band in bands_playing(state)
        if not is_npc(state, band.id)
        and any(
            s in FIGHT_STEPS for each in unfinished(state, band.id) for s in steps_left(state, each)
        )
    )


def next_to_explore(state: State) -> str:
    """A player who has rolls to make, and need not wait for the other side of a truce."""
    busy = still_busy(state)
    free = (each for each in busy if not _waits_for_a_player(state, each))
    return next(free, busy[0] if busy else NOBODY)


def _waits_for_a_player(state: State, warband: str) -> bool:
    sequence = unfinished(state, warband)[0]
    return next_job(state, sequence) is Job.EXPLORE and bool(awaited_for_truce(state, sequence))


def _yet_to_explore(state: State, warband: str) -> bool:
    sequences = _explorations(state, warband)
    return bool(sequences) and all(Job.EXPLORE in sequence.jobs for sequence in sequences)


def at_market(state: State) -> tuple[str, ...]:
    """The players who have paid for a trip, and have not finished their trade."""
    return tuple(
        trip.id for trip in state.all(ShoppingTrip) if trip.heroes and unfinished(state, trip.id)
    )


def may_send_explorers(state: State, warband: str) -> bool:
    """Whether heroes can still go shopping in place of this turn's exploration."""
    march = march_of(state, warband)
    early = march.trading and not march.beaten
    trading = (early or phase_of(state) is Phase.TRADING) and not is_npc(state, warband)
    return trading and _yet_to_explore(state, warband) and not state.find(ShoppingTrip, warband)


def send_explorers(play: Play, warband: str, heroes: Sequence[str], market: str) -> None:
    if not may_send_explorers(play, warband):
        reason = "Heroes go shopping once a turn: with the orders, or before the warband explores."
        raise Refusal(reason, RULE)
    play.report(Edited(text=f"{name_of(play, warband)} gave its heroes their errands."))
    with in_private(play, warband):
        check_trip(play, warband, heroes, market)
    price, points = TRIP_PRICE * len(heroes), points_of(play, warband)
    if price > points:
        raise Refusal(f"The trip costs {price} CP, and the warband has {points}.", RULE)
    set_out(play, warband, heroes, market)
    for sequence in _explorations(play, warband):
        play.put(sequence.but(terms=sequence.terms.but(away=shoppers_of(play, warband))))
    open_trading(play, warband, _trade_terms(play, warband))
    at_the_market(play, warband)
