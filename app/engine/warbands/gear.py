"""Gear on warriors and in the stash. Every model of a group carries the group's gear."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from app.engine.content.flags import Flag
from app.engine.content.items import ITEMS, Item, ItemKind
from app.engine.dice.expressions import Roll
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.profiles import item_of
from app.engine.warbands.records import STASH, Gear, Warband, Warrior
from app.engine.wording import listed


def item_named(state: State, item_id: str) -> Item:
    item = ITEMS.read(state).by_id.get(item_id)
    if item is None:
        raise Refusal(f"This campaign's table of items has no {item_id!r}.")
    return item


def make_gear(state: State, item_id: str, *, upgrades: Sequence[str] = ()) -> Gear:
    """An item as something owned, not yet paid for."""
    item = item_named(state, item_id)
    extras = [item_named(state, upgrade) for upgrade in upgrades]
    words = [extra.adjective for extra in extras]
    permanent = any("permanent" in part.tags for part in (item, *extras))
    return Gear(
        item=item.id,
        name=" ".join([*words, item.name]),
        upgrades=tuple(upgrades),
        fixed=permanent or item.kind is ItemKind.MUTATION,
    )


def found_gear(state: State, item_id: str, upgrade: str = "") -> Gear:
    """What a table hands out. If a pack has removed the item, it is kept by name alone."""
    known = ITEMS.read(state).by_id
    if item_id not in known:
        return Gear(name=item_id.replace("-", " ").title())
    return make_gear(state, item_id, upgrades=[upgrade] if upgrade in known else [])


def chosen_parts(play: Play, warband: str, owner: str, parts: Iterable[str]) -> list[str]:
    """The items of a bundle or a hireling's kit, asking where it reads "this/that+that"."""
    chosen: list[str] = []
    for part in parts:
        options = [
            Option(way, listed(gear_lines([make_gear(play, item) for item in way.split("+")])))
            for way in part.split("/")
        ]
        chosen += play.choose(f"What does {owner} carry?", options, by=warband).split("+")
    return chosen


def gear_groups(gear: Sequence[Gear]) -> list[tuple[str, int]]:
    """Each kind of thing once, as "Sword ×2" or "Brace of Pistols", with the place of its last."""
    counts = Counter(piece.name for piece in gear)
    last = {piece.name: index for index, piece in enumerate(gear)}
    return [(_counted(name, count), last[name]) for name, count in counts.items()]


def gear_lines(gear: Sequence[Gear]) -> list[str]:
    return [line for line, _ in gear_groups(gear)]


def _counted(name: str, count: int) -> str:
    if count == 2 and "Pistol" in name and "Crossbow" not in name:
        return brace_name(name)
    return name if count == 1 else f"{name} ×{count}"


def brace_name(name: str) -> str:
    return f"Brace of {name.replace('Pistol', 'Pistols')}"


def gear_held(state: State, warband: str, warrior_id: str) -> tuple[Gear, ...]:
    """A warrior's gear, or that in the `STASH`."""
    return state.get(Warrior, warrior_id).gear if warrior_id else state.get(Warband, warband).stash


def gear_id(piece: Gear) -> str:
    """The same for pieces that are alike, wherever they lie among their owner's gear."""
    return f"{piece.item}/{piece.name}"


def place_of(state: State, warband: str, warrior_id: str, id_: str) -> int:
    """Of several that are alike, the last."""
    held = gear_held(state, warband, warrior_id)
    places = [index for index, piece in enumerate(held) if gear_id(piece) == id_]
    if not places:
        raise Refusal("That piece of gear is no longer there.")
    return places[-1]


def gear_at(state: State, warband: str, warrior_id: str, index: int) -> Gear:
    held = gear_held(state, warband, warrior_id)
    if not 0 <= index < len(held):
        raise Refusal("That piece of gear is no longer there.")
    return held[index]


def set_gear(play: Play, warband: str, warrior_id: str, gear: Iterable[Gear]) -> None:
    ITEMS.use(play)
    if warrior_id:
        play.put(play.get(Warrior, warrior_id).but(gear=tuple(gear)))
    else:
        play.put(play.get(Warband, warband).but(stash=tuple(gear)))


def add_gear(play: Play, warband: str, warrior_id: str, gear: Iterable[Gear]) -> None:
    set_gear(play, warband, warrior_id, [*gear_held(play, warband, warrior_id), *gear])


def take_gear(play: Play, warband: str, warrior_id: str, index: int) -> list[Gear]:
    """Remove a piece, and return one for each model that had it."""
    piece, held = gear_at(play, warband, warrior_id, index), gear_held(play, warband, warrior_id)
    set_gear(play, warband, warrior_id, held[:index] + held[index + 1 :])
    return [piece] * (play.get(Warrior, warrior_id).count if warrior_id else 1)


def take_from_stash(play: Play, warband: str, like: Gear) -> Gear | None:
    stash = play.get(Warband, warband).stash
    same = (i for i, g in enumerate(stash) if (g.item, g.name) == (like.item, like.name))
    index = next(same, None)
    return None if index is None else take_gear(play, warband, STASH, index)[0]


def use_up(play: Play, warband: str, item_id: str) -> bool:
    """Strike one off, from the stash or else from whoever has it. False if there is none."""
    for holder in (STASH, *(w.id for w in play.where(Warrior, warband=warband))):
        for index, piece in enumerate(gear_held(play, warband, holder)):
            if piece.item == item_id:
                return bool(take_gear(play, warband, holder, index))
    return False


def is_his_own(warrior: Warrior, piece: Gear) -> bool:
    """Whether the warband can never have it back."""
    return piece.fixed or piece.keepsake or Flag.KEEPS_GIFTS in warrior.flags


def move_gear(play: Play, warband: str, source: str, index: int, target: str) -> None:
    """Hand a piece from a warrior or the `STASH` to another. A group needs one for each."""
    piece = gear_at(play, warband, source, index)
    if source == target:
        raise Refusal(f"The {piece.name} is already there.")
    if any(w and play.get(Warrior, w).warband != warband for w in (source, target)):
        raise Refusal("Gear never passes between warbands.", "Transfers")
    if source:
        owner = play.get(Warrior, source)
        reason = f"{owner.name} cannot part with the {piece.name}."
        play.require(not is_his_own(owner, piece), reason, rule="Own gear")
    pieces = take_gear(play, warband, source, index)
    if not target:
        add_gear(play, warband, STASH, pieces)
        play.report(Edited(text=f"Stashed the {piece.name}."))
        return
    taker = play.get(Warrior, target)
    while len(pieces) < taker.count and (another := take_from_stash(play, warband, piece)):
        pieces.append(another)
    if len(pieces) < taker.count:
        raise Refusal(
            f"{taker.name} need one {piece.name} each: {taker.count}, and there "
            f"{'is' if len(pieces) == 1 else 'are'} only {len(pieces)}. Buy more for the stash.",
            "A group is armed alike",
        )
    paid = sum(given.paid for given in pieces[: taker.count]) // taker.count
    add_gear(play, warband, target, [piece.but(paid=paid)])
    add_gear(play, warband, STASH, pieces[taker.count :])
    play.report(Edited(text=f"Gave the {piece.name} to {taker.name}."))


def discard_gear(play: Play, warband: str, warrior_id: str, index: int) -> None:
    """Strike a piece off, as when it is used up."""
    piece = take_gear(play, warband, warrior_id, index)[0]
    play.report(Edited(text=f"Struck off the {piece.name}."))


def owned(state: State, warband: str, item_id: str) -> int:
    carried = (
        w.count for w in state.where(Warrior, warband=warband) for g in w.gear if g.item == item_id
    )
    return sum(carried) + sum(g.item == item_id for g in state.get(Warband, warband).stash)


def gear_text(state: State, gear: Gear) -> str:
    """Its rules in a line or two."""
    upgrades = (item_of(state, Gear(item=upgrade, name=upgrade)).text for upgrade in gear.upgrades)
    parts = [item_text(item_of(state, gear)), *upgrades, gear.note, "An heirloom." * gear.heirloom]
    return " ".join(dict.fromkeys(part for part in parts if part))


def item_text(item: Item) -> str:
    figures = []
    if item.kind is ItemKind.MISSILE and item.range.isdigit():
        figures = [f'{item.range}"', f"S{item.strength}" if item.strength else "own Strength"]
    elif item.profile:
        figures = [f"Profile {item.profile}"]
    return " ".join(filter(None, [f"{', '.join(figures)}." if figures else "", item.text]))


def proves_fake(gear: Gear, roll: Callable[[str, str], Roll]) -> bool:
    """A fence's goods are rolled for when they are first put to use."""
    return gear.untried and roll("D6", f"Is the {gear.name} a fake? On a 1").total == 1
