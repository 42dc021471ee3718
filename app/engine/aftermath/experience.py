"""Experience from a battle."""

from collections.abc import Iterator

from app.engine.aftermath.progress import enemies, enemies_in, ever_of, fielded
from app.engine.aftermath.records import Aftermath, Job, Tone
from app.engine.aftermath.recruits import gain_warriors
from app.engine.aftermath.scene import Scene, doing
from app.engine.aftermath.special_rules import (
    RULES,
    AfterBattleRule,
    Does,
    rules_between_battles,
    rules_in,
)
from app.engine.aftermath.tables import ADVANCES
from app.engine.battle.handover import BattleResult, Takedown, enemies_felled
from app.engine.content.items import ITEMS
from app.engine.content.lists import Rank
from app.engine.dice.questions import Option
from app.engine.events import Topic
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.departures import remove_warrior
from app.engine.warbands.experience import advances_due, track_of, xp_after
from app.engine.warbands.gear import item_named, make_gear
from app.engine.warbands.groups import group_key, keep_in_step, parts_of
from app.engine.warbands.ledger import book, shards
from app.engine.warbands.magic import learn_spell
from app.engine.warbands.profiles import items_of
from app.engine.warbands.records import Departed, Warrior
from app.engine.warbands.roster import count_of, heroes_of


def underdog_bonus(state: State, result: BattleResult, warband: str) -> int:
    """Only the lowest rating qualifies, and it is measured against the next lowest."""
    others = [side.rating for side in result.sides if side.warband != warband]
    gap = min(others, default=0) - result.side(warband).rating
    return ADVANCES.read(state).underdog_bonus(gap)


def earnings(state: State, sequence: Aftermath) -> list[tuple[Warrior, list[tuple[str, int]]]]:
    """What each survivor has earned, and for what."""
    result, table = state.get(BattleResult, sequence.battle), ADVANCES.read(state)
    side, felled = result.side(sequence.warband), enemies_felled(result)
    underdog = underdog_bonus(state, result, sequence.warband)
    gone = state.where(Departed, warband=sequence.warband)
    dead = {each.warrior.type_id for each in gone if each.dead and each.battle == sequence.battle}
    earned = []
    groups = {group_key(part): part for part in fielded(state, side)}
    for warrior in filter(track_of, groups.values()):
        parts = {part.id for part in parts_of(state, warrior)}
        led = warrior.id == sequence.leader and sequence.warband in result.winners
        kills = felled[warrior.id] if warrior.rank is Rank.HERO else 0
        reasons = [
            ("survived", table.survived),
            ("led the winners", table.winning_leader * led),
            (f"felled {kills}", table.enemy_felled * kills),
            *((_uncapitalised(a.reason), a.xp) for a in side.awards if a.warrior in parts),
            ("underdog", underdog),
            *((r.name, r.number) for r in rules_between_battles(state, warrior, Does.LEARNS_MORE)),
            *(
                (rule.name, rule.number)
                for rule in rules_between_battles(state, warrior, Does.MOURNS)
                if not dead.isdisjoint(rule.about)
            ),
        ]
        earned.append((warrior, [(reason, xp) for reason, xp in reasons if xp]))
    return earned


def _uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]


def award_experience(play: Play, warband: str) -> None:
    with doing(play, warband, Job.EXPERIENCE) as scene:
        ADVANCES.use(play)
        earned = earnings(play, scene.current)
        scene.headline(scene.band.name, "Experience")
        for warrior, reasons in earned:
            lost = _forfeited(scene.about(warrior), warrior)
            why = ", ".join(reason for reason, _ in reasons) + f", less {lost}" * bool(lost)
            xp = sum(xp for _, xp in reasons) - lost
            if xp > 0 or not lost:
                give_xp(scene.about(warrior), xp, why)
        if not earned:
            scene.say("Nobody who fought can learn from it.")
        scene.name_the_uncounted()
        _bounty(scene)
        _spoils(scene)
        for warrior, _ in earned:
            _eye_of_the_gods(scene.about(warrior))
            _doom(scene.about(warrior))
        scene.done(Job.EXPERIENCE)


def _victims(
    state: State, result: BattleResult, warband: str, does: Does
) -> Iterator[tuple[Takedown, AfterBattleRule]]:
    """The fall of each enemy who has such a rule."""
    sides = (band.id for band in enemies_in(state, result, warband))
    foes = {id_: warrior for side in sides for id_, warrior in ever_of(state, side).items()}
    for blow in result.takedowns:
        if victim := foes.get(blow.victim.warrior):
            yield from ((blow, rule) for rule in rules_between_battles(state, victim, does))


def _result(scene: Scene) -> BattleResult:
    return scene.play.get(BattleResult, scene.current.battle)


def experience_may_roll(state: State, sequence: Aftermath) -> bool:
    """Only a special rule, of the warband or of an enemy, leaves any of it to a die."""
    own = (Does.SLOW_LEARNER, Does.EYE_OF_THE_GODS)
    foes = (w for foe in enemies(state, sequence) for w in ever_of(state, foe.id).values())
    return any(any(rules_in(state, sequence.warband, does)) for does in own) or any(
        rules_between_battles(state, foe, Does.POOR_SPORT) for foe in foes
    )


def _forfeited(scene: Scene, warrior: Warrior) -> int:
    """What he has earned only if a die allows it, and the die does not."""
    table, lost = ADVANCES.read(scene.play), 0
    if rules_between_battles(scene.play, warrior, Does.SLOW_LEARNER):
        lost += table.survived * (not scene.test("Ld").passed)
    sore = _victims(scene.play, _result(scene), scene.warband, Does.POOR_SPORT)
    for blow, rule in sore if warrior.rank is Rank.HERO else ():
        if blow.foe and blow.foe.warrior == warrior.id:
            purpose = f"Does {warrior.name} learn from felling {blow.victim.name}? {rule.number}+"
            learns = scene.roll("D6", purpose).total >= rule.number
            lost += table.enemy_felled * (not learns)
            what = "something" if learns else "nothing"
            scene.say(f"{rule.name}: {warrior.name} learns {what} from {blow.victim.name}.")
    return lost


def _spoils(scene: Scene) -> None:
    for blow, rule in _victims(scene.play, _result(scene), scene.warband, Does.YIELDS_SHARDS):
        prompt = f"Did one of {scene.band.name} fell {blow.victim.name}?"
        if (
            blow.by.warband == scene.warband
            if blow.by
            else scene.play.confirm(prompt, "Yes", "No", by=scene.warband)
        ):
            scene.headline(blow.victim.name, rule.name)
            scene.gain_shards(rule.number)


def _bounties(state: State, result: BattleResult, warband: str) -> dict[str, int]:
    """Each rule's gold. It is the warband's, however many of its warriors have the rule."""
    felled = sum(bool(blow.foe and blow.foe.warband == warband) for blow in result.takedowns)
    rules = rules_in(state, warband, Does.BOUNTY) if felled else ()
    return {rule.name: rule.number * felled for _, rule in rules}


def _bounty(scene: Scene) -> None:
    for name, crowns in _bounties(scene.play, _result(scene), scene.warband).items():
        scene.headline(scene.band.name, name)
        scene.gain_gold(crowns)


def mend_takings(play: Play, before: BattleResult, after: BattleResult, warband: str) -> None:
    """After an amendment: the bounties and shards that came with the experience."""
    unknown = {b.victim.key for each in (before, after) for b in each.takedowns if not b.by}
    crowns = stones = 0
    for sign, result in ((-1, before), (1, after)):
        crowns += sign * sum(_bounties(play, result, warband).values())
        for blow, rule in _victims(play, result, warband, Does.YIELDS_SHARDS):
            if blow.by and blow.by.warband == warband and blow.victim.key not in unknown:
                stones += sign * rule.number
    # Gold that has been spent since leaves a debt, but nobody can owe a shard.
    stones = max(stones, -shards(play, warband))
    book(play, warband, "Spoils, by an amended result", gold=crowns, shards=stones)


def give_xp(scene: Scene, xp: int, why: str = "") -> None:
    warrior = scene.warrior
    if warrior is None or not track_of(warrior):
        return
    total = xp_after(warrior, xp)
    grown = keep_in_step(scene.play, warrior.but(xp=total))
    if total == warrior.xp:
        scene.say(f"{warrior.name} can learn no more.")
        return
    text = f"{warrior.name}: +{total - warrior.xp} XP{f' ({why})' if why else ''}, now {total}."
    due = advances_due(grown) > advances_due(warrior)
    scene.say(f"{text} An advance is due." if due else text, Tone.GOOD)


def _marks(state: State, warrior: Warrior) -> list[str]:
    return [item.id for item in items_of(state, warrior) if "mark" in item.tags]


def _eye_of_the_gods(scene: Scene) -> None:
    play, leader = scene.play, scene.warrior
    if leader is None or _marks(play, leader):
        return
    result = play.get(BattleResult, scene.current.battle)
    for rule in rules_between_battles(play, leader, Does.EYE_OF_THE_GODS) if result.winners else ():
        won = scene.warband in result.winners
        heroes_out = {blow.victim.warrior for blow in result.takedowns} & set(scene.current.out)
        hirelings = {w.id for w in play.where(Warrior, warband=scene.warband) if w.is_hireling}
        bonus = enemies_felled(result)[leader.id] if won else len(heroes_out - hirelings)
        needs = rule.number + sum(
            k.number for k in rules_between_battles(play, leader, Does.EYE_SHIFT)
        )
        total = scene.roll("2D6", f"{rule.name}: {leader.name}").total + bonus
        scene.headline(leader.name, rule.name, f"{total} in all; the gods notice {needs} or more.")
        if total < needs:
            scene.say("The gods look elsewhere.")
        elif won:
            _take_mark(scene, leader)
        else:
            _become_spawn(scene, leader, rule.partner)


def _take_mark(scene: Scene, leader: Warrior) -> None:
    play = scene.play
    borne = {mark for hero in heroes_of(play, scene.warband) for mark in _marks(play, hero)}
    marks = RULES.read(play).marks
    borne -= set(marks.with_any)
    options = [
        Option(item.id, item.name, item.text)
        for item in ITEMS.read(play).items
        if "mark" in item.tags and (not borne or item.id in (*borne, *marks.with_any))
    ]
    chosen = play.choose(f"Which mark does {leader.name} take?", options, by=scene.warband)
    mark = make_gear(play, chosen).but(fixed=True)
    play.put(leader.but(gear=(*leader.gear, mark)))
    scene.say(f"{leader.name} received the {mark.name}.", Tone.GOOD, topic=Topic.FEAT)
    if chosen in marks.with_a_spell:
        learn_spell(play, leader.id, item_named(play, chosen).lore)


def _doom(scene: Scene) -> None:
    warrior = scene.warrior
    if warrior is None or warrior.profile is None:
        return
    shifting = any(isinstance(warrior.profile.of(name), str) for name in ("WS", "S", "T", "A"))
    for rule in rules_between_battles(scene.play, warrior, Does.DOOMED):
        if shifting and warrior.xp >= rule.number:
            scene.headline(warrior.name, rule.name)
            _become_spawn(scene, warrior, rule.partner)


def _become_spawn(scene: Scene, warrior: Warrior, spawn: str) -> None:
    remove_warrior(scene.play, warrior.id, "Turned into a Spawn of Chaos")
    if count_of(scene.play, scene.warband, spawn):
        scene.say(f"{warrior.name} became a Spawn, and crawled off into the ruins.", Tone.FATAL)
    else:
        scene.say(f"{warrior.name} became a Spawn of Chaos.", Tone.FATAL)
        gain_warriors(scene, spawn, 1, name=warrior.name)
