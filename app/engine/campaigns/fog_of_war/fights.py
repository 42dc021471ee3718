"""Making fights, and what their outcome does to the map."""

from collections.abc import Sequence

from app.engine.battle.handover import BattleResult
from app.engine.battle.scenarios.choosing import roll_off
from app.engine.campaigns.fog_of_war.ground import (
    holder_of,
    is_first_turn,
    march_of,
    open_fights,
    pact_between,
    place_name,
    stand,
    take,
)
from app.engine.campaigns.fog_of_war.news import Deed, proclaim, tell
from app.engine.campaigns.fog_of_war.records import (
    Arrival,
    Band,
    Cause,
    Fight,
    Holding,
    Resolution,
    Ship,
)
from app.engine.campaigns.names import name_of, names_of
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State

SHIP_SCENARIO = "defend-the-find"


def make_fight(
    play: Play,
    cause: Cause,
    place: str,
    sides: Sequence[str],
    *,
    defender: str = "",
    scenario: str = "",
) -> Fight:
    ship = play.find(Ship, place)
    if ship and ship.crew == defender:
        scenario = SHIP_SCENARIO
    where = f"at {place_name(play, place)}" if place else "on the way into the city"
    tell(play, Deed.ENGAGED, f"{names_of(play, sides)} met {where}.", *sides)
    return play.put(
        Fight(
            id=play.new_id(),
            cause=cause,
            stage=play.one(Resolution).stage,
            place=place,
            sides=tuple(sides),
            defender=defender,
            scenario=scenario,
        )
    )


def is_engaged(state: State, warband: str) -> bool:
    return any(warband in fight.sides for fight in open_fights(state))


def is_contested(state: State, place: str) -> bool:
    return any(fight.place == place for fight in open_fights(state))


def is_ready(state: State, fight: Fight) -> bool:
    """A warband fights its battles in the order in which they arose."""
    fights = open_fights(state)
    return all(set(fight.sides).isdisjoint(f.sides) for f in fights[: fights.index(fight)])


def fought_before(state: State, fight: Fight) -> list[Fight]:
    """The earlier fights against other attackers of the same place, with no rest between."""
    same = state.where(Fight, place=fight.place, stage=fight.stage) if fight.place else ()
    return [earlier for earlier in same if earlier.result]


def is_between_allies(state: State, fight: Fight) -> bool:
    """Such a fight is a truce, but for turn 1."""
    one, other, *more = fight.sides
    return not more and not is_first_turn(state) and pact_between(state, one, other) is not None


def waiting_fight(state: State, fight_id: str) -> Fight:
    fight = state.find(Fight, fight_id)
    if fight is None or fight.result:
        raise Refusal("That fight is over.")
    if not is_ready(state, fight):
        raise Refusal("One of these warbands has an earlier fight. Settle that first.")
    return fight


def settle(play: Play, fight: Fight, result: BattleResult) -> Fight:
    """Give the ground to one side, and leave the others to retreat."""
    victor = _victor(play, fight, result)
    others = [side for side in fight.sides if side != victor]
    decided = victor in result.winners or is_first_turn(play)
    if decided:
        proclaim(play, Deed.WON, f"{name_of(play, victor)} beat {names_of(play, others)}.")
    elif result.truce:
        proclaim(play, Deed.TRUCE, f"{names_of(play, fight.sides)} made a truce.")
    else:
        proclaim(play, Deed.DREW, f"{names_of(play, fight.sides)} fought to a standstill.")
    for side in fight.sides:
        band, march = play.get(Band, side), march_of(play, side)
        play.put(band.but(battles=band.battles + 1, wins=band.wins + (decided and side == victor)))
        play.put(march.but(battles=(*march.battles, result.id), wave=0))
    if fight.cause is Cause.OPENING:
        _after_opening(play, victor, others)
    elif fight.cause is Cause.SWAP:
        _after_swap(play, victor, others[0], decided=decided)
    else:
        _after_contest(play, fight, victor, others)
    return play.put(fight.but(result=result.id, victor=victor))


def _victor(play: Play, fight: Fight, result: BattleResult) -> str:
    """Without a lone winner the holder keeps the ground, and otherwise the dice give it."""
    routed = {side.warband for side in result.sides if side.routed}
    claimants = [side for side in fight.sides if side in result.winners]
    claimants = claimants or [s for s in fight.sides if s not in routed] or list(fight.sides)
    if not is_first_turn(play):
        for keeper in (holder_of(play, fight.place), fight.defender):
            if keeper in claimants:
                return keeper
    with play.scope(audience=fight.sides):
        return roll_off(play, claimants, "Who has the ground")


def _beat(play: Play, warband: str) -> None:
    play.put(march_of(play, warband).but(beaten=True, stands=False))


def _after_opening(play: Play, victor: str, others: Sequence[str]) -> None:
    if not play.get(Band, victor).at:
        choice = play.get(Arrival, victor).choices[0]
        stand(play, victor, choice)
        take(play, victor, choice)
    for other in others:
        if not play.get(Band, other).at:
            _beat(play, other)


def _after_swap(play: Play, victor: str, other: str, *, decided: bool) -> None:
    """The winner completes its move. Without one, each is back where it began."""
    for warband in (other,) if decided else (victor, other):
        march = march_of(play, warband)
        stand(play, warband, march.origin)
        play.put(march.but(origin="", stands=True))
    if decided:
        _beat(play, other)
        _oust(play, play.get(Band, other).at, [other])


def _after_contest(play: Play, fight: Fight, victor: str, others: Sequence[str]) -> None:
    for other in others:
        # A free defender was never there to stay.
        if not (fight.cause is Cause.DEFENCE and other == fight.defender):
            _beat(play, other)
    if play.get(Band, victor).at == fight.place:
        play.put(march_of(play, victor).but(stands=True))
    _oust(play, fight.place, others)


def _oust(play: Play, place: str, losers: Sequence[str]) -> None:
    holder = holder_of(play, place)
    if holder in losers:
        play.delete(play.get(Holding, place))
        tell(play, Deed.LOST, f"{name_of(play, holder)} lost {place_name(play, place)}.", holder)
