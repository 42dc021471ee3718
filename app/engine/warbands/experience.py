"""The experience track, and the skills that a warrior may learn."""

from bisect import bisect
from functools import lru_cache

from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from app.engine.content.skills import ACADEMIC, RIDING, Skill
from app.engine.house_rules import HouseRules
from app.engine.state import State
from app.engine.warbands.profiles import (
    is_mounted,
    list_of,
    skill_table,
    skills_of,
    type_of,
)
from app.engine.warbands.records import Advance, Learnt, Warrior

HERO_TRACK = (2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90)
HENCHMAN_TRACK = (2, 5, 9, 14)


def track_of(warrior: Warrior) -> tuple[int, ...]:
    """The experience at which he advances; empty if he never gains any."""
    if Flag.NO_XP in warrior.flags or warrior.rank is Rank.DRAMATIS_PERSONA:
        return ()
    track = HERO_TRACK if warrior.rank is Rank.HERO else HENCHMAN_TRACK
    return tuple(2 * xp for xp in track) if Flag.SLOW_ADVANCE in warrior.flags else track


@lru_cache(maxsize=1024)
def without_experience(warrior: Warrior) -> Warrior:
    """A key for caches. Experience changes most often, and bears on no roll, limit or size."""
    return warrior.but(xp=0, settled_xp=0)


def advances_due(warrior: Warrior) -> int:
    track = track_of(warrior) if warrior.xp > warrior.settled_xp else ()
    return bisect(track, warrior.xp) - bisect(track, warrior.settled_xp) + warrior.extra_advances


def with_advance(warrior: Warrior, advance: Advance) -> Warrior:
    """The warrior with this advance, which settles one of those due."""
    warrior = warrior.but(advances=(*warrior.advances, advance))
    if warrior.extra_advances:
        return warrior.but(extra_advances=warrior.extra_advances - 1)
    due = (xp for xp in track_of(warrior) if warrior.settled_xp < xp <= warrior.xp)
    return warrior.but(settled_xp=next(due, warrior.settled_xp))


def advance_in(characteristic: str) -> Advance:
    return Advance(name=f"+1 {characteristic}", characteristic=characteristic)


def learnt(skill: Skill) -> Learnt:
    return Learnt(id=skill.id, name=skill.name, text=skill.text)


def with_skill(warrior: Warrior, skill: Skill) -> Warrior:
    return warrior.but(skills=(*warrior.skills, learnt(skill)))


def skill_lists_of(state: State, warrior: Warrior) -> tuple[str, ...]:
    opened = (name for skill in skills_of(state, warrior) for name in skill.opens)
    lists = dict.fromkeys([*warrior.skill_lists, *opened, *[RIDING] * is_mounted(state, warrior)])
    if Flag.NO_ACADEMIC in warrior.flags:
        lists.pop(ACADEMIC, None)
    return tuple(lists)


def learnable_skills(state: State, warrior: Warrior) -> tuple[Skill, ...]:
    """Every skill that an advance could give him now."""
    rules = None if warrior.is_hireling else list_of(state, warrior.warband)
    lists, kind = skill_lists_of(state, warrior), type_of(state, warrior)
    extra = kind.extra_skills if kind else ()
    comrades = state.where(Warrior, warband=warrior.warband)
    he_is = {*warrior.kinds, *((rules.id, *rules.traits) if rules else ())}
    he_is |= {"leader"} if warrior.leader else set()

    def open_to_him(skill: Skill) -> bool:
        return (
            (skill.list in lists or skill.id in extra)
            and (skill.repeatable or not warrior.has_skill(skill.id))
            and (not skill.only or not he_is.isdisjoint(skill.only))
            and he_is.isdisjoint(skill.never)
            and all(warrior.has_skill(need) or warrior.carries(need) for need in skill.needs)
            and warrior.xp >= skill.needs_xp
            and (not skill.most or sum(w.has_skill(skill.id) for w in comrades) < skill.most)
            and (Flag.SECOND_WEAPON not in skill.flags or state.one(HouseRules).two_weapons)
        )

    return tuple(filter(open_to_him, skill_table(state, warrior).values()))


def xp_after(warrior: Warrior, gained: int) -> int:
    """Experience stops at the end of his track."""
    return max(warrior.xp, min(warrior.xp + gained, track_of(warrior)[-1]))
