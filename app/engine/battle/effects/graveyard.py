"""The Graveyard, whose Zombies join every fight there."""

from collections.abc import Iterable

from app.engine.battle.checklist import Duty
from app.engine.battle.effect import EffectCard, TableEffect
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import bring_creatures, fighter_options, recover
from app.engine.battle.records import CREATURES, Battle, Condition, Fighter, in_play
from app.engine.content.flags import Flag
from app.engine.content.profile import Profile
from app.engine.play import Play
from app.engine.state import State
from app.engine.wording import counted

ZOMBIE = Profile(M=4, WS=2, BS=0, S=3, T=3, W=1, I=1, A=1, Ld=5)
_ZOMBIE_RULES = (
    Flag.UNLIVING,
    Flag.FEAR,
    Flag.IMMUNE_PSYCHOLOGY,
    Flag.IMMUNE_POISON,
    Flag.NO_PAIN,
    Flag.NO_RUN,
)
_BEHAVIOUR = (
    "D6 Zombies start in the middle of the table, and move as each round ends. Each heads straight "
    'for the nearest living warrior that it can see, even one above it, and charges within 8". '
    'They cannot climb. One that sees no living warrior scatters D3". They ignore the unliving, '
    "and felling one earns no experience."
)


class Graveyard(TableEffect):
    id = "graveyard"
    title = "Graveyard"
    summary = "D6 Zombies join the fight."
    order = 60

    def set_up(self, play: Play, battle: Battle) -> None:
        count = play.roll("D6", "How many Zombies rise?").total
        flags = tuple(flag.value for flag in _ZOMBIE_RULES)
        bring_creatures(play, battle.id, "Zombie", count, ZOMBIE, source=self.id, flags=flags)
        play.report(Highlight(text=f"{counted(count, 'Zombie')} rose from the graves."))

    def round_end(self, play: Play, battle: Battle) -> None:
        for zombie in self._shambling(play, battle):
            recover(play, zombie)
        if self._shambling(play, battle):
            self.due(play, battle, 'Zombies move towards the living, and charge within 8"')

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        standing = [z for z in self._shambling(play, battle) if z.condition is Condition.STANDING]
        prompt = "Tick the Zombies that can see no living warrior. The others move towards one."
        moves: list[str] = []
        for id_ in play.pick(prompt, fighter_options(play, standing)):
            zombie = play.get(Fighter, id_)
            hour = play.roll("D12", f"{zombie.name} scatters, by the clock").total
            inches = play.roll("D3", f"{zombie.name} scatters, in inches").total
            far_edge = ", 12 being the first player's far edge" if not moves else ""
            move = f"{inches}\" towards {hour} o'clock"
            play.report(Noted(text=f"{zombie.name} shambles {move}{far_edge}."))
            moves.append(f"{zombie.name}: {move}")
        return "; ".join(moves) or "Moved"

    def cards(self, state: State, battle: Battle) -> Iterable[EffectCard]:
        count = len(self._shambling(state, battle))
        yield EffectCard(
            kind="Street",
            title=self.title,
            line='Zombies charge within 8"',
            detail=_BEHAVIOUR,
            icon="graveyard",
            colour="#3F5A2A",
            tokens=count,
            token_icon="raise-zombie",
            status=counted(count, "Zombie") if count else "All at rest",
        )

    def _shambling(self, state: State, battle: Battle) -> list[Fighter]:
        return [
            fighter for fighter in in_play(state, battle.id, CREATURES) if fighter.source == self.id
        ]


EFFECTS = (Graveyard(),)
