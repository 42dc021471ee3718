"""What the players do with a fight: play it, enter its winner, dice for it, or make a truce."""

from app.engine.aftermath.records import Step, Terms
from app.engine.aftermath.sequence import (
    battle_notes,
    begin_aftermath,
    injuries_pending,
    open_trading,
)
from app.engine.battle.beginning import start_battle
from app.engine.battle.handover import BattleResult
from app.engine.battle.scenarios.catalogue import scenario_named
from app.engine.battle.scenarios.choosing import roll_scenario
from app.engine.campaigns.fog_of_war.fights import fought_before, waiting_fight
from app.engine.campaigns.fog_of_war.ground import is_first_turn, is_npc
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.points import add_hatred, book_points
from app.engine.campaigns.fog_of_war.records import Fight
from app.engine.campaigns.fog_of_war.resolution import carry_on
from app.engine.campaigns.fog_of_war.results import (
    bare_result,
    battle_setup,
    result_by_dice,
    take_result,
)
from app.engine.campaigns.fog_of_war.spoils import NO_RECRUITS
from app.engine.campaigns.fog_of_war.stones import waken_stones
from app.engine.campaigns.names import name_of, names_of
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Edited, Happened
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.ledger import gold
from app.engine.warbands.roster import fit_to_fight

MOST_AWARDED = 99


def purses_to_spend(state: State, fight: Fight) -> tuple[str, ...]:
    """The NPCs whose gold someone may still spend before this fight."""
    sides = () if fight.outfitted else fight.sides
    return tuple(side for side in sides if is_npc(state, side) and gold(state, side) > 0)


def outfit_npcs(play: Play, fight_id: str) -> None:
    """Open the market, rare items included, to whoever will play the NPCs."""
    fight = waiting_fight(play, fight_id)
    npcs = purses_to_spend(play, fight)
    if not npcs:
        raise Refusal("No NPC in this fight has gold left to spend.")
    play.put(fight.but(outfitted=True))
    play.report(Edited(text=f"{names_of(play, npcs)} went to market."))
    for npc in npcs:
        open_trading(play, npc, Terms(steps=(Step.RARE_ITEMS, Step.RECRUITING)))


def set_scenario(play: Play, fight_id: str, scenario: str = "") -> None:
    """Choose a fight's scenario, or with "" roll for it."""
    fight = waiting_fight(play, fight_id)
    if scenario:
        name = scenario_named(play, scenario).name
        play.report(Edited(text=f"{names_of(play, fight.sides)} will play {name}."))
    play.put(fight.but(scenario=scenario or roll_scenario(play, fight.sides)))


def nursing(state: State, fight: Fight) -> tuple[str, ...]:
    """The sides with injuries to roll first. Between fights for one place there is no time."""
    here = {side for earlier in fought_before(state, fight) for side in earlier.sides}
    return tuple(side for side in fight.sides if side not in here and injuries_pending(state, side))


def start_fight(play: Play, fight_id: str) -> str:
    """Start the tracked battle, and give its id."""
    fight = waiting_fight(play, fight_id)
    if hurt := nursing(play, fight):
        reason = f"{names_of(play, hurt)} must first roll for the last battle's injuries."
        play.require(False, reason, rule="Injuries")
    if not fight.scenario:
        set_scenario(play, fight_id)
    setup = battle_setup(play, play.put(play.get(Fight, fight_id).but(outfitted=True)))
    gifts = waken_stones(play, [w for side in fight.sides for w in fit_to_fight(play, side)])
    return start_battle(
        play, setup.but(notes=(*setup.notes, *gifts, *battle_notes(play, fight.sides)))
    )


def _require_truces(state: State) -> None:
    if is_first_turn(state):
        raise Refusal("The battles of turn 1 need a winner, so there can be no truce.", "Starting")


def declare_winner(play: Play, fight_id: str, winner: str) -> None:
    """Enter a result by hand, with no casualties. "" is a draw."""
    fight = waiting_fight(play, fight_id)
    if winner and winner not in fight.sides:
        raise Refusal("Only a warband in the fight can win it.")
    take_result(play, fight, bare_result(play, fight, winner))
    carry_on(play)


def declare_truce(play: Play, fight_id: str) -> None:
    fight = waiting_fight(play, fight_id)
    _require_truces(play)
    take_result(play, fight, bare_result(play, fight, fought=False))
    carry_on(play)


def settle_by_dice(play: Play, fight_id: str) -> None:
    """As between NPCs, for a fight that nobody has time to play."""
    fight = waiting_fight(play, fight_id)
    take_result(play, fight, result_by_dice(play, fight))
    carry_on(play)


def battle_ended(play: Play, result: BattleResult) -> None:
    fight = play.find(Fight, result.setup.fight)
    if fight is None or fight.result:
        begin_aftermath(play, play.put(result), Terms(searchers=(), no_recruits=NO_RECRUITS))
        return
    if result.truce:
        _require_truces(play)
    waiting_fight(play, fight.id)
    _ask_for_special_awards(play, fight)
    take_result(play, fight, result)
    carry_on(play)


def _ask_for_special_awards(play: Play, fight: Fight) -> None:
    options = [
        Option("points", "Campaign points", "For a special victory condition"),
        Option("hurt", "Experience for hurting common folk", "The Fanatics will hear of it"),
        Option("helped", "Experience for helping common folk", "The Fanatics will hear of it"),
    ]
    awarded = play.pick("Did the scenario award any of these? Most award none.", options)
    for side in fight.sides:
        name = name_of(play, side)

        def ask(what: str, side: str = side, name: str = name) -> int:
            return play.number(f"{name}: {what}", 0, MOST_AWARDED, by=side)

        if "points" in awarded and (points := ask("campaign points from the scenario")):
            book_points(play, side, points, "A scenario's award")
            play.report(Happened(text=f"{name} won {points} CP in the scenario."))
        if not is_npc(play, side):
            hurt = ask("experience for hurting common folk") if "hurt" in awarded else 0
            helped = ask("experience for helping common folk") if "helped" in awarded else 0
            if hurt != helped:
                add_hatred(play, side, hurt - helped)
                text = f"The Fanatics hate {name} {'more' if hurt > helped else 'less'} for it."
                tell(play, Deed.HUNTED, text, side)
