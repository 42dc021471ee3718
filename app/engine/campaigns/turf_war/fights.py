"""A contested street: how its fight begins, and each way in which it can be settled."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from app.engine.battle.records import battle_for
from app.engine.battle.scenarios.catalogue import scenario_named
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.turf_war.events import FightCarried, FightSettled
from app.engine.campaigns.turf_war.missions import count_pin_taken, review_missions
from app.engine.campaigns.turf_war.records import Band, Fight, Outcome, Pin
from app.engine.campaigns.turf_war.scenarios import roll_scenario, scenario_name
from app.engine.campaigns.turf_war.streets import forfeit_pin, phrase_of, require_war, return_pin
from app.engine.city.records import City, in_order
from app.engine.dice.answers import Asked
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import State

_ROLL_OFF = "roll-off"


def break_out(play: Play, street: str) -> None:
    """Make the fight for a street with several pins, and roll its scenario if the app may."""
    pins = sorted(play.where(Pin, street=street), key=lambda p: (p.holds, in_order(p.warband)))
    fight = Fight(
        id=play.new_id(),
        turn=play.turn,
        street=street,
        warbands=tuple(pin.warband for pin in pins),
        holder=next((pin.warband for pin in pins if pin.holds), ""),
    )
    # Asking for real dice now would show the orders to a table that could still cancel.
    with suppress(Asked):
        fight = fight.but(scenario=roll_scenario(play, fight))
    play.put(fight)
    others = names_of(play, (each for each in fight.warbands if each != fight.holder))
    who = f"{others} attacked {name_of(play, fight.holder)}" if fight.holder else f"{others} met"
    scenario = f": {scenario_name(play, fight.scenario)}" if fight.scenario else ""
    play.report(Happened(text=f"{who} in {phrase_of(play, street)}{scenario}."))


def roll_for_fight(play: Play, fight_id: str) -> Fight:
    """Roll the fight's scenario, unless it has one."""
    fight = waiting_fight(play, fight_id)
    if not fight.scenario:
        fight = play.put(fight.but(scenario=roll_scenario(play, fight)))
        where, scenario = phrase_of(play, fight.street), scenario_name(play, fight.scenario)
        play.report(Happened(text=f"The fight in {where} is {scenario}."))
    return fight


def waiting_fight(state: State, fight_id: str) -> Fight:
    require_war(state)
    fight = state.get(Fight, fight_id)
    if fight.outcome is not None:
        raise Refusal(f"The fight in {phrase_of(state, fight.street)} is already settled.")
    return fight


def choose_scenario(play: Play, fight_id: str, scenario: str) -> None:
    """The organiser's word on what is played."""
    fight = waiting_fight(play, fight_id)
    if battle_for(play, fight_id):
        raise Refusal("Its battle is under way. Change the scenario on the battle screen.")
    if scenario != fight.scenario:
        play.put(fight.but(scenario=scenario))
        where, name = phrase_of(play, fight.street), scenario_named(play, scenario).name
        play.report(Happened(text=f"The organiser chose {name} for {where}."))


def carry_over(play: Play, fight_id: str) -> None:
    """Let the turn go on without this fight. Its street is frozen until it is played."""
    fight = waiting_fight(play, fight_id)
    play.put(fight.but(carried=True))
    text = f"The fight in {phrase_of(play, fight.street)} was carried over to a later turn."
    play.report(FightCarried(text=text, street=fight.street))


def award_fight(play: Play, fight_id: str, winner: str) -> None:
    """Give an unplayed fight to one side."""
    fight = waiting_fight(play, fight_id)
    _require_sides(play, fight, [winner])
    clear_table(play, fight_id)
    _resolve(play, fight, Outcome.AWARDED, victor=winner, winners=[winner])


def roll_off_fight(play: Play, fight_id: str) -> None:
    fight = waiting_fight(play, fight_id)
    clear_table(play, fight_id)
    winner = _roll_off(play, fight, fight.warbands)
    _resolve(play, fight, Outcome.ROLLED_OFF, victor=winner, winners=[winner])


def settle_fight(
    play: Play, fight_id: str, winners: Sequence[str], routed: Collection[str] = ()
) -> None:
    """Take a played fight's result. No winner is a draw, and several share the win."""
    fight = waiting_fight(play, fight_id)
    _require_sides(play, fight, [*winners, *routed])
    clear_table(play, fight_id)
    winners = tuple(dict.fromkeys(winners))
    if not winners:
        victor = "" if fight.holder in routed else fight.holder
        _resolve(play, fight, Outcome.DRAWN, victor=victor, winners=(), routed=routed)
    elif len(winners) == 1:
        _resolve(play, fight, Outcome.WON, victor=winners[0], winners=winners)
    else:
        _resolve(play, fight, Outcome.SHARED, victor=_share(play, fight, winners), winners=winners)


def _require_sides(state: State, fight: Fight, warbands: Sequence[str]) -> None:
    for warband in warbands:
        if warband not in fight.warbands:
            where = phrase_of(state, fight.street)
            raise Refusal(f"{name_of(state, warband)} has no part in the fight in {where}.")


def clear_table(play: Play, fight_id: str) -> None:
    """Before a fight is decided by hand. Only the organiser calls off a battle for that."""
    if battle_for(play, fight_id):
        reason = "Its battle is under way. End it on the battle screen, or it will be called off."
        play.require(False, reason, rule="One result a fight")
        _call_off_battle(play, fight_id)


def _call_off_battle(play: Play, fight_id: str) -> None:
    from app.engine.battle.ending import abandon_battle

    if battle := battle_for(play, fight_id):
        abandon_battle(play, battle.id)


def _roll_off(play: Play, fight: Fight, warbands: Sequence[str]) -> str:
    from app.engine.battle.scenarios.choosing import roll_off

    return roll_off(play, warbands, f"Roll-off for {phrase_of(play, fight.street)}")


def _share(play: Play, fight: Fight, winners: Sequence[str]) -> str:
    where = phrase_of(play, fight.street)
    options = [Option(each, name_of(play, each)) for each in winners]
    chosen = play.choose(
        f"The allies won together. Who takes {where}?",
        [*options, Option(_ROLL_OFF, "Roll off for it")],
    )
    return _roll_off(play, fight, winners) if chosen == _ROLL_OFF else chosen


def _resolve(
    play: Play,
    fight: Fight,
    outcome: Outcome,
    *,
    victor: str,
    winners: Sequence[str],
    routed: Collection[str] = (),
) -> None:
    losers = [
        each for each in fight.warbands if (each not in winners if winners else each in routed)
    ]
    fight = play.put(fight.but(outcome=outcome, victor=victor, carried=False))
    text = _account(play, fight, winners, losers)
    play.report(FightSettled(text=text, street=fight.street, outcome=outcome, victor=victor))
    for pin in play.where(Pin, street=fight.street):
        if pin.warband == victor:
            play.put(pin if pin.holds else pin.but(holds=True, since=play.turn))
        elif pin.warband not in losers:
            return_pin(play, pin)
        else:
            if play.get(Band, pin.warband).camp == pin.street:
                play.report(Happened(text=f"{name_of(play, pin.warband)} lost their camp."))
            forfeit_pin(play, pin, victor if winners else "")
            for winner in winners:
                count_pin_taken(play, winner, pin.warband)
    review_missions(play)


def _account(state: State, fight: Fight, winners: Sequence[str], losers: Sequence[str]) -> str:
    where = state.one(City).place(fight.street).phrase
    victor = name_of(state, fight.victor) if fight.victor else "Nobody"
    beaten = names_of(state, losers)
    holding = "held" if fight.victor and fight.victor == fight.holder else "took"
    pins = f" {beaten} lost {'a pin' if len(losers) == 1 else 'a pin each'}." if losers else ""
    match fight.outcome:
        case Outcome.DRAWN:
            return f"The fight in {where} was drawn. {victor} {holding} it.{pins}"
        case Outcome.SHARED:
            allies = names_of(state, winners)
            return f"{allies} won together in {where}, and {victor} {holding} it.{pins}"
        case Outcome.AWARDED:
            return f"The fight in {where} was awarded to {victor}.{pins}"
        case Outcome.ROLLED_OFF:
            return f"{victor} won the roll-off for {where}.{pins}"
    return f"{victor} won the fight and {holding} {where}.{pins}"


def withdraw_from(play: Play, fight: Fight, warband: str) -> None:
    """A warband whose pin is already gone leaves a fight. A lone rival takes the street."""
    _call_off_battle(play, fight.id)
    rest = tuple(each for each in fight.warbands if each != warband)
    fight = fight.but(warbands=rest, holder="" if fight.holder == warband else fight.holder)
    if len(rest) == 1:
        _resolve(play, fight, Outcome.AWARDED, victor=rest[0], winners=rest)
    else:
        roll_for_fight(play, play.put(fight.but(scenario="")).id)
