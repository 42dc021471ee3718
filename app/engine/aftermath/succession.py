"""Who leads when the leader is gone, even by a death that was missed at the time."""

from app.engine.aftermath.deaths import strike_off
from app.engine.aftermath.progress import heirs
from app.engine.aftermath.records import Boon, Job, Step, Tone
from app.engine.aftermath.scene import Scene, doing, scene_in
from app.engine.aftermath.special_rules import Does, rules_in
from app.engine.content.effects import BoonKind
from app.engine.content.flags import Flag
from app.engine.events import Corrected
from app.engine.play import Play
from app.engine.warbands.departures import member_of, remove_member, remove_warrior
from app.engine.warbands.hiring import appoint_leader
from app.engine.warbands.names import checked_reason
from app.engine.warbands.profiles import list_of, model_name, profile_of
from app.engine.warbands.records import Warrior
from app.engine.warbands.roster import leader_of, warband_flags, warriors_of


def name_heir(play: Play, warband: str) -> None:
    with doing(play, warband, Job.HEIR) as scene:
        succeed(scene)


def succeed(scene: Scene) -> None:
    """Those with a first claim come first; then the highest Leadership, experience, and a die."""
    play, warband = scene.play, scene.warband
    rules, flags = list_of(play, warband), warband_flags(play, warband)
    able = heirs(play, warband)
    first = [hero for hero in able if rules and hero.type_id in (rules.leader, *rules.heirs)]
    if not first and Flag.ENDS_WITHOUT_HEIR in flags and _falls_apart(scene, bool(able)):
        return
    heir = _best(scene, first or able)
    scene.headline(heir.name, "Takes command", f"{scene.band.name} has a new leader.")
    appoint_leader(play, heir.id)
    if Flag.HEIR_LEARNS_MAGIC in flags and rules and not heir.lore:
        text = f"{heir.name} may take a spell or prayer in place of the next advance."
        play.put(
            Boon(
                id=play.new_id(),
                warband=warband,
                kind=BoonKind.HEIRS_LORE,
                name="The old leader's lore",
                text=text,
                warrior=heir.id,
            )
        )
        scene.say(text, Tone.GOOD)


def settle_rivalries(scene: Scene) -> None:
    """One who knows more spells than his leader must duel him, and the loser leaves."""
    play = scene.play
    for rival, rule in rules_in(play, scene.warband, Does.CHALLENGES):
        leader = leader_of(play, scene.warband)
        if leader and play.find(Warrior, rival.id) and len(rival.spells) > len(leader.spells):
            scene.headline(rival.name, rule.name, f"He knows more spells than {leader.name}.")
            prompt = f"{rival.name} must duel {leader.name}. Fight it out on the table: who wins?"
            upset = play.confirm(prompt, rival.name, leader.name, by=scene.warband)
            loser = scene.about(leader if upset else rival)
            strike_off(loser, None, "lost a wizards' duel, and left", dead=False)
            if upset:
                succeed(scene)


def _best(scene: Scene, heroes: list[Warrior]) -> Warrior:
    def claim(hero: Warrior) -> tuple[int, int]:
        profile = profile_of(scene.play, hero)
        return profile.Ld if profile else 0, hero.xp

    tied = [hero for hero in heroes if claim(hero) == max(map(claim, heroes))]
    while len(tied) > 1:
        names = ", ".join(hero.name for hero in tied)
        faces = scene.roll(f"{len(tied)}D6", f"Roll off for command: {names}").faces
        tied = [hero for hero, face in zip(tied, faces, strict=True) if face == max(faces)]
    return tied[0]


def _falls_apart(scene: Scene, could_be_led: bool) -> bool:
    play, name = scene.play, scene.band.name
    prompt = f"Nobody is left whose magic holds {name} together. By the rules, it is destroyed."
    if could_be_led and not play.confirm(prompt, "It is destroyed", "Let a hero lead it anyway"):
        return False
    scene.headline(name, "Destroyed", "The magic that held it together is gone.")
    for warrior in warriors_of(play, scene.warband):
        remove_warrior(play, warrior.id, "The warband fell apart", dead=False)
    scene.say(f"{name} fell apart.", Tone.FATAL)
    if scene.sequence:
        scene.update(jobs=())
    return True


def record_death(play: Play, warrior_id: str, number: int, reason: str) -> None:
    """Strike one model off as dead, gear and all. What he has done since then stands."""
    reason = checked_reason(reason)
    warrior = play.get(Warrior, warrior_id)
    name = model_name(warrior, member_of(warrior, number))
    play.report(Corrected(text=f"{name} is struck off as dead: {reason}", reason=reason))
    remove_member(play, warrior_id, number, reason)
    if warrior.leader and heirs(play, warrior.warband):
        with scene_in(play, warrior.warband, Step.INJURIES, None) as scene:
            succeed(scene)
