"""A fight's result, whether it comes from the table, from the organiser or from the dice."""

from collections.abc import Iterator

from app.engine.aftermath.short_form import models_of
from app.engine.battle.ending import abandon_battle
from app.engine.battle.handover import BattleResult, BattleSetup, ModelRef, SideResult, Takedown
from app.engine.battle.happenings.deck import EFFECT as HAPPENINGS
from app.engine.battle.records import battle_for
from app.engine.battle.scenarios.choosing import roll_off
from app.engine.campaigns.fog_of_war import stones
from app.engine.campaigns.fog_of_war.fights import fought_before, settle
from app.engine.campaigns.fog_of_war.ground import is_npc, is_playing
from app.engine.campaigns.fog_of_war.npcs import fanatics, pirates
from app.engine.campaigns.fog_of_war.records import Cause, Fight
from app.engine.campaigns.fog_of_war.seasons import season_of
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.fog_of_war.spoils import tend_wounds
from app.engine.campaigns.fog_of_war.trips import shoppers_of
from app.engine.campaigns.names import name_of
from app.engine.city.records import City
from app.engine.play import Calendar, Play
from app.engine.state import State
from app.engine.warbands.roster import rating
from app.engine.wording import opposed

OUT_OF_ACTION_ON = 1


def _kept_away(state: State, fight: Fight) -> Iterator[ModelRef]:
    """Those who fell earlier in the fighting for this place, and shoppers from a rush."""
    for earlier in fought_before(state, fight):
        blows = state.get(BattleResult, earlier.result).takedowns
        yield from (blow.victim for blow in blows if blow.victim.warband in fight.sides)
    if fight.cause is Cause.RUSH:
        shoppers = shoppers_of(state, fight.defender)
        yield from (m for m in models_of(state, fight.defender) if m.warrior in shoppers)


def battle_setup(state: State, fight: Fight) -> BattleSetup:
    """It names no place, since everyone can read a battle's report."""
    rules, season = state.one(FogRules), season_of(state.one(Calendar).turn)
    reminder = state.one(City).place(fight.place).reminder if fight.place else ""
    wanted = {f"weather-{season}": rules.weather, HAPPENINGS: rules.happenings}
    return BattleSetup(
        title=opposed([name_of(state, side) for side in fight.sides]),
        sides=fight.sides,
        defender=fight.defender,
        scenario=fight.scenario,
        effects=tuple(effect for effect, used in wanted.items() if used),
        notes=(reminder,) if reminder else (),
        fight=fight.id,
        absent=tuple(_kept_away(state, fight)),
    )


def bare_result(play: Play, fight: Fight, winner: str = "", *, fought: bool = True) -> BattleResult:
    """A battle in which nobody fell, or with `fought` off a truce before the first blow."""
    if battle := battle_for(play, fight.id):
        abandon_battle(play, battle.id)
    setup = battle_setup(play, fight).but(effects=())

    def side(warband: str) -> SideResult:
        fielded = tuple(models_of(play, warband, setup.absent)) if fought else ()
        return SideResult(warband=warband, rating=rating(play, warband), fielded=fielded)

    return BattleResult(
        id=play.new_id(),
        setup=setup,
        turn=play.turn,
        winners=(winner,) if winner else (),
        sides=tuple(map(side, fight.sides)),
        truce=not fought,
    )


def result_by_dice(play: Play, fight: Fight) -> BattleResult:
    """The highest D6 wins. Then each model of each side is out of action on a 1."""
    result = bare_result(play, fight, roll_off(play, fight.sides, "The battle"))
    fallen = []
    for side in result.sides:
        if side.fielded:
            purpose = f"A die for each model of {name_of(play, side.warband)}"
            faces = play.roll(f"{len(side.fielded)}D6", purpose, by=side.warband).faces
            models = zip(side.fielded, faces, strict=True)
            fallen += [Takedown(victim=model) for model, face in models if face == OUT_OF_ACTION_ON]
    return result.but(takedowns=tuple(fallen))


def take_result(play: Play, fight: Fight, result: BattleResult) -> None:
    fight = settle(play, fight, play.put(result))
    tend_wounds(play, result)
    for side in result.sides:
        if side.fielded:
            stones.after_battle(play, side.warband, (model.warrior for model in side.fielded))
        if is_npc(play, side.warband) and is_playing(play, side.warband):
            fanatics.after_fight(play, fight, side.warband, won=side.warband in result.winners)
    pirates.sink(play, fight)
