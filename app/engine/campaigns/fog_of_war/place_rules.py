"""Each place's own rule, and the moments at which it comes.

Whatever a player would roll or choose waits for him in private, and holds nobody up: waiting for
it would show the table where he is.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import Literal

from app.engine.aftermath.exploration import gains_since
from app.engine.aftermath.guide import Steward
from app.engine.aftermath.records import Step
from app.engine.aftermath.scene import scene_in
from app.engine.aftermath.summary import snapshot
from app.engine.battle.handover import BattleResult
from app.engine.battle.records import battles_of
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fog_of_war.ground import (
    has_battle,
    holder_of,
    is_npc,
    is_playing,
    march_of,
    place_name,
)
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.place_effects import resolve_at
from app.engine.campaigns.fog_of_war.records import DueRule, FogWarband, Order, ShoppingTrip
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.fog_of_war.sorts import is_of
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import TurnEnd
from app.engine.campaigns.secrecy import in_private
from app.engine.city.records import City, Place, Special
from app.engine.content.effect_checks import faults_after_battle
from app.engine.content.effects import Effects
from app.engine.content.library import RuleFile
from app.engine.content.packs import Shelf
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Calendar, Play
from app.engine.state import State, Value


class PlaceMoment(StrEnum):
    CAPTURED = "captured"
    FOUGHT = "fought"
    WON = "won"
    LOOTED = "looted"
    """The warband stood there all turn, and had neither a battle nor route work."""
    HELD = "held"
    SHOPPING = "shopping"
    TURN_END = "turn-end"
    LOST = "lost"


_IN_TRADING = (
    PlaceMoment.CAPTURED,
    PlaceMoment.FOUGHT,
    PlaceMoment.WON,
    PlaceMoment.LOOTED,
    PlaceMoment.HELD,
)
_IN_PASSING = (PlaceMoment.SHOPPING, PlaceMoment.TURN_END, PlaceMoment.LOST)
"""Their rules cannot wait for the player."""


class PlaceRule(Value, frozen=True, kw_only=True):
    id: str
    places: tuple[str, ...] = ()
    """By name, so that a club's own map can have rules."""
    special: Special | None = None
    """Or wherever a map has this special street."""
    text: str = ""
    """Shown on the map, beside the place's reminder."""
    when: PlaceMoment
    only: tuple[str, ...] = ()
    """Sorts of warband."""
    primary: bool = False
    """The warband must stand there."""
    turns: int = 1
    """For how many turns running it must have held the place."""
    once: Literal["", "warband", "campaign"] = ""
    unasked: bool = False
    """It is applied without waiting for the player."""
    then: Effects

    @property
    def waits(self) -> bool:
        return not self.unasked and self.when not in _IN_PASSING


class PlaceRules(Value, frozen=True, kw_only=True):
    place_rules: tuple[PlaceRule, ...]


def _faults(table: PlaceRules, shelf: Shelf) -> Iterator[str]:
    yield from faults_after_battle(table, shelf, on_map=True)
    for rule in table.place_rules:
        if not (rule.places or rule.special):
            yield f"{rule.id}: name its places, or a special street."


PLACE_RULES = RuleFile("tables/place-rules", PlaceRules, _faults)


def rules_at(state: State, place: Place) -> list[PlaceRule]:
    rules = PLACE_RULES.read(state).place_rules if state.one(FogRules).place_rules else ()
    return [
        r for r in rules if place.name in r.places or (r.special and r.special is place.special)
    ]


def rule_in_words(state: State, place: str) -> str:
    found = state.one(City).place(place)
    return " ".join(filter(None, (found.reminder, *(r.text for r in rules_at(state, found)))))


def _held_after(state: State, warband: str, place: str, turns_ago: int) -> bool:
    end = state.find(TurnEnd, str(state.one(Calendar).turn - turns_ago))
    rows = end.standings if end else ()
    return any(row.warband == warband and place in (row.holds or ()) for row in rows)


def _is_at_home(state: State, warband: str, place: str) -> bool:
    return state.get(FogWarband, warband).at == place and holder_of(state, place) == warband


def _has_come(state: State, moment: PlaceMoment, warband: str, place: str) -> bool:
    holds, march = holder_of(state, place) == warband, march_of(state, warband)
    battles = [f.result for f in state.where(Fight, place=place) if f.result in march.battles]
    match moment:
        case PlaceMoment.CAPTURED:
            return holds and not _held_after(state, warband, place, 1)
        case PlaceMoment.LOST:
            return not holds and _held_after(state, warband, place, 1)
        case PlaceMoment.FOUGHT:
            return bool(battles)
        case PlaceMoment.WON:
            return any(warband in state.get(BattleResult, each).winners for each in battles)
        case PlaceMoment.LOOTED:
            order, stayed = state.find(Order, warband), march.stands and not march.origin
            quiet = not (has_battle(state, warband) or (order and order.work))
            return stayed and quiet and _is_at_home(state, warband, place)
        case PlaceMoment.SHOPPING:
            trip = state.find(ShoppingTrip, warband)
            return bool(trip and trip.heroes and trip.path[-1] == place)
    return holds


def _is_due(state: State, rule: PlaceRule, warband: str, place: str) -> bool:
    return (
        _has_come(state, rule.when, warband, place)
        and (not rule.only or is_of(state, warband, rule.only))
        and (not rule.primary or _is_at_home(state, warband, place))
        and all(_held_after(state, warband, place, ago) for ago in range(1, rule.turns))
    )


def _fall_due(play: Play, warband: str, *moments: PlaceMoment) -> None:
    if not play.one(FogRules).place_rules:
        return
    PLACE_RULES.use(play)
    for place in play.one(City).places:
        for rule in rules_at(play, place):
            if rule.when not in moments or not _is_due(play, rule, warband, place.id):
                continue
            whose = {"campaign": "", "warband": warband, "": f"{warband}/{play.turn}"}[rule.once]
            id_ = f"{rule.id}/{place.id}/{whose}"
            if play.find(DueRule, id_):
                continue
            windfall = play.put(DueRule(id=id_, warband=warband, place=place.id, rule=rule.id))
            if not rule.waits or is_npc(play, warband):
                # A question, even for real dice, would stop a public step and name the place.
                with play.answered_by(Steward(play.chance(f"steward/{warband}"))):
                    _apply(play, windfall, rule)


def as_trading_opens(play: Play, warband: str) -> None:
    _fall_due(play, warband, *_IN_TRADING, PlaceMoment.SHOPPING)


def at_the_market(play: Play, warband: str) -> None:
    _fall_due(play, warband, PlaceMoment.SHOPPING)


def as_the_turn_ends(play: Play, warband: str) -> None:
    _fall_due(play, warband, PlaceMoment.TURN_END, PlaceMoment.LOST)
    lasting = {rule.id for rule in PLACE_RULES.read(play).place_rules if rule.once}
    taken = play.where(DueRule, warband=warband, taken=True)
    play.delete(*(each for each in taken if each.rule not in lasting))


def _apply(play: Play, windfall: DueRule, rule: PlaceRule) -> None:
    play.put(windfall.but(taken=True))
    where, before = place_name(play, windfall.place), snapshot(play, windfall.warband)
    with (
        in_private(play, windfall.warband),
        play.rolling_for("place", windfall.id, once=True),
        scene_in(play, windfall.warband, Step.EXPLORATION, None) as scene,
    ):
        scene.headline(scene.band.name, where)
        resolve_at(scene, windfall.place, rule.then)
        if rule.waits:
            gains = gains_since(scene, before)
            text = f"{scene.band.name} searched {where}, and came away with {gains}."
            tell(play, Deed.SEARCHED, text, windfall.warband)


def windfalls_for(state: State, warband: str) -> tuple[DueRule, ...]:
    """Those that its player can take just now. A roster cannot change in the midst of a fight."""
    waiting = state.where(DueRule, warband=warband, taken=False)
    return waiting if is_playing(state, warband) and not battles_of(state, warband) else ()


def take_windfall(play: Play, warband: str, windfall: str) -> None:
    found = next((each for each in windfalls_for(play, warband) if each.id == windfall), None)
    if found is None:
        raise Refusal("There is nothing of that kind for this warband to search just now.")
    play.report(Edited(text=f"{name_of(play, warband)} saw to its affairs."))
    _apply(play, found, next(r for r in PLACE_RULES.read(play).place_rules if r.id == found.rule))
