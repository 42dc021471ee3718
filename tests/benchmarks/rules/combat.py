"""What the combat helper works out for each change: from the rosters to five exact chances."""

import time

from app.engine.battle.combat.engaging import size_up
from app.engine.battle.combat.odds import exact_odds
from tests.engine.battle.combat.duel import duel, model
from tests.game import Game


def figures() -> dict[str, list[float]]:
    """Nothing is kept between calls. The first is left out, because it imports icepool."""
    game = Game()
    target = model("sword buckler helmet light-armour", W=2)
    fight = duel(game, model("sword dagger", A=2), target)
    times = []
    for _ in range(31):
        start = time.perf_counter()
        exact_odds(size_up(game.state, fight).attack)
        times.append(1000 * (time.perf_counter() - start))
    return {"Odds for three attacks": times[1:]}
