"""Warbands on a table, for testing battles."""

from app.engine.battle.beginning import start_battle
from app.engine.battle.checklist import Duty, still_due
from app.engine.battle.deck import replace_undrawn, undrawn
from app.engine.battle.effect import do_duty, effect_cards
from app.engine.battle.fighters import mark_fighter
from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import Battle, Condition, Fighter, Progress, Stage
from app.engine.battle.rounds import advance
from app.engine.battle.rules import BattleRules
from app.engine.content.lists import Rank
from app.engine.content.profile import Profile
from app.engine.warbands.founding import found_warband
from app.engine.warbands.records import Warrior

HUMAN = Profile(M=4, WS=3, BS=3, S=3, T=3, W=1, I=3, A=1, Ld=7)
NAMES = ("Red", "Blue", "Green", "Gold", "Grey", "Black")


def raise_warband(play, name, models=4):
    """The first model leads with Ld 8, the second is a hero, and the rest are henchmen."""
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


def knock_out(game, *names):
    for name in names:
        game.do(mark_fighter, fighter(game, name).id, Condition.OUT)


def stack(game, battle, *names):
    """Open a round, if none is open, whose deck has these on top: models, or "*hero"."""
    if game.state.get(Progress, battle).stage in (Stage.SET_UP, Stage.CLOSING):
        game.do(_open_without_drawing, battle)
    cards = [name if name.startswith("*") else fighter(game, name).id for name in names]
    rest = [card for card in undrawn(game.state, battle) if card not in cards]
    game.do(replace_undrawn, battle, cards + rest)


def _open_without_drawing(play, battle):
    rules = play.get(Battle, battle).rules
    play.put(play.get(Battle, battle).but(rules=rules.but(real_cards=True)))
    advance(play, battle)
    play.put(play.get(Battle, battle).but(rules=rules))


def draw(game, battle, times=1):
    for _ in range(times):
        game.do(advance, battle)
    return game.state.get(Progress, battle)


def short_round(game, battle, name="Red 1"):
    """One model acts, and then the shuffle card comes up."""
    stack(game, battle, name, "*shuffle")
    draw(game, battle, 2)


def due(game, battle):
    return [duty.label for duty in still_due(game.state, battle)]


def do_first_duty(game, battle, **answers):
    duty = still_due(game.state, battle)[0]
    game.do(do_duty, duty.id, **answers)
    return game.state.get(Duty, duty.id).outcome


def card_titled(game, battle, title):
    return next(card for card in effect_cards(game.state, battle) if card.title == title)
