"""The effects by which a warrior suffers."""

from collections.abc import Iterable
from functools import singledispatch

from app.engine.aftermath.captives import attacker_of, enemy_of
from app.engine.aftermath.deaths import kill, strike_off
from app.engine.aftermath.injury_table import wither
from app.engine.aftermath.records import Tone
from app.engine.aftermath.scene import Scene, characteristic
from app.engine.aftermath.special_rules import RULES, is_living
from app.engine.content import effects as fx
from app.engine.content.flags import Flag
from app.engine.content.items import ItemKind
from app.engine.content.lists import Rank
from app.engine.content.profile import Changes
from app.engine.events import Topic
from app.engine.state import State
from app.engine.warbands.groups import set_apart
from app.engine.warbands.profiles import flags_of, item_of, model_name
from app.engine.warbands.records import Member, Warrior, injury_from
from app.engine.warbands.roster import leader_of, warriors_of
from app.engine.wording import counted


@singledispatch
def suffer(effect: fx.Loss, scene: Scene) -> None:
    raise TypeError(f"Nothing carries out {effect!r}")


def _apart(scene: Scene) -> Warrior | None:
    """The record of the one model that it befalls, or of all if none is singled out."""
    if scene.warrior and scene.number is not None:
        return set_apart(scene.play, scene.warrior.id, scene.number)
    return scene.warrior


@suffer.register
def _scar(effect: fx.Scar, scene: Scene) -> None:
    warrior = _apart(scene)
    if warrior is None:
        return
    what = "; ".join(filter(None, (str(effect.changes), effect.note)))
    if effect.changes == Changes() and any(old.id == effect.id for old in warrior.injuries):
        scene.say(f"{warrior.name} is so marked already.")
        return
    injury = injury_from(effect)
    scene.play.put(warrior.but(injuries=(*warrior.injuries, injury)))
    text = f"{warrior.name} was marked for life: {effect.name} ({what})."
    scene.say(text, Tone.GOOD if effect.welcome else Tone.BAD, topic=Topic.INJURY)


@suffer.register
def _miss(effect: fx.Miss, scene: Scene) -> None:
    if warrior := _apart(scene):
        games = scene.roll(effect.games, f"How many games does {warrior.name} miss?").total
        scene.play.put(warrior.but(misses=warrior.misses + games))
        who = model_name(warrior, warrior.members[0]) if warrior.count == 1 else warrior.name
        scene.say(f"{who} must miss {counted(games, 'game')}.", Tone.BAD, topic=Topic.INJURY)


@suffer.register
def _die(effect: fx.Die, scene: Scene) -> None:
    warrior = scene.warrior
    if warrior and Flag.ETERNAL in flags_of(scene.play, warrior):
        wither(scene, scene.roll("D3", f"How many Wounds does {warrior.name} lose?").total)
    else:
        kill(scene, scene.number, effect.how)


@suffer.register
def _leave(effect: fx.Leave, scene: Scene) -> None:
    strike_off(scene, scene.number, effect.how, dead=effect.dead)


@suffer.register
def _rob(effect: fx.Rob, scene: Scene) -> None:
    """The free dagger is always replaced, and a mutation is part of the body."""
    warrior = _apart(scene)
    if warrior is None:
        return
    kinds = effect.only or [kind for kind in ItemKind if kind is not ItemKind.MUTATION]
    lost = [g for g in warrior.gear if not g.fixed and item_of(scene.play, g).kind in kinds]
    scene.play.put(warrior.but(gear=tuple(gear for gear in warrior.gear if gear not in lost)))
    if lost:
        scene.say(f"{warrior.name} lost {', '.join(gear.name for gear in lost)}.", Tone.BAD)
    else:
        scene.say(f"{warrior.name} had nothing worth taking.")


@suffer.register
def _lose(effect: fx.Lose, scene: Scene) -> None:
    warrior = _apart(scene)
    lost = next((g for g in warrior.gear if g.item in effect.items), None) if warrior else None
    if warrior and lost:
        scene.play.put(warrior.but(gear=tuple(gear for gear in warrior.gear if gear is not lost)))
        scene.say(f"{warrior.name} lost {lost.name}.", Tone.BAD)


@suffer.register
def _hate(effect: fx.Hate, scene: Scene) -> None:
    play, warrior = scene.play, scene.warrior
    if warrior is None:
        return
    enemy = enemy_of(scene, f"Which warband does {warrior.name} blame?")
    hated = "whoever did it"
    if enemy:
        blow, leader = attacker_of(scene), leader_of(play, enemy.id)
        attacker = play.find(Warrior, blow.warrior) if blow else None
        chief = f"{leader.name} of {enemy.name}" if leader else f"the leader of {enemy.name}"
        known = attacker and attacker.rank is not Rank.HENCHMAN and attacker.warband == enemy.id
        hated = {
            "attacker": f"{attacker.name} of {enemy.name}" if attacker and known else chief,
            "leader": chief,
            "warband": enemy.name,
            "kind": f"all {enemy.list_name}" if enemy.list_name else f"all like {enemy.name}",
        }[effect.whom]
    enmity = RULES.read(play).scars.enmity.but(text=f"Hates {hated}")
    play.put(warrior.but(injuries=(*warrior.injuries, enmity)))
    scene.say(f"{warrior.name} hates {hated}.", Tone.BAD, topic=Topic.INJURY)


@suffer.register
def _rot(effect: fx.Rot, scene: Scene) -> None:
    play, warrior = scene.play, scene.warrior
    if warrior is None:
        return
    toughness, verdict = characteristic(scene, "T"), scene.test("T")
    if verdict.passed:
        scene.say(f"{warrior.name} is no worse.")
    elif toughness <= 1:
        strike_off(scene, None, "died of the Rot")
    else:
        wasting = RULES.read(play).scars.wasting
        _scar(fx.Scar(id=wasting.id, name=wasting.name, changes=wasting.changes), scene)
    sound = sound_models(play, warriors_of(play, scene.warband))
    if verdict.total == 6 and sound:
        victim, member = sound[scene.roll(f"D{len(sound)}", "Who catches it?").total - 1]
        infect(scene.about(victim), member.number)


def sound_models(state: State, warriors: Iterable[Warrior]) -> list[tuple[Warrior, Member]]:
    """Those who could still catch the Rot."""
    rot = RULES.read(state).scars.rot
    living = (w for w in warriors if is_living(state, w) and rot not in w.injuries)
    return [(warrior, member) for warrior in living for member in warrior.members]


def infect(scene: Scene, number: int) -> None:
    sick, rot = set_apart(scene.play, scene.warrior_id, number), RULES.read(scene.play).scars.rot
    scene.play.put(sick.but(injuries=(*sick.injuries, rot)))
    scene.say(
        f"{model_name(sick, sick.members[0])} caught {rot.name}.", Tone.BAD, topic=Topic.INJURY
    )
