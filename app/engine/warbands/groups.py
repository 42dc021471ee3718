"""A group of henchmen whose models differ, in gear or in health.

Each kind has a record of its own: a part. The parts of a group share their experience, their
advances and the limit of five.
"""

from collections.abc import Sequence

from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.departures import member_of
from app.engine.warbands.gear import gear_lines
from app.engine.warbands.profiles import model_name
from app.engine.warbands.records import Member, Warrior


def group_key(warrior: Warrior) -> str:
    """The same for every part of a group, and for the group before it had parts."""
    return warrior.group or warrior.id


def parts_of(state: State, warrior: Warrior) -> tuple[Warrior, ...]:
    if not warrior.group:
        return (warrior,)
    return state.where(Warrior, warband=warrior.warband, group=warrior.group)


def group_size(state: State, warrior: Warrior) -> int:
    return sum(part.count for part in parts_of(state, warrior))


def set_apart(play: Play, warrior_id: str, number: int) -> Warrior:
    """The record that holds this model alone, made if need be. The caller reports it."""
    warrior = play.get(Warrior, warrior_id)
    member = member_of(warrior, number)
    if warrior.count == 1:
        return warrior
    # Keys travel with a roster and ids do not, so an id may be another group's key here.
    taken = play.where(Warrior, warband=warrior.warband, group=warrior.id)
    warrior = warrior.but(group=warrior.group or (f"+{play.new_id()}" if taken else warrior.id))
    play.put(warrior.but(members=tuple(other for other in warrior.members if other != member)))
    return play.put(warrior.but(id=play.new_id(), members=(member,)))


def one_of(play: Play, parts: Sequence[Warrior], prompt: str) -> tuple[Warrior, Member]:
    """The model that the player names. Of nameless ones who are all alike, the last will do."""
    models = {f"{p.id}/{m.number}": (p, m) for p in parts for m in p.members}
    if len(parts) == 1 and not any(member.nickname for member in parts[0].members):
        return parts[0], parts[0].members[-1]
    options = [
        Option(key, model_name(part, member), ", ".join(gear_lines(part.gear)))
        for key, (part, member) in models.items()
    ]
    return models[play.choose(prompt, options, by=parts[0].warband)]


def keep_in_step(play: Play, warrior: Warrior) -> Warrior:
    """Store a warrior, and give the other parts of his group what he has learnt."""
    play.put_all(part.abreast_of(warrior) for part in parts_of(play, warrior))
    return play.put(warrior)


def rejoin(play: Play, warband: str) -> None:
    """Make one record of the parts that are alike again."""

    def likeness(part: Warrior) -> object:
        return part.but(id="", members=(), gear=()), sorted(gear.name for gear in part.gear)

    for part in play.where(Warrior, warband=warband):
        first = next(other for other in parts_of(play, part) if likeness(other) == likeness(part))
        if first.id != part.id:
            members = sorted((*first.members, *part.members), key=lambda member: member.number)
            play.put(first.but(members=tuple(members)))
            play.delete(part)
