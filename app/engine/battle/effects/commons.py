"""The Commons, whose buildings stand round the edge of the table."""

from collections.abc import Iterator

from app.engine.battle.effect import EffectCard, TableEffect
from app.engine.battle.rearranging import require_playable
from app.engine.battle.records import Battle
from app.engine.play import Play
from app.engine.state import State


class Commons(TableEffect):
    id = "commons"
    title = "Commons"
    summary = 'Every building stands within 8" of a table edge. Small terrain goes anywhere.'
    order = 5

    def barred_scenarios(self) -> tuple[str, ...]:
        return ("street-fight",)

    def set_up(self, play: Play, battle: Battle) -> None:
        require_playable(play, battle)

    def cards(self, state: State, battle: Battle) -> Iterator[EffectCard]:
        if battle.round <= 1:
            yield EffectCard(
                kind="Set-up",
                title=self.title,
                line="Buildings hug the edges",
                detail=self.summary,
                icon="oak",
                colour="#41680F",
                figure='8"',
                status="from an edge",
            )


EFFECTS = (Commons(),)
