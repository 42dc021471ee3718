"""The twists of `decks/twists.toml`, and what their table effects share."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Generic, TypeVar

import msgspec
from msgspec import Meta

from app.engine.battle.effect import EffectCard, TableEffect, all_effects, showing
from app.engine.battle.records import Battle, Fighter
from app.engine.battle.rules import BattleRules
from app.engine.content.library import RuleFile
from app.engine.content.modifiers import RuleEntry
from app.engine.errors import Refusal
from app.engine.state import State, Value
from app.engine.warbands.rollers import Source

DieFace = Annotated[int, Meta(ge=1, le=6)]
Small = Annotated[int, Meta(ge=1, le=20)]
Numbers = TypeVar("Numbers", bound=Value)


class Twist(RuleEntry, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^[a-z0-9-]+$")]
    name: Annotated[str, Meta(min_length=1)]
    icon: str = "oily-spiral"
    line: str = ""
    wyrdcry: str = ""
    mordheim: str = ""
    effect: str = "twist-reminder"
    numbers: dict[str, int | tuple[int, ...]] = msgspec.field(default_factory=dict)

    def __post_init__(self) -> None:
        known = {effect.id: effect for effect in all_effects() if isinstance(effect, TwistEffect)}
        if self.effect not in known:
            raise ValueError(f"The effect {self.effect!r} is none of: {', '.join(sorted(known))}")
        try:
            msgspec.convert(self.numbers, known[self.effect].figures)
        except msgspec.ValidationError as error:
            raise ValueError(f"The numbers of {self.name} are wrong: {error}") from error

    def rule(self, rules: BattleRules) -> str:
        if rules.system.counts_damage or not self.mordheim:
            return self.wyrdcry or self.mordheim
        return self.mordheim


class Twists(Value, frozen=True, kw_only=True):
    twists: Annotated[tuple[Twist, ...], Meta(min_length=1, max_length=60)]

    def __post_init__(self) -> None:
        if len({twist.id for twist in self.twists}) < len(self.twists):
            raise ValueError("Two twists have the same id")


TWISTS = RuleFile("decks/twists", Twists)


def find_twist(state: State, id_: str) -> Twist | None:
    if not id_:
        return None
    return next((twist for twist in TWISTS.read(state).twists if twist.id == id_), None)


def twist_named(state: State, id_: str) -> Twist:
    twist = find_twist(state, id_)
    if twist is None:
        raise Refusal(f"This campaign has no twist {id_!r}.")
    return twist


class TwistEffect(TableEffect, Generic[Numbers]):
    """In force when the battle's twist names it. `figures` checks that twist's numbers."""

    order = 40
    figures: type[Numbers]

    def applies(self, state: State, battle: Battle) -> bool:
        twist = find_twist(state, battle.twist)
        return twist is not None and twist.effect == self.id

    def numbers(self, state: State, battle: Battle) -> Numbers:
        return msgspec.convert(twist_named(state, battle.twist).numbers, self.figures)

    def modifiers(self, state: State, battle: Battle, fighter: Fighter) -> Iterator[Source]:
        twist = twist_named(state, battle.twist)
        yield Source(twist.id, twist.name, twist, twist.line)

    def cards(self, state: State, battle: Battle) -> Iterable[EffectCard]:
        twist, last = twist_named(state, battle.twist), showing(state, battle.id, self.id)
        card = EffectCard(
            kind="Twist",
            title=twist.name,
            line=twist.line,
            detail=twist.rule(battle.rules),
            icon=twist.icon,
            colour="#46586A",
            dice=last.dice,
            marked=last.marked,
            status=last.status,
            alarm=bool(last.marked),
        )
        return (self.filled_in(state, battle, card),)

    def filled_in(self, state: State, battle: Battle, card: EffectCard) -> EffectCard:
        """The twist's card with what only this effect knows."""
        return card
