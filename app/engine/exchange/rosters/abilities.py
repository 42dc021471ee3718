"""A file's skills, special rules, spells and injuries, given to a warrior."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

import msgspec

from app.engine.aftermath.tables import INJURIES
from app.engine.content.effects import Scar
from app.engine.content.flags import Flag
from app.engine.content.skills import SKILL_LISTS, SPECIAL_RULES
from app.engine.content.spells import LORES, Spell
from app.engine.exchange.rosters.armoury import Armoury
from app.engine.exchange.rosters.descriptions import injury_title
from app.engine.exchange.rosters.draft import DraftWarrior
from app.engine.exchange.rosters.matching import Glossary, Kind, Match, Matcher
from app.engine.exchange.rosters.phrases import entries_in, folded_key, words_of
from app.engine.state import State, Value
from app.engine.warbands.experience import with_skill
from app.engine.warbands.magic import known
from app.engine.warbands.profiles import skill_table
from app.engine.warbands.records import Injury, KnownSpell, Learnt, Warrior, injury_from

_CASTER = re.compile(r"(?:wizard|priest|prayers?|spells?|sorcerer)\b[^()]*(?:\((.*)\))?", re.I)
_DIFFICULTY = re.compile(r" ?[(\[](?:([-+]\d)|(?:difficulty )?(\d{1,2})\+?)[)\]]$", re.I)
MISSES = re.compile(
    r"(?:out: )?(?:must |will )?miss(?:es|ing)? (?:the )?(?:next )?(\d\d? )?(?:next )?"
    r"(?:game|battle)s?\.?",
    re.I,
)
_ENMITY = Injury(id="bitter-enmity", name="Bitter enmity")
"""The table gives a hatred for it, but other tools keep only its name."""
_LIST_WORDS = {"skill", "skills", "competences", "de", "d"}


def lasting_injuries(part: object) -> Iterator[Injury]:
    """Every lasting injury that the injury table can give, however deep in its rolls."""
    if isinstance(part, Scar):
        yield injury_from(part)
    elif isinstance(part, Value | tuple):
        for inner in msgspec.structs.astuple(part) if isinstance(part, Value) else part:
            yield from lasting_injuries(inner)


class Abilities:
    def __init__(self, state: State, matcher: Matcher, armoury: Armoury) -> None:
        self._state, self._matcher, self._armoury = state, matcher, armoury
        self._glossaries: dict[tuple[str, ...], Glossary] = {}

    @cached_property
    def _injuries(self) -> dict[str, Injury]:
        injuries = (_ENMITY, *lasting_injuries(INJURIES.read(self._state)))
        return {injury.id: injury for injury in injuries}

    @cached_property
    def _spells(self) -> dict[str, Spell]:
        lores = LORES.read(self._state).lores
        return {f"spell:{lore.id}:{spell.id}": spell for lore in lores for spell in lore.spells}

    @cached_property
    def _lists(self) -> Glossary:
        return Glossary(((name, name) for name in SKILL_LISTS), "skill-lists")

    @cached_property
    def _teaching(self) -> Glossary:
        return Glossary(((name, name) for name in SKILL_LISTS), "teaching")

    def _glossary(self, warrior: Warrior, only: str) -> Glossary:
        key = (only, warrior.lore, warrior.type_id if warrior.is_hireling else "")
        if key not in self._glossaries:
            own_first = sorted(self._spells, key=lambda id_: f":{warrior.lore}:" not in id_)
            names = [
                ("leader", "Leader"),
                *((f"skill:{s.id}", s.name) for s in skill_table(self._state, warrior).values()),
                *((f"flag:{r.id}", r.name) for r in SPECIAL_RULES.read(self._state).rules),
                *((f"injury:{id_}", injury_title(i)) for id_, i in self._injuries.items()),
                *((id_, self._spells[id_].name) for id_ in own_first),
            ]
            wanted = (pair for pair in names if pair[0].startswith(only))
            self._glossaries[key] = Glossary(wanted, "abilities")
        return self._glossaries[key]

    def given(self, warrior: Warrior, draft: DraftWarrior) -> Warrior:
        """The warrior with all that the file says of him. What no table knows is kept as text."""
        lists = tuple(dict.fromkeys(filter(None, map(self._skill_list, draft.skill_lists))))
        warrior = warrior.but(skill_lists=lists or warrior.skill_lists)
        for name in self._whole(warrior, draft.rules, ""):
            warrior = self._rule(warrior, name)
        for name in self._whole(warrior, draft.skills, ""):
            own = warrior.but(skills=(*warrior.skills, Learnt(name=name)))
            warrior = self._known(warrior, name, "", learnt=True) or own
        for name in draft.injuries:
            own = warrior.but(injuries=(*warrior.injuries, Injury(name=name)))
            warrior = self._known(warrior, name, "injury:") or own
        for name in self._whole(warrior, draft.spells, "spell:"):
            warrior = self._spell(warrior, name)
        return warrior

    def _whole(self, warrior: Warrior, names: Iterable[str], only: str) -> list[str]:
        """A list was parted at its commas, and a name of ours may have one."""
        whole: list[str] = []
        for name in names:
            glossary, joined = self._glossary(warrior, only), ", ".join((*whole[-1:], name))
            ours = glossary.names.get(glossary.exact(_DIFFICULTY.sub("", joined)), "")
            if whole and "," in ours:
                whole[-1] = joined
            else:
                whole.append(name)
        return whole

    def _skill_list(self, name: str) -> str:
        bare = " ".join(word for word in words_of(name) if word not in _LIST_WORDS)
        near = self._lists.exact(bare) or next(iter(self._lists.candidates(bare)), "")
        return near or (name if bare else "")

    def _rule(self, warrior: Warrior, name: str) -> Warrior:
        if not self._glossary(warrior, "").exact(name):
            if (caster := _CASTER.fullmatch(name)) and name.count("(") == name.count(")"):
                for spell in (
                    entries_in(caster[1] or "") if name.count("[") == name.count("]") else ()
                ):
                    warrior = self._spell(warrior, spell)
                if caster[1] or warrior.lore:
                    return warrior
            if Flag.NO_EQUIPMENT not in warrior.flags and (
                mutation := self._armoury.mutation(name)
            ):
                self._matcher.note(Match(Kind.ABILITY, name, mutation.item, mutation.name))
                has_it = warrior.carries(mutation.item)
                return warrior if has_it else warrior.but(gear=(*warrior.gear, mutation))
        if hated := re.fullmatch(r"Hates ([a-z ]+)", name):
            foe = hated[1].replace(" ", "-")
            return warrior.but(hates=tuple(dict.fromkeys((*warrior.hates, foe))))
        if name in warrior.reminders:
            return warrior
        return self._known(warrior, name, "") or warrior.but(reminders=(*warrior.reminders, name))

    def _known(
        self, warrior: Warrior, name: str, only: str, *, learnt: bool = False
    ) -> Warrior | None:
        if absent := MISSES.fullmatch(name):
            return warrior.but(misses=max(warrior.misses, int(absent[1] or 1)))
        if (opened := self._teaching.exact(name)) and folded_key(name) != opened:
            lists = tuple(dict.fromkeys((*warrior.skill_lists, opened)))
            return warrior.but(skill_lists=lists, reminders=(*warrior.reminders, name))
        glossary = self._glossary(warrior, only)
        # An injury or a skill is often followed by what it does, in brackets.
        bare = re.sub(r" ?\(.*\)$", "", name)
        name = bare if not glossary.exact(name) and glossary.exact(bare) else name
        found = self._matcher.find(Kind.ABILITY, name, glossary)
        kind, _, id_ = found.partition(":")
        if kind == "leader":
            return warrior.but(leader=True)
        if kind == "skill":
            skill = skill_table(self._state, warrior)[id_]
            # Toolheim writes "Fearsome" for whatever causes fear by nature.
            by_nature = not learnt and skill.flags and set(skill.flags) <= set(warrior.flags)
            has_it = by_nature or (warrior.has_skill(id_) and not skill.repeatable)
            return warrior if has_it else with_skill(warrior, skill)
        if kind == "injury":
            return warrior.but(injuries=(*warrior.injuries, self._injuries[id_]))
        if kind == "flag":
            return warrior.but(flags=tuple(dict.fromkeys((*warrior.flags, Flag(id_)))))
        if kind == "spell":
            spells = (*warrior.spells, known(self._spells[found]))
            return warrior.but(spells=spells, lore=warrior.lore or id_.partition(":")[0])
        return None

    def _spell(self, warrior: Warrior, written: str) -> Warrior:
        figure, name = _DIFFICULTY.search(written), _DIFFICULTY.sub("", written) or written
        own = warrior.but(spells=(*warrior.spells, KnownSpell(name=name)))
        warrior = self._known(warrior, name, "spell:") or own
        if figure is None or not warrior.spells:
            return warrior
        *earlier, spell = warrior.spells
        difficulty = int(figure[2]) if figure[2] else max(0, spell.difficulty + int(figure[1]))
        return warrior.but(spells=(*earlier, spell.but(difficulty=difficulty)))
