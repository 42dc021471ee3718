"""A contested street: how its fight breaks out, and where the pins go when it is settled."""

from collections.abc import Sequence
from contextlib import suppress

from app.engine.battle.handover import BattleResult
from app.engine.battle.records import battle_for
from app.engine.campaigns.fights.records import Fight, Settled, put_fight
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.records import TurnEnd
from app.engine.campaigns.turf_war.events import FightSettled, StreetOutcome
from app.engine.campaigns.turf_war.records import Phase, Pin, TurfWarband
from app.engine.campaigns.turf_war.rules import LostPins, TurfWarRules
from app.engine.campaigns.turf_war.scenarios import roll_street_scenario, scenario_name
from app.engine.campaigns.turf_war.streets import (
    forfeit_pin,
    is_playing,
    phase_of,
    phrase_of,
    put_pin,
    restore_pin,
    return_pin,
)
from app.engine.dice.answers import Asked
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import NOBODY, State, in_order

_UNPLAYED: dict[Settled | None, StreetOutcome] = {
    Settled.AWARDED: StreetOutcome.AWARDED,
    Settled.ROLLED_OFF: StreetOutcome.ROLLED_OFF,
}


def break_out(play: Play, street: str) -> None:
    """Make the fight for a street with several pins, and roll its scenario if the app may."""
    pins = sorted(play.where(Pin, street=street), key=lambda p: (p.holds, in_order(p.warband)))
    fight = Fight(
        id=play.new_id(),
        turn=play.turn,
        place=street,
        sides=tuple(pin.warband for pin in pins),
        defender=next((pin.warband for pin in pins if pin.holds), NOBODY),
    )
    # Asking for real dice now would show the orders to a table that could still cancel.
    with suppress(Asked):
        fight = fight.but(scenario=roll_street_scenario(play, fight))
    put_fight(play, fight)
    others = names_of(play, (each for each in fight.sides if each != fight.defender))
    who = f"attacked {name_of(play, fight.defender)}" if fight.defender else "met"
    scenario = f": {scenario_name(play, fight.scenario)}" if fight.scenario else ""
    play.report(Happened(text=f"{others} {who} in {phrase_of(play, street)}{scenario}."))


def losers_of(result: BattleResult) -> list[str]:
    """Those who lose their pins: all but the winners, or in a draw those who routed."""
    if result.winners:
        return [side for side in result.setup.sides if side not in result.winners]
    return [side.warband for side in result.sides if side.routed]


def outcome_of(state: State, fight: Fight) -> StreetOutcome:
    """How a settled fight ended."""
    result = state.find(BattleResult, fight.result)
    if result and not result.winners:
        return StreetOutcome.DRAWN
    if result and len(result.winners) > 1:
        return StreetOutcome.SHARED
    return _UNPLAYED.get(fight.settled, StreetOutcome.WON)


def award_street(play: Play, fight: Fight, winners: Sequence[str], losers: Sequence[str]) -> None:
    """Give the street to the fight's victor, and take the other pins off it."""
    victor, outcome = put_fight(play, fight).victor, outcome_of(play, fight)
    text = _account(play, fight, winners, losers)
    play.report(FightSettled(text=text, street=fight.place, outcome=outcome, victor=victor))
    for pin in play.where(Pin, street=fight.place):
        if pin.warband == victor:
            play.put(pin if pin.holds else pin.but(holds=True, since=play.turn))
        elif pin.warband not in losers:
            return_pin(play, pin)
        else:
            if play.get(TurfWarband, pin.warband).camp == pin.street:
                play.report(Happened(text=f"{name_of(play, pin.warband)} lost their camp."))
            forfeit_pin(play, pin, victor if winners else NOBODY)


def _account(state: State, fight: Fight, winners: Sequence[str], losers: Sequence[str]) -> str:
    where = phrase_of(state, fight.place)
    victor = name_of(state, fight.victor) if fight.victor else "Nobody"
    beaten = names_of(state, losers)
    holding = "held" if fight.victor and fight.victor == fight.defender else "took"
    pins = f" {beaten} lost {'a pin' if len(losers) == 1 else 'a pin each'}." if losers else ""
    match outcome_of(state, fight):
        case StreetOutcome.DRAWN:
            ending = "ended in a truce" if fight.settled is Settled.TRUCE else "was drawn"
            return f"The fight in {where} {ending}. {victor} {holding} it.{pins}"
        case StreetOutcome.SHARED:
            allies = names_of(state, winners)
            return f"{allies} won together in {where}, and {victor} {holding} it.{pins}"
        case StreetOutcome.AWARDED:
            return f"The fight in {where} was awarded to {victor}.{pins}"
        case StreetOutcome.ROLLED_OFF:
            return f"{victor} won the roll-off for {where}.{pins}"
    return f"{victor} won the fight and {holding} {where}.{pins}"


def reopen(play: Play, fight: Fight, result: BattleResult) -> bool:
    """Put the pins back as they stood before a fight's result, if the streets have yet to pay."""
    losers, fate = losers_of(result), play.one(TurfWarRules).lost_pins
    taker = fight.victor if result.winners else NOBODY
    bands = [play.get(TurfWarband, side) for side in fight.sides]
    in_the_tray = {band.id: band.supply for band in bands if band.id != fight.victor}
    if fate is not LostPins.RETURNS_TO_ITS_OWNER:
        in_the_tray |= {band.id: band.lost for band in bands if band.id in losers}
    kept = len(losers) if taker and fate is LostPins.THE_WINNER_KEEPS_IT else 0
    if not (
        phase_of(play) is Phase.FIGHTS
        and fight.turn == play.turn
        and all(is_playing(play, side) for side in fight.sides)
        and [pin.warband for pin in play.where(Pin, street=fight.place)]
        == [fight.victor] * bool(fight.victor)
        and all(in_the_tray.values())
        and all(min(band.supply, band.kept) >= kept for band in bands if band.id == taker)
    ):
        return False
    for side in in_the_tray:
        if side in losers:
            restore_pin(play, side, taker)
        holds = side == fight.defender
        since = _held_since(play, side, fight.place) if holds else 0
        put_pin(play, side, fight.place, holds=holds, since=since)
        rows = (row for end in play.all(TurnEnd)[-1:] for row in end.standings)
        band = play.get(TurfWarband, side)
        if (
            holds
            and not band.camp
            and any((r.warband, r.base) == (side, fight.place) for r in rows)
        ):
            play.put(band.but(camp=fight.place))
    return True


def _held_since(state: State, warband: str, street: str) -> int:
    """The first turn of the warband's unbroken hold on a street, by the recorded standings."""
    since = 0
    for end in reversed(state.all(TurnEnd)):
        if not any(row.warband == warband and street in (row.holds or ()) for row in end.standings):
            break
        since = max(1, end.turn)
    return since


def withdraw_from(play: Play, fight: Fight, warband: str) -> None:
    """A warband whose pin is already gone leaves a fight. A lone rival takes the street."""
    # The battle's rules are kept off the path to the first paint.
    from app.engine.battle.ending import abandon_battle

    if battle := battle_for(play, fight.id):
        abandon_battle(play, battle.id)
    rest = tuple(each for each in fight.sides if each != warband)
    fight = fight.but(sides=rest, defender=NOBODY if fight.defender == warband else fight.defender)
    if len(rest) == 1:
        award_street(
            play, fight.but(settled=Settled.AWARDED, victor=rest[0], carried=False), rest, ()
        )
    else:
        put_fight(play, fight.but(scenario=roll_street_scenario(play, fight)))
