"""A scenario's set-up rolls, and the reinforcements that they hold back."""

from collections.abc import Sequence
from functools import singledispatch

from app.engine.battle.combat.rolling import roll_for_each
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import fighter_options, remind, update_fighter
from app.engine.battle.rearranging import go_first
from app.engine.battle.records import (
    Battle,
    Fighter,
    Presence,
    in_play,
    reserves,
    side_of,
)
from app.engine.battle.rollers import roller_of
from app.engine.battle.scenarios.choosing import roll_off
from app.engine.battle.scenarios.counters import scenario_of, scoreboard
from app.engine.battle.scenarios.scenario import (
    CaughtOut,
    CountStep,
    FewInside,
    FirstTurn,
    SetUpStep,
    Stragglers,
)
from app.engine.battle.scenarios.tally import Burden, Counted
from app.engine.content.lists import Rank
from app.engine.dice.questions import THE_TABLE
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.groups import group_key
from app.engine.warbands.records import Warrior
from app.engine.warbands.rollers import ORDINARY
from app.engine.warbands.trials import trial
from app.engine.wording import counted, listed


@singledispatch
def take_set_up_step(step: SetUpStep, play: Play, battle: Battle) -> None:
    raise TypeError(f"No rule sets up {step!r}")


@take_set_up_step.register
def _count(step: CountStep, play: Play, battle: Battle) -> None:
    board = scoreboard(play, battle.id)
    counts, burdens = [], []
    if step.per == "defending-hero":
        defenders = in_play(play, battle.id, battle.setup.defender)
        for hero in (fighter for fighter in defenders if fighter.rank is Rank.HERO):
            shards = play.roll(step.dice, f"Shards that {hero.name} carries", by=hero.warband).total
            burdens.append(Burden(model=hero.model, shards=shards))
            play.report(Noted(text=f"{hero.name} carries {counted(shards, 'shard')}."))
    else:
        for warband in battle.setup.sides if step.per == "warband" else (THE_TABLE,):
            whose = f" for {side_of(play, battle.id, warband).name}" if warband else ""
            what = f"{step.what.capitalize()}{whose}"
            number = play.roll(step.dice, f"{what}, {step.dice}", by=warband).total
            counts.append(Counted(what=step.what, number=number, warband=warband))
            play.report(Noted(text=f"{what}: {number}."))
    rolled = sum(count.number for count in counts) + sum(burden.shards for burden in burdens)
    tally = board.tally.but(
        counts=(*board.tally.counts, *counts),
        burdens=(*board.tally.burdens, *burdens),
        counters=board.tally.counters + (rolled if step.shards else 0),
    )
    play.put(board.but(tally=tally))


@take_set_up_step.register
def _first_turn(step: FirstTurn, play: Play, battle: Battle) -> None:
    if not battle.rules.system.whole_turns:
        return
    scores = {}
    for warband in battle.order:
        models = in_play(play, battle.id, warband)
        leader = next((model for model in models if model.leader), None)
        bonus = ((leader and leader.profile) or ORDINARY).I * step.initiative
        if step.attacker and warband != battle.setup.defender:
            kinds = (roller_of(play, model).kinds for model in models)
            bonus += step.attacker * all(each.isdisjoint(step.unless) for each in kinds)
        added = f", {bonus:+}{' Initiative' * step.initiative}" * bool(bonus)
        purpose = f"First turn{added}: {side_of(play, battle.id, warband).name}"
        scores[warband] = play.roll("D6", purpose, by=warband).total + bonus
    best = [band for band, score in scores.items() if score == max(scores.values())]
    go_first(play, battle.id, roll_off(play, best, "First turn"))


def seat_first_side(play: Play, battle: Battle, *, defender: bool) -> None:
    """With classic turns. Of several attackers, the winner of a roll-off goes first."""
    if battle.rules.system.whole_turns:
        sides = [band for band in battle.order if (band == battle.setup.defender) == defender]
        go_first(play, battle.id, roll_off(play, sides, "First turn"))


@take_set_up_step.register
def _stragglers(step: Stragglers, play: Play, battle: Battle) -> None:
    defender = battle.setup.defender
    parties = _parties(play, in_play(play, battle.id, defender))
    purpose = f"On the table from the start, {step.need}+"
    faces = roll_for_each(play, purpose, list(parties.values()), by=defender)
    late = [party for party, face in zip(parties, faces, strict=True) if face < step.need]
    # Somebody must be there to be attacked.
    late = late[:-1] if len(late) == len(parties) else late
    _hold_back(play, battle, [fighter for party in late for fighter in party], step.need)


@take_set_up_step.register
def _few_inside(step: FewInside, play: Play, battle: Battle) -> None:
    for warband in battle.setup.sides:
        models = in_play(play, battle.id, warband)
        prompt = f"Which {step.models} of {side_of(play, battle.id, warband).name} start inside?"
        options = fighter_options(play, models)
        inside = play.pick(prompt, options, least=step.models, most=step.models, by=warband)
        _hold_back(play, battle, [model for model in models if model.id not in inside], step.need)


@take_set_up_step.register
def _caught_out(step: CaughtOut, play: Play, battle: Battle) -> None:
    defenders = in_play(play, battle.id, battle.setup.defender)
    names = [fighter.name for fighter in defenders]
    faces = roll_for_each(play, "Initiative to act at once", names, by=battle.setup.defender)
    slow = [
        fighter
        for fighter, face in zip(defenders, faces, strict=True)
        if not trial(roller_of(play, fighter), "I").take(play, thrown=face).passed
    ]
    play.put(scoreboard(play, battle.id).but(caught_out=tuple(fighter.id for fighter in slow)))
    for fighter in slow:
        remind(play, fighter.id, "Caught out: cannot act")
    who = listed([fighter.name for fighter in slow]) or "nobody"
    play.report(Noted(text=f"Caught out, and unable to act in the first turn: {who}."))


def _parties(state: State, fighters: Sequence[Fighter]) -> dict[tuple[Fighter, ...], str]:
    """Each hero alone and each henchman group together, with its name."""
    groups: dict[str, tuple[str, list[Fighter]]] = {}
    for fighter in fighters:
        warrior = state.find(Warrior, fighter.warrior)
        key = group_key(warrior) if warrior else f"*{fighter.id}"
        groups.setdefault(key, ((warrior or fighter).name, []))[1].append(fighter)
    return {tuple(models): name for name, models in groups.values()}


def _hold_back(play: Play, battle: Battle, fighters: Sequence[Fighter], need: int) -> None:
    for fighter in fighters:
        update_fighter(play, fighter.but(presence=Presence.RESERVE))
    if fighters:
        play.put(scoreboard(play, battle.id).but(arrive_on=need))
        play.report(Noted(text=f"Yet to arrive: {listed([f.name for f in fighters])}."))


def arrival_roll(state: State, battle: str) -> int:
    """What reserves need in this round, or in the second if that is still to come."""
    need, steps = scoreboard(state, battle).arrive_on, scenario_of(state, battle).set_up
    if not any(isinstance(step, FewInside) and step.quickens for step in steps):
        return need
    late = max(0, state.get(Battle, battle).clock - 2)
    return max(1, need - late) if late < 3 else 1


def roll_reinforcements(play: Play, battle: str, warband: str) -> str:
    """Each hero or group that is still away may arrive. Returns how it went, in a few words."""
    need, parties = arrival_roll(play, battle), _parties(play, reserves(play, battle, warband))
    faces = roll_for_each(play, f"Reinforcements, {need}+", list(parties.values()), by=warband)
    arrivals = [party for party, face in zip(parties, faces, strict=True) if face >= need]
    for fighter in (fighter for party in arrivals for fighter in party):
        update_fighter(play, fighter.but(presence=Presence.ON_TABLE))
    if not arrivals:
        return "nobody arrives"
    names = listed([parties[party] for party in arrivals])
    play.report(Highlight(text=f"Reinforcements reach the fight: {names}."))
    models = sum(map(len, arrivals))
    return "1 model arrives" if models == 1 else f"{models} models arrive"
