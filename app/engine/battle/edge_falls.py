"""Wyrdcry: damage taken near a platform's edge may send a fighter over it."""

from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import MOST_HEALTH, add_damage
from app.engine.battle.records import Fighter
from app.engine.play import Play

FALLS_ON = 1


def teeter(play: Play, fighter_id: str) -> None:
    """The players say what a fall costs, since it depends on the height."""
    fighter = play.get(Fighter, fighter_id)
    with play.scope(battle=fighter.battle):
        purpose = f"{fighter.name} falls from the edge on a {FALLS_ON}"
        if play.roll("D6", purpose, by=fighter.warband).total > FALLS_ON:
            play.report(Noted(text=f"{fighter.name} stays on the platform."))
            return
        play.report(Highlight(text=f"{fighter.name} fell from a platform."))
        prompt = f"{fighter.name} falls. How much damage does the fall do?"
        add_damage(play, fighter.id, play.number(prompt, 0, MOST_HEALTH, by=fighter.warband))
