"""The Pelagotheric Manifestation: fish fall on everyone in the open as each round ends."""

from dataclasses import replace
from itertools import groupby

from app.engine.battle.checklist import Duty
from app.engine.battle.combat.harm import suffer_hits
from app.engine.battle.combat.rolling import roll_for_each
from app.engine.battle.effect import EffectCard, show
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import add_damage, fighter_options, teeter
from app.engine.battle.records import Battle, Fighter, in_play
from app.engine.battle.twists import DieFace, Small, TwistEffect
from app.engine.play import Play
from app.engine.state import State, Value


class Figures(Value, frozen=True, kw_only=True):
    hit_on: DieFace
    damage: Small
    strength: Small


class FallingFish(TwistEffect[Figures]):
    id = "falling-fish"
    figures = Figures

    def round_end(self, play: Play, battle: Battle) -> None:
        self.due(play, battle, "Fish fall on everyone in the open")

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        everyone, numbers = in_play(play, battle.id), self.numbers(play, battle)
        prompt = "Tick those who are wholly under a platform. Fish fall on the rest."
        sheltered = play.pick(prompt, fighter_options(play, everyone))
        exposed = [fighter for fighter in everyone if fighter.id not in sheltered]
        struck = _struck(play, exposed, numbers.hit_on)
        tally = f"{len(struck)} of {len(exposed)}"
        play.report((Highlight if struck else Noted)(text=f"Falling fish struck {tally}."))
        for fighter in struck:
            if battle.rules.system.counts_damage:
                add_damage(play, fighter.id, numbers.damage)
            else:
                suffer_hits(play, fighter.id, 1, numbers.strength, only_knocks_down=True)
        if battle.rules.system.counts_damage:
            standing = (fighter for fighter in struck if play.get(Fighter, fighter.id).in_play)
            prompt = "Of those struck, tick any within ½\" of a platform's edge."
            for id_ in play.pick(prompt, fighter_options(play, standing)):
                teeter(play, id_)
        show(play, battle.id, self.id, (), f"{tally} struck")
        return f"{tally} struck"

    def filled_in(self, state: State, battle: Battle, card: EffectCard) -> EffectCard:
        hit_on = self.numbers(state, battle).hit_on
        return replace(card, figure=f"{hit_on}+", status=card.status or "In the open")


def _struck(play: Play, exposed: list[Fighter], hit_on: int) -> list[Fighter]:
    struck = []
    for warband, group in groupby(exposed, key=lambda fighter: fighter.warband):
        models = list(group)
        faces = roll_for_each(play, f"Fish hit on {hit_on}+", [f.name for f in models], by=warband)
        struck += [f for f, face in zip(models, faces, strict=True) if face >= hit_on]
    return struck


EFFECTS = (FallingFish(),)
