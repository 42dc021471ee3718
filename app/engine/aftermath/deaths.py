"""A model's death, and those who profit by it."""

from app.engine.aftermath.progress import battle_of, dues_of, enemies, fielded
from app.engine.aftermath.records import Step, Tone
from app.engine.aftermath.recruits import gain_warriors, warrior_type
from app.engine.aftermath.scene import Scene, characteristic, led
from app.engine.aftermath.special_rules import RULES, Does, rules_between_battles, rules_in
from app.engine.battle.handover import BattleResult
from app.engine.content.flags import Flag
from app.engine.content.items import ItemKind
from app.engine.content.lists import Rank
from app.engine.events import Topic
from app.engine.state import State
from app.engine.warbands.departures import member_of, remove_member, remove_warrior
from app.engine.warbands.hiring import enrol
from app.engine.warbands.ledger import book
from app.engine.warbands.profiles import item_of, model_name, own_profile
from app.engine.warbands.records import Gear, Warrior
from app.engine.warbands.roster import count_of, leader_of, warband_flags
from app.engine.warbands.trade import receive

ARMS = (ItemKind.MELEE, ItemKind.MISSILE, ItemKind.ARMOUR)
DRAGGED_ABOARD = 4
"""The D6 roll on which victorious Pirates find a fallen henchman still breathing."""


def belongings(state: State, warrior: Warrior) -> list[Gear]:
    """What could be taken from him and used by another."""
    return [
        gear.but(keepsake=False, half_price_for="")
        for gear in warrior.gear
        if not gear.fixed and item_of(state, gear).kind is not ItemKind.MUTATION
    ]


def still_standing(result: BattleResult, warrior: Warrior) -> int:
    """How many of a warrior's models fought and were not taken out of action."""
    present = sum(model.warrior == warrior.id for model in result.side(warrior.warband).fielded)
    down = sum(blow.victim.warrior == warrior.id for blow in result.takedowns)
    return min(present - down, warrior.count)


def strike_off(scene: Scene, number: int | None, how: str, *, dead: bool = True) -> None:
    """Take one model of the scene's warrior, or all of them, off the roster."""
    play, warrior = scene.play, scene.warrior
    if warrior is None:
        return
    when = f" after “{scene.current.title}”" if battle_of(play, scene.sequence) else ""
    reason, battle = f"{how}{when}", scene.current.battle if when else ""
    if number is None:
        name = warrior.name
        remove_warrior(play, warrior.id, reason, dead=dead, battle=battle)
    else:
        name = model_name(warrior, member_of(warrior, number))
        remove_member(play, warrior.id, number, reason, dead=dead, battle=battle)
    scene.say(f"{name} {how}.", Tone.FATAL, topic=Topic.DEATH if dead else Topic.FATE)
    for beast, rule in rules_in(play, scene.warband, Does.LOST_WITH):
        if warrior.type_id == rule.partner and not count_of(play, scene.warband, rule.partner):
            strike_off(scene.about(beast), None, "went, with nobody left to follow", dead=False)


def kill(scene: Scene, number: int | None = None, how: str = "died of wounds") -> None:
    """A death. After a battle the body lies where the other warbands can find it."""
    warrior, result = scene.warrior, battle_of(scene.play, scene.sequence)
    strike_off(scene, number, how)
    if warrior is None or result is None or scene.step is not Step.INJURIES:
        return
    if not (
        _raised(scene, warrior, result)
        or _pressed(scene, warrior, result)
        or _buried(scene, warrior, result)
    ):
        _looted(scene, warrior, result)


def _raised(scene: Scene, body: Warrior, result: BattleResult) -> bool:
    play = scene.play
    for enemy in enemies(play, scene.sequence) if body.rank is Rank.HERO else ():
        for caster in fielded(play, result.side(enemy.id)):
            prompt = f"{body.name} is dead. Does {caster.name} raise the body as a Zombie?"
            if rules_between_battles(play, caster, Does.RAISES_THE_DEAD) and play.confirm(
                prompt, "Raise it", "Let it lie", by=enemy.id
            ):
                kind = warrior_type(scene.on_behalf_of(enemy.id), RULES.read(play).cast.zombie)
                zombie = enrol(play, enemy.id, kind, name=body.name)
                arms = (gear for gear in body.gear if item_of(play, gear).kind in ARMS)
                kept = tuple(gear.but(fixed=True) for gear in arms)
                play.put(zombie.but(profile=own_profile(body) or zombie.profile, gear=kept))
                scene.say(f"{body.name} rose again, a Zombie of {enemy.name}.", Tone.FATAL)
                return True
    return False


def _pressed(scene: Scene, body: Warrior, result: BattleResult) -> bool:
    if (body.rank, body.race) != (Rank.HENCHMAN, RULES.read(scene.play).cast.pressed_race):
        return False
    for enemy in enemies(scene.play, scene.sequence):
        pirates = Flag.PRESS_GANG in warband_flags(scene.play, enemy.id)
        if pirates and enemy.id in result.winners and leader_of(scene.play, enemy.id):
            crew = scene.on_behalf_of(enemy.id)
            if crew.roll("D6", "Is he still breathing? 4+").total >= DRAGGED_ABOARD:
                press_gang(crew, body, result)
                return True
            scene.say(f"{enemy.name} find no life in him.")
    return False


def press_gang(pirates: Scene, captive: Warrior, result: BattleResult | None) -> None:
    """The Captain's will against the captive's: a willing Crewman, or a Swabbie."""
    winners = result.winners if result else ()
    profile = own_profile(captive)
    captain = characteristic(led(pirates), "Ld") + (pirates.warband in winners)
    defiance = (profile.Ld if profile else 0) + (captive.warband in winners)
    captain += pirates.roll("2D6", "The Captain's offer").total
    defiance += pirates.on_behalf_of(captive.warband).roll("2D6", "The captive's answer").total
    pirates.say(f"The Captain scores {captain}, and the captive {defiance}.")
    cast = RULES.read(pirates.play).cast
    gain_warriors(pirates, cast.willing_crew if captain > defiance else cast.unwilling_crew, 1)


def _buried(scene: Scene, body: Warrior, result: BattleResult) -> bool:
    """A hireling finds a dead hero's gear, and hands it over for his upkeep."""
    play, gear = scene.play, belongings(scene.play, body)
    for digger, rule in rules_in(play, scene.warband, Does.BURIES) if gear else ():
        if body.rank is not Rank.HERO or digger not in fielded(play, result.side(scene.warband)):
            continue
        if scene.roll("D6", f"{rule.name}: {digger.name}, {rule.number}+").total < rule.number:
            scene.say(f"{digger.name} never found the body.")
            continue
        dues = [due for due in dues_of(play, scene.warband) if due.warrior == digger.id]
        names, price = ", ".join(each.name for each in gear), digger.upkeep * len(dues)
        prompt = f"{digger.name} has found {names}. He wants his {price} gc, as a debt if need be."
        if dues and not play.confirm(prompt, "Pay him now", "Let him keep it", by=scene.warband):
            scene.say(f"{digger.name} kept {names} for himself.")
            return True
        play.delete(*dues)
        book(play, scene.warband, f"Upkeep of {digger.name}", gold=-price)
        receive(play, scene.warband, *gear)
        scene.say(f"{digger.name} brought back {names}.", Tone.GOOD)
        return True
    return False


def _looted(scene: Scene, body: Warrior, result: BattleResult) -> None:
    play = scene.play
    gear = belongings(play, body)
    for side in result.sides if gear else ():
        for looters, rule in rules_in(play, side.warband, Does.LOOTS_THE_DEAD):
            theirs = scene.on_behalf_of(side.warband)
            number = still_standing(result, looters)
            if number <= 0 or (rule.friends_only and side.warband != scene.warband):
                continue
            roll = theirs.roll(f"{number}D6", f"{rule.name}: {looters.name}, {rule.number}+")
            if max(roll.faces) >= rule.number:
                receive(play, side.warband, *gear)
                names = ", ".join(each.name for each in gear)
                scene.say(f"{looters.name} of {theirs.band.name} took {names}.", Tone.GOOD)
                return
            scene.say(f"{looters.name} of {theirs.band.name} never found the body.")
