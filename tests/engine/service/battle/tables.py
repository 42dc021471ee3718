"""Battles at a club with no window."""

from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import Battle, Fighter
from app.engine.battle.rules import BattleRules
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fights.starting import begin_battle
from app.engine.campaigns.records import ModeId
from app.engine.service.seats import Player
from app.engine.warbands.records import Warband
from tests.engine.battle.table import NAMES, raise_warband


def league(*tables, warbands=6, size=4, rules=None, **setup):
    """Each table is the names of its sides."""

    def build(session):
        session.do(begin_campaign, "League", ModeId.LEAGUE)
        ids = {name: session.do(raise_warband, name, size) for name in NAMES[:warbands]}
        for names in tables:
            sides = tuple(ids[name] for name in names.split())
            table = BattleSetup(title=names, sides=sides, rules=BattleRules(**rules or {}), **setup)
            session.do(begin_battle, table)

    return build


def player(club, name):
    return Player(next(band.id for band in club.state.all(Warband) if band.name == name))


def battle(club, title):
    return next(each.id for each in club.state.all(Battle) if each.setup.title == title)


def model(club, name):
    return next(each for each in club.state.all(Fighter) if each.name == name)
