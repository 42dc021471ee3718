"""Two copies of the same records, each changed since they parted, made one.

Whatever only one end changed is taken. Where both changed a thing, figures that play adds to are
added up, lists gain and lose what either gained and lost, and otherwise ours stands.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import msgspec

from app.engine.aftermath.at_home import Belonging
from app.engine.aftermath.records import Aftermath, Artefacts, Boon
from app.engine.content.profile import Changes
from app.engine.state import Key, key_of
from app.engine.warbands.records import Market, Member, Warband, Warrior

S = TypeVar("S", bound=msgspec.Struct)
Records = Mapping[Key, Belonging]

_COUNTS = {"xp", "misses", "extra_advances", "battles", "veteran_xp", "count"}
_ADJUSTMENTS = {"rating_adjustment", "size_adjustment"}
_MAY_REPEAT = {"gear", "stash", "advances", "injuries"}


def by_key(records: Iterable[Belonging]) -> dict[Key, Belonging]:
    return {key_of(record): record for record in records}


def lacking(some: Iterable[Any], others: Iterable[Any]) -> list[Any]:
    """What is left of `some` when each of `others` has struck out one that equals it."""
    left = list(some)
    for other in others:
        if other in left:
            left.remove(other)
    return left


class Merge:
    """`records` is the result, and `clashes` says where both ends could not have their way."""

    def __init__(self, base: Records, ours: Records, theirs: Records) -> None:
        self.records = dict(ours)
        self.clashes: list[str] = []
        for key in dict.fromkeys((*base, *theirs)):
            if base.get(key) == theirs.get(key):
                continue
            if merged := self._record(base.get(key), ours.get(key), theirs.get(key)):
                self.records[key] = merged
            else:
                self.records.pop(key, None)

    def _record(self, was: Any, ours: Any, theirs: Any) -> Any:
        if ours == was:
            return theirs
        if was is None:
            return ours
        if ours is None or theirs is None:
            changed = ours or theirs
            return self._left(was, changed, at_home=bool(ours)) if changed else None
        who = was.name if isinstance(was, Warrior | Warband) else ""
        if not (who or isinstance(was, Aftermath | Artefacts | Boon | Market)):
            return ours
        merged = self._fields(who, was, ours, theirs)
        return None if isinstance(merged, Warrior | Boon) and not merged.count else merged

    def _left(self, was: Any, changed: Any, *, at_home: bool) -> Warrior | None:
        """What one end removed and the other changed. Only a group's recruits are left of it."""
        if not isinstance(was, Warrior):
            return None
        where, numbers = "at home" if at_home else "at the club", [m.number for m in was.members]
        recruits = tuple(member for member in changed.members if member.number not in numbers)
        rest = "but for the recruits" if recruits else "and stays off it"
        self.clashes.append(f"{was.name} left the roster {where}, {rest}.")
        return changed.but(members=recruits) if recruits else None

    def _fields(self, who: str, was: S, ours: S, theirs: S) -> S:
        merged = {
            name: self._field(who, name, *(getattr(each, name) for each in (was, ours, theirs)))
            for name in was.__struct_fields__
        }
        return msgspec.structs.replace(ours, **merged)

    def _field(self, who: str, name: str, was: Any, ours: Any, theirs: Any) -> Any:
        if was in (ours, theirs):
            return theirs if ours == was else ours
        if isinstance(was, Changes):
            each = zip(*map(msgspec.structs.astuple, (was, ours, theirs)), strict=True)
            sums = (here + there - before for before, here, there in each)
            return was.but(**dict(zip(was.__struct_fields__, sums, strict=True)))
        if name in _COUNTS | _ADJUSTMENTS:
            total = ours + theirs - was
            return max(0, total) if name in _COUNTS else total
        if name == "settled_xp":
            return max(ours, theirs)
        if name == "members":
            return _members(was, ours, theirs)
        if isinstance(was, tuple):
            return _list(name, was, ours, theirs)
        if name == "notes" and ours != theirs:
            return f"{ours}\n{theirs.removeprefix(was).strip()}".strip()
        if who and ours != theirs:
            what = name.replace("_", " ")
            self.clashes.append(f"Both ends changed the {what} of {who}. The club's stands.")
        return ours


def _list(name: str, was: Any, ours: Any, theirs: Any) -> tuple[Any, ...]:
    lost, gained = lacking(was, theirs), lacking(theirs, was)
    kept = lacking(ours, lost)
    return (*kept, *(gained if name in _MAY_REPEAT else lacking(gained, kept)))


def _members(*versions: tuple[Member, ...]) -> tuple[Member, ...]:
    """A model that either end lost is lost. The recruits of both join, each with a number."""
    was, ours, theirs = ({member.number: member for member in each} for each in versions)
    merged = {
        number: theirs[number] if member == was.get(number) else member
        for number, member in ours.items()
        if number in theirs or number not in was
    }
    for recruit in (member for number, member in theirs.items() if number not in was):
        number = max(*merged, *was, *theirs) + 1 if recruit.number in merged else recruit.number
        merged[number] = recruit.but(number=number)
    return tuple(merged[number] for number in sorted(merged))
