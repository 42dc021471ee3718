"""Warbands on a table, for testing battles."""

from app.engine.battle.beginning import start_battle
from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import Fighter
from app.engine.battle.rules import BattleRules
from app.engine.content.profile import Profile
from app.engine.warbands.founding import found_warband
from app.engine.warbands.records import Rank, Warrior

HUMAN = Profile(M=4, WS=3, BS=3, S=3, T=3, W=1, I=3, A=1, Ld=7)
NAMES = ("Red", "Blue", "Green", "Gold", "Grey", "Black")


def raise_warband(play, name, models=4):
    """ "Red 1" leads with Ld 8, "Red 2" is a hero, and the rest are henchmen."""
    warband = found_warband(play, name)
    for number in range(1, models + 1):
        play.put(
            Warrior(
                id=play.new_id(),
                warband=warband.id,
                name=f"{name} {number}",
                rank=Rank.HERO if number <= 2 else Rank.HENCHMAN,
                leader=number == 1,
                profile=HUMAN.but(Ld=8) if number == 1 else HUMAN,
            )
        )
    return warband.id


def begin(game, sizes=(4, 4), *, dice=(), replies=(), rules=None, **setup):
    """Start a battle between new warbands. Returns its id, then theirs."""
    bands = [game.do(raise_warband, name, size) for name, size in zip(NAMES, sizes, strict=False)]
    setup = BattleSetup(title="Test", sides=tuple(bands), rules=BattleRules(**rules or {}), **setup)
    return game.do(start_battle, setup, dice=dice, replies=replies), *bands


def fighter(game, name):
    return next(f for f in game.state.all(Fighter) if f.name == name)
