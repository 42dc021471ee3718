"""A Turf War on the built-in city, set out as a test needs it."""

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fights.settling import name_winners
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.corrections import correct_holder, correct_mission
from app.engine.campaigns.turf_war.mode import MODE
from app.engine.campaigns.turf_war.orders import give_order, reveal_orders
from app.engine.campaigns.turf_war.records import Mission, Phase, TurfWarband
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.scoring import victory_points
from app.engine.campaigns.turf_war.streets import held_by, phase_of, pins_owned
from app.engine.campaigns.turf_war.supply import legal_streets
from app.engine.campaigns.turf_war.turn import begin_trading, end_turn
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.warbands.founding import found_warband
from tests.game import Game

RATS, MEN, ELVES, DEAD = "1", "2", "3", "4"
"""Camped in 2, 4, 6 and 8."""


class War(Game):
    """Without missions unless asked, so that none is completed by chance."""

    def __init__(self, warbands=4, **rules):
        super().__init__()
        self.do(begin_campaign, "Test war", ModeId.TURF_WAR)
        for name in ("Skaven", "Reiklanders", "Shadow Warriors", "Undead")[:warbands]:
            self.do(found_warband, name)
        settings = TurfWarRules(**{"missions": False} | rules)
        self.do(begin_war, CityMap(ruined_city()), settings, ("2", "4", "6", "8")[:warbands])

    def attempt(self, answers, action, /, *args, **kwargs):
        result = super().attempt(answers, action, *args, **kwargs)
        assert not list(MODE.problems(self.state))
        return result

    def give(self, warband, *streets):
        for street in streets:
            self.do(correct_holder, str(street), warband, "for the test")

    def assign(self, warband, card, target=""):
        self.do(correct_mission, warband, card, "for the test", target=str(target))

    def pin(self, placements=None, dice=()):
        """Order these placements, and reveal all the orders."""
        for warband, street in (placements or {}).items():
            self.do(give_order, warband, place=str(street))
        self.do(reveal_orders, dice=dice)

    def fight(self, street):
        return next(fight for fight in open_fights(self.state) if fight.place == str(street))

    def win(self, street, *winners, routed=(), **known):
        self.do(name_winners, self.fight(street).id, winners, routed, **known)

    def trade(self, **known):
        if phase_of(self.state) is Phase.ORDERS:
            self.pin()
        self.do(begin_trading, **known)

    def next_turn(self, turns=1):
        for _ in range(turns):
            if phase_of(self.state) is not Phase.TRADING:
                self.trade()
            self.do(end_turn)

    def band(self, warband):
        return self.state.get(TurfWarband, warband)

    def mission(self, warband):
        return self.state.get(Mission, warband)

    def holds(self, warband):
        return [int(street) for street in held_by(self.state, warband)]

    def legal(self, warband, lift=""):
        return {int(street) for street in legal_streets(self.state, warband, lift=str(lift))}

    def pins(self, warband):
        return pins_owned(self.state, warband)

    def vp(self, warband):
        return victory_points(self.state, warband)

    def told(self, viewer=None):
        """All that the last action told a warband, or the public."""
        return " ".join(event.text for event in self.events if event.known_to(viewer))
