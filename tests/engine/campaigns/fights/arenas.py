"""The same fight, waiting in each mode. Each warband has a leader, two more heroes and a group."""

from app.engine.aftermath.guide import play_out
from app.engine.aftermath.invariants import problems
from app.engine.aftermath.short_form import models_of
from app.engine.battle.handover import BattleResult
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fights.records import unsettled_fights
from app.engine.campaigns.fights.starting import arrange_fight
from app.engine.campaigns.league.standings import close_round
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war import turn
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.orders import give_order, reveal_orders
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.warbands.records import Warband, Warrior
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.game import Game

LISTS = {"A": "reikland", "B": "skaven", "C": "cult-of-the-possessed"}
"""By the table of alliances A and B watch their backs, as do B and C. A and C never ally."""
MODES = ("league", "turf war", "fog of war", "turf war friendly", "fog of war friendly")


class Arena(Fog):
    def __init__(self, mode, sides="AB", npcs=""):
        self.mode, self.sides, self.friendly = mode, tuple(sides), mode.endswith("friendly")
        if mode.startswith("fog"):
            super().__init__()
            for name, at in zip(sides, ("18", "29", "39"), strict=False):
                self.band(name, at, list_id=LISTS[name], heroes=3, henchmen=2)
        else:
            Game.__init__(self)
            self.do(begin_campaign, "Test", ModeId.LEAGUE if mode == "league" else ModeId.TURF_WAR)
            for name in sides:
                self.warband(name, LISTS[name], heroes=3, henchmen=2)
        if mode.startswith("turf"):
            camps = ("2", "4", "18")[: len(sides)]
            rules = TurfWarRules(missions=False, early_trade=False)
            self.do(begin_war, CityMap(ruined_city()), rules, camps)
        if mode == "league" or self.friendly:
            self.do(arrange_fight, self.sides)
        elif mode == "turf war":
            for name in sides:
                self.do(give_order, name, place="14")
            self.do(reveal_orders)
        else:
            self.march(**dict.fromkeys(sides, "17"))
        self.put(*(self.state.get(Warband, name).but(npc=True) for name in npcs))
        (fight,) = unsettled_fights(self.state)
        self.put(fight.but(scenario="skirmish"))
        self.id = fight.id

    def attempt(self, answers, action, /, *args, **kwargs):
        result = super().attempt(answers, action, *args, **kwargs)
        assert not [*mode_of(self.state).problems(self.state), *problems(self.state)]
        return result

    def hero(self, side, number):
        """0 is the leader."""
        return self.state.get(Warrior, self.heroes(side)[number])

    def model(self, warrior):
        return next(m for m in models_of(self.state, warrior.warband) if m.warrior == warrior.id)

    def now(self, warrior):
        return self.state.find(Warrior, warrior.id)

    @property
    def results(self):
        return self.state.all(BattleResult)

    def next_turn(self):
        if self.mode == "league":
            self.override(close_round) if not self.results else self.do(close_round)
        elif self.mode.startswith("turf"):
            if self.phase == "Orders":
                self.do(reveal_orders)
            self.do(turn.begin_trading)
            self.do(turn.end_turn)
        else:
            if self.phase == "orders":
                self.march()
            self.trade()
            for side in self.sides:
                self.at_random(play_out, side)
            self.end()
