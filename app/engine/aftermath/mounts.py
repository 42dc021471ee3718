"""What becomes of a mount whose rider was taken out of action."""

from app.engine.aftermath.knacks import Does, knacks_of
from app.engine.aftermath.records import Tone
from app.engine.aftermath.scene import Scene
from app.engine.aftermath.tables import INJURIES
from app.engine.content.flags import Flag
from app.engine.content.items import ItemKind
from app.engine.dice.expressions import parse_dice
from app.engine.warbands.gear import make_gear, take_from_stash
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.prices import full_price
from app.engine.warbands.profiles import item_of
from app.engine.warbands.records import Gear, Warrior
from app.engine.warbands.roster import warband_flags
from app.engine.warbands.trade import receive


def roll_for_mount(scene: Scene, rider: Warrior, number: int) -> None:
    """After the rider's own roll; `rider` is as he was before it. It is lost as a henchman is."""
    play, now = scene.play, scene.warrior
    mount = next((g for g in rider.gear if item_of(play, g).kind is ItemKind.MOUNT), None)
    alive = now is not None and any(member.number == number for member in now.members)
    cavalry = Flag.MUST_RIDE in warband_flags(play, scene.warband)
    if mount is None or not (mount in now.gear if now and alive else cavalry):
        return
    sturdy = [knack.number for knack in knacks_of(play, rider, Does.STURDY_MOUNT)]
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
