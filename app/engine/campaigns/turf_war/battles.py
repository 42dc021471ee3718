"""From a fight on the map to a battle on the table, and back."""

from app.engine.aftermath.sequence import AFTER_A_FIGHT, begin_aftermath
from app.engine.battle.beginning import start_battle
from app.engine.battle.handover import BattleResult, BattleSetup
from app.engine.campaigns.turf_war.fights import settle_fight, waiting_fight
from app.engine.campaigns.turf_war.missions import count_assassinations
from app.engine.campaigns.turf_war.records import Fight, Phase
from app.engine.campaigns.turf_war.streets import name_of, phase_of
from app.engine.city.records import City, Special
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import State

_HAZARDS = {
    Special.GRAVEYARD: "D6 Zombies join the fight",
    Special.INFESTED: "Vermin lurk in every building",
    Special.DERELICT_HOUSES: "Crowded buildings may collapse",
}


def street_note(state: State, fight: Fight) -> str:
    """What the street does to this fight, in a few words."""
    special = state.one(City).place(fight.street).special
    if special is Special.CLOCK_TOWER:
        return "The defender has the tower" if fight.holder else ""
    if special is Special.COMMONS:
        return "Open ground in the middle"
    return _HAZARDS.get(special, "") if special else ""


def battle_setup(state: State, fight: Fight) -> BattleSetup:
    """With no holder, the scenario's own method finds a defender if it needs one."""
    place = state.one(City).place(fight.street)
    notes: tuple[str, ...] = ()
    if place.special is Special.CLOCK_TOWER:
        holder = name_of(state, fight.holder) if fight.holder else ""
        tower = (
            f"From the Clock Tower, {holder} may do any or all of these: set up first, "
            "go first, and infiltrate up to 3 models."
        )
        notes = (tower,) if holder else ()
    elif place.special is Special.COMMONS:
        notes = ('In the Commons, every building stands within 8" of a table edge.',)
    elif place.special is None and place.reminder:
        notes = (place.reminder,)
    return BattleSetup(
        title=f"The fight for {place.phrase}",
        sides=fight.warbands,
        defender=fight.holder,
        scenario=fight.scenario,
        effects=(place.special.value,) if place.special and place.special in _HAZARDS else (),
        place=place.phrase,
        notes=notes,
        fight=fight.id,
    )


def start_fight(play: Play, fight_id: str, *, stand_in_for: str = "") -> str:
    """Begin the tracked battle, and give its id. Someone else may play an absent player's side."""
    fight = waiting_fight(play, fight_id)
    battle = start_battle(play, battle_setup(play, fight))
    if stand_in_for:
        text = f"A stand-in played {name_of(play, stand_in_for)}."
        play.report(Happened(text=text, battle=battle))
    return battle


def take_result(play: Play, result: BattleResult) -> None:
    """Settle the battle's fight, if it has one, and open injuries and exploration."""
    fight = play.find(Fight, result.setup.fight)
    if phase_of(play) not in (Phase.SET_UP, Phase.OVER):
        count_assassinations(play, result)
        if fight and fight.outcome is None:
            winners = [each for each in result.winners if each in fight.warbands]
            routed = [s.warband for s in result.sides if s.routed and s.warband in fight.warbands]
            settle_fight(play, fight.id, winners, routed)
    begin_aftermath(play, result, AFTER_A_FIGHT)
