"""A battle's after-effects: doses used up, drugs wearing off, and what it handed on."""

from app.engine.aftermath.deaths import strike_off
from app.engine.aftermath.losses import infect, sound_models
from app.engine.aftermath.progress import (
    battle_of,
    enemies,
    fielded,
    fortunes,
    left_standing,
    side_in,
)
from app.engine.aftermath.records import Job, Tone
from app.engine.aftermath.resolving import resolve
from app.engine.aftermath.scene import Scene, doing
from app.engine.aftermath.special_rules import (
    RULES,
    AfterEffect,
    Does,
    holding,
    is_dose,
    rules_between_battles,
    rules_in,
)
from app.engine.battle.handover import Sequel, enemies_felled
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.warbands.gear import proves_fake
from app.engine.warbands.profiles import model_name
from app.engine.warbands.records import Warrior
from app.engine.warbands.roster import count_of


def count_the_cost(play: Play, warband: str) -> None:
    with doing(play, warband, Job.AFTER_EFFECTS) as scene:
        side = side_in(play, scene.current)
        scene.headline(scene.band.name, "Counting the cost")
        _infections(scene)
        used = _doses_used(scene)
        roll_after_effects(scene, used)
        _strike_off_doses(scene, used)
        _try_fakes(scene)
        if side.routed:
            _after_a_rout(scene)
        for sequel in side.sequels:
            _sequel(scene, sequel)
        scene.done(Job.AFTER_EFFECTS)


def _doses_used(scene: Scene) -> list[tuple[str, str]]:
    """Each as its holder's id and the item's."""
    play = scene.play
    carried = {
        f"{warrior.id}/{place}": (warrior, gear)
        for warrior in fielded(play, side_in(play, scene.current))
        for place, gear in enumerate(warrior.gear)
        if is_dose(play, gear)
    }
    options = [Option(key, gear.name, warrior.name) for key, (warrior, gear) in carried.items()]
    ticked = play.pick("What was used up in the battle?", options, by=scene.warband)
    if carried:
        names = (f"{carried[key][1].name} ({carried[key][0].name})" for key in ticked)
        scene.say(f"Used up: {', '.join(names) or 'nothing'}.")
    return [(carried[key][0].id, carried[key][1].item) for key in ticked]


def _strike_off_doses(scene: Scene, used: list[tuple[str, str]]) -> None:
    for id_, item in used:
        if warrior := scene.play.find(Warrior, id_):
            gear = list(warrior.gear)
            gear.remove(next(each for each in gear if each.item == item and not each.fixed))
            scene.play.put(warrior.but(gear=tuple(gear)))


def roll_after_effects(scene: Scene, used: list[tuple[str, str]]) -> None:
    """Those of the scene's step, for everyone who fought. A sickness spares nobody."""
    play, sequence = scene.play, scene.current

    def due(warrior: Warrior, after: AfterEffect) -> bool:
        took = any((warrior.id, item) in used for item in (after.item, *after.of.items))
        out = warrior.id in sequence.out
        met = {"always": True, "out": out, "not-out": not out, "used": took, "unused": not took}
        met |= fared
        met["felled-a-foe"] = warrior.id in fellers
        met["felled-and-stood"] = warrior.id in fellers and not out
        return bool(met[after.when] and (warrior in fought or after.of.scars))

    afters = [after for after in RULES.read(play).after_effects if after.step is scene.step]
    fought = fielded(play, side_in(play, sequence))
    result, fared = battle_of(play, sequence), fortunes(play, sequence)
    fellers = enemies_felled(result) if result else ()
    owing = [each for each in holding(play, scene.warband, afters) if due(*each)]
    for warrior, after in owing:
        if play.find(Warrior, warrior.id):
            scene.headline(warrior.name, after.name)
            resolve(scene.about(warrior), after.then)


def _try_fakes(scene: Scene) -> None:
    for warrior in fielded(scene.play, side_in(scene.play, scene.current)):
        kept = []
        for gear in warrior.gear:
            if proves_fake(gear, scene.roll):
                scene.say(f"The {gear.name} of {warrior.name} was a fake, and broke.", Tone.BAD)
                continue
            if gear.untried:
                scene.say(f"The {gear.name} of {warrior.name} is sound.")
            kept.append(gear.but(untried=False))
        scene.play.put(warrior.but(gear=tuple(kept)))


def _infections(scene: Scene) -> None:
    play = scene.play
    if not any(rules_in(play, foe.id, Does.INFECTS) for foe in enemies(play, scene.current)):
        return
    sound = sound_models(play, fielded(play, side_in(play, scene.current)))
    options = [Option(f"{w.id}/{m.number}", model_name(w, m), w.type_name) for w, m in sound]
    prompt = f"Whom did a bearer of {RULES.read(play).scars.rot.name} wound with a 6 in melee?"
    ticked = play.pick(prompt, options, by=scene.warband)
    for option, (warrior, member) in zip(options, sound, strict=True):
        if option.id in ticked:
            infect(scene.about(warrior), member.number)


def _after_a_rout(scene: Scene) -> None:
    play = scene.play
    for warrior in fielded(play, side_in(play, scene.current)):
        own = scene.about(warrior)
        for rule in rules_between_battles(play, warrior, Does.UNSTABLE):
            scene.headline(warrior.name, rule.name, "A rout loosens a daemon's hold on the world.")
            tries = 2 if count_of(play, scene.warband, rule.partner) else 1
            for member in left_standing(play, scene.current, warrior):
                daemon = scene.about(warrior, member.number)
                if any(daemon.test("Ld").passed for _ in range(tries)):
                    scene.say(f"{daemon.name} holds on.")
                else:
                    strike_off(own, member.number, "was banished")
        for rule in rules_between_battles(play, warrior, Does.DESERTS):
            options = [Option(str(m.number), model_name(warrior, m)) for m in warrior.members]
            prompt = f"{rule.name}: who had already run off the table when the warband routed?"
            for number in play.pick(prompt, options, by=scene.warband):
                strike_off(own, int(number), "kept on running", dead=False)


def _sequel(scene: Scene, sequel: Sequel) -> None:
    warrior = scene.play.find(Warrior, sequel.model.warrior) if sequel.model else None
    own = scene.about(warrior, sequel.model.number) if warrior and sequel.model else scene
    if own.warrior or not sequel.model:
        scene.headline(own.name or scene.band.name, sequel.title, sequel.text)
        resolve(own, sequel.then)
