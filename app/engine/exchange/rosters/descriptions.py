"""A warrior in words, as chat, spreadsheets and paper all put him."""

from app.engine.content.lists import Rank
from app.engine.content.skills import SPECIAL_RULES
from app.engine.state import State
from app.engine.warbands.experience import advances_due
from app.engine.warbands.gear import gear_lines, gear_text
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.profiles import flags_of, list_of, save_of
from app.engine.warbands.records import Injury, Warband, Warrior
from app.engine.warbands.roster import absence, model_count, rating, rout_threshold, warriors_of

RANK_NAMES = {
    Rank.HERO: "Hero",
    Rank.HENCHMAN: "Henchman",
    Rank.HIRED_SWORD: "Hired Sword",
    Rank.DRAMATIS_PERSONA: "Dramatis Persona",
}
_SECTIONS = {
    Rank.HERO: "Heroes",
    Rank.DRAMATIS_PERSONA: "Dramatis Personae",
    Rank.HIRED_SWORD: "Hired Swords",
    Rank.HENCHMAN: "Henchmen",
}


def sections(state: State, warband: str) -> dict[str, list[Warrior]]:
    """The warriors under their headings, without the empty ones."""
    warriors = warriors_of(state, warband)
    ranked = {title: [w for w in warriors if w.rank is rank] for rank, title in _SECTIONS.items()}
    return {title: those for title, those in ranked.items() if those}


def totals(state: State, warband: str, *, treasury: bool = True) -> dict[str, float]:
    public = {
        "Rating": rating(state, warband),
        "Models": model_count(state, warband),
        "Rout test at": rout_threshold(state, warband),
    }
    held = {"Gold": gold(state, warband), "Wyrdstone": shards(state, warband)}
    return public | held if treasury else public


def role_in_words(warrior: Warrior) -> str:
    """Such as "Mercenary Captain, leader" or "3 × Swordsman"."""
    kind = warrior.type_name or RANK_NAMES[warrior.rank]
    if warrior.count > 1:
        return f"{warrior.count} × {kind}"
    return f"{kind}, leader" if warrior.leader else kind


def save_text(state: State, warrior: Warrior) -> str:
    save = save_of(state, warrior)
    return f"{save}+" if save else "–"


def innate_rules(state: State, warrior: Warrior) -> dict[str, str]:
    """The text of each rule that he has by nature, by its name."""
    table = SPECIAL_RULES.read(state).by_id
    rules = {table[flag].name: table[flag].text for flag in warrior.flags if flag in table}
    return rules | {f"Hates {foe.replace('-', ' ')}": "" for foe in warrior.hates}


def spell_names(warrior: Warrior) -> list[str]:
    return [f"{s.name} ({s.difficulty}+)" if s.difficulty else s.name for s in warrior.spells]


def injury_title(injury: Injury) -> str:
    """With what tells it from others of its name, as in "Madness (Frenzy)"."""
    one_of_a_kind = injury.id.replace("-", " ") == injury.text.casefold()
    return f"{injury.name} ({injury.text})" if injury.text and one_of_a_kind else injury.name


def details(state: State, warrior: Warrior) -> dict[str, str]:
    """All that he has beside his profile, under a heading each."""
    injuries = [
        f"{injury.name} ({what})" if (what := str(injury.changes) or injury.text) else injury.name
        for injury in warrior.injuries
    ]
    numbered = [f"{member.number} {member.nickname}".strip() for member in warrior.members]
    due = advances_due(warrior)
    lines = {
        "Models": numbered if any(member.nickname for member in warrior.members) else [],
        "Gear": gear_lines(warrior.gear),
        "Skills": [skill.name for skill in warrior.skills],
        "Spells": spell_names(warrior),
        "Rules": [*innate_rules(state, warrior), *filter(_is_a_name, warrior.reminders)],
        "Injuries": injuries,
        "Absent": [absence(state, warrior)],
        "Advances due": [str(due) if due else ""],
        "Upkeep": [f"{warrior.upkeep} gc" if warrior.upkeep else ""],
    }
    return {what: text for what, names in lines.items() if (text := ", ".join(names))}


def _is_a_name(reminder: str) -> bool:
    """An imported rule is only a name, where a list's reminder is a sentence."""
    return not reminder.endswith(".")


def reminders(state: State, warband: str) -> dict[str, str]:
    """The words of every rule that the warband brings to the table, each once, by name."""
    rules, table = list_of(state, warband), SPECIAL_RULES.read(state).by_id
    warriors = warriors_of(state, warband)
    flags = {*(rules.flags if rules else ()), *(f for w in warriors for f in flags_of(state, w))}
    gear = (*(g for w in warriors for g in w.gear), *state.get(Warband, warband).stash)
    texts = {rules.name: " ".join(rules.reminders)} if rules else {}
    for warrior in warriors:
        own = " ".join(line for line in warrior.reminders if not _is_a_name(line))
        name = warrior.type_name if warrior.type_id else warrior.name
        texts[name if texts.get(name, own) == own else warrior.name] = own
    named = {table[flag].name: table[flag].text for flag in flags if flag in table}
    named |= {skill.name: skill.text for warrior in warriors for skill in warrior.skills}
    named |= {spell.name: spell.text for warrior in warriors for spell in warrior.spells}
    named |= {piece.name: gear_text(state, piece) for piece in gear}
    return {name: text for name, text in (*texts.items(), *sorted(named.items())) if text}
