"""A Fog of War campaign laid out by hand on the built-in map.

The east bank, which most tests use, with each place's value in brackets:

    4 (1) - 18 (2) - 17 (2) - 29 (1) - 35 (1) - 37 The Pit (5)
    17 - 39 (1) - 22 (1)      17 - 40 (4) - 39      40 - 5 (1) - 43 (0) - 2 Brigandsburg (1)
"""

from functools import cache

from app.engine.battle.handover import BattleResult
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fights.settling import name_winners
from app.engine.campaigns.fog_of_war.choices import answer_attack
from app.engine.campaigns.fog_of_war.ground import fights_are_over, held_by
from app.engine.campaigns.fog_of_war.news import News
from app.engine.campaigns.fog_of_war.orders import awaited, give_order
from app.engine.campaigns.fog_of_war.points import points_of
from app.engine.campaigns.fog_of_war.records import (
    Encounter,
    FogWarband,
    Holding,
    Matter,
    Order,
    PendingChoice,
    Phase,
    PointsEntry,
)
from app.engine.campaigns.fog_of_war.spoils import begin_trading
from app.engine.campaigns.fog_of_war.start import founders_of
from app.engine.campaigns.fog_of_war.turn import carry_out_orders, end_turn
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.city.atlas import shrouded_city
from app.engine.content.lists import Rank, list_file
from app.engine.play import Calendar
from app.engine.warbands.hiring import enrol
from app.engine.warbands.records import Warband, Warrior
from tests.game import Game


@cache
def _kinds(list_id):
    return list_file(list_id).latest()


class Fog(Game):
    """Warbands are named by letters, which are their ids too."""

    prompt = True

    def __init__(self, turn=2, seed="test"):
        super().__init__(seed)
        campaign = Campaign(name="Fog", mode=ModeId.FOG_OF_WAR)
        self.put(campaign, shrouded_city(), Calendar(turn=turn, phase=Phase.ORDERS))

    def do(self, action, *args, **kwargs):
        """Players with nothing to decide say so at once, unless `prompt` is off."""
        result = super().do(action, *args, **kwargs)
        while self.prompt and (idle := self.state.where(PendingChoice, matter=Matter.NOTHING)):
            super().do(answer_attack, idle[0].id, "")
        return result

    def warband(self, name, list_id="", *, npc=False, heroes=1, henchmen=0, strength=0):
        """Its leader, `heroes` in all, and one group. `strength` is added to its rating."""
        self.put(
            Warband(
                id=name,
                name=name,
                colour=f"#2F66{40 * len(self.state.all(Warband)) % 256:02X}",
                emblem="raven",
                list_id=list_id,
                npc=npc,
                battles=1,
                rating_adjustment=strength,
            )
        )
        if list_id:
            rules = _kinds(list_id)
            lesser = [k for k in rules.warriors if k.rank is Rank.HERO and k.id != rules.leader]
            for kind in [rules.types[rules.leader], *lesser[-1:] * (heroes - 1)]:
                self.at_random(enrol, name, kind)
            if henchmen:
                kind = next(k for k in rules.warriors if k.rank is Rank.HENCHMAN)
                self.at_random(enrol, name, kind, henchmen)

    def band(self, name, at, *holds, list_id="", points=0, hatred=0, **roster):
        self.warband(name, list_id, **roster)
        self.put(FogWarband(id=name, at=at, hatred=hatred, founders=founders_of(self.state, name)))
        self.put(*(Holding(id=place, warband=name) for place in (at, *holds)))
        if points:
            self.put(PointsEntry(id=name, warband=name, turn=1, points=points, reason="Saved"))

    def change(self, name, **fields):
        self.put(self.state.get(FogWarband, name).but(**fields))

    def order(self, name, move="", **rest):
        self.do(give_order, Order(id=name, move=move, **rest))

    def march(self, dice=(), **moves):
        """Carry out the orders. A player who has given none stays."""
        for name in awaited(self.state):
            self.order(name, moves.get(name, ""))
        self.do(carry_out_orders, dice=dice)

    @property
    def fights(self):
        return open_fights(self.state)

    @property
    def fight(self):
        return self.fights[0]

    def win(self, name, dice=()):
        """Win the warband's next fight. With "" the next fight is a draw."""
        fight = next(fight for fight in self.fights if not name or name in fight.sides)
        self.do(name_winners, fight.id, [name] if name else [], dice=dice)

    def cause(self, fight):
        return self.state.get(Encounter, fight.id).cause

    def trade(self):
        if fights_are_over(self.state):
            self.do(begin_trading)

    def end(self):
        self.trade()
        self.do(end_turn)

    @property
    def phase(self):
        return self.state.one(Calendar).phase

    @property
    def result(self):
        return self.state.all(BattleResult)[-1]

    def at(self, name):
        return self.state.get(FogWarband, name).at

    def holds(self, name):
        return set(held_by(self.state, name))

    def points(self, name):
        return points_of(self.state, name)

    def hatred(self, name):
        return self.state.get(FogWarband, name).hatred

    def heroes(self, name):
        return tuple(w.id for w in self.state.where(Warrior, warband=name, rank=Rank.HERO))

    def told(self, deed):
        return [e.text for e in self.history if isinstance(e, News) and e.deed is deed]
