"""What the combat helper works out for each change: from the rosters to five exact chances."""

from app.engine.battle.combat.engaging import size_up
from app.engine.battle.combat.odds import exact_odds
from tests.benchmarks.clock import now
from tests.engine.battle.combat.duel import duel, model
from tests.game import Game

SAVED_FRAMES = 3
"""Two card draws."""


def figures() -> dict[str, list[float]]:
    """Nothing is kept between calls. The first is left out, because it imports icepool."""
    game = Game()
    target = model("sword buckler helmet light-armour", W=2)
    fight = duel(game, model("sword dagger", A=2), target)
    times = []
    for _ in range(31):
        start = now()
        exact_odds(size_up(game.state, fight).attack)
        times.append(now() - start)
    return {"Odds for three attacks": times[1:]}
