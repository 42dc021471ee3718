"""Advances: what experience turns into."""

from app.engine.aftermath.deaths import strike_off
from app.engine.aftermath.progress import boons_of, under_way
from app.engine.aftermath.records import Aftermath, Chart, Step, Tone
from app.engine.aftermath.recruits import warrior_type
from app.engine.aftermath.scene import Scene, scene_in
from app.engine.aftermath.special_rules import Does, rules_between_battles
from app.engine.aftermath.succession import settle_rivalries
from app.engine.aftermath.tables import ADVANCES, AdvanceRow
from app.engine.content.effects import BoonKind
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank, WarriorType
from app.engine.content.profile import CHARACTERISTICS
from app.engine.content.skills import SKILL_LISTS, Skill
from app.engine.content.spells import LORES
from app.engine.dice.questions import Option
from app.engine.events import Topic
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.experience import (
    advance_in,
    advances_due,
    learnable_skills,
    with_advance,
    with_skill,
)
from app.engine.warbands.groups import group_key, keep_in_step, one_of, parts_of
from app.engine.warbands.hirelings import take_on_retainers
from app.engine.warbands.hiring import turned_into
from app.engine.warbands.magic import choose_lore, learn_spell
from app.engine.warbands.names import suggest_name
from app.engine.warbands.profiles import (
    flags_of,
    list_of,
    maximums_of,
    own_profile,
    skill_table,
    type_of,
)
from app.engine.warbands.records import Advance, Member, Warrior, dice_name
from app.engine.warbands.roster import hero_limit, heroes_of
from app.engine.warbands.trials import IN_FULL

TALENT = "The Lad's Got Talent"
SPELL = "new-spell"
LISTS_ON_PROMOTION = 2


def row_title(row: AdvanceRow) -> str:
    if row.gain in ("skill", "talent"):
        return "New skill" if row.gain == "skill" else TALENT
    return "+1 " + " or ".join(IN_FULL[name] for name in row.of)


def roll_advance(play: Play, warrior_id: str) -> None:
    """Roll one advance, in the sequence under way or outside any."""
    warrior = play.get(Warrior, warrior_id)
    sequence = under_way(play, warrior.warband)
    latest = play.where(Aftermath, warband=warrior.warband)[-1:]
    play.require(advances_due(warrior), f"{warrior.name} has no advance due.", rule="Advances")
    play.require(
        all(Step.ADVANCES in each.terms.steps for each in ((sequence,) if sequence else latest)),
        "Advances wait for the end of the turn.",
        rule="Advances",
    )
    nth = str(len(warrior.advances))
    # Two warriors who are hired at the two ends of a trip share their dice, but not this step.
    step = f"advance/{warrior.promoted_from or group_key(warrior)}/{nth}"
    occasion = "advance", dice_name(play, warrior_id), nth
    with (
        scene_in(play, warrior.warband, Step.ADVANCES, sequence) as scene,
        play.rolling_for(*occasion, once=True, warband=warrior.warband, step=step),
    ):
        ADVANCES.use(play)
        if _on_the_groups_table(play, warrior):
            _group_advance(scene.about(warrior), talent=True)
        elif not _inherits_lore(scene.about(warrior), warrior):
            _hero_advance(scene.about(warrior), warrior)
        settle_rivalries(scene)


def _on_the_groups_table(state: State, warrior: Warrior) -> bool:
    return warrior.rank is Rank.HENCHMAN and not rules_between_battles(
        state, warrior, Does.ADVANCES_AS_HERO
    )


def can_rise(state: State, warrior: Warrior, name: str) -> bool:
    """Below the racial maximum and, for a henchman, not raised before."""
    typed_in = warrior.adjustments.of(name) > 0
    raised = typed_in or any(advance.characteristic == name for advance in warrior.advances)
    if warrior.rank is Rank.HENCHMAN and raised:
        return False
    profile, most = own_profile(warrior), maximums_of(state, warrior)
    if profile is None or most is None or isinstance(profile.of(name), str):
        return True
    return profile.figure(name) < most.figure(name)


def _look_up(scene: Scene, warrior: Warrior) -> AdvanceRow:
    table, group = ADVANCES.read(scene.play), _on_the_groups_table(scene.play, warrior)
    total = scene.roll("2D6", f"Advance: {warrior.name}").total
    row = table.row(total, group=group)
    chart = Chart.HENCHMAN_ADVANCES if group else Chart.HERO_ADVANCES
    scene.headline(warrior.name, row_title(row), chart=chart, roll=total)
    scene.name_the_uncounted(warrior)
    return row


def _hero_advance(scene: Scene, hero: Warrior) -> None:
    play, row = scene.play, _look_up(scene, hero)
    if not row.of:
        _learn(scene, hero)
        return
    rising: list[str] = [name for name in row.of if can_rise(play, hero, name)]
    if not rising:
        scene.say("Both are at their maximum: any other characteristic may rise.")
        rising = [name for name in CHARACTERISTICS if can_rise(play, hero, name)]
    elif len(rising) < len(row.of):
        scene.say(f"One is at its maximum, so {IN_FULL[rising[0]]} rises.")
    elif row.gain == "roll" and len(rising) == 2:
        purpose = f"{IN_FULL[rising[0]]} on 1-3, {IN_FULL[rising[1]]} on 4-6"
        rising = [rising[scene.roll("D6", purpose).total > 3]]
    if rising == ["W"] and Flag.ETERNAL in flags_of(play, hero):
        prompt = f"{hero.name} may take a skill in place of the Wound."
        rising = rising if play.confirm(prompt, "+1 Wound", "A skill", by=scene.warband) else []
    if rising:
        _raise(scene, hero, rising)
    else:
        _learn(scene, hero)


def _raise(scene: Scene, warrior: Warrior, names: list[str]) -> None:
    play, profile = scene.play, own_profile(warrior)
    options = [
        Option(name, f"+1 {IN_FULL[name]}", f"Now {profile.of(name)}" if profile else "")
        for name in names
    ]
    name = play.choose(
        f"{warrior.name}: what improves?", options, by=scene.warband, about=warrior.id
    )
    if profile and isinstance(profile.of(name), str):
        _fix(scene, warrior, name)
        return
    keep_in_step(play, with_advance(warrior, advance_in(name)))
    now = f", now {profile.figure(name) + 1}" if profile else ""
    scene.say(f"{warrior.name} gained +1 {IN_FULL[name]}{now}.", Tone.GOOD, topic=Topic.ADVANCE)


def _fix(scene: Scene, warrior: Warrior, name: str) -> None:
    """A characteristic that is rolled each turn may be rolled once more, and kept for good."""
    play, profile = scene.play, warrior.profile
    if profile is None:
        return
    value = scene.roll(str(profile.of(name)), f"{IN_FULL[name]} of {warrior.name}").total
    prompt = f"Fix the {IN_FULL[name]} of {warrior.name} at {value} for good?"
    if not play.confirm(prompt, f"Fix it at {value}", "Leave it to chance", by=scene.warband):
        play.put(with_advance(warrior, Advance(name=f"{name} left to chance")))
        scene.say(f"The {IN_FULL[name]} of {warrior.name} stays changeable.")
        return
    fixed = warrior.but(profile=profile.but(**{name: value}))
    scene.say(
        f"The {IN_FULL[name]} of {warrior.name} is fixed at {value}.",
        Tone.GOOD,
        topic=Topic.ADVANCE,
    )
    rules = list_of(play, scene.warband)
    if rules and sum(isinstance(profile.of(each), str) for each in CHARACTERISTICS) == 1:
        flags = tuple(flag for flag in fixed.flags if flag is not Flag.NO_EQUIPMENT)
        fixed = fixed.but(flags=flags, equipment=rules.types[rules.leader].equipment)
        scene.say(f"{warrior.name} has a shape at last, and can use equipment.", Tone.GOOD)
    play.put(with_advance(fixed, Advance(name=f"{name} fixed at {value}")))


def _learn(scene: Scene, hero: Warrior) -> None:
    play = scene.play
    skills = {skill.id: skill for skill in learnable_skills(play, hero)}
    kind, known = type_of(play, hero), LORES.read(play).by_id
    studied = {SPELL: hero.lore} | {
        f"{SPELL}/{id_}": id_ for id_ in (kind.later_lores if kind else ())
    }
    lores = {key: known[id_] for key, id_ in studied.items() if id_ in known}
    options = [
        Option(key, f"Roll on {lore.name}", "In place of a skill.") for key, lore in lores.items()
    ]
    options += map(_as_option, skills.values())
    if not options:
        rising = [name for name in CHARACTERISTICS if can_rise(play, hero, name)]
        scene.say(f"{hero.name} has no skill left to learn.")
        if rising:
            _raise(scene, hero, rising)
        else:
            play.put(with_advance(hero, Advance(name="Nothing left to learn")))
        return
    chosen = play.choose(
        f"Which skill does {hero.name} learn?", options, by=scene.warband, about=hero.id
    )
    if chosen in lores:
        _new_spell(scene, hero, lores[chosen].id)
    else:
        _take_skill(scene, with_advance(hero, Advance(name=skills[chosen].name)), skills[chosen])


def _as_option(skill: Skill) -> Option:
    return Option(skill.id, skill.name, f"{skill.list.title()}. {skill.text}")


def _take_skill(scene: Scene, hero: Warrior, skill: Skill) -> None:
    play = scene.play
    hero = play.put(with_skill(hero, skill))
    scene.say(f"{hero.name} learnt {skill.name}.", Tone.GOOD, topic=Topic.ADVANCE)
    if skill.text:
        scene.say(skill.text)
    if skill.lore in LORES.read(play).by_id:
        scene.say(learn_spell(play, hero.id, skill.lore).text)
    for retainer in take_on_retainers(play, hero.id) if skill.brings else ():
        scene.say(f"A {retainer.name} joined {scene.band.name}.", Tone.GOOD, news=True)
    taught = learnable_skills(play, hero.but(skill_lists=skill.teaches)) if skill.teaches else ()
    if more := {each.id: each for each in taught if each.list in skill.teaches}:
        prompt, options = f"Which skill comes with {skill.name}?", [*map(_as_option, more.values())]
        chosen = play.choose(prompt, options, by=scene.warband, about=hero.id)
        _take_skill(scene, play.get(Warrior, hero.id), more[chosen])


def _new_spell(scene: Scene, hero: Warrior, lore: str) -> None:
    play = scene.play
    spell = learn_spell(play, hero.id, lore)
    play.put(with_advance(play.get(Warrior, hero.id), Advance(name=spell.name)))
    scene.say(f"{hero.name} knows {spell.name}, at difficulty {spell.difficulty}.")


def _inherits_lore(scene: Scene, hero: Warrior) -> bool:
    play, rules = scene.play, list_of(scene.play, scene.warband)
    boons = [b for b in boons_of(play, scene.warband, BoonKind.HEIRS_LORE) if b.warrior == hero.id]
    lore = LORES.read(play).by_id.get(rules.types[rules.leader].lore) if rules and boons else None
    play.delete(*boons)
    if lore is None or not play.confirm(
        f"As the new leader, {hero.name} may learn from {lore.name} in place of this advance.",
        f"Roll on {lore.name}",
        "Roll the advance",
        by=scene.warband,
    ):
        return False
    scene.headline(hero.name, lore.name, "The new leader takes up the old one's lore.")
    _new_spell(scene, hero, lore.id)
    return True


def _group_advance(scene: Scene, *, talent: bool) -> None:
    play, group = scene.play, scene.warrior
    if group is None:
        return
    flags = flags_of(play, group)
    room = len(heroes_of(play, scene.warband)) < hero_limit(play, scene.warband)
    talent = talent and (Flag.PROMOTION_KILLS in flags or (room and Flag.NO_PROMOTION not in flags))

    def possible(row: AdvanceRow) -> bool:
        return any(can_rise(play, group, name) for name in row.of) if row.of else talent

    if not any(possible(ADVANCES.read(play).row(roll, group=True)) for roll in range(2, 13)):
        scene.headline(group.name, "No advance", "Nothing on the table can still improve them.")
        keep_in_step(play, with_advance(group, Advance(name="Nothing left to learn")))
        return
    while not possible(row := _look_up(scene, group)):
        why = "That can rise no further" if row.of else "None of them can become a hero now"
        scene.say(f"{why}: roll again.")
    if row.of:
        _raise(scene, group, [name for name in row.of if can_rise(play, group, name)])
        return
    parts = parts_of(play, group)
    part, member = one_of(play, parts, "Who has the talent?")
    if Flag.PROMOTION_KILLS in flags:
        strike_off(scene.about(part), member.number, "showed talent, and was killed for it")
    elif (kind := _other_calling(scene, part)) and kind.rank is Rank.HENCHMAN:
        _retrain(scene, part, member, kind)
    else:
        _promote(scene, part, member, kind)
    if rest := next((each for each in parts if play.find(Warrior, each.id)), None):
        _group_advance(scene.about(rest), talent=False)


def _other_calling(scene: Scene, group: Warrior) -> WarriorType | None:
    for rule in rules_between_battles(scene.play, group, Does.PROMOTED_AS):
        kind, usual = warrior_type(scene, rule.partner), f"A hero, and still a {group.type_name}"
        prompt = f"{rule.name}: what does the one with the talent become?"
        if scene.play.confirm(prompt, kind.name, usual, by=scene.warband):
            return kind
    return None


def _leave_group(play: Play, group: Warrior, member: Member) -> Warrior:
    """His own record, which the caller stores."""
    if rest := tuple(other for other in group.members if other != member):
        play.put(group.but(members=rest))
    else:
        play.delete(group)
    origin = f"{group_key(group)}-{member.number}"
    return group.but(id=play.new_id(), group="", promoted_from=origin, members=(Member(),))


def _retrain(scene: Scene, group: Warrior, member: Member, kind: WarriorType) -> None:
    """He begins a group of another type, and that is his advance."""
    play = scene.play
    name = member.nickname or suggest_name(play, scene.warband, play.chance("names/talent"))
    alone = turned_into(_leave_group(play, group, member), kind).but(name=name)
    play.put(with_advance(alone, Advance(name=kind.name)))
    scene.about(alone).say(
        f"One of {group.name} became {name}, {kind.name}.", Tone.GOOD, topic=Topic.FEAT
    )


def _promote(scene: Scene, group: Warrior, member: Member, calling: WarriorType | None) -> None:
    play, rules = scene.play, list_of(scene.play, scene.warband)
    kinds = [kind for kind in (rules.warriors if rules else ()) if kind.rank is Rank.HERO]
    taught = group.skill_lists or {name for kind in kinds for name in kind.skill_lists}
    options = [Option(name, name.title()) for name in SKILL_LISTS if name in taught or not taught]
    name = member.nickname or suggest_name(play, scene.warband, play.chance("names/talent"))
    prompt = f"One of {group.name}, {name}, becomes a hero with two skill lists. Which?"
    most = LISTS_ON_PROMOTION
    lists = play.pick(prompt, options, least=most, most=most, by=scene.warband)
    hero = play.put(
        _leave_group(play, group, member).but(
            name=name,
            rank=Rank.HERO,
            skill_lists=lists,
            settled_xp=group.xp,
            extra_advances=max(1, advances_due(group)),
        )
    )
    titles = " and ".join(each.title() for each in lists)
    text = f"One of {group.name} became a hero: {name}, with {titles} skills."
    scene.about(hero).say(text, Tone.GOOD, topic=Topic.FEAT)
    first = rules_between_battles(play, hero, Does.FIRST_SKILL)
    table = skill_table(play, hero)
    if calling:
        opened = (rule.about for rule in rules_between_battles(play, hero, Does.PROMOTED_AS))
        hero = turned_into(hero, calling).but(skill_lists=sum(opened, lists))
        play.put(with_advance(hero, Advance(name=calling.name)))
        scene.about(hero).say(f"{name} is now a {calling.name}.", Tone.GOOD, topic=Topic.ADVANCE)
    elif skill := next((table[id_] for r in first for id_ in r.about if id_ in table), None):
        play.put(with_advance(with_skill(hero, skill), Advance(name=skill.name)))
        scene.about(hero).say(f"{name} learnt {skill.name}.", Tone.GOOD, topic=Topic.ADVANCE)
    elif not _first_spell(scene.about(hero), hero):
        _hero_advance(scene.about(hero), play.get(Warrior, hero.id))


def _first_spell(scene: Scene, hero: Warrior) -> bool:
    """He becomes a wizard either way."""
    play = scene.play
    for rule in rules_between_battles(play, hero, Does.FIRST_SPELL):
        choose_lore(play, hero.id, rule.about)
        prompt = f"{rule.name}: {hero.name} may roll a spell in place of his first advance."
        if play.confirm(prompt, "Roll a spell", "Roll the advance", by=scene.warband):
            _new_spell(scene, hero, play.get(Warrior, hero.id).lore)
            return True
    return False
