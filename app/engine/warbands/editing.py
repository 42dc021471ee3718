"""Changing a roster by hand: any figure, a custom warrior, a veteran copied from paper."""

from app.engine.content.lists import Rank
from app.engine.content.profile import Profile
from app.engine.content.skills import RACES, SKILLS
from app.engine.content.spells import LORES
from app.engine.errors import Refusal
from app.engine.events import Corrected, Edited, Happened, Topic
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.gear import gear_lines
from app.engine.warbands.groups import keep_in_step
from app.engine.warbands.hirelings import take_on_retainers
from app.engine.warbands.names import BY_HAND, checked_name
from app.engine.warbands.paying import pay
from app.engine.warbands.profiles import profile_of, save_of, warrior_rating
from app.engine.warbands.records import Member, Portrait, Warband, Warrior
from app.engine.warbands.roster import MOST_MODELS, check_room, leader_of


def amend_warrior(play: Play, amended: Warrior) -> None:
    """Replace a warrior with an edited copy. The chronicle lists the figures that changed."""
    old = play.get(Warrior, amended.id)
    amended = amended.but(name=checked_name(amended.name, "warrior"), warband=old.warband)
    if amended == old:
        return
    _check(play, amended, old.count)
    if amended.skills:
        SKILLS.use(play)
    if amended.spells:
        LORES.use(play)
    if amended.race:
        RACES.use(play)
    before, after = _figures(play, old), _figures(play, amended)
    changes = [
        f"{what} {before[what]} → {now}" for what, now in after.items() if now != before[what]
    ]
    if amended.leader and (leader := leader_of(play, old.warband)):
        play.put(leader.but(leader=False))
    keep_in_step(play, amended)
    if amended.skills != old.skills:
        take_on_retainers(play, amended.id)
    if changes and play.get(Warband, old.warband).battles:
        play.report(Corrected(text=f"{amended.name}: {'; '.join(changes)}.", reason=BY_HAND))
    else:
        play.report(Edited(text=f"Edited {amended.name}."))


def _check(state: State, warrior: Warrior, replaced: int) -> None:
    if not warrior.members:
        raise Refusal("A group needs at least one model.")
    if warrior.count > 1 and (warrior.leader or warrior.rank is not Rank.HENCHMAN):
        raise Refusal("Only henchmen come in groups, and the leader is one model.")
    check_room(state, warrior.warband, warrior.count - replaced)
    if warrior.xp < 0 or warrior.misses < 0:
        raise Refusal("Experience and games to miss cannot be negative.")


def _figures(state: State, warrior: Warrior) -> dict[str, object]:
    save = save_of(state, warrior)
    return {
        "rank": warrior.rank.replace("-", " "),
        "profile": profile_of(state, warrior) or "none",
        "XP": warrior.xp,
        "save": f"{save}+" if save else "none",
        "rating": warrior_rating(state, warrior),
        "games to miss": warrior.misses,
        "skills": ", ".join(skill.name for skill in warrior.skills) or "none",
        "spells": ", ".join(spell.name for spell in warrior.spells) or "none",
        "injuries": ", ".join(injury.name for injury in warrior.injuries) or "none",
        "gear": ", ".join(gear_lines(warrior.gear)) or "none",
    }


def add_custom_warrior(
    play: Play,
    warband: str,
    name: str,
    rank: Rank,
    *,
    type_name: str = "",
    count: int = 1,
    profile: Profile | None = None,
    cost: int = 0,
) -> Warrior:
    """A warrior of no list. `cost` is paid for each model."""
    band = play.get(Warband, warband)
    warrior = Warrior(
        id=play.new_id(),
        warband=warband,
        name=checked_name(name, "warrior"),
        rank=rank,
        type_name=type_name.strip(),
        members=tuple(Member(number=n + 1) for n in range(min(count, MOST_MODELS + 1))),
        leader=rank is Rank.HERO and leader_of(play, warband) is None,
        profile=profile,
        cost=cost,
        paid=cost,
        hired_after=band.battles,
    )
    _check(play, warrior, 0)
    play.report(
        Happened(warband=warband, text=f"{warrior.name} joined {band.name}.", topic=Topic.HIRING)
    )
    pay(play, warband, cost * count, f"Hiring {warrior.name}")
    return play.put(warrior)


def set_portrait(play: Play, warrior_id: str, picture: bytes) -> None:
    """An empty picture removes the portrait."""
    warrior = play.get(Warrior, warrior_id)
    if picture:
        play.put(Portrait(id=warrior_id, picture=picture))
    elif old := play.find(Portrait, warrior_id):
        play.delete(old)
    play.report(Edited(text=f"Changed the portrait of {warrior.name}."))
