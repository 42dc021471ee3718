"""The Infested street, whose vermin wait in every building."""

from collections.abc import Iterable
from functools import partial

from app.engine.battle.checklist import Duty
from app.engine.battle.combat.harm import suffer_hits
from app.engine.battle.effect import EffectCard, EffectOffer, TableEffect, duty_dice, show, showing
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import fighter_options
from app.engine.battle.records import Battle, Fighter, Progress, in_play
from app.engine.play import Play
from app.engine.state import State

ATTACK_ON = 1
STRENGTH = 1


class Infested(TableEffect):
    id = "infested"
    title = "Infested"
    summary = "Vermin may attack whoever enters a building."
    order = 61

    def set_up(self, play: Play, battle: Battle) -> None:
        if not battle.round:
            self.due(play, battle, "Vermin: roll for models deployed in buildings")

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        return self._ask_who(play, battle.id, "Who is deployed inside a building?")

    def cards(self, state: State, battle: Battle) -> Iterable[EffectCard]:
        last = showing(state, battle.id, self.id)
        ask = partial(self._ask_who, battle=battle.id, prompt="Who enters a building?")
        offers = [EffectOffer("anyone", "Someone enters a building…", ask)]
        active = state.find(Fighter, state.get(Progress, battle.id).active)
        if active and active.in_play:
            enter = partial(self._enter, battle=battle.id, fighters=[active.id])
            offers.insert(0, EffectOffer(active.id, f"{active.name} enters a building", enter))
        yield EffectCard(
            kind="Street",
            title=self.title,
            line="Roll on entering a building",
            detail="Roll a D6 each time that a warrior enters a building, or is deployed in one. "
            "On a 1 the vermin deal D6 hits of Strength 1.",
            icon="rat",
            colour="#6A4E2A",
            dice=last.dice,
            marked=last.marked,
            status=last.status or "Attack on a 1",
            alarm=bool(last.marked),
            offers=tuple(offers),
        )

    def _ask_who(self, play: Play, battle: str, prompt: str) -> str:
        warriors = [fighter for fighter in in_play(play, battle) if fighter.warband]
        entering = play.pick(prompt, fighter_options(play, warriors))
        return self._enter(play, battle, entering) if entering else "Nobody"

    def _enter(self, play: Play, battle: str, fighters: Iterable[str]) -> str:
        faces, attacked = [], []
        with duty_dice(play, self.id):
            for id_ in fighters:
                fighter = play.get(Fighter, id_)
                purpose = f"Vermin attack {fighter.name} on a {ATTACK_ON}"
                faces.append(play.roll("D6", purpose, by=fighter.warband).total)
                if faces[-1] != ATTACK_ON:
                    play.report(Noted(text=f"The vermin leave {fighter.name} alone."))
                    continue
                hits = play.roll("D6", f"Vermin hits on {fighter.name}", by=fighter.warband).total
                play.report(Highlight(text=f"Vermin swarmed over {fighter.name}."))
                suffer_hits(play, fighter.id, hits, STRENGTH)
                attacked.append(fighter.name)
        status, marked = ("Vermin attack!", [ATTACK_ON]) if attacked else ("All quiet", [])
        show(play, battle, self.id, faces, status, marked)
        return f"Attacked: {', '.join(attacked)}" if attacked else status


EFFECTS = (Infested(),)
