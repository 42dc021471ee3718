"""From a fight on the map to a battle on the table, and back."""

from collections.abc import Sequence

from app.engine.aftermath.sequence import (
    AFTER_A_FIGHT,
    begin_aftermath,
    close_trade,
    injuries_pending,
)
from app.engine.aftermath.short_form import BattleReport, result_of
from app.engine.battle.handover import BattleResult, BattleSetup
from app.engine.battle.records import Battle
from app.engine.campaigns.battles import begin_battle
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.turf_war.fights import (
    clear_table,
    roll_for_fight,
    settle_fight,
    waiting_fight,
)
from app.engine.campaigns.turf_war.missions import assassinations_in, complete
from app.engine.campaigns.turf_war.records import Fight, Phase
from app.engine.campaigns.turf_war.scenarios import street_note
from app.engine.campaigns.turf_war.streets import phase_of
from app.engine.city.records import City
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import State


def battle_setup(state: State, fight: Fight) -> BattleSetup:
    """With no holder, the scenario's own method finds a defender if it needs one."""
    place = state.one(City).place(fight.street)
    custom = (place.reminder,) if place.reminder and not place.special else ()
    prize = f"the {place.name.removeprefix('The ')}" if place.name else place.phrase
    return BattleSetup(
        title=f"The fight for {prize}",
        sides=fight.warbands,
        defender=fight.holder,
        scenario=fight.scenario,
        effects=(place.special.value,) if place.special and street_note(state, fight) else (),
        place=place.phrase,
        notes=custom,
        fight=fight.id,
    )


def start_fight(play: Play, fight_id: str, *, stand_in_for: str = "") -> str:
    """Begin the tracked battle, and give its id. Someone else may play an absent player's side."""
    fight = roll_for_fight(play, fight_id)
    busy = {
        side
        for each in play.all(Battle)
        if each.setup.fight != fight_id
        for side in each.setup.sides
    }
    if twice := [each for each in fight.warbands if each in busy]:
        reason = f"{names_of(play, twice)} must first finish the battle that is under way."
        play.require(False, reason, rule="Injuries take effect at once")
    battle = begin_battle(play, battle_setup(play, fight))
    for warband in fight.warbands:
        close_trade(play, warband)
    if stand_in_for:
        text = f"A stand-in played {name_of(play, stand_in_for)}."
        play.report(Happened(text=text, battle=battle))
    return battle


def name_winners(
    play: Play, fight_id: str, winners: Sequence[str], routed: Sequence[str] = ()
) -> None:
    """A fight played without the tracker, with no casualties or awards to enter."""
    setup = battle_setup(play, waiting_fight(play, fight_id))
    if hurt := [each for each in setup.sides if injuries_pending(play, each)]:
        reason = f"{names_of(play, hurt)} must first roll the injuries of their last battle."
        play.require(False, reason, rule="Injuries take effect at once")
    report = BattleReport(
        setup=setup.but(scenario=""), winners=tuple(winners), routed=tuple(routed)
    )
    clear_table(play, fight_id)
    take_result(play, result_of(play, report).but(setup=setup))


def take_result(play: Play, result: BattleResult) -> None:
    """Settle the battle's fight, if it has one, and open injuries and exploration."""
    fight = play.find(Fight, result.setup.fight)
    if phase_of(play) not in (Phase.SET_UP, Phase.OVER):
        # A mission drawn because of this battle must not be advanced by it too.
        accomplished = list(assassinations_in(play, result))
        if fight and fight.outcome is None:
            winners = [each for each in result.winners if each in fight.warbands]
            routed = [s.warband for s in result.sides if s.routed and s.warband in fight.warbands]
            settle_fight(play, fight.id, winners, routed)
        for mission in accomplished:
            complete(play, mission)
    begin_aftermath(play, result, AFTER_A_FIGHT)
