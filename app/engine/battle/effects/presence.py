"""The Presence, which shakes every warband's nerve."""

from dataclasses import replace

from app.engine.battle.effect import EffectCard, RoutRule, WyrdcryRule
from app.engine.battle.records import Battle
from app.engine.battle.twists import Small, TwistEffect
from app.engine.state import State, Value


class Figures(Value, frozen=True, kw_only=True):
    initiative_dice: Small
    leadership: int


class ThePresence(TwistEffect[Figures]):
    id = "presence"
    figures = Figures

    def rout_rule(self, state: State, battle: Battle, warband: str, rule: RoutRule) -> RoutRule:
        return replace(rule, modifier=rule.modifier + self.numbers(state, battle).leadership)

    def wyrdcry_rule(self, state: State, battle: Battle, rule: WyrdcryRule) -> WyrdcryRule:
        return WyrdcryRule(self.numbers(state, battle).initiative_dice, all_waver=True)

    def filled_in(self, state: State, battle: Battle, card: EffectCard) -> EffectCard:
        numbers = self.numbers(state, battle)
        if battle.rules.is_wyrdcry:
            return replace(card, figure=f"{numbers.initiative_dice} dice", status="All waver")
        figure = f"{numbers.leadership:+} Ld".replace("-", "−")
        return replace(card, figure=figure, status="On rout tests")


EFFECTS = (ThePresence(),)
