"""Making, leaving and betraying alliances. A warband is in one at most, and none is of one."""

from collections.abc import Collection, Iterator
from itertools import combinations

from app.engine.battle.alliances.levels import ALLIANCES, Level, alliance_column, worst
from app.engine.battle.events import Highlight
from app.engine.battle.records import Battle, BattleRecord, side_of
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State
from app.engine.wording import listed


class Pacts(BattleRecord, frozen=True, kw_only=True, tag="pacts"):
    """A battle's alliances. Its id is the battle's."""

    groups: tuple[tuple[str, ...], ...] = ()
    feuds: tuple[tuple[str, str], ...] = ()
    """Each betrayer with the betrayed."""
    routed_as: tuple[tuple[str, Level], ...] = ()
    """The level of each warband that routed while allied."""


def pacts_of(state: State, battle: str) -> Pacts:
    return state.find(Pacts, battle) or Pacts(id=battle, battle=battle)


def group_of(state: State, battle: str, warband: str) -> tuple[str, ...]:
    """The warband with its allies, if it has any."""
    return next((group for group in pacts_of(state, battle).groups if warband in group), (warband,))


def allies_of(state: State, battle: str, warband: str) -> tuple[str, ...]:
    return tuple(band for band in group_of(state, battle, warband) if band != warband)


def pair_level(state: State, battle: str, one: str, other: str) -> Level:
    if any({one, other} == set(feud) for feud in pacts_of(state, battle).feuds):
        return Level.NEVER
    return ALLIANCES.read(state).level(alliance_column(state, one), alliance_column(state, other))


def group_level(state: State, battle: str, warbands: Collection[str]) -> Level:
    """A group is as bad as its worst pair."""
    return worst(pair_level(state, battle, *pair) for pair in combinations(warbands, 2))


def level_of(state: State, battle: str, warband: str) -> Level | None:
    """Its alliance's level now, or as it was when the warband routed."""
    group = group_of(state, battle, warband)
    if len(group) > 1:
        return group_level(state, battle, group)
    return dict(pacts_of(state, battle).routed_as).get(warband)


def _names(state: State, battle: str, warbands: Collection[str]) -> str:
    return listed([side_of(state, battle, band).name for band in warbands])


def _without(pacts: Pacts, warbands: Collection[str]) -> Pacts:
    groups = (tuple(band for band in group if band not in warbands) for group in pacts.groups)
    return pacts.but(groups=tuple(group for group in groups if len(group) > 1))


def ally(play: Play, battle: str, one: str, other: str) -> None:
    """Two warbands agree. The allies that either already has accept, or leave at once."""
    for warband in (one, other):
        if (side := side_of(play, battle, warband)).routed:
            raise Refusal(f"{side.name} has routed, and can make no alliance.")
    if one == other:
        raise Refusal("Choose two different warbands.")
    if other in group_of(play, battle, one):
        raise Refusal(f"{_names(play, battle, (one, other))} are already allies.")
    ALLIANCES.use(play)
    invited = {*group_of(play, battle, one), *group_of(play, battle, other)}
    members = [band for band in play.get(Battle, battle).setup.sides if band in invited]
    leavers = []
    for warband in [band for band in members if band not in (one, other)]:
        others = _names(play, battle, [band for band in members if band != warband])
        prompt = (
            f"Does {side_of(play, battle, warband).name} accept an alliance with {others}? "
            f"It would be “{group_level(play, battle, members).label}”."
        )
        if not play.confirm(prompt, "Accept", "Leave", by=warband):
            members.remove(warband)
            leavers.append(warband)
    pacts = _without(pacts_of(play, battle), invited)
    play.put(pacts.but(groups=(*pacts.groups, tuple(members))))
    level = group_level(play, battle, members)
    text = f"{_names(play, battle, members)} make an alliance: {level.label}."
    if leavers:
        text += f" {_names(play, battle, leavers)} will have no part in it."
    play.report(Highlight(text=text, battle=battle))


def leave_alliance(play: Play, battle: str, warband: str) -> None:
    """Leaving in peace is not held against anyone."""
    name, allies = side_of(play, battle, warband).name, allies_of(play, battle, warband)
    if not allies:
        raise Refusal(f"{name} is in no alliance.")
    play.put(_without(pacts_of(play, battle), [warband]))
    text = f"{name} parts in peace from {_names(play, battle, allies)}."
    play.report(Highlight(text=text, battle=battle))


def attack_ally(play: Play, battle: str, attacker: str, victim: str) -> None:
    """A charge, a shot or a harmful spell, willing or not. Only the worst level can survive it."""
    name, victims = side_of(play, battle, attacker).name, side_of(play, battle, victim).name
    if victim not in allies_of(play, battle, attacker):
        raise Refusal(f"{name} and {victims} are not allies.")
    prompt = f"{name} attacks {victims}. Do both agree to keep the alliance?"
    if level_of(play, battle, attacker) is Level.NEVER and play.confirm(
        prompt, "Keep it", "End it"
    ):
        text = f"{name} attacks {victims}, and their alliance holds all the same."
        play.report(Highlight(text=text, battle=battle))
        return
    pacts = _without(pacts_of(play, battle), [attacker])
    play.put(pacts.but(feuds=(*pacts.feuds, (attacker, victim))))
    text = f"{name} betrays {victims}, and is out of the alliance."
    play.report(Highlight(text=text, battle=battle))


def betray(play: Play, battle: str, attacker: str) -> None:
    """An attack on an ally whom the players have yet to name."""
    allies = [Option(b, side_of(play, battle, b).name) for b in allies_of(play, battle, attacker)]
    attack_ally(play, battle, attacker, play.choose("Which ally is attacked?", allies, by=attacker))


def rout_from_alliance(play: Play, battle: str, warband: str) -> None:
    """A warband that routs still answers for the company that it kept."""
    if allies_of(play, battle, warband):
        level = group_level(play, battle, group_of(play, battle, warband))
        pacts = _without(pacts_of(play, battle), [warband])
        play.put(pacts.but(routed_as=(*pacts.routed_as, (warband, level))))


def pact_problems(state: State, battle: Battle) -> Iterator[str]:
    groups = pacts_of(state, battle.id).groups
    members = [band for group in groups for band in group]
    if len(set(members)) < len(members):
        yield f"A warband is in two alliances in “{battle.setup.title}”."
    if any(len(group) < 2 for group in groups):
        yield f"An alliance in “{battle.setup.title}” has fewer than two warbands."
    if not set(members) <= set(battle.setup.sides):
        yield f"An alliance in “{battle.setup.title}” holds a warband from outside the battle."
