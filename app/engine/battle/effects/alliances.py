"""Alliances, and the Animosity that comes with them."""

from collections.abc import Iterable, Iterator

from app.engine.battle.alliances.animosity import quarrelsome, roll_animosity
from app.engine.battle.alliances.levels import TERMS, Level
from app.engine.battle.alliances.pacts import (
    Pacts,
    group_level,
    group_of,
    level_of,
    pact_problems,
    pacts_of,
    rout_from_alliance,
)
from app.engine.battle.checklist import Duty
from app.engine.battle.effect import EffectCard, TableEffect
from app.engine.battle.ending import still_holding
from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Battle, side_of
from app.engine.play import Play
from app.engine.state import State
from app.engine.wording import listed

_LOOKS = {
    Level.FRIENDLY: ("#41680F", "Friends, until one attacks"),
    Level.WARY: ("#8A6A12", 'Animosity within 8"'),
    Level.NEVER: ("#A3201D", "Still enemies; Animosity"),
}


class Alliances(TableEffect):
    id = "alliances"
    order = 40

    def applies(self, state: State, battle: Battle) -> bool:
        return state.find(Pacts, battle.id) is not None

    def side_routed(self, play: Play, battle: Battle, warband: str) -> None:
        rout_from_alliance(play, battle.id, warband)

    def victors(self, state: State, battle: Battle) -> tuple[str, ...] | None:
        """Allies who have the table to themselves share the win."""
        holding = still_holding(state, battle.id)
        somebody_beaten = 1 < len(holding) < len(battle.setup.sides)
        if somebody_beaten and set(holding) <= set(group_of(state, battle.id, holding[0])):
            return holding
        return None

    def battle_end(self, play: Play, battle: Battle, result: BattleResult) -> BattleResult:
        for side in result.sides:
            if level := level_of(play, battle.id, side.warband):
                result = result.with_side(side.but(alliance=level.value))
        return result

    def cards(self, state: State, battle: Battle) -> Iterator[EffectCard]:
        for group in pacts_of(state, battle.id).groups:
            level = group_level(state, battle.id, group)
            colour, line = _LOOKS[level]
            names = listed([side_of(state, battle.id, band).name for band in group])
            terms = (f"{term.subject}: {term.at_level[level].lower()}." for term in TERMS)
            yield EffectCard(
                kind="Alliance",
                title=level.label,
                line=line,
                detail=" ".join((f"{names}.", *terms)),
                icon="shaking-hands",
                colour=colour,
                figure=str(len(group)),
                status="warbands",
                hint=names,
                alarm=level is Level.NEVER,
            )

    def problems(self, state: State, battle: Battle) -> Iterable[str]:
        return pact_problems(state, battle)


class Animosity(TableEffect):
    id = "animosity"
    order = 60

    def applies(self, state: State, battle: Battle) -> bool:
        return not battle.rules.system.wavers or state.find(Pacts, battle.id) is not None

    def turn_start(self, play: Play, battle: Battle, warband: str) -> None:
        if quarrelsome(play, battle.id, warband):
            name = side_of(play, battle.id, warband).name
            self.due(play, battle, f"Animosity: {name}", warband=warband)

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        return roll_animosity(play, battle.id, duty.warband)


EFFECTS = (Alliances(), Animosity())
