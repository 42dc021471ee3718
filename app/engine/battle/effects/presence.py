"""The Presence, which shakes every warband's nerve."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.battle.effect import EffectCard, WyrdcryRule
from app.engine.battle.records import Battle, Fighter
from app.engine.battle.twists import Small, TwistEffect, twist_named
from app.engine.content.modifiers import Modifier, RollKind
from app.engine.state import State, Value
from app.engine.warbands.rollers import Source, counting
from app.engine.wording import signed


class Figures(Value, frozen=True, kw_only=True):
    initiative_dice: Small
    leadership: int


class ThePresence(TwistEffect[Figures]):
    id = "presence"
    figures = Figures

    def modifiers(self, state: State, battle: Battle, fighter: Fighter) -> Iterator[Source]:
        yield from super().modifiers(state, battle, fighter)
        shaken = Modifier(rolls=(RollKind.ROUT,), bonus=self.numbers(state, battle).leadership)
        yield counting(self.id, twist_named(state, battle.twist).name, shaken)

    def wyrdcry_rule(self, state: State, battle: Battle, rule: WyrdcryRule) -> WyrdcryRule:
        return WyrdcryRule(self.numbers(state, battle).initiative_dice, all_waver=True)

    def filled_in(self, state: State, battle: Battle, card: EffectCard) -> EffectCard:
        numbers = self.numbers(state, battle)
        if battle.rules.system.wavers:
            return replace(card, figure=f"{numbers.initiative_dice} dice", status="All waver")
        figure = f"{signed(numbers.leadership)} Ld"
        return replace(card, figure=figure, status="On rout tests")


EFFECTS = (ThePresence(),)
