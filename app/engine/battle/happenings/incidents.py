"""One scene of a Random Happening: its effects, and the short fields that can stand for them."""

from typing import Annotated, Literal

from msgspec import Meta

from app.engine.content import effects as fx
from app.engine.content.profile import check_dice
from app.engine.state import Value


class Incident(Value, frozen=True, kw_only=True, omit_defaults=True):
    when: Literal["at-once", "each-round"] = "at-once"
    label: str = ""
    """With a label it waits for a player instead."""
    then: fx.Effects = ()

    who: Literal["same", "random", "several", "one", "hero", "ticked"] = "same"
    ask: str = "Who is it?"
    test: Literal["", "S", "T", "I", "Ld"] = ""
    """A model that passes is spared."""
    out_on: int = 0
    """The face of the test's die that puts the model out of action."""
    text: str = ""
    measure: str = ""
    hits: str = ""
    strength: Annotated[int, Meta(ge=1, le=10)] = 3
    condition: Literal["standing", "knocked down", "stunned", "out of action"] | None = None
    leaves: bool = False
    gold: str = "0"
    shards: int = 0
    item: str = ""
    xp: int = 0
    sequel: Literal["", "note", "plague"] = ""
    ends: bool = False
    up_to: int = 6
    rows: tuple["Incident", ...] = ()

    def __post_init__(self) -> None:
        for dice in (self.measure, self.hits, self.gold):
            check_dice(dice or None)

    @property
    def effects(self) -> fx.Effects:
        """The short fields spelt out, with `then` after them."""
        plague = (fx.Plague(),) if self.sequel == "plague" else ()
        spelt: tuple[fx.Effect | None, ...] = (
            fx.Say(text=self.text, measure=self.measure or "0") if self.text else None,
            fx.Gold(dice=self.gold) if self.gold not in ("", "0") else None,
            fx.FindItem(id=self.item) if self.item else None,
            fx.Shards(dice=str(self.shards)) if self.shards else None,
            fx.Experience(dice=str(self.xp)) if self.xp else None,
            fx.Afterwards(text=f"{self.text}.", then=plague) if self.sequel else None,
            fx.Hits(count=self.hits, strength=self.strength) if self.hits else None,
            fx.Fell(condition=self.condition)
            if self.condition and self.condition != "standing"
            else None,
            fx.RollOn(purpose="What comes of it", rows=self._rows) if self.rows else None,
            fx.LeaveTable() if self.leaves else None,
        )
        effects = (*filter(None, spelt), *self.then)
        if self.test:
            out = (fx.Fell(condition="out of action"),)
            effects = (fx.Check(of=self.test, failed=effects, fumble_on=self.out_on, fumbled=out),)
        if self.who != "same":
            effects = (fx.OnModels(who=self.who, ask=self.ask, then=effects),)
        return (*effects, fx.End()) if self.ends else effects

    @property
    def _rows(self) -> tuple[fx.Row, ...]:
        """The first that covers a roll is taken, and the last takes whatever is left."""
        tops = [*(row.up_to for row in self.rows[:-1]), 6]
        return tuple(
            fx.Row(on=f"1-{top}", then=row.effects)
            for top, row in zip(tops, self.rows, strict=True)
        )
