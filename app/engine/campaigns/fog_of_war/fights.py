"""Making fights, and what their outcome does to the map."""

from collections.abc import Sequence

from app.engine.battle.handover import BattleResult
from app.engine.battle.scenarios.choosing import roll_off
from app.engine.campaigns.fights.records import Fight, fights_due, open_fights, put_fight
from app.engine.campaigns.fights.rules import keep_stake, who_takes
from app.engine.campaigns.fog_of_war.ground import (
    frozen_places,
    holder_of,
    is_first_turn,
    march_of,
    pact_between,
    place_name,
    stand,
    take,
)
from app.engine.campaigns.fog_of_war.news import Deed, proclaim, tell
from app.engine.campaigns.fog_of_war.records import (
    Arrival,
    Cause,
    Encounter,
    FightStage,
    FogWarband,
    Holding,
    Resolution,
    Ship,
)
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.records import NOWHERE
from app.engine.play import Play
from app.engine.state import NOBODY, State

SHIP_SCENARIO = "defend-the-find"


def make_fight(
    play: Play,
    cause: Cause,
    place: str,
    sides: Sequence[str],
    *,
    defender: str = NOBODY,
    scenario: str = "",
) -> Fight:
    ship = play.find(Ship, place)
    if ship and ship.crew == defender:
        scenario = SHIP_SCENARIO
    where = f"at {place_name(play, place)}" if place else "on the way into the city"
    tell(play, Deed.ENGAGED, f"{names_of(play, sides)} met {where}.", *sides)
    fight = Fight(
        id=play.new_id(),
        turn=play.turn,
        place=place,
        sides=tuple(sides),
        defender=defender,
        scenario=scenario,
    )
    play.put(Encounter(id=fight.id, cause=cause, stage=play.one(Resolution).stage))
    return put_fight(play, fight)


def is_contested(state: State, place: str) -> bool:
    return any(fight.place == place for fight in open_fights(state)) or place in frozen_places(
        state
    )


def is_ready(state: State, fight: Fight) -> bool:
    """A warband fights its battles in the order in which they arose."""
    due = fights_due(state)
    if fight not in due:
        return fight.friendly
    return all(set(fight.sides).isdisjoint(each.sides) for each in due[: due.index(fight)])


def fought_before(state: State, fight: Fight) -> list[Fight]:
    """The earlier fights against other attackers of the same place, with no rest between."""
    stage = state.get(Encounter, fight.id).stage
    same = state.where(Fight, place=fight.place) if fight.place else ()
    return [each for each in same if each.result and state.get(Encounter, each.id).stage is stage]


def is_between_allies(state: State, fight: Fight) -> bool:
    """Such a fight is a truce, but for turn 1."""
    one, other, *more = fight.sides
    return not more and not is_first_turn(state) and pact_between(state, one, other) is not None


def settle(play: Play, fight: Fight, result: BattleResult) -> Fight:
    """Count the battle for each side and the win for each winner, and give the ground to one."""
    victor = _victor(play, fight, result)
    winners = result.winners or ((victor,) if is_first_turn(play) else ())
    beaten = [side for side in fight.sides if side not in winners]
    if winners:
        deed = f"beat {names_of(play, beaten)}" if beaten else "shared the victory"
        proclaim(play, Deed.WON, f"{names_of(play, winners)} {deed}.")
    elif result.truce:
        proclaim(play, Deed.TRUCE, f"{names_of(play, fight.sides)} made a truce.")
    else:
        proclaim(play, Deed.DREW, f"{names_of(play, fight.sides)} fought to a standstill.")
    for side in fight.sides:
        band, march = play.get(FogWarband, side), march_of(play, side)
        play.put(band.but(battles=band.battles + 1, wins=band.wins + (side in winners)))
        play.put(march.but(battles=(*march.battles, result.id)))
    starts = _starts_at_stake(play, fight) if is_first_turn(play) else None
    give_ground(play, fight, victor, winners)
    fight = put_fight(play, fight.but(victor=victor))
    swapped = play.get(Encounter, fight.id).cause is Cause.SWAP
    keep_stake(play, fight, play.get(FogWarband, victor).at if swapped else fight.place, starts)
    return fight


def _starts_at_stake(state: State, fight: Fight) -> dict[str, tuple[str, ...]]:
    """Without the special starts that nobody contests, which are kept even in defeat."""
    encounter, starts = state.get(Encounter, fight.id), {}
    tried = list(FightStage).index(encounter.stage) + 1
    for side in fight.sides:
        arrival = state.get(Arrival, side)
        left = (*arrival.choices[tried:], *filter(None, [arrival.settlement]))
        if encounter.cause is not Cause.OPENING:
            starts[side] = (fight.place, *left)
        elif not state.get(FogWarband, side).at:
            starts[side] = (arrival.choices[0], *left)
    return starts


def give_ground(play: Play, fight: Fight, victor: str, winners: Sequence[str]) -> None:
    """Everyone but the victor is left to step back, whether beaten or not."""
    others = [side for side in fight.sides if side != victor]
    play.put_all(march_of(play, side).but(wave=0) for side in fight.sides)
    match play.get(Encounter, fight.id).cause:
        case Cause.OPENING:
            _after_opening(play, (victor, *others), winners)
        case Cause.SWAP:
            _after_swap(play, victor, others[0], decided=len(winners) == 1)
        case cause:
            _after_contest(play, fight, cause, victor, others)


def _victor(play: Play, fight: Fight, result: BattleResult) -> str:
    """Without a winner the holder keeps the ground, and otherwise the dice give it."""
    with play.scope(audience=fight.sides):
        if result.winners:
            return who_takes(play, result.winners, "the ground")
        claimants = [side.warband for side in result.sides if not side.routed] or list(fight.sides)
        if not is_first_turn(play):
            for keeper in (holder_of(play, fight.place), fight.defender):
                if keeper in claimants:
                    return keeper
        return roll_off(play, claimants, "Who has the ground")


def _after_opening(play: Play, sides: Sequence[str], winners: Sequence[str]) -> None:
    """Each winner has its first choice, unless one before it has just taken that."""
    for side in (side for side in sides if not play.get(FogWarband, side).at):
        choice = play.get(Arrival, side).choices[0]
        if side in winners and holder_of(play, choice) not in winners:
            stand(play, side, choice)
            take(play, side, choice)
        else:
            _beat(play, side)


def _beat(play: Play, warband: str) -> None:
    play.put(march_of(play, warband).but(beaten=True, stands=False))


def _after_swap(play: Play, victor: str, other: str, *, decided: bool) -> None:
    """The winner completes its move. Without one, each is back where it began."""
    for warband in (other,) if decided else (victor, other):
        march = march_of(play, warband)
        stand(play, warband, march.origin)
        play.put(march.but(origin=NOWHERE, stands=True))
    if decided:
        _beat(play, other)
        _oust(play, play.get(FogWarband, other).at, [other])


def _after_contest(
    play: Play, fight: Fight, cause: Cause, victor: str, others: Sequence[str]
) -> None:
    for other in others:
        # A free defender was never there to stay.
        if not (cause is Cause.DEFENCE and other == fight.defender):
            _beat(play, other)
    if play.get(FogWarband, victor).at == fight.place:
        play.put(march_of(play, victor).but(stands=True))
    _oust(play, fight.place, others)


def _oust(play: Play, place: str, losers: Sequence[str]) -> None:
    holder = holder_of(play, place)
    if holder in losers:
        play.delete(play.get(Holding, place))
        tell(play, Deed.LOST, f"{name_of(play, holder)} lost {place_name(play, place)}.", holder)
