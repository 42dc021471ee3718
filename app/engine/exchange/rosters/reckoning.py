"""After a merge, whatever both ends made use of is made to count once.

A warband must own, of each kind of gear, what it had plus what each end gained and lost. The
gear of the dead is counted too, so that a sword cannot both be buried and handed on.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.engine.aftermath.wyrdstone import wyrdstone_price
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.gear import add_gear, gear_id
from app.engine.warbands.ledger import book, shards
from app.engine.warbands.records import STASH, Departed, Gear, LedgerEntry, Warband, Warrior
from app.engine.warbands.roster import market_of
from app.engine.wording import counted

Holder = Warband | Warrior | Departed
_Kind = tuple[str, bool]


class Ends(NamedTuple):
    """The records when the two ends parted, and at each end now."""

    base: State
    club: State
    home: State


def reckon(play: Play, warband: str, ends: Ends) -> Iterator[str]:
    """Mend the merged records in `play`, and say how."""
    home, club = (_new_lines(end, ends.base, warband) for end in (ends.home, ends.club))
    # Home's dealings give way before the club's, and the later before the earlier.
    lines = [*home[::-1], *club[::-1]]
    yield from _refund_once(play, home, club)
    yield from _count_gear(play, warband, ends, lines)
    yield from _buy_finds_once(play, warband, ends)
    yield from _count_wyrdstone(play, warband, lines)


def _new_lines(end: State, base: State, warband: str) -> list[LedgerEntry]:
    entries = end.where(LedgerEntry, warband=warband)
    return [entry for entry in entries if not base.find(LedgerEntry, entry.id)]


def _take_back(
    play: Play, line: LedgerEntry, gold: int, *, pieces: int = 0, stones: int = 0
) -> None:
    play.put(
        LedgerEntry(
            id=play.new_id(),
            warband=line.warband,
            turn=play.turn,
            reason=f"Taken back: {line.reason}",
            gold=-gold,
            shards=stones,
            sold=line.sold,
            pieces=-pieces,
            takes_back=line.id,
        )
    )


def _standing(state: State, line: LedgerEntry) -> LedgerEntry:
    """Less what has been taken back of it."""
    parts = line, *state.where(LedgerEntry, takes_back=line.id)
    figures = ("gold", "shards", "pieces")
    return line.but(**{name: sum(getattr(part, name) for part in parts) for name in figures})


def _refund_once(
    play: Play, home: Sequence[LedgerEntry], club: Sequence[LedgerEntry]
) -> Iterator[str]:
    refunded = {model for line in club for model in line.dismissed}
    for line in home:
        if twice := refunded.intersection(line.dismissed):
            _take_back(play, line, line.gold * len(twice) // len(line.dismissed))
            yield f"{line.reason} was paid at both ends, and counts once."


def _kind(piece: Gear) -> _Kind:
    return gear_id(piece), piece.fixed


def _holders(state: State, warband: str) -> list[Holder]:
    """In the order in which they give a piece up: a group last, since it must be armed alike."""
    warriors = sorted(state.where(Warrior, warband=warband), key=lambda warrior: warrior.count)
    return [*state.where(Departed, warband=warband), state.get(Warband, warband), *warriors]


def _held(holder: Holder | None) -> tuple[Gear, ...]:
    """A piece for every model that has it."""
    owner = holder.warrior if isinstance(holder, Departed) else holder
    return owner.gear * owner.count if isinstance(owner, Warrior) else owner.stash if owner else ()


def _owned(state: State, warband: str) -> list[Gear]:
    return [piece for holder in _holders(state, warband) for piece in _held(holder)]


def _count_gear(play: Play, warband: str, ends: Ends, lines: list[LedgerEntry]) -> Iterator[str]:
    base, club, home, now = (_owned(state, warband) for state in (*ends, play))
    surplus = Counter(map(_kind, (*now, *base)))
    surplus.subtract(map(_kind, (*club, *home)))
    pieces = {_kind(piece): piece for piece in (*base, *club, *home)}
    for kind, piece in pieces.items():
        number = surplus[kind]
        if number < 0 and not piece.fixed:
            add_gear(play, warband, STASH, [piece] * -number)
            yield f"To the stash, since whom it was for is gone: {_several(piece, -number)}."
        for line in (each for each in lines if each.sold and _kind(each.sold) == kind):
            left = _standing(play, line)
            if (back := min(number, left.pieces)) > 0:
                _take_back(play, line, left.gold * back // left.pieces, pieces=back)
                number -= back
                yield f"Both ends had a use for {_several(piece, back)}. Its sale is taken back."
        for _ in range(0 if piece.fixed else number):
            if holder := _withdraw(play, warband, ends.club, kind):
                yield f"Both ends had a use for {_several(piece, 1)}. {_left_without(holder)}"


def _several(piece: Gear, number: int) -> str:
    return f"the {piece.name}" if number == 1 else f"{piece.name} ×{number}"


def _left_without(holder: Holder) -> str:
    if isinstance(holder, Warrior) and holder.count > 1:
        return f"{holder.name} are one short, so the rest of theirs are in the stash."
    if isinstance(holder, Warrior):
        return f"The club's stands, so {holder.name} does not get it."
    return "The club's stands."


def _withdraw(play: Play, warband: str, club: State, kind: _Kind) -> Holder | None:
    """Take one piece from a holder who has more of its kind than at the club."""
    for holder in _holders(play, warband):
        before = club.find(type(holder), holder.id)
        had, has = ([p for p in _held(each) if _kind(p) == kind] for each in (before, holder))
        if len(has) <= len(had):
            continue
        owner = holder.warrior if isinstance(holder, Departed) else holder
        gear = list(owner.gear if isinstance(owner, Warrior) else owner.stash)
        gear.remove(has[-1])
        if isinstance(owner, Warband):
            play.put(owner.but(stash=tuple(gear)))
            return holder
        owner = owner.but(gear=tuple(gear))
        if isinstance(holder, Departed):
            # The others of a dead group keep theirs.
            first, rest = holder.warrior.members[:1], holder.warrior.members[1:]
            play.put(holder.but(warrior=owner.but(members=first)))
            others = holder.warrior.but(members=rest)
            play.put_all([holder.but(id=play.new_id(), warrior=others)] if rest else [])
        else:
            play.put(owner)
            add_gear(play, warband, STASH, has[-1:] * (owner.count - 1))
        return holder
    return None


def _buy_finds_once(play: Play, warband: str, ends: Ends) -> Iterator[str]:
    """A search turns up one rare item. If both ends bought it, home has its gold back."""
    was, club, home = (Counter(find.id for find in market_of(e, warband).found) for e in ends)
    for item in ((was - club) + (was - home) - was).elements():
        had, *have = (
            [p for p in _owned(e, warband) if item in (p.item, *p.upgrades)] for e in ends
        )
        if all(len(each) > len(had) for each in have):
            piece = max(have[-1], key=lambda each: each not in had)
            if _withdraw(play, warband, ends.club, _kind(piece)):
                book(play, warband, f"Taken back: the second {piece.name}", gold=piece.paid)
                yield f"The one {piece.name} that was found was bought twice. Home's is refunded."


def _count_wyrdstone(play: Play, warband: str, lines: list[LedgerEntry]) -> Iterator[str]:
    """A sale shrinks to the shards that there were, and fetches what so many would have."""
    uses = sorted((line for line in lines if line.shards < 0), key=lambda line: line.gold <= 0)
    for line in uses:
        left = _standing(play, line)
        if (back := min(-shards(play, warband), -left.shards)) > 0:
            whole, rest = (wyrdstone_price(play, warband, -left.shards - n) for n in (0, back))
            _take_back(play, line, left.gold - left.gold * rest // max(whole, 1), stones=back)
            yield f"Both ends had a use for {counted(back, 'shard')}. One use is taken back."
