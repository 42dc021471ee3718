"""Paying hirelings and hungry monsters for the battles that they fought."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from app.engine.aftermath.deaths import strike_off
from app.engine.aftermath.progress import dues_of, ever_of, owed
from app.engine.aftermath.records import Aftermath, Due, Job, Tone
from app.engine.aftermath.scene import Scene, doing
from app.engine.aftermath.special_rules import AfterBattleRule, Does, rules_between_battles
from app.engine.battle.handover import BattleResult
from app.engine.content.flags import Flag
from app.engine.content.lists import HIRELINGS
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.profiles import flags_of, list_of
from app.engine.warbands.records import Warrior
from app.engine.warbands.roster import count_of, warriors_of
from app.engine.wording import counted


class Bill(NamedTuple):
    warrior: Warrior
    gold: int
    shards: int

    def __str__(self) -> str:
        return counted(self.shards, "shard") if self.shards else f"{self.gold} gc"


def upkeep_of(state: State, warrior: Warrior) -> int:
    """For one battle. Elves and Dwarfs charge more to put up with each other."""
    kind = HIRELINGS.read(state).by_id.get(warrior.type_id) if warrior.is_hireling else None
    others = [w for w in warriors_of(state, warrior.warband) if w.id != warrior.id]
    if kind is None or not kind.dearer_with or all(w.race != kind.dearer_with for w in others):
        return warrior.upkeep * warrior.count
    extra = sum(rule.number for rule in rules_between_battles(state, warrior, Does.QUARRELS))
    return warrior.upkeep + kind.dearer_upkeep - kind.upkeep + extra


def fee_for(state: State, result: BattleResult, warrior: Warrior) -> Due | None:
    """What a warrior who fought in this battle is owed for it. It has no id yet."""

    def rules(does: Does) -> list[AfterBattleRule]:
        return list(rules_between_battles(state, warrior, does))

    fell = rules(Does.ALWAYS_INJURED) or any(
        b.victim.warrior == warrior.id for b in result.takedowns
    )
    stones = sum(rule.number for rule in rules(Does.RECHARGED)) if fell else 0
    if not (stones or warrior.upkeep or Flag.PAID_IN_WYRDSTONE in flags_of(state, warrior)):
        return None
    foes = [side for side in result.setup.sides if side != warrior.warband]
    met = _traits(state, foes)
    if not stones and any(met.intersection(rule.about) for rule in rules(Does.FREE_AGAINST)):
        return None
    humbled = _traits(
        state, (f for f in foes if _lost_its_leader(state, result, f, warrior.warband))
    )
    rates = (k.number for k in rules(Does.UPKEEP) if not k.about or humbled.intersection(k.about))
    return Due(
        id="", warband=warrior.warband, warrior=warrior.id, gold=next(rates, None), shards=stones
    )


def _traits(state: State, warbands: Iterable[str]) -> set[str]:
    lists = filter(None, (list_of(state, warband) for warband in warbands))
    return {trait for rules in lists for trait in (rules.id, *rules.traits)}


def _lost_its_leader(state: State, result: BattleResult, foe: str, to: str) -> bool:
    """Whoever led it in that battle fell, unless to somebody else."""
    leaders = {each.leader for each in state.where(Aftermath, warband=foe, battle=result.id)[:1]}
    leaders = leaders or {id_ for id_, warrior in ever_of(state, foe).items() if warrior.leader}
    blows = (blow for blow in result.takedowns if blow.victim.warrior in leaders)
    return any(
        blow.victim.warband == foe and (not blow.by or blow.by.warband == to) for blow in blows
    )


def reprice(play: Play, before: BattleResult, after: BattleResult, warrior: Warrior) -> None:
    """After an amendment. What was paid too much comes back, and too little is still owed."""
    was, now = (
        _bill_of(play, warrior, list(filter(None, [fee_for(play, result, warrior)])))
        for result in (before, after)
    )
    crowns, stones = now.gold - was.gold, now.shards - was.shards
    if not (crowns or stones):
        return
    dues = [d for d in dues_of(play, warrior.warband) if d.warrior == warrior.id]
    waiting = _bill_of(play, warrior, dues)
    crowns, stones = crowns + waiting.gold, stones + waiting.shards
    play.delete(*dues)
    if crowns > 0 or stones > 0:
        due = (
            dues[0] if dues else Due(id=play.new_id(), warband=warrior.warband, warrior=warrior.id)
        )
        play.put(due.but(gold=max(0, crowns), shards=max(0, stones)))
    reason = f"Upkeep of {warrior.name}, paid back"
    book(play, warrior.warband, reason, gold=max(0, -crowns), shards=max(0, -stones))


def bills(state: State, warband: str) -> list[Bill]:
    return [_bill(state, warrior) for warrior, _ in owed(state, warband)]


def _bill(state: State, warrior: Warrior) -> Bill:
    dues = [due for due in dues_of(state, warrior.warband) if due.warrior == warrior.id]
    return _bill_of(state, warrior, dues)


def _bill_of(state: State, warrior: Warrior, dues: Sequence[Due]) -> Bill:
    if Flag.PAID_IN_WYRDSTONE in flags_of(state, warrior):
        return Bill(warrior, 0, len(dues))
    prices = (upkeep_of(state, warrior) if due.gold is None else due.gold for due in dues)
    return Bill(warrior, sum(prices), sum(due.shards for due in dues))


def affordable(state: State, bill: Bill) -> bool:
    warband = bill.warrior.warband
    return bill.gold <= max(0, gold(state, warband)) and bill.shards <= shards(state, warband)


def settle_upkeep(play: Play, warband: str, warrior_id: str, pay: bool) -> None:
    """Pay one warrior in full, or else find another way to keep him, or let him go."""
    # A bill can be carried over to a later sequence, and is still the same one to pay.
    oldest = (due.id for due in play.where(Due, warband=warband, warrior=warrior_id)[:1])
    with (
        doing(play, warband, Job.UPKEEP) as scene,
        play.rolling_for(Job.UPKEEP, *oldest, once=True, warband=warband),
    ):
        bill = next((b for b in bills(play, warband) if b.warrior.id == warrior_id), None)
        if bill is None:
            raise Refusal(f"{play.get(Warrior, warrior_id).name} is owed nothing.")
        warrior = bill.warrior
        play.delete(*play.where(Due, warband=warband, warrior=warrior_id))
        if not pay:
            _unpaid(scene.about(warrior), bill)
            return
        reason = f"{scene.band.name} cannot afford the {bill} that {warrior.name} is owed."
        scene.headline(warrior.name, f"Upkeep of {bill} paid")
        play.require(affordable(play, bill), reason, rule="Upkeep")
        book(play, warband, f"Upkeep of {warrior.name}", gold=-bill.gold, shards=-bill.shards)
        if any(rules_between_battles(play, warrior, Does.SHORT_RATIONS)):
            flags = tuple(flag for flag in warrior.flags if flag is not Flag.TWO_PLACES)
            play.put(warrior.but(flags=flags))


def _unpaid(scene: Scene, bill: Bill) -> None:
    play, warrior = scene.play, bill.warrior
    ways: dict[Option, Callable[[], None]] = {}
    for rule in rules_between_battles(play, warrior, Does.EATS):
        if count_of(play, scene.warband, *rule.about) >= rule.number:
            option = Option("eat", f"Feed it {rule.number} of the smallest")
            ways[option] = partial(_eat, scene, rule)
    for rule in rules_between_battles(play, warrior, Does.SHORT_RATIONS):
        if rule.number <= gold(play, scene.warband) < bill.gold:
            label = f"Pay {rule.number} gc, and let it fill two places"
            ways[Option("rations", label)] = partial(_short_rations, scene, warrior, rule)
    for rule in rules_between_battles(play, warrior, Does.WAITS_FOR_PAY):
        option = Option(
            "wait", "Owe it until after the next battle", f"{rule.name}: he sits that out."
        )
        ways[option] = partial(_wait, scene, bill)
    ways[Option("leave", "Let it go")] = lambda: strike_off(scene, None, "left unpaid", dead=False)
    scene.headline(warrior.name, f"Upkeep of {bill} not paid")
    chosen = play.choose(f"{warrior.name} goes without. What now?", list(ways), by=scene.warband)
    next(way for option, way in ways.items() if option.id == chosen)()


def _wait(scene: Scene, bill: Bill) -> None:
    play, warrior = scene.play, bill.warrior
    owing = Due(id=play.new_id(), warband=scene.warband, warrior=warrior.id)
    play.put(owing.but(gold=bill.gold, shards=bill.shards, after=scene.band.battles + 1))
    play.put(warrior.but(misses=max(1, warrior.misses)))
    scene.say(
        f"{warrior.name} stays, but misses the next battle and is still owed {bill}.", Tone.BAD
    )


def _eat(scene: Scene, rule: AfterBattleRule) -> None:
    for _ in range(rule.number):
        food = [w for w in warriors_of(scene.play, scene.warband) if w.type_id in rule.about]
        options = [Option(group.id, group.name, group.type_name) for group in food]
        chosen = scene.play.choose("Who is eaten?", options, by=scene.warband)
        group = scene.play.get(Warrior, chosen)
        strike_off(scene.about(group), group.members[-1].number, "was eaten")


def _short_rations(scene: Scene, warrior: Warrior, rule: AfterBattleRule) -> None:
    book(scene.play, scene.warband, f"Short rations for {warrior.name}", gold=-rule.number)
    scene.play.put(warrior.but(flags=tuple(dict.fromkeys([*warrior.flags, Flag.TWO_PLACES]))))
    scene.say(f"{warrior.name} gets {rule.number} gc of food, and fills two places until fed.")
