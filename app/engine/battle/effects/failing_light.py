"""Time is Running Out: enemies can be targeted only within a range that shrinks."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from app.engine.battle.effect import EffectCard
from app.engine.battle.events import Highlight
from app.engine.battle.records import Battle
from app.engine.battle.twists import Small, TwistEffect
from app.engine.play import Play
from app.engine.state import State, Value


class Figures(Value, frozen=True, kw_only=True):
    from_round: Small
    inches: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(min_length=1)]

    def reach(self, round_: int) -> int | None:
        if round_ < self.from_round:
            return None
        return self.inches[min(round_ - self.from_round, len(self.inches) - 1)]


class FailingLight(TwistEffect[Figures]):
    id = "failing-light"
    figures = Figures

    def round_start(self, play: Play, battle: Battle) -> None:
        numbers = self.numbers(play, battle)
        reach = numbers.reach(battle.clock)
        if reach != numbers.reach(battle.clock - 1):
            play.report(Highlight(text=f'The light fails: no enemy is a target beyond {reach}".'))

    def filled_in(self, state: State, battle: Battle, card: EffectCard) -> EffectCard:
        numbers, clock = self.numbers(state, battle), max(1, battle.clock)
        reach, later = numbers.reach(clock), numbers.reach(clock + 1)
        hint = f'next: {later}"' if later != reach else ""
        if reach is None:
            return replace(card, status="No limit yet", hint=hint)
        line = f'No enemy target beyond {reach}"'
        return replace(card, line=line, figure=f'{reach}"', status="Longest range", hint=hint)


EFFECTS = (FailingLight(),)
