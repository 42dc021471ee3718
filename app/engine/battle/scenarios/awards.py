"""A scenario's own experience and loot, asked for as a battle ends, tracked or not.

Surviving, leading the winners and takedowns are the same in every scenario, and are not here.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, singledispatch

from app.engine.battle.handover import Award, BattleSetup, Sequel, SideResult, Takedown
from app.engine.battle.scenarios.catalogue import find_scenario, use_scenario
from app.engine.battle.scenarios.chest import open_chest
from app.engine.battle.scenarios.scenario import (
    CarriedAward,
    ChestAward,
    DeedAward,
    HonourAward,
    Inside,
    Prize,
    RewardAward,
    Spoils,
    Whom,
)
from app.engine.battle.scenarios.tally import Tally
from app.engine.content.effects import Repeat
from app.engine.content.lists import Rank
from app.engine.dice.questions import Option
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import NOBODY
from app.engine.warbands.groups import group_key
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import leader_of
from app.engine.wording import counted

MOST_COUNTERS = 30
"""Offered when nobody recorded how many were on the table."""


@dataclass
class _Reckoning:
    play: Play
    setup: BattleSetup
    sides: dict[str, SideResult]
    winners: Sequence[str]
    takedowns: Sequence[Takedown]
    tally: Tally

    def name(self, warband: str) -> str:
        return self.play.get(Warband, warband).name

    def one_of(self, warbands: Sequence[str], prompt: str) -> str:
        return self.play.choose(prompt, [Option(band, self.name(band)) for band in warbands])

    @cached_property
    def defender(self) -> str:
        return self.setup.defender or self.one_of(list(self.sides), "Who defended?")

    def earning(self, whom: Whom, prize: str) -> list[str]:
        won = [band for band in self.sides if band in self.winners]
        match whom:
            case Whom.EVERYONE:
                return list(self.sides)
            case Whom.WINNERS:
                return won
            case Whom.WINNER:
                return [self.one_of(won, f"{prize}: who takes it?")] if won else []
            case Whom.LOSERS:
                return [band for band in self.sides if band not in won]
        among = self.sides if whom in (Whom.DEFENDER, Whom.ATTACKERS) else won
        defends = whom in (Whom.DEFENDER, Whom.WINNING_DEFENDER)
        return [band for band in among if (band == self.defender) == defends]

    def warriors(self, warband: str) -> list[Warrior]:
        fielded = {model.warrior for model in self.sides[warband].fielded}
        roster = self.play.where(Warrior, warband=warband)
        return [warrior for warrior in roster if warrior.id in fielded or not fielded]

    def survivors(self, warband: str) -> list[Warrior]:
        out = Counter(takedown.victim.warrior for takedown in self.takedowns)
        return [w for w in self.warriors(warband) if out[w.id] < len(w.members)]

    def award(self, warrior: Warrior, xp: int, reason: str, *, told: bool = True) -> None:
        side = self.sides[warrior.warband]
        award = Award(warrior=warrior.id, xp=xp, reason=reason[:1].upper() + reason[1:])
        self.sides[side.warband] = side.but(awards=(*side.awards, award))
        if told:
            self.play.report(Happened(text=f"{warrior.name} {reason}: {xp:+} experience."))

    def keep(self, warband: str, shards: int) -> None:
        if shards:
            side = self.sides[warband]
            self.sides[warband] = side.but(shards=side.shards + shards)
            text = f"{self.name(warband)} came away with {counted(shards, 'shard')} of wyrdstone."
            self.play.report(Happened(text=text))


def ask_awards(
    play: Play,
    setup: BattleSetup,
    sides: Sequence[SideResult],
    winners: Sequence[str],
    takedowns: Sequence[Takedown] = (),
    tally: Tally | None = None,
) -> tuple[SideResult, ...]:
    """The sides with the scenario's awards and loot added. An unknown scenario adds nothing."""
    scenario = find_scenario(play, setup.scenario)
    if scenario is None or not scenario.awards:
        return tuple(sides)
    use_scenario(play, scenario.id)
    by_warband = {side.warband: side for side in sides}
    reckoning = _Reckoning(play, setup, by_warband, winners, takedowns, tally or Tally())
    for prize in scenario.awards:
        _settle(prize, reckoning)
    return tuple(reckoning.sides.values())


@singledispatch
def _settle(prize: Prize, end: _Reckoning) -> None:
    raise TypeError(f"No rule settles {prize!r}")


@_settle.register
def _carried(prize: CarriedAward, end: _Reckoning) -> None:
    tracked = _tracked_burdens(end)
    left = end.tally.counters or MOST_COUNTERS
    for warband in end.sides:
        if not end.warriors(warband):
            prompt = f"How many shards did {end.name(warband)} hold at the end?"
            kept = end.play.number(prompt, 0, left, by=warband)
        else:
            held = _ask_burdens(end, warband, left) if tracked is None else tracked
            own = [warrior for warrior in end.warriors(warband) if held[warrior.id]]
            for warrior in own:
                if prize.xp and (warrior.rank is Rank.HERO or not prize.heroes_only):
                    shards = held[warrior.id]
                    end.award(warrior, prize.xp * shards, f"held {counted(shards, 'shard')}")
            kept = sum(held[warrior.id] for warrior in own)
        left -= kept
        end.keep(warband, kept)


def _tracked_burdens(end: _Reckoning) -> Counter[str] | None:
    """Shards by warrior as the tracker has them, if the players agree that it kept up."""
    held: Counter[str] = Counter()
    for burden in end.tally.burdens:
        held[burden.model.warrior] += burden.shards
    summary = ", ".join(f"{b.model.name} {b.shards}" for b in end.tally.burdens)
    prompt = f"Wyrdstone held at the end: {summary}. Is that right?"
    return held if held and end.play.confirm(prompt, "That is right", "Count it again") else None


def _ask_burdens(end: _Reckoning, warband: str, left: int) -> Counter[str]:
    held: Counter[str] = Counter()
    if not left:
        return held
    prompt = f"Who of {end.name(warband)} held wyrdstone at the end?"
    options = [Option(w.id, w.name, w.type_name) for w in end.survivors(warband)]
    carriers = end.play.pick(prompt, options, most=left, by=warband)
    for place, id_ in enumerate(carriers, 1):
        spare = left - held.total() - (len(carriers) - place)
        prompt = f"How many shards did {end.play.get(Warrior, id_).name} hold?"
        held[id_] = end.play.number(prompt, 1, spare, by=warband)
    return held


@_settle.register
def _inside(prize: Inside, end: _Reckoning) -> None:
    for warband in end.sides:
        heroes = sum(warrior.rank is Rank.HERO for warrior in end.survivors(warband))
        most = min(prize.most, heroes) if end.warriors(warband) else prize.most
        prompt = (
            f"How many heroes of {end.name(warband)} were inside the building at the end? "
            f"Each finds a shard, {prize.most} at most."
        )
        end.keep(warband, end.play.number(prompt, 0, most, by=warband))


@_settle.register
def _deed(prize: DeedAward, end: _Reckoning) -> None:
    eligible = {
        warrior.id: warrior
        for warband in end.sides
        if not (prize.attackers_only and warband == end.setup.defender)
        for warrior in end.warriors(warband)
        if warrior.rank is Rank.HERO or not prize.heroes_only
    }
    doers = Counter(s.by.warrior for s in end.tally.slain if s.creature in prize.felling)
    if end.tally.finder:
        # The finding is a scenario's first deed.
        doers, end.tally = Counter([end.tally.finder.warrior]), end.tally.but(finder=None)
    elif not doers:
        options = [Option(w.id, w.name, end.name(w.warband)) for w in eligible.values()]
        for id_ in end.play.pick(prize.question, options, most=prize.most):
            prompt = f"{eligible[id_].name} {prize.reason}. How many times?"
            doers[id_] = end.play.number(prompt, 1, prize.times)
    for id_, times in doers.items():
        if id_ in eligible:
            end.award(eligible[id_], prize.xp * min(times, prize.times), prize.reason)


@_settle.register
def _honour(prize: HonourAward, end: _Reckoning) -> None:
    for warband in end.earning(prize.to, prize.reason.capitalize()):
        if prize.who == "all":
            for warrior in {group_key(w): w for w in end.warriors(warband)}.values():
                end.award(warrior, prize.xp, prize.reason, told=False)
        elif (leader := leader_of(end.play, warband)) and leader in end.warriors(warband):
            end.award(leader, prize.xp, prize.reason)


@_settle.register
def _reward(prize: RewardAward, end: _Reckoning) -> None:
    for warband in end.earning(prize.to, prize.name):
        prompt, times = f"{end.name(warband)}: {prize.ask}", 1
        if prize.ask and prize.most > 1:
            times = end.play.number(prompt, 0, prize.most, by=warband)
        elif prize.ask:
            times = end.play.confirm(prompt, "Yes", "No", by=warband)
        times *= len(end.sides) if prize.per_warband else 1
        if times:
            then = prize.then if times == 1 else (Repeat(times=str(times), then=prize.then),)
            sequel = Sequel(title=prize.name, text=prize.text, then=then)
            side = end.sides[warband]
            end.sides[warband] = side.but(sequels=(*side.sequels, sequel))


@_settle.register
def _spoils(prize: Spoils, end: _Reckoning) -> None:
    began = {count.warband: count.number for count in end.tally.counts}
    fallen: dict[str, list[str]] = {}
    """For each hero that a side lost, the side that felled him."""
    for warband in end.sides:
        name = end.name(warband)
        if warband not in began:
            prompt = f"How many shards did {name} begin with?"
            began[warband] = end.play.number(prompt, 1, prize.most, by=warband)
        heroes = {w.id for w in end.warriors(warband) if w.rank is Rank.HERO}
        lost = [
            t.by.warband if t.by else NOBODY for t in end.takedowns if t.victim.warrior in heroes
        ]
        if not end.warriors(warband):
            prompt = f"How many heroes of {name} went out of action?"
            lost = [NOBODY] * end.play.number(prompt, 0, 6, by=warband)
        fallen[warband] = lost
    for warband in end.sides:
        won = sum(
            min(began[enemy], len(lost) if len(end.sides) == 2 else lost.count(warband))
            for enemy, lost in fallen.items()
            if enemy != warband
        )
        end.keep(warband, max(0, began[warband] - len(fallen[warband])) + won)


@_settle.register
def _chest(prize: ChestAward, end: _Reckoning) -> None:
    if end.winners:
        side = end.sides[end.one_of(end.winners, "Who takes the chest?")]
        loot = open_chest(end.play, side.warband)
        end.sides[side.warband] = side.but(
            gold=side.gold + loot.gold,
            shards=side.shards + loot.shards,
            items=side.items + loot.items,
        )
