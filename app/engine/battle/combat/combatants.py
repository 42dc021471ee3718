"""A model as the combat helper sees it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from app.engine.battle.combat.common_rules import COMBAT
from app.engine.battle.combat.grips import NATURAL, PLAIN, Grip, Weapon, grips_of, weapons_of
from app.engine.battle.records import Fighter, warrior_of
from app.engine.battle.rollers import roller_of
from app.engine.content.items import Item, ItemKind
from app.engine.content.profile import Profile
from app.engine.state import State
from app.engine.warbands.profiles import NO_SAVE, item_of, items_of, save_of
from app.engine.warbands.records import Warrior
from app.engine.warbands.rollers import Roller


@dataclass(frozen=True)
class Combatant:
    """Each of its parts is worked out when first asked for."""

    state: State
    fighter: Fighter
    roller: Roller

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def profile(self) -> Profile:
        return self.roller.profile

    def afresh(self, state: State) -> "Combatant":
        """Without what it has used up since."""
        return combatant(state, state.get(Fighter, self.fighter.id), self.roller.ticks)

    @cached_property
    def _warrior(self) -> Warrior | None:
        return warrior_of(self.state, self.fighter)

    def protection(self, *, shielded: bool = True) -> int:
        """1 for a 6+ save, 2 for 5+, and so on."""
        if (warrior := self._warrior) is None:
            return NO_SAVE - (self.fighter.save or NO_SAVE)
        worn = (g for g in warrior.gear if shielded or "shield" not in item_of(self.state, g).tags)
        return NO_SAVE - (save_of(self.state, warrior.but(gear=tuple(worn))) or NO_SAVE)

    @cached_property
    def weapons(self) -> list[Weapon]:
        return weapons_of(self.state, self._warrior, self.roller) if self._warrior else []

    @cached_property
    def grips(self) -> tuple[Grip, ...]:
        """The likeliest first."""
        if self._warrior is None:
            return (Grip(NATURAL),) if self.fighter.profile else PLAIN
        return grips_of(self.state, self._warrior, self.roller, self.weapons)

    def grip(self, name: str) -> Grip:
        """The grip with this name, or else the likeliest."""
        return next((grip for grip in self.grips if grip.name == name), self.grips[0])

    @property
    def mount(self) -> Item | None:
        items = items_of(self.state, self._warrior) if self._warrior else ()
        return next((item for item in items if item.kind is ItemKind.MOUNT), None)

    def hates(self, foe: "Combatant") -> bool:
        meant, own = COMBAT.read(self.state).hatreds, self.roller.hates
        by_table = (kind for id_ in (*self.roller.kinds, *own) for kind in meant.get(id_, ()))
        return not foe.roller.kinds.isdisjoint({*own, *by_table})

    @property
    def guesses(self) -> list[str]:
        return self.roller.guesses("WS", "S", "T", "A")


def combatant(state: State, fighter: Fighter, ticks: Iterable[str] | None = None) -> Combatant:
    roller, book = roller_of(state, fighter, ticks), COMBAT.read(state)
    sources = tuple(map(book.overlaid, roller.sources))
    return Combatant(state, fighter, replace(roller, sources=sources))
