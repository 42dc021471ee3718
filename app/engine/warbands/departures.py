"""Models leaving a roster, and coming back to it."""

from app.engine.content.lists import Hireling
from app.engine.errors import Refusal
from app.engine.events import Corrected, Happened
from app.engine.play import Play
from app.engine.warbands.gear import add_gear, is_his_own
from app.engine.warbands.ledger import book
from app.engine.warbands.names import checked_reason
from app.engine.warbands.profiles import model_name, type_of
from app.engine.warbands.records import STASH, Departed, Member, Warband, Warrior
from app.engine.warbands.roster import leader_of


def remove_warrior(
    play: Play, warrior_id: str, reason: str, *, dead: bool = True, battle: str = ""
) -> None:
    """Strike off a hero or a whole group, gear and all. The caller reports it."""
    warrior = play.get(Warrior, warrior_id)
    _remember(play, warrior, reason, dead, battle)
    play.delete(warrior)


def remove_member(
    play: Play, warrior_id: str, number: int, reason: str, *, dead: bool = True, battle: str = ""
) -> None:
    """Strike off one model. The group goes with its last. The caller reports it."""
    warrior = play.get(Warrior, warrior_id)
    member = member_of(warrior, number)
    _remember(play, warrior.but(members=(member,)), reason, dead, battle)
    if rest := tuple(other for other in warrior.members if other != member):
        play.put(warrior.but(members=rest))
    else:
        play.delete(warrior)


def member_of(warrior: Warrior, number: int) -> Member:
    member = next((member for member in warrior.members if member.number == number), None)
    if member is None:
        raise Refusal(f"{warrior.name} has no model number {number}.")
    return member


def _remember(play: Play, warrior: Warrior, reason: str, dead: bool, battle: str) -> None:
    play.put(
        Departed(
            id=play.new_id(),
            warband=warrior.warband,
            warrior=warrior,
            turn=play.turn,
            battles=play.get(Warband, warrior.warband).battles,
            reason=reason,
            dead=dead,
            battle=battle,
        )
    )


def departed_name(departed: Departed) -> str:
    warrior = departed.warrior
    return model_name(warrior, warrior.members[0]) if warrior.count == 1 else warrior.name


def bring_back(play: Play, departed_id: str, reason: str) -> None:
    """Put right a death or a dismissal that was entered by mistake."""
    reason = checked_reason(reason)
    departed = play.get(Departed, departed_id)
    warrior = departed.warrior
    if group := play.find(Warrior, warrior.id):
        members = list(group.members)
        for member in warrior.members:
            taken = [other.number for other in members]
            members.append(member.but(number=max(taken) + 1) if member.number in taken else member)
        play.put(group.but(members=tuple(sorted(members, key=lambda member: member.number))))
    else:
        if warrior.leader and (successor := leader_of(play, warrior.warband)):
            play.put(successor.but(leader=False))
        for part in play.where(Warrior, warband=warrior.warband, group=warrior.group or warrior.id):
            warrior = warrior.abreast_of(part)
        play.put(warrior)
    play.delete(departed)
    text = f"{departed_name(departed)} is back on the roster: {reason.strip()}"
    play.report(Corrected(text=text, reason=reason.strip()))


def dismiss(play: Play, warrior_id: str, number: int | None = None) -> None:
    """Let a warrior, a group or one of its models go.

    Before the first battle all that was paid comes back. After it, his gear goes to the stash.
    """
    warrior = play.get(Warrior, warrior_id)
    _dismiss(play, warrior, number)
    for other in play.where(Warrior, warband=warrior.warband) if warrior.is_hireling else ():
        kind = type_of(play, other)
        if isinstance(kind, Hireling) and warrior.type_id in filter(
            None, (kind.partner, kind.handler)
        ):
            _dismiss(play, other, None)


def _dismiss(play: Play, warrior: Warrior, number: int | None) -> None:
    warrior_id, band = warrior.id, play.get(Warband, warrior.warband)
    leaving = warrior.members if number is None else (member_of(warrior, number),)
    name = warrior.name if number is None else model_name(warrior, leaving[0])
    play.report(Happened(warband=band.id, text=f"{band.name} dismissed {name}."))
    loose = [gear for gear in warrior.gear if not is_his_own(warrior, gear)]
    if not band.battles:
        models, each = tuple(f"{warrior.id}/{member.number}" for member in leaving), len(leaving)
        book(play, band.id, f"Refund for {name}", gold=warrior.paid * each, dismissed=models)
        for gear in warrior.gear:
            reason = f"Returned {gear.name}"
            book(play, band.id, reason, gold=gear.paid * each, sold=gear, pieces=each)
        rest = tuple(member for member in warrior.members if member not in leaving)
        if rest:
            play.put(warrior.but(members=rest))
        else:
            play.delete(warrior)
        return
    if loose:
        add_gear(play, band.id, STASH, loose * len(leaving))
        play.put(warrior.but(gear=tuple(gear for gear in warrior.gear if gear.fixed)))
    if number is None:
        remove_warrior(play, warrior_id, "Dismissed", dead=False)
    else:
        remove_member(play, warrior_id, number, "Dismissed", dead=False)
        if group := play.find(Warrior, warrior_id):
            play.put(group.but(gear=warrior.gear))
