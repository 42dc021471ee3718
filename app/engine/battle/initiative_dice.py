"""Wyrdcry's initiative dice: singles, sets and wyrd dice."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from app.engine.battle.effect import WyrdcryRule, effects_in
from app.engine.battle.events import Noted
from app.engine.battle.records import (
    Battle,
    BattleRecord,
    Progress,
    Stage,
    side_id,
    side_of,
    sides_fighting,
    sides_of,
)
from app.engine.battle.scenarios.choosing import ranked_by_roll_off
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State, Value

QUAD = 4
_SET_NAMES = {2: "Double", 3: "Triple", QUAD: "Quad"}


class DiceSet(Value, frozen=True, kw_only=True):
    face: int
    size: int
    raised: bool = False
    """A set takes one wyrd die at most."""

    def __str__(self) -> str:
        return f"{_SET_NAMES[self.size]} {self.face}"


class Pool(BattleRecord, frozen=True, kw_only=True, tag="initiative-pool"):
    warband: str
    singles: tuple[int, ...] = ()
    added_singles: int = 0
    sets: tuple[DiceSet, ...] = ()
    wyrd: int = 0
    wyrd_coming: int = 0
    """Gained this round, and usable from the next."""

    @property
    def score(self) -> int:
        return len(self.singles) + self.added_singles


def pool_of(state: State, battle: str, warband: str) -> Pool:
    id_ = side_id(battle, warband)
    return state.find(Pool, id_) or Pool(id=id_, battle=battle, warband=warband)


def wyrdcry_rule(state: State, battle: str) -> WyrdcryRule:
    rule = WyrdcryRule()
    for effect, now in effects_in(state, battle):
        rule = effect.wyrdcry_rule(state, now, rule)
    return rule


def sort_dice(faces: Iterable[int]) -> tuple[tuple[int, ...], tuple[DiceSet, ...]]:
    """The singles and the sets. Five or more alike are one Quad."""
    counts = sorted(Counter(faces).items())
    singles = tuple(face for face, count in counts if count == 1)
    sets = tuple(DiceSet(face=face, size=min(count, QUAD)) for face, count in counts if count > 1)
    return singles, sets


def roll_initiative(play: Play, battle: str) -> None:
    number = wyrdcry_rule(play, battle).initiative_dice
    for side in sides_of(play, battle):
        if side.routed:
            continue
        faces = play.roll(f"{number}D6", f"Initiative dice of {side.name}", by=side.warband).faces
        singles, sets = sort_dice(faces)
        old = pool_of(play, battle, side.warband)
        wyrd = old.wyrd + old.wyrd_coming + 1
        play.put(old.but(singles=singles, sets=sets, added_singles=0, wyrd=wyrd, wyrd_coming=0))
    _rank(play, battle, changed=None)


def _rank(play: Play, battle_id: str, changed: str | None) -> None:
    """Most singles goes first. After a wyrd die, only the tie that it made is rolled off."""
    battle = play.get(Battle, battle_id)
    fighting = [side.warband for side in sides_fighting(play, battle_id)]
    scores = {band: pool_of(play, battle_id, band).score for band in fighting}
    order: list[str] = []
    for _, tier in groupby(sorted(fighting, key=lambda b: -scores[b]), key=scores.__getitem__):
        tied = list(tier)
        if changed in (None, *tied):
            seated = sorted(tied, key=battle.setup.sides.index)
            tied = list(ranked_by_roll_off(play, seated, "Roll-off"))
        order += tied
    play.put(battle.but(order=(*order, *(band for band in battle.order if band not in order))))
    play.report(Noted(text=f"The initiative lies with {side_of(play, battle_id, order[0]).name}."))


def use_wyrd_die(play: Play, battle: str, warband: str) -> None:
    pool, name = pool_of(play, battle, warband), side_of(play, battle, warband).name
    if not pool.wyrd:
        raise Refusal(f"{name} has no wyrd die to use.")
    reason = "Wyrd dice are used in the initiative phase, before the first activation."
    play.require(play.get(Progress, battle).stage is Stage.OPENING, reason, rule="Wyrd dice")
    uses = {"Add a single": pool.but(added_singles=pool.added_singles + 1)}
    for face in pool.singles:
        uses[f"Make the {face} a Double"] = pool.but(
            singles=tuple(single for single in pool.singles if single != face),
            sets=(*pool.sets, DiceSet(face=face, size=2, raised=True)),
        )
    for old in pool.sets:
        if not old.raised and old.size < QUAD:
            new = old.but(size=old.size + 1, raised=True)
            sets = tuple(new if each == old else each for each in pool.sets)
            uses[f"Make the {old} a {_SET_NAMES[new.size]}"] = pool.but(sets=sets)
    options = [Option(use, use) for use in uses]
    use = play.choose(f"How does {name} use a wyrd die?", options, by=warband)
    with play.scope(battle=battle):
        play.report(Noted(text=f"{name} used a wyrd die: {use[0].lower()}{use[1:]}."))
        if play.put(uses[use].but(wyrd=pool.wyrd - 1)).score != pool.score:
            _rank(play, battle, changed=warband)


def spend_set(play: Play, battle: str, warband: str, purpose: str = "an ability") -> int:
    """Spend a whole set, and return its face: the X of the ability."""
    pool, name = pool_of(play, battle, warband), side_of(play, battle, warband).name
    if not pool.sets:
        raise Refusal(f"{name} has no Double, Triple or Quad left this round.")
    sets = {str(each): each for each in pool.sets}
    options = [Option(label, label) for label in sets]
    spent = sets[play.choose(f"Which set does {name} spend on {purpose}?", options, by=warband)]
    play.report(Noted(text=f"{name} spent a {spent} on {purpose}.", battle=battle))
    play.put(pool.but(sets=tuple(each for each in pool.sets if each != spent)))
    return spent.face
