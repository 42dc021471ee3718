"""Each rule file, put into the words of the reference's entries."""

from collections.abc import Callable, Iterable, Iterator

from app.engine.battle.scenarios.briefing import particulars, setting_up
from app.engine.battle.scenarios.catalogue import scenario_file, scenario_named, scenario_names
from app.engine.content.items import ITEMS, Item
from app.engine.content.lists import HIRELINGS, Hireling, list_file
from app.engine.content.modifiers import Support
from app.engine.content.packs import installed, shipped_names
from app.engine.content.profile import Profile
from app.engine.content.rulings import CLUB_RULES, RULINGS
from app.engine.content.skills import SKILLS, SPECIAL_RULES, Skill
from app.engine.content.spells import LORES, Spell
from app.engine.exchange.reference.search import EntryKind, ReferenceEntry
from app.engine.exchange.reference.tables import TABLE_CHAPTERS
from app.engine.state import State
from app.engine.warbands.hirelings import fee_in_words, upkeep_in_words
from app.engine.wording import listed

_Held = tuple[str, ReferenceEntry]
"""An entry, after the id of the list, lore or hireling that holds it."""


def chapter_files() -> list[str]:
    """The common rules come before the lists, and so keep their plain ids."""
    shelf = installed()
    names = sorted({*shipped_names(), *(file.target for file in shelf.files)})
    ids = (name.removeprefix("warbands/") for name in names if name.startswith("warbands/"))
    lists = [list_file(id_).name for id_ in ids if list_file(id_).on(shelf)]
    scenarios = [scenario_file(id_).name for id_, _ in scenario_names(State())]
    return [*_CHAPTERS, *TABLE_CHAPTERS, *lists, *scenarios]


def chapter(state: State, file: str) -> Iterable[_Held]:
    folder, _, stem = file.partition("/")
    if folder == "warbands":
        return _warband_list(state, stem)
    if folder == "scenarios":
        return _scenario(state, stem)
    if file in TABLE_CHAPTERS:
        return ((stem, entry) for entry in TABLE_CHAPTERS[file](state))
    return _CHAPTERS[file](state) if file in _CHAPTERS else ()


def _entry(
    kind: EntryKind,
    id_: str,
    name: str,
    lines: Iterable[str],
    support: Support | None,
    found_in: str,
) -> ReferenceEntry:
    """An entry that declares no support is named beside every roll."""
    text, support = "\n".join(filter(None, lines)), support or Support.SHOWN
    return ReferenceEntry(
        kind=kind, id=id_, name=name, text=text, support=support, found_in=(found_in,)
    )


def _profile(profile: Profile | None) -> str:
    return profile.labelled if profile else ""


def _items(state: State) -> Iterator[_Held]:
    for item in ITEMS.read(state).items:
        lines = (item.text, _figures(item), _profile(item.profile))
        shelf = "Equipment" if item.kind == "misc" else item.kind.capitalize()
        yield "", _entry(EntryKind.ITEM, item.id, item.name, lines, item.support, shelf)


def _figures(item: Item) -> str:
    price = f"{item.times} times the weapon's price" if item.times > 1 else f"{item.price} gc"
    figures = (
        f'range {item.range}"' if item.range.isdigit() else item.range,
        f"Strength {item.strength}" if item.strength else "",
        f"{item.strength_bonus:+} Strength" if item.strength_bonus else "",
        f"{item.save_modifier:+} to the target's save" if item.save_modifier else "",
        f"save {item.save}+" if item.save else "",
        f"{item.save_bonus:+} to the save" if item.save_bonus else "",
        "two hands" if item.hands == 2 else "",
        str(item.changes),
        price if item.price or item.times > 1 else "",
        (f"rare {item.rarity}" if item.rarity else "common") if item.traded else "not traded",
    )
    words = ", ".join(filter(None, figures))
    return f"{words[0].upper()}{words[1:]}."


def _skill(skill: Skill, found_in: str) -> ReferenceEntry:
    return _entry(EntryKind.SKILL, skill.id, skill.name, [skill.text], skill.support, found_in)


def _skills(state: State) -> Iterator[_Held]:
    for skill in SKILLS.read(state).skills:
        yield "", _skill(skill, f"{skill.list.capitalize()} skills")


def _special_rules(state: State) -> Iterator[_Held]:
    for rule in SPECIAL_RULES.read(state).rules:
        lines = [rule.text]
        yield (
            "",
            _entry(EntryKind.RULE, str(rule.id), rule.name, lines, rule.support, "Special rules"),
        )


def _difficulty(spell: Spell) -> str:
    return f"Difficulty {spell.difficulty}." if spell.difficulty else "It needs no roll."


def _spells(state: State) -> Iterator[_Held]:
    for lore in LORES.read(state).lores:
        for spell in lore.spells:
            lines = (spell.text, spell.terms, _difficulty(spell))
            yield (
                lore.id,
                _entry(EntryKind.SPELL, spell.id, spell.name, lines, spell.support, lore.name),
            )


def _hirelings(state: State) -> Iterator[_Held]:
    for hireling in HIRELINGS.read(state).hirelings:
        rank = hireling.rank.replace("-", " ").title()
        support = hireling.support or (Support.SHOWN if hireling.reminders else Support.APPLIED)
        lines = _terms(state, hireling)
        yield "", _entry(EntryKind.HIRELING, hireling.id, hireling.name, lines, support, rank)
        yield from ((hireling.id, _skill(s, hireling.name)) for s in hireling.special_skills)


def _terms(state: State, hireling: Hireling) -> Iterator[str]:
    items, rules = ITEMS.read(state).by_id, SPECIAL_RULES.read(state).by_id
    skills = SKILLS.read(state).by_id | {skill.id: skill for skill in hireling.special_skills}

    def kit(choice: str) -> str:
        return " and ".join(items[i].name if i in items else i for i in choice.split("+"))

    yield f"{fee_in_words(state, hireling)} to hire, and {upkeep_in_words(state, hireling)} upkeep."
    yield _profile(hireling.profile)
    if hireling.gear:
        gear = (", or ".join(map(kit, line.split("/"))) for line in hireling.gear)
        yield f"Gear: {'; '.join(gear)}."
    named = [skills[id_].name for id_ in hireling.skills if id_ in skills]
    named += [rules[flag].name for flag in hireling.flags if flag in rules]
    if lore := LORES.read(state).by_id.get(hireling.lore):
        named.append(lore.name)
    yield f"Rules: {listed(named)}." if named else ""
    yield from hireling.reminders


def _scenario(state: State, id_: str) -> Iterator[_Held]:
    scenario = scenario_named(state, id_)
    headed = (("To win", scenario.victory), *setting_up(scenario), *particulars(scenario))
    lines = (scenario.brief, *(f"{heading}: {words}" for heading, words in headed))
    yield "", _entry(EntryKind.SCENARIO, id_, scenario.name, lines, scenario.support, "Scenarios")


def _club_rules(state: State) -> Iterator[_Held]:
    for rule in CLUB_RULES.read(state).club_rules:
        yield "", _entry(EntryKind.RULE, rule.id, rule.name, [rule.text], None, "The club's rules")


def _rulings(state: State) -> Iterator[_Held]:
    for ruling in RULINGS.read(state).rulings:
        lines = [ruling.text]
        yield (
            "",
            _entry(EntryKind.RULING, ruling.id, ruling.name, lines, Support.TEXT, ruling.topic),
        )


def _warband_list(state: State, list_id: str) -> Iterator[_Held]:
    rules = list_file(list_id).read(state)
    yield from ((list_id, _skill(skill, rules.name)) for skill in rules.skills)
    own = [*rules.reminders, *(f"{v.name}: {v.text}" for v in rules.variants if v.text)]
    own += [f"{kind.name}: {line}" for kind in rules.warriors for line in kind.reminders]
    if own:
        yield (
            "",
            _entry(
                EntryKind.RULE,
                f"warbands/{list_id}",
                rules.name,
                own,
                Support.SHOWN,
                "Warband rules",
            ),
        )


_CHAPTERS: dict[str, Callable[[State], Iterable[_Held]]] = {
    ITEMS.name: _items,
    SKILLS.name: _skills,
    SPECIAL_RULES.name: _special_rules,
    LORES.name: _spells,
    HIRELINGS.name: _hirelings,
    RULINGS.name: _rulings,
    CLUB_RULES.name: _club_rules,
}
