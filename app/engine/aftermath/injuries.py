"""Serious injuries, for those who were taken out of action."""

from collections.abc import Collection

from app.engine.aftermath.deaths import kill, still_standing
from app.engine.aftermath.knacks import Does, knacks_of
from app.engine.aftermath.mounts import roll_for_mount
from app.engine.aftermath.progress import battle_of, waiting_casualties
from app.engine.aftermath.records import Chart, Job, Tone
from app.engine.aftermath.resolving import resolve
from app.engine.aftermath.scene import Scene, doing
from app.engine.aftermath.tables import INJURIES, InjuryRow
from app.engine.content.flags import Flag
from app.engine.content.profile import Changes
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.warbands.departures import member_of
from app.engine.warbands.profiles import bonus_of, flags_of, item_of, model_name, own_profile
from app.engine.warbands.records import Injury, Rank, Warrior
from app.engine.warbands.roster import count_of, warriors_of

MOST_REROLLS = 200
HARMLESS = ("full-recovery", "hardened", "horrible-scars", "survives-against-the-odds")


def rolls_as_hero(warrior: Warrior) -> bool:
    return warrior.rank in (Rank.HERO, Rank.DRAMATIS_PERSONA)


def roll_injury(play: Play, warband: str, warrior_id: str = "") -> None:
    """Roll for one hero, or for all the fallen of one group. Without an id, for the next."""
    with doing(play, warband, Job.INJURY) as scene:
        waiting = waiting_casualties(play, scene.current)
        found = next((each for each in waiting if warrior_id in ("", each[0].id)), None)
        if found is None:
            raise Refusal(f"{play.get(Warrior, warrior_id).name} has no injury to roll for.")
        warrior, numbers = found
        rest = tuple(model for model in scene.current.casualties if model.warrior != warrior.id)
        scene.update(casualties=rest)
        for number in numbers:
            if not _spared(scene.about(warrior), warrior):
                injure(scene.about(warrior), number)
            roll_for_mount(scene.about(warrior), warrior, number)


def injure(scene: Scene, number: int) -> None:
    """One model's roll, on the table for his rank."""
    warrior = scene.warrior
    if warrior and rolls_as_hero(warrior):
        _hero_injury(scene, warrior)
    elif warrior:
        _henchman_injury(scene, warrior, number)


def _spared(scene: Scene, warrior: Warrior) -> bool:
    for knack in knacks_of(scene.play, warrior, Does.NO_INJURY):
        prompt = f"Was {warrior.name} felled by {knack.unless}?"
        if not (knack.unless and scene.play.confirm(prompt, "Yes", "No", by=scene.warband)):
            scene.headline(warrior.name, knack.name, "No injury roll is needed.")
            return True
    return False


def _henchman_injury(scene: Scene, warrior: Warrior, number: int) -> None:
    play = scene.play
    name = model_name(warrior, member_of(warrior, number))
    lost_on, chart = INJURIES.use(play).henchman_lost_on, Chart.HENCHMAN_INJURIES
    unstable = knacks_of(play, warrior, Does.UNSTABLE)
    for knack in unstable:
        lost_on = knack.number - bool(count_of(play, scene.warband, knack.partner))
    face = scene.roll("D6", f"Does {name} recover? {lost_on + 1}+").total
    lost = face <= lost_on
    text = f"{unstable[0].name}: lost on {lost_on} or less." if unstable else ""
    title = "Dead" if lost else "Full Recovery"
    scene.headline(name, title, text, chart=None if unstable else chart, roll=face)
    if lost:
        kill(scene, number, "died of wounds")


def _hero_injury(scene: Scene, hero: Warrior) -> None:
    play, sequence = scene.play, scene.sequence
    penalty = bool(sequence and sequence.mutiny and hero.id == sequence.leader)
    row, roll, faces = _d66(scene, hero, penalty=penalty)
    # A god's mark gives its re-roll to the leader alone.
    unmarked = tuple(gear for gear in hero.gear if "mark" not in item_of(play, gear).tags)
    tough = bonus_of(play, hero if hero.leader else hero.but(gear=unmarked)).injury_rerolls
    if tough and row.id not in HARMLESS:
        prompt = f"{hero.name} rolled {roll}, {row.name}, and may roll again. The second stands."
        if play.confirm(prompt, "Roll again", f"Keep {row.name}", by=scene.warband):
            row, roll, faces = _d66(scene, hero, penalty=penalty)
    text = f"{row.text} (Both dice count 1 lower.)" if penalty else row.text
    scene.headline(hero.name, row.name, text, chart=Chart.HERO_INJURIES, roll=roll, faces=faces)
    _suffer(scene, hero, row)


def _d66(
    scene: Scene, hero: Warrior, *, penalty: bool = False
) -> tuple[InjuryRow, int, tuple[int, ...]]:
    faces = scene.roll("D66", f"Serious injury: {hero.name}, tens die first").faces
    tens, units = (max(1, face - penalty) for face in faces)
    return INJURIES.use(scene.play).row(10 * tens + units), 10 * tens + units, faces


def further_injuries(scene: Scene, times: int, reroll: Collection[str], highest: int) -> None:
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
            _suffer(scene, hero, row)
    raise Refusal("The injury table has no row that this roll may land on.")


def _suffer(scene: Scene, hero: Warrior, row: InjuryRow) -> None:
    play, result = scene.play, battle_of(scene.play, scene.sequence)
    for knack in knacks_of(play, hero, Does.GUARDED):
        guards = [w for w in warriors_of(play, scene.warband) if w.type_id == knack.partner]
        if row.id in knack.about and result and any(still_standing(result, g) > 0 for g in guards):
            scene.say(f"{knack.name}: {hero.name} makes a full recovery.", Tone.GOOD)
            return
    for knack in knacks_of(play, hero, Does.SHRUG_OFF):
        if row.id in knack.about:
            if scene.roll("D6", f"{knack.name}: {knack.number}+").total >= knack.number:
                scene.say(f"The {knack.name.lower()} took the blow.", Tone.GOOD)
                return
            scene.say(f"The {knack.name.lower()} was no help.")
    profile = own_profile(hero)
    eternal = Flag.ETERNAL in flags_of(play, hero) and profile and profile.W > 1
    if eternal and row.id not in (*HARMLESS, "dead"):
        prompt = f"{hero.name} may shake off {row.name} at the cost of 1 Wound for ever."
        if not play.confirm(prompt, f"Suffer {row.name}", "Lose a Wound", by=scene.warband):
            wither(scene, 1)
            return
    resolve(scene, row.then)


def wither(scene: Scene, wounds: int) -> None:
    """What a Liche pays in place of an injury or a death. With no Wounds left, it is destroyed."""
    liche = scene.warrior
    profile = own_profile(liche) if liche else None
    if liche is None or profile is None or wounds >= profile.W:
        kill(scene, how="crumbled, with no Wounds left to give")
        return
    injury = Injury(id="withered", name="Withered", changes=Changes(W=-wounds))
    scene.play.put(liche.but(injuries=(*liche.injuries, injury)))
    scene.say(f"{liche.name} endures, at the cost of {injury.changes}.", Tone.BAD)
