"""A fight before its result: arranging, starting, carrying over and calling off."""

from collections.abc import Sequence

from app.engine.aftermath.progress import injuries_pending
from app.engine.aftermath.sequence import battle_notes
from app.engine.battle.beginning import check_sides, check_table, start_battle
from app.engine.battle.ending import abandon_battle
from app.engine.battle.handover import ROLLED, BattleSetup
from app.engine.battle.records import Battle, battle_for
from app.engine.battle.rules import BattleRules, TurnSystem
from app.engine.battle.scenarios.catalogue import scenario_named
from app.engine.campaigns.fights.records import Fight, GameArranged, drop_fight, put_fight
from app.engine.campaigns.fights.rules import battle_setup, rules_of
from app.engine.campaigns.fights.tables import keep_the_plan, seat_battle
from app.engine.campaigns.names import name_of, names_of
from app.engine.errors import Refusal
from app.engine.events import Happened, Topic
from app.engine.play import Play
from app.engine.state import NOBODY, State

_INJURIES = "Injuries take effect at once"


def waiting_fight(state: State, fight_id: str) -> Fight:
    """The fight, or a refusal if it cannot be played or settled now."""
    fight = state.find(Fight, fight_id)
    if fight is None or fight.settled:
        raise Refusal("That fight is already settled, or was called off.")
    if reason := rules_of(state, fight).reason_to_wait(state, fight):
        raise Refusal(reason, "The campaign turn")
    return fight


def fight_for(play: Play, setup: BattleSetup) -> Fight:
    """The fight that a set-up names. One that names none is a new friendly."""
    if setup.fight:
        return waiting_fight(play, setup.fight)
    check_sides(play, setup)
    fight = Fight(
        id=play.new_id(),
        turn=play.turn,
        sides=setup.sides,
        defender=setup.defender,
        scenario="" if setup.scenario == ROLLED else setup.scenario,
        friendly=True,
        title=" ".join(setup.title.split()),
    )
    return put_fight(play, fight)


def arrange_fight(
    play: Play, sides: Sequence[str], title: str = "", scenario: str = "", defender: str = NOBODY
) -> str:
    """A friendly or a league game, to be played later. A warband may have several waiting."""
    setup = BattleSetup(title=title, sides=tuple(sides), scenario=scenario, defender=defender)
    fight = fight_for(play, setup)
    if fight.scenario:
        scenario_named(play, fight.scenario)
    text = f"{names_of(play, sides)} arranged a game."
    play.report(GameArranged(text=text, topic=Topic.PAPERWORK))
    return fight.id


def arrange_for_later(play: Play, setup: BattleSetup) -> str:
    """A friendly that keeps the twist, the table effects and the rules of its set-up."""
    check_table(play, setup)
    id_ = arrange_fight(play, setup.sides, setup.title, setup.scenario, setup.defender)
    fight = play.get(Fight, id_)
    return put_fight(
        play, fight.but(twist=setup.twist, effects=setup.effects, rules=setup.rules)
    ).id


def set_scenario(play: Play, fight_id: str, scenario: str = "") -> None:
    """Choose what is played, or with "" roll for it."""
    fight = waiting_fight(play, fight_id)
    if battle_for(play, fight_id):
        raise Refusal("Its battle is under way. Change the scenario on the battle screen.")
    if not scenario:
        put_fight(play, fight.but(scenario=rules_of(play, fight).roll_scenario(play, fight)))
    elif scenario != fight.scenario:
        name, title = scenario_named(play, scenario).name, battle_setup(play, fight).title
        play.report(Happened(text=f"{name} was chosen for “{title}”.", topic=Topic.PAPERWORK))
        put_fight(play, fight.but(scenario=scenario))


def injured_sides(state: State, fight: Fight) -> tuple[str, ...]:
    """The sides that have injuries to roll before they fight."""
    excused = set(rules_of(state, fight).without_rest(state, fight))
    return tuple(s for s in fight.sides if s not in excused and injuries_pending(state, s))


def require_fit_sides(play: Play, fight: Fight) -> None:
    """Nobody takes the field while another battle could still cost him his life."""
    others = (battle.setup for battle in play.all(Battle) if battle.setup.fight != fight.id)
    busy = {side for setup in others for side in setup.sides}
    if twice := [side for side in fight.sides if side in busy]:
        reason = f"{names_of(play, twice)} must first finish the battle that is under way."
        play.require(False, reason, rule=_INJURIES)
    if hurt := injured_sides(play, fight):
        reason = f"{names_of(play, hurt)} must first roll the injuries of their last battle."
        play.require(False, reason, rule=_INJURIES)


def start_fight(
    play: Play, fight_id: str, stand_in_for: str = NOBODY, turns: TurnSystem | None = None
) -> str:
    """Begin the tracked battle, and give its id. Someone else may play an absent player's side."""
    fight = waiting_fight(play, fight_id)
    if stand_in_for and stand_in_for not in fight.sides:
        raise Refusal("A stand-in plays one of the warbands in the fight.")
    require_fit_sides(play, fight)
    if not fight.scenario and not battle_for(play, fight_id):
        set_scenario(play, fight_id)
    fight = play.get(Fight, fight_id)
    setup = battle_setup(play, fight)
    effects = tuple(dict.fromkeys((*setup.effects, *fight.effects)))
    rules = fight.rules or setup.rules
    if turns:
        rules = (rules or play.one(BattleRules)).but(turn_system=turns)
    setup = setup.but(effects=effects, twist=fight.twist or setup.twist, rules=rules)
    battle = _take_the_field(play, fight, setup)
    if stand_in_for:
        text = f"A stand-in played {name_of(play, stand_in_for)}."
        play.report(Happened(text=text, battle=battle))
    return battle


def begin_battle(play: Play, setup: BattleSetup) -> str:
    """Begin a battle as its players have set it up. The campaign remembers its rules."""
    fight = fight_for(play, setup)
    require_fit_sides(play, fight)
    if setup.rules:
        play.put(setup.rules)
    return _take_the_field(play, fight, setup.but(fight=fight.id))


def _take_the_field(play: Play, fight: Fight, setup: BattleSetup) -> str:
    if set(setup.sides) != set(fight.sides):
        raise Refusal("A fight is played by its own warbands.")
    notes = *rules_of(play, fight).before_battle(play, fight), *battle_notes(play, fight.sides)
    keep_the_plan(play)
    battle = start_battle(play, setup.but(notes=(*setup.notes, *notes)))
    seat_battle(play, fight.id, battle)
    rules_of(play, fight).battle_begun(play, battle)
    return battle


def carry_over(play: Play, fight_id: str) -> None:
    """Let the campaign go on without this fight. A battle that has begun is kept as it is."""
    fight = waiting_fight(play, fight_id)
    if fight.carried:
        raise Refusal("That fight is already carried over.")
    keep_the_plan(play)
    rules = rules_of(play, fight)
    rules.carried_over(play, put_fight(play, fight.but(carried=True)))
    rules.move_on(play)


def call_off_battle(play: Play, battle_id: str) -> None:
    """Put a battle away with no result. A friendly goes with it; a fight for ground waits."""
    fight = play.find(Fight, play.get(Battle, battle_id).setup.fight)
    abandon_battle(play, battle_id)
    if fight and fight.friendly:
        drop_fight(play, fight)


def call_off_fight(play: Play, fight_id: str) -> None:
    fight = waiting_fight(play, fight_id)
    if not fight.friendly:
        raise Refusal("A fight for ground needs an outcome. Award it, roll off or carry it over.")
    keep_the_plan(play)
    if battle := battle_for(play, fight_id):
        abandon_battle(play, battle.id)
    else:
        play.report(Happened(text=f"“{battle_setup(play, fight).title}” was called off."))
    drop_fight(play, fight)
