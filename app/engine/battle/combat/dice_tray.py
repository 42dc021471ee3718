"""The dice tray: any roll, for any reason."""

from app.engine.battle.events import Noted
from app.engine.dice.expressions import parse_dice
from app.engine.errors import Refusal
from app.engine.play import Play

SCATTER = "Scatter"


def roll_freely(play: Play, battle: str, expression: str) -> int:
    if not parse_dice(expression).number:
        raise Refusal(f"{expression!r} has no dice in it. Write it like D6, 2D6+3 or D6x10.")
    name = expression.replace(" ", "").upper()
    with play.scope(battle=battle):
        total = play.roll(expression, name).total
        play.report(Noted(text=f"{name} comes to {total}."))
    return total


def scatter(play: Play, battle: str) -> int:
    """One of twelve directions, with 12 towards the first player's far edge."""
    with play.scope(battle=battle):
        hour = play.roll("D12", SCATTER).total
        play.report(Noted(text=f"It scatters towards {hour} o'clock."))
    return hour
