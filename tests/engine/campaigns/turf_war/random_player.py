"""Random legal Turf War play, without overrides, on a `Game` or a `Session`.

player = RandomPlayer(table, seed)
player.begin(warbands=6)
while player.step():   # one action each
    ...
"""

import random

from app.engine.aftermath.guide import play_out
from app.engine.aftermath.progress import has_roster, injuries_pending, unfinished
from app.engine.aftermath.wyrdstone import open_sale
from app.engine.battle.ending import still_holding
from app.engine.battle.fighters import mark_fighter
from app.engine.battle.records import Battle, Condition, in_play
from app.engine.battle.rounds import advance
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fights.settling import (
    award_fight,
    end_battle,
    name_winners,
    roll_off_fight,
)
from app.engine.campaigns.fights.starting import carry_over, start_fight
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.campaigns.turf_war import arrivals, delivery, missions, orders, turn
from app.engine.campaigns.turf_war.camps import free_edge_streets, name_camp, starting_camps
from app.engine.campaigns.turf_war.razing import street_to_raze
from app.engine.campaigns.turf_war.records import Goal, Mission, Phase, TurfWarband
from app.engine.campaigns.turf_war.rewards import rewards_due, roll_reward
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.streets import (
    bands_playing,
    held_by,
    holder_of,
    is_contested,
    phase_of,
    standing_streets,
)
from app.engine.campaigns.turf_war.supply import legal_streets, sewer_exits
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.city.paths import distances
from app.engine.city.records import City
from app.engine.dice.answers import AtRandom
from app.engine.play import Calendar
from app.engine.state import in_order
from app.engine.warbands.founding import found_warband
from app.engine.warbands.ledger import shards
from app.engine.warbands.records import Warband
from tests.typed import enlist_text


class _Willing(AtRandom):
    """Says yes four times in five, so that sewers get explored and oil gets paid for."""

    def choice(self, question):
        if question.options[0].id == "yes":
            return ["yes" if self._chance.random() < 0.8 else "no"]
        return super().choice(question)


class RandomPlayer:
    """Plays every warband. It mostly heads for its mission's streets, so that missions get done."""

    def __init__(self, table, seed, *, comings_and_goings=True, tracker=False):
        self.table = table
        self.chance = random.Random(f"player/{seed}")
        self.comings_and_goings = comings_and_goings
        self.tracker = tracker
        self._delivered = set()

    @property
    def state(self):
        return self.table.state

    def do(self, action, *args, **kwargs):
        return self.table.attempt(_Willing(self.chance), action, *args, **kwargs)

    def begin(self, warbands=4, city=None, rules=None):
        """Found warbands until there are enough, and make camp."""
        city = city or ruined_city()
        if self.state.find(Campaign, "") is None:
            self.do(begin_campaign, "A war at random", ModeId.TURF_WAR)
        while len(self.state.all(Warband)) < warbands:
            self._found()
        if warbands > max(len(city.camps), arrivals.USUAL_MOST):
            city = city.but(camps=tuple(starting_camps(city, warbands)))
        self.do(arrivals.begin_war, CityMap(city), rules or TurfWarRules())

    def play_out(self, most=5000):
        for _ in range(most):
            if not self.step():
                return
        raise AssertionError(f"the campaign is stuck in {self.state.one(Calendar)}")

    def step(self):
        """Take one action. False once the campaign is over."""
        phase = phase_of(self.state)
        if phase is Phase.OVER:
            return False
        {Phase.ORDERS: self._order, Phase.FIGHTS: self._fight, Phase.TRADING: self._trade}[phase]()
        return True

    def _found(self):
        warband = self.do(found_warband, f"Warband {len(self.state.all(Warband)) + 1}")
        if self.tracker:
            self.do(enlist_text, warband.id, "Chief (leader)\nSecond (hero)\n2 Followers")

    def _one_in(self, odds):
        return self.chance.randrange(odds) == 0

    def _any(self, streets):
        return self.chance.choice(sorted(streets, key=in_order))

    def _order(self):
        state = self.state
        if self.comings_and_goings and self._come_or_go():
            return None
        for band in bands_playing(state):
            if orders.needs_camp(state, band.id):
                held = held_by(state, band.id)
                wanted = set(held) & set(self._aims(band.id, Goal.PLANT_FLAG))
                return self.do(name_camp, band.id, self._any(wanted or held))
        waiting = orders.still_to_order(state)
        if not waiting or self._one_in(200):
            return self.do(orders.reveal_orders)
        warband = self.chance.choice(waiting)
        mission = state.find(Mission, warband)
        if mission and not missions.turns_until_swap(state, mission) and self._one_in(12):
            return self.do(missions.swap_mission, warband)
        return self.do(orders.give_order, warband, **self._plan(warband))

    def _come_or_go(self):
        state = self.state
        if len(bands_playing(state)) > 2 and self._one_in(400):
            self.do(arrivals.leave_city, self.chance.choice(bands_playing(state)).id)
            return True
        outside = [w.id for w in state.all(Warband) if arrivals.may_enter(state, w.id)]
        if outside and self._one_in(4) and (free := free_edge_streets(state)):
            self.do(arrivals.enter_city, self.chance.choice(outside), self._any(free))
            return True
        if len(state.all(Warband)) < arrivals.USUAL_MOST and self._one_in(400):
            self._found()
            return True
        return False

    def _aims(self, warband, *goals):
        mission = self.state.find(Mission, warband)
        if mission is None or (goals and mission.card.goal not in goals):
            return ()
        return held_by(self.state, mission.rival) if mission.rival else mission.streets

    def _plan(self, warband):
        state = self.state
        band, held = state.get(TurfWarband, warband), held_by(state, warband)
        liftable = [street for street in held if not is_contested(state, street)]
        if (street := street_to_raze(state, warband)) and band.astray != state.one(Calendar).turn:
            return {"raze": street}
        if band.camp in liftable and set(held) & set(self._aims(warband, Goal.PLANT_FLAG)):
            return {"lift": band.camp}
        lift = self._any(liftable) if liftable and self._one_in(25 if band.supply else 2) else ""
        legal = legal_streets(state, warband, lift=lift)
        if not legal or self._one_in(25):
            return {"lift": lift}
        exits = legal & set(sewer_exits(state, warband, without=lift))
        return {"lift": lift, "place": self._any(exits or self._towards_aims(warband, legal))}

    def _towards_aims(self, warband, legal):
        state = self.state
        standing = standing_streets(state)
        aims = [s for s in self._aims(warband) if holder_of(state, s) != warband and s in standing]
        if not aims or self._one_in(8):
            return legal
        if legal & set(aims):
            return legal & set(aims)
        away = distances(state.one(City).links, aims[0])
        nearest = min(away.get(street, len(standing)) for street in legal)
        return [street for street in legal if away.get(street, len(standing)) == nearest]

    def _battle(self, battle):
        """A few cards and a few warriors out of action, then any result."""
        standing = [f for f in in_play(self.state, battle.id) if f.warband]
        if len({fighter.warband for fighter in standing}) > 1 and not self._one_in(5):
            if self._one_in(2):
                return self.do(advance, battle.id)
            victim = self.chance.choice(standing)
            foe = self.chance.choice([f for f in standing if f.warband != victim.warband])
            return self.do(mark_fighter, victim.id, Condition.OUT, foe.id)
        holding = still_holding(self.state, battle.id)
        winners = self.chance.sample(
            holding, min(len(holding), self.chance.choice((0, 1, 1, 1, 2)))
        )
        return self.do(end_battle, battle.id, tuple(winners))

    def _fight(self):
        for battle in self.state.all(Battle):
            return self._battle(battle)
        for warband in self.state.all(Warband):
            if injuries_pending(self.state, warband.id):
                return self.do(play_out, warband.id)
        due = turn.fights_due(self.state)
        if not due and (not open_fights(self.state) or self._one_in(2)):
            return self.do(turn.begin_trading)
        fight = self.chance.choice(due or open_fights(self.state))
        sides, luck = list(fight.sides), self.chance.random()
        self.chance.shuffle(sides)
        mission = self.state.find(Mission, sides[0])
        if mission and self._one_in(3):
            rival_here = mission.card.goal is Goal.ASSASSINATE and mission.rival in sides
            if rival_here or mission.card.goal is Goal.FEAT:
                return self.do(missions.tick_mission, sides[0])
        if luck < 0.05 and not fight.carried:
            return self.do(carry_over, fight.id)
        if luck < 0.10:
            return self.do(award_fight, fight.id, sides[0])
        if luck < 0.15:
            return self.do(roll_off_fight, fight.id)
        if self.tracker and luck > 0.8:
            return self.do(start_fight, fight.id)
        if luck < 0.25:
            return self.do(name_winners, fight.id, [], sides[2:])
        allies = len(sides) > 2 and self._one_in(2)
        return self.do(name_winners, fight.id, sides[: 1 + allies])

    def _trade(self):
        state = self.state
        if turn.is_last_turn(state) and (left := open_fights(state)):
            return self.do(roll_off_fight, left[0].id)
        if due := rewards_due(state):
            return self.do(roll_reward, due[0].id)
        for band in bands_playing(state):
            visit = (band.id, state.one(Calendar).turn)
            at_the_buyer = set(self._aims(band.id, Goal.DELIVER)) & set(held_by(state, band.id))
            can_sell = shards(state, band.id) >= 3 and open_sale(state, band.id)
            able = can_sell or not has_roster(state, band.id)
            if at_the_buyer and able and visit not in self._delivered:
                self._delivered.add(visit)
                return self.table.attempt(_Agreeing(self.chance), delivery.deliver_goods, band.id)
        for band in bands_playing(state):
            if unfinished(state, band.id) and not self._one_in(3):
                return self.do(play_out, band.id)
        return self.do(turn.end_turn)


class _Agreeing(AtRandom):
    def choice(self, question):
        return [question.options[0].id]
