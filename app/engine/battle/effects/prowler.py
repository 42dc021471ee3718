"""The Prowler, which takes lone fighters as each round ends."""

from dataclasses import replace

from app.engine.battle.alliances.levels import Level
from app.engine.battle.alliances.pacts import allies_of, level_of
from app.engine.battle.checklist import Duty
from app.engine.battle.effect import EffectCard, show
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import fighter_options, mark_fighter
from app.engine.battle.records import CREATURES, Battle, Condition, Fighter, in_play, sides_fighting
from app.engine.battle.twists import DieFace, TwistEffect
from app.engine.play import Play
from app.engine.state import State, Value


class Figures(Value, frozen=True, kw_only=True):
    takes_on: DieFace
    takes_damaged_on: DieFace


class Prowler(TwistEffect[Figures]):
    id = "prowler"
    figures = Figures

    def round_end(self, play: Play, battle: Battle) -> None:
        for side in sides_fighting(play, battle.id):
            label = f"The Prowler: {side.name} may pick"
            self.due(play, battle, label, warband=side.warband, optional=True)

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        spared = [CREATURES, duty.warband]
        if level_of(play, battle.id, duty.warband) is not Level.NEVER:
            spared += allies_of(play, battle.id, duty.warband)
        enemies = [f for f in in_play(play, battle.id) if f.warband not in spared]
        prompt = 'Pick one enemy who is over 3" from everyone that it can see, or nobody.'
        picked = play.pick(prompt, fighter_options(play, enemies), most=1, by=duty.warband)
        if not picked:
            return "Nobody"
        prey, numbers = play.get(Fighter, picked[0]), self.numbers(play, battle)
        down = prey.condition is not Condition.STANDING and not battle.rules.system.counts_damage
        need = numbers.takes_damaged_on if prey.damage or down else numbers.takes_on
        roll = play.roll("D6", f"The Prowler takes {prey.name} on {need}+", by=duty.warband)
        if roll.total < need:
            play.report(Noted(text=f"The Prowler passes {prey.name} by."))
            show(play, battle.id, self.id, roll.faces, "It passes by")
            return f"{prey.name} escapes"
        play.report(Highlight(text=f"The Prowler took {prey.name}."))
        show(play, battle.id, self.id, roll.faces, "It strikes!", marked=roll.faces)
        mark_fighter(play, prey.id, Condition.OUT)
        return f"{prey.name} is taken"

    def filled_in(self, state: State, battle: Battle, card: EffectCard) -> EffectCard:
        numbers = self.numbers(state, battle)
        hint = f"{numbers.takes_on}+, damaged {numbers.takes_damaged_on}+"
        return replace(card, status=card.status or "At round end", hint=hint)


EFFECTS = (Prowler(),)
