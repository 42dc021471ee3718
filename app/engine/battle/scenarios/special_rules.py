"""A scenario's creatures, and the special rules that come up on the checklist."""

from collections.abc import Iterator

from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import bring_creatures
from app.engine.battle.records import Battle, Condition, Fighter
from app.engine.battle.scenarios.counters import scenario_of
from app.engine.battle.scenarios.tally import Slain
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State

EFFECT = "scenario"


def creatures_in(state: State, battle: str) -> tuple[Fighter, ...]:
    return state.where(Fighter, battle=battle, source=EFFECT)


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
            play, battle, name, count, kind.profile, source=EFFECT, flags=kind.flags, save=kind.save
        )
        arrivals = name if count == 1 else f"{name} × {count}"
        play.report(Highlight(text=f"Now on the table: {arrivals}."))
    return arrivals


def apply_rule(play: Play, battle: str, place: int) -> str:
    """Make the rule's rolls, and tell the table what it says."""
    rule = scenario_of(play, battle).rules[place]
    total = play.roll(rule.dice or "0", rule.name).total
    rolled = f"rolled {total}" if rule.dice else ""
    play.report(Noted(text=f"{rule.name}{f', {rolled}' if rolled else ''}: {rule.text}"))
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
