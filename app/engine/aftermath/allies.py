"""The leader's test after a battle that ended in an uneasy alliance."""

from app.engine.aftermath.records import Job, Tone
from app.engine.aftermath.resolving import resolve
from app.engine.aftermath.scene import Scene, doing, led
from app.engine.battle.handover import ModelRef
from app.engine.content import effects as fx
from app.engine.play import Play
from app.engine.warbands.records import Departed, Warrior
from app.engine.warbands.roster import heroes_of

MUTINY_PENALTY = -2


def face_mutiny(play: Play, warband: str) -> None:
    """After an alliance with sworn enemies. It comes first, as it changes the leader's injury."""
    with doing(play, warband, Job.MUTINY) as scene:
        scene.done(Job.MUTINY)
        scene, sequence = led(scene), scene.current
        text = "The leader tests at −2, or the warband turns on him."
        scene.headline(scene.band.name, "Not in a thousand years", text)
        leader = scene.warrior
        if scene.test("Ld", MUTINY_PENALTY).passed or leader is None:
            scene.say("The warband grumbles, and obeys.", Tone.GOOD)
        elif leader.id in sequence.out:
            scene.update(mutiny=True)
            scene.say(f"Mutiny: {leader.name} rolls for injury at −1 on both dice.", Tone.BAD)
        else:
            beaten = ModelRef(warrior=leader.id, number=leader.members[0].number)
            scene.update(out=(*sequence.out, leader.id), casualties=(beaten, *sequence.casualties))
            scene.say(f"Mutiny: {leader.name} counts as out of action.", Tone.BAD)


def face_suspicion(play: Play, warband: str) -> None:
    """After an alliance in which everyone watched their back."""
    with doing(play, warband, Job.SUSPICION) as scene:
        scene.done(Job.SUSPICION)
        text = "The leader tests, or a hero refuses to fight the next battle."
        scene.headline(scene.band.name, "Watch your back", text)
        if _leader_passes(scene):
            scene.say("The heroes let it pass.", Tone.GOOD)
            return
        heroes = [hero for hero in heroes_of(play, warband) if not hero.leader and not hero.misses]
        if not heroes:
            scene.say("There is no hero left to take offence.")
            return
        names = ", ".join(f"{place} {hero.name}" for place, hero in enumerate(heroes, 1))
        face = scene.roll(f"D{len(heroes)}", f"Who refuses? {names}").total if heroes[1:] else 1
        resolve(scene.about(heroes[face - 1]), (fx.Miss(),))


def _leader_passes(scene: Scene) -> bool:
    """The Leadership of whoever led in the battle counts, even if he has just died of it."""
    play, leader = scene.play, scene.current.leader
    gone = (d.warrior for d in play.where(Departed, warband=scene.warband))
    warrior = play.find(Warrior, leader) or next((w for w in gone if w.id == leader), None)
    return led(scene).test("Ld", tester=warrior).passed
