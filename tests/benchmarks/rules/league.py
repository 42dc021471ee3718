"""A battle and its two sequences should cost no more late in a league than early."""

import random

from app.engine.campaigns.records import ModeId
from tests.benchmarks import sizes
from tests.benchmarks.clock import now
from tests.game import Game

WARBANDS, ROUNDS = 2, 90


def figures() -> dict[str, list[float]]:
    game, chance, times = Game(), random.Random(1), []
    sizes.found(game, ModeId.LEAGUE, WARBANDS, 1)
    for _ in range(ROUNDS):
        began = now()
        sizes.league_round(game, chance)
        times.append((now() - began) / (WARBANDS / 2))
    return {"A league battle, rounds 1 to 10": times[:10], "The same, rounds 81 to 90": times[-10:]}
