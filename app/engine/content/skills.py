"""Skills, racial maximums, and the words for the built-in special rules."""

from functools import cached_property

from app.engine.content.flags import Bonus, Flag
from app.engine.content.items import Count
from app.engine.content.library import RuleFile
from app.engine.content.modifiers import RuleEntry
from app.engine.content.profile import Profile
from app.engine.state import Value

ACADEMIC, STRENGTH = "academic", "strength"
SKILL_LISTS = ("combat", "shooting", ACADEMIC, STRENGTH, "speed", "special")
RIDING = "cavalry"
"""The list that is open to whoever has a mount."""


class Skill(RuleEntry, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    list: str = "special"
    """One of `SKILL_LISTS`, `RIDING`, or "innate" for what cannot be learnt."""
    text: str = ""
    only: tuple[str, ...] = ()
    """Warrior types, races, "leader" or "caster". Empty for anyone with its list."""
    never: tuple[str, ...] = ()
    """Warrior types, warband lists or traits that may not learn it."""
    needs: tuple[str, ...] = ()
    """Skills or items that come first."""
    needs_xp: Count = 0
    most: Count = 0
    """How many in a warband may have it; 0 for any number."""
    repeatable: bool = False

    flags: tuple[Flag, ...] = ()
    removes: tuple[Flag, ...] = ()
    bonus: Bonus = Bonus()
    save_bonus: int = 0
    opens: tuple[str, ...] = ()
    """Skill lists."""
    teaches: tuple[str, ...] = ()
    """Skill lists from which learning it gives one more skill."""
    hires_as: str = ""
    """A warband list whose Hired Swords will serve his warband too."""
    equipment: tuple[str, ...] = ()
    """Equipment lists that it opens."""
    mutations: tuple[str, ...] = ()
    """Equipment lists from which it allows one mutation."""
    brings: str = ""
    """A hireling who joins when it is learnt."""
    lore: str = ""
    """A lore from which learning it gives one spell."""
    race: str = ""
    """The maximums that apply from now on."""


class Skills(Value, frozen=True, kw_only=True, dict=True):
    skills: tuple[Skill, ...]

    @cached_property
    def by_id(self) -> dict[str, Skill]:
        return {skill.id: skill for skill in self.skills}


class Race(Value, frozen=True, kw_only=True):
    id: str
    name: str
    maximum: Profile


class Races(Value, frozen=True, kw_only=True, dict=True):
    races: tuple[Race, ...]

    @cached_property
    def by_id(self) -> dict[str, Race]:
        return {race.id: race for race in self.races}


class SpecialRule(RuleEntry, frozen=True, kw_only=True, omit_defaults=True):
    id: Flag
    name: str
    text: str


class SpecialRules(Value, frozen=True, kw_only=True, dict=True):
    rules: tuple[SpecialRule, ...]

    @cached_property
    def by_id(self) -> dict[Flag, SpecialRule]:
        return {rule.id: rule for rule in self.rules}


SKILLS = RuleFile("tables/skills", Skills)
RACES = RuleFile("tables/races", Races)
SPECIAL_RULES = RuleFile("tables/special-rules", SpecialRules)
