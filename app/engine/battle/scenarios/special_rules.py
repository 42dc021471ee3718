"""A scenario's creatures, and the special rules that come up on the checklist."""

from collections.abc import Iterator

from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import bring_creatures
from app.engine.battle.records import Battle, Condition, Fighter
from app.engine.battle.scenarios.counters import scenario_of
from app.engine.battle.scenarios.scenario import Creature
from app.engine.battle.scenarios.tally import Slain
from app.engine.battle.table_scene import TableScene, resolve_at_table
from app.engine.content import effects as fx
from app.engine.content.conditions import CREATURE
from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS
from app.engine.content.lists import Rank
from app.engine.content.skills import SKILLS
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.experience import learnt
from app.engine.warbands.gear import make_gear
from app.engine.warbands.records import Warrior
from app.engine.warbands.rollers import Source, counting

SCENARIO_EFFECT = "scenario"


def creatures_in(state: State, battle: str) -> tuple[Fighter, ...]:
    return state.where(Fighter, battle=battle, source=SCENARIO_EFFECT)


def bring_on(play: Play, battle: str, name: str = "") -> str:
    """Roll how many of a creature arrive. Returns how it went, in a few words."""
    scenario = scenario_of(play, battle)
    options = [Option(each, each) for each in scenario.waiting_creatures]
    name = name or play.choose("Which creature arrives?", options)
    kind = next((each for each in scenario.creatures if each.name == name), None)
    if kind is None:
        raise Refusal(f"{scenario.name} has no creature called {name}.")
    rolls = len(play.get(Battle, battle).setup.sides) if kind.per_warband else 1
    with play.scope(battle=battle):
        count = sum(play.roll(kind.count, f"{name}: how many?").total for _ in range(rolls))
        if count < 1:
            play.report(Noted(text=f"No {name} arrives."))
            return "none"
        bring_creatures(
            play,
            battle,
            name,
            count,
            kind.profile,
            source=SCENARIO_EFFECT,
            flags=kind.flags,
            save=kind.save,
            body=_body(play, kind),
        )
        arrivals = name if count == 1 else f"{name} × {count}"
        play.report(Highlight(text=f"Now on the table: {arrivals}."))
    return arrivals


def _body(play: Play, kind: Creature) -> Warrior | None:
    """A campaign's own tables may be older than the creature, and lack some of what it has."""
    if not (kind.gear or kind.skills or kind.modifiers):
        return None
    items, skills = ITEMS.use(play).by_id, SKILLS.use(play).by_id
    gear = tuple(make_gear(play, id_) for id_ in kind.gear if id_ in items)
    known = (skills[id_] for id_ in kind.skills if id_ in skills)
    return Warrior(
        id="",
        warband=NOBODY,
        name=kind.name,
        rank=Rank.HENCHMAN,
        profile=kind.profile,
        natural_save=kind.save,
        gear=gear,
        skills=tuple(map(learnt, known)),
        flags=(Flag.SECOND_WEAPON if gear else Flag.NO_EQUIPMENT,),
    )


def rules_for(state: State, battle: Battle, fighter: Fighter) -> Iterator[Source]:
    """The scenario's modifiers that this model has."""
    scenario, defends = scenario_of(state, battle.id), fighter.warband == battle.setup.defender
    own = fighter.source == SCENARIO_EFFECT
    sides = ["warbands", "defender" if defends else "attackers"] if fighter.warband else []
    for place, rule in enumerate(scenario.rules):
        if rule.modifiers and (rule.side in sides or (own and rule.side == "creatures")):
            yield counting(f"{SCENARIO_EFFECT}-{place}", rule.name, *rule.modifiers)
    for kind in scenario.creatures if own else ():
        if kind.name == fighter.type_name and (kind.text or kind.modifiers):
            yield Source(CREATURE, kind.name, kind, kind.text)


def apply_rule(play: Play, battle: str, place: int) -> str:
    """Make the rule's rolls, and tell the table what it says."""
    rule = scenario_of(play, battle).rules[place]
    total = play.roll(rule.dice or "0", rule.name).total
    total += max(0, play.get(Battle, battle).clock - 1) * rule.adds_turns
    rolled = f"rolled {total}" if rule.dice else ""
    play.report(Noted(text=f"{rule.name}{f', {rolled}' if rolled else ''}: {rule.text}"))
    if rule.rows:
        then = next((row.then for row in rule.rows if fx.covers(row.on, total)), ())
        scene = TableScene(play, battle, rule.name, source=f"{SCENARIO_EFFECT}-{place}", quiet=True)
        resolve_at_table(scene, (fx.End(), *then))
    if not rule.brings or total < rule.need:
        return rolled
    choices = len(rule.brings)
    face = play.roll(f"D{choices}", f"{rule.name}: which?").total if choices > 1 else 1
    return bring_on(play, battle, rule.brings[face - 1])


def slain_in(state: State, battle: str) -> Iterator[Slain]:
    for creature in creatures_in(state, battle):
        slayer = state.find(Fighter, creature.taken_by)
        if slayer and creature.condition is Condition.OUT:
            yield Slain(creature=creature.type_name, by=slayer.model)
