"""Rolls on the tables of serious injuries. Each gives the effects that are then suffered."""

from collections.abc import Collection, Iterator

from app.engine.aftermath.deaths import kill, still_standing
from app.engine.aftermath.progress import battle_of
from app.engine.aftermath.records import Attempt, Chart, Tone
from app.engine.aftermath.scene import Scene
from app.engine.aftermath.special_rules import RULES, AfterBattleRule, Does, rules_between_battles
from app.engine.aftermath.tables import INJURIES, InjuryRow
from app.engine.content import effects as fx
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from app.engine.content.profile import Changes
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Topic
from app.engine.warbands.departures import member_of
from app.engine.warbands.gear import owned, use_up
from app.engine.warbands.ledger import book
from app.engine.warbands.profiles import (
    bonus_of,
    flags_of,
    item_of,
    model_name,
    own_profile,
    type_of,
)
from app.engine.warbands.records import Warrior
from app.engine.warbands.roster import count_of

MOST_REROLLS = 200
_DEAD = InjuryRow(id="dead", name="Dead", on="1", text="", then=(fx.Die(),))
"""A henchman's one bad result."""


def rolls_as_hero(warrior: Warrior) -> bool:
    return warrior.rank in (Rank.HERO, Rank.DRAMATIS_PERSONA)


def injure(scene: Scene, number: int) -> fx.Effects:
    """One model's roll, on the table for his rank."""
    warrior = scene.warrior
    if warrior and rolls_as_hero(warrior):
        return _hero_injury(scene, warrior)
    return _henchman_injury(scene, warrior, number) if warrior else ()


def _henchman_injury(scene: Scene, warrior: Warrior, number: int) -> fx.Effects:
    play = scene.play
    name = model_name(warrior, member_of(warrior, number))
    lost_on, chart = INJURIES.use(play).henchman_lost_on, Chart.HENCHMAN_INJURIES
    unstable, kind = rules_between_battles(play, warrior, Does.UNSTABLE), type_of(play, warrior)
    frail = kind.lost_on if kind else 0
    for rule in rules_between_battles(play, warrior, Does.LOST_ON):
        frail = rule.number
    lost_on = frail or lost_on
    for rule in unstable:
        lost_on = rule.number - bool(count_of(play, scene.warband, rule.partner))
    face = scene.roll("D6", f"Does {name} recover? {lost_on + 1}+").total
    if face <= lost_on and _second_opinion(scene, warrior, name, _DEAD, face):
        face = scene.roll("D6", f"Does {name} recover after all? {lost_on + 1}+").total
    elif face <= lost_on:
        (face,) = _treated(scene, warrior, f"{name} rolled {face}, {_DEAD.name}.", (face,))
    lost = face <= lost_on
    for rule in () if lost else rules_between_battles(play, warrior, Does.LAID_UP):
        if face <= rule.number:
            scene.headline(name, rule.name, roll=face)
            return (fx.Miss(games=rule.dice),)
    text = f"{unstable[0].name}: lost on {lost_on} or less." if unstable else ""
    title = "Dead" if lost else "Full Recovery"
    scene.headline(name, title, text, chart=None if unstable or frail else chart, roll=face)
    if lost and not _mended(scene, warrior, name):
        kill(scene, number, "died of wounds")
    return ()


def _mended(scene: Scene, warrior: Warrior, name: str) -> bool:
    play = scene.play
    for rule in rules_between_battles(play, warrior, Does.MENDED):
        price = scene.roll(rule.dice, f"{rule.name}: {rule.dice} gc").total
        prompt = f"{name} can be mended for {price} gc, as a debt if need be."
        if play.confirm(prompt, "Mend it", "Leave it", by=scene.warband):
            book(play, scene.warband, f"{name} mended", gold=-price)
            scene.say(f"{name} was mended for {price} gc.", Tone.GOOD)
            return True
    return False


def _hero_injury(scene: Scene, hero: Warrior) -> fx.Effects:
    play, sequence = scene.play, scene.sequence
    penalty = bool(sequence and sequence.mutiny and hero.id == sequence.leader)
    row, roll, faces = _d66(scene, hero, penalty=penalty)
    # A god's mark gives its re-roll to the leader alone.
    unmarked = tuple(gear for gear in hero.gear if "mark" not in item_of(play, gear).tags)
    tough = bonus_of(play, hero if hero.leader else hero.but(gear=unmarked)).injury_rerolls
    if tough and not row.harmless:
        prompt = f"{hero.name} rolled {roll}, {row.name}, and may roll again. The second stands."
        if play.confirm(prompt, "Roll again", f"Keep {row.name}", by=scene.warband):
            row, roll, faces = _d66(scene, hero, penalty=penalty)
    elif _second_opinion(scene, hero, hero.name, row, roll):
        row, roll, faces = _d66(scene, hero, penalty=penalty)
    elif not row.harmless:
        faces = _treated(scene, hero, f"{hero.name} rolled {roll}, {row.name}.", faces)
        row, roll, faces = _read(scene, faces, penalty=penalty)
    text = f"{row.text} (Both dice count 1 lower.)" if penalty else row.text
    scene.headline(hero.name, row.name, text, chart=Chart.HERO_INJURIES, roll=roll, faces=faces)
    return _suffered(scene, hero, row)


def _second_opinion(scene: Scene, hero: Warrior, name: str, row: InjuryRow, roll: int) -> bool:
    """Once after each battle, and only while the rule's partner, if it names one, is standing.

    A henchman has it only from a rule that names his result.
    """
    play = scene.play
    if row.harmless:
        return False
    for rule in rules_between_battles(play, hero, Does.SECOND_OPINION):
        prompt = f"{name} rolled {roll}, {row.name}. {rule.name} allows one more roll a battle."
        if (
            row.id in (rule.about or [row.id] * rolls_as_hero(hero))
            and _is_at_hand(scene, rule)
            and play.confirm(prompt, "Roll again", f"Keep {row.name}", by=scene.warband)
        ):
            _call_on(scene, rule)
            return True
    return False


def _is_at_hand(scene: Scene, rule: AfterBattleRule) -> bool:
    """Rules of one name share their one use."""
    sequence = scene.sequence
    return (
        sequence is not None
        and Attempt(warrior=sequence.leader, what=rule.name) not in sequence.ventures
        and (not rule.partner or _stands_by(scene, rule.partner))
        and (not rule.spends or owned(scene.play, scene.warband, rule.spends) > 0)
    )


def _call_on(scene: Scene, rule: AfterBattleRule) -> None:
    used = Attempt(warrior=scene.current.leader, what=rule.name)
    scene.update(ventures=(*scene.current.ventures, used))
    if rule.spends:
        use_up(scene.play, scene.warband, rule.spends)


def _treated(
    scene: Scene, warrior: Warrior, rolled: str, faces: tuple[int, ...]
) -> tuple[int, ...]:
    """The dice, once a rule has had one of them rolled again or moved by 1."""
    dice = ("tens die", "units die") if faces[1:] else ("die",)
    for does, steps in ((Does.REROLLS_A_DIE, (0,)), (Does.SHIFTS_A_DIE, (1, -1))):
        for rule in rules_between_battles(scene.play, warrior, does):
            if not _is_at_hand(scene, rule):
                continue
            ways = {
                f"Turn the {die} to {face + step}" if step else f"Roll the {die} again": (
                    place,
                    step,
                )
                for place, (die, face) in enumerate(zip(dice, faces, strict=True))
                for step in steps
                if 1 <= face + step <= 6
            }
            options = [Option(f"{place}{step:+}", label) for label, (place, step) in ways.items()]
            prompt = f"{rolled} {rule.name} can change one die a battle."
            chosen = scene.play.choose(
                prompt, [*options, Option("keep", "Keep it")], by=scene.warband
            )
            for option, (place, step) in zip(options, ways.values(), strict=True):
                if option.id == chosen:
                    _call_on(scene, rule)
                    face = faces[place] + step if step else scene.roll("D6", option.label).total
                    return (*faces[:place], face, *faces[place + 1 :])
    return faces


def _stands_by(scene: Scene, type_id: str) -> bool:
    result = battle_of(scene.play, scene.sequence)
    those = scene.play.where(Warrior, warband=scene.warband, type_id=type_id)
    return any(result and still_standing(result, each) > 0 for each in those)


def _d66(
    scene: Scene, hero: Warrior, *, penalty: bool = False
) -> tuple[InjuryRow, int, tuple[int, ...]]:
    faces = scene.roll("D66", f"Serious injury: {hero.name}, tens die first").faces
    return _read(scene, faces, penalty=penalty)


def _read(
    scene: Scene, faces: tuple[int, ...], *, penalty: bool
) -> tuple[InjuryRow, int, tuple[int, ...]]:
    tens, units = (max(1, face - penalty) for face in faces)
    return INJURIES.use(scene.play).row(10 * tens + units), 10 * tens + units, faces


def further_injuries(
    scene: Scene, times: int, reroll: Collection[str], highest: int
) -> Iterator[fx.Effects]:
    """More rolls on the heroes' table, told under the result that caused them."""
    for _ in range(MOST_REROLLS):
        hero = scene.warrior
        if hero is None or times <= 0:
            return
        row, roll, _faces = _d66(scene, hero)
        if row.id in reroll or roll > highest:
            scene.say(f"{roll}, {row.name}: roll again.")
        else:
            times -= 1
            scene.say(f"{roll}, {row.name}.")
            yield _suffered(scene, hero, row)
    raise Refusal("The injury table has no row that this roll may land on.")


def _suffered(scene: Scene, hero: Warrior, row: InjuryRow) -> fx.Effects:
    play = scene.play
    for rule in rules_between_battles(play, hero, Does.DEFIES_DEATH):
        if row.id in rule.about and scene.test("Ld", tester=hero).passed:
            scene.say(f"{rule.name}: {hero.name} clings to life.", Tone.GOOD)
            return (fx.Miss(games=rule.dice),)
    for rule in rules_between_battles(play, hero, Does.SUFFERS_INSTEAD):
        if row.id in rule.about:
            scene.say(f"{rule.name}: {hero.name} is spared that.", Tone.GOOD)
            return rule.then
    for rule in rules_between_battles(play, hero, Does.GUARDED):
        if row.id in rule.about and _stands_by(scene, rule.partner):
            scene.say(f"{rule.name}: {hero.name} makes a full recovery.", Tone.GOOD)
            return ()
    for rule in rules_between_battles(play, hero, Does.SHRUG_OFF):
        if row.id in rule.about:
            if scene.roll("D6", f"{rule.name}: {rule.number}+").total >= rule.number:
                scene.say(f"The {rule.name.lower()} took the blow.", Tone.GOOD)
                return ()
            scene.say(f"The {rule.name.lower()} was no help.")
    profile = own_profile(hero)
    eternal = Flag.ETERNAL in flags_of(play, hero) and profile and profile.W > 1
    if eternal and not (row.harmless or any(isinstance(e, fx.Die) for e in row.then)):
        prompt = f"{hero.name} may shake off {row.name} at the cost of 1 Wound for ever."
        if not play.confirm(prompt, f"Suffer {row.name}", "Lose a Wound", by=scene.warband):
            wither(scene, 1)
            return ()
    return row.then


def wither(scene: Scene, wounds: int) -> None:
    """What a Liche pays in place of an injury or a death. With no Wounds left, it is destroyed."""
    liche = scene.warrior
    profile = own_profile(liche) if liche else None
    if liche is None or profile is None or wounds >= profile.W:
        kill(scene, how="crumbled, with no Wounds left to give")
        return
    injury = RULES.read(scene.play).scars.withering.but(changes=Changes(W=-wounds))
    scene.play.put(liche.but(injuries=(*liche.injuries, injury)))
    scene.say(
        f"{liche.name} endures, at the cost of {injury.changes}.", Tone.BAD, topic=Topic.INJURY
    )
