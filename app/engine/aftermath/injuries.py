"""The step for those who were taken out of action, and for their mounts."""

from app.engine.aftermath.captives import taken_alive
from app.engine.aftermath.injury_table import injure, rolls_as_hero
from app.engine.aftermath.progress import waiting_casualties
from app.engine.aftermath.records import ANY, Job, Tone
from app.engine.aftermath.resolving import resolve
from app.engine.aftermath.scene import Scene, doing
from app.engine.aftermath.special_rules import Does, rules_between_battles
from app.engine.aftermath.tables import INJURIES
from app.engine.content.flags import Flag
from app.engine.content.items import ItemKind
from app.engine.dice.expressions import parse_dice
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.warbands.gear import make_gear, take_from_stash
from app.engine.warbands.groups import group_key
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.prices import full_price
from app.engine.warbands.profiles import item_of
from app.engine.warbands.records import Gear, Warrior
from app.engine.warbands.roster import warband_flags
from app.engine.warbands.trade import receive


def roll_injury(play: Play, warband: str, warrior_id: str = ANY) -> None:
    """Roll for one hero, or for all the fallen of one group. Without an id, for the next."""
    with doing(play, warband, Job.INJURY) as scene:
        waiting = waiting_casualties(play, scene.current)
        found = next((each for each in waiting if warrior_id in (ANY, each[0].id)), None)
        if found is None:
            raise Refusal(f"{play.get(Warrior, warrior_id).name} has no injury to roll for.")
        warrior, numbers = found
        rest = tuple(model for model in scene.current.casualties if model.warrior != warrior.id)
        scene.update(casualties=rest)
        own = scene.about(warrior)
        for number in numbers:
            with scene.rolling_for(Job.INJURY, group_key(warrior), str(number)):
                if taken_alive(own, number, resolve):
                    continue
                if not _spared(own, warrior):
                    suffered = injure(own, number)
                    own.name_the_uncounted(warrior)
                    resolve(own if rolls_as_hero(warrior) else own.about(warrior, number), suffered)
                _roll_for_mount(own, warrior, number)


def _spared(scene: Scene, warrior: Warrior) -> bool:
    for rule in rules_between_battles(scene.play, warrior, Does.NO_INJURY):
        prompt = f"Was {warrior.name} felled by {rule.unless}?"
        if not (rule.unless and scene.play.confirm(prompt, "Yes", "No", by=scene.warband)):
            scene.headline(warrior.name, rule.name, "No injury roll is needed.")
            return True
    return False


def _roll_for_mount(scene: Scene, rider: Warrior, number: int) -> None:
    """After the rider's own roll; `rider` is as he was before it. It is lost as a henchman is."""
    play, now = scene.play, scene.warrior
    mount = next((g for g in rider.gear if item_of(play, g).kind is ItemKind.MOUNT), None)
    alive = now is not None and any(member.number == number for member in now.members)
    cavalry = Flag.MUST_RIDE in warband_flags(play, scene.warband)
    if mount is None or not (mount in now.gear if now and alive else cavalry):
        return
    rules = rules_between_battles(play, rider, Does.STURDY_MOUNT)
    sturdy = [rule.number for rule in rules if mount.item in (rule.about or [mount.item])]
    lost_on = min([INJURIES.use(play).henchman_lost_on, *sturdy])
    if scene.roll("D6", f"Does the {mount.name} live? {lost_on + 1}+").total > lost_on:
        if not alive:
            receive(play, scene.warband, make_gear(play, mount.item))
        scene.say(f"The {mount.name} lives{'' if alive else ', and waits for a new rider'}.")
        return
    scene.say(f"The {mount.name} is dead.", Tone.BAD)
    if now and alive and not ((cavalry or now.count > 1) and _remounted(scene, mount)):
        play.put(now.but(gear=tuple(gear for gear in now.gear if gear != mount)))
        receive(play, scene.warband, *[mount.but(fixed=False)] * (now.count - 1))
        if now.count > 1:
            scene.say(f"A group is equipped alike, so the other mounts of {now.name} are stabled.")


def _remounted(scene: Scene, mount: Gear) -> bool:
    """Cavalry replace a horse before anything else, from the stash or at its price."""
    play = scene.play
    if take_from_stash(play, scene.warband, mount):
        scene.say(f"A spare {mount.name} takes its place.")
        return True
    price = parse_dice(full_price(play, scene.warband, mount)).plus
    if Flag.MUST_RIDE not in warband_flags(play, scene.warband) or price > gold(
        play, scene.warband
    ):
        return False
    book(play, scene.warband, f"A new {mount.name}", gold=-price)
    scene.say(f"{scene.band.name} bought another {mount.name} for {price} gc.")
    return True
