"""Bringing a warband into a campaign, and giving it a list."""

import re
from collections.abc import Collection, Iterable, Sequence

from app.engine.content.index import usual
from app.engine.content.items import ITEMS, Item
from app.engine.content.lists import ListEntry, Rank, WarbandList, WarriorType, list_file
from app.engine.content.skills import RACES, SKILLS
from app.engine.content.spells import LORES
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Corrected, Edited, Happened, Topic
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.hiring import free_gear, of_type
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.ledger import book
from app.engine.warbands.names import BY_HAND, checked_name
from app.engine.warbands.profiles import with_profile
from app.engine.warbands.records import LedgerEntry, Warband, Warrior
from app.engine.warbands.roster import may_change_list, warband_called, warriors_of
from app.engine.warbands.vocabulary import plural

STARTING_GOLD = "Starting gold"
MOST_WARBANDS = 64

COLOURS = (
    *("#2F66A8", "#77409A", "#16796F", "#BC5F14", "#A8325E", "#5F7323"),
    *("#4F5A6B", "#8A6A12", "#1F7F9E", "#7A4A2B", "#4A48A8", "#8E2F2B"),
)
EMBLEMS = (
    *("raven", "poison-bottle", "stag-head", "crown", "rat", "wolf-head", "bat", "lion"),
    *("skull-crossed-bones", "eagle-emblem", "boar-tusks", "spider-alt", "snake-totem"),
    *("warhammer", "anvil", "fleur-de-lys", "moon", "sun", "comet-spark", "tower-flag"),
    *("anchor", "bleeding-eye", "battle-axe", "high-shot"),
)


def emblem_of(rules: ListEntry | WarbandList) -> str:
    """The list's own, or else one that suits its people, or else ""."""
    suited = (emblem for trait, emblem in usual().emblems.items() if trait in rules.traits)
    return rules.emblem or next(suited, "")


def next_free(choices: Sequence[str], taken: Collection[str]) -> str:
    return next((c for c in choices if c not in taken), choices[len(taken) % len(choices)])


def found_warband(
    play: Play, name: str, *, player: str = "", colour: str = "", emblem: str = ""
) -> Warband:
    others = play.all(Warband)
    name = _unused_name(play, name)
    if len(others) >= MOST_WARBANDS:
        raise Refusal(f"A campaign holds at most {MOST_WARBANDS} warbands.")
    play.report(Happened(text=f"{name} came to the city."))
    return play.put(
        Warband(
            id=play.new_id(),
            name=name,
            player=player.strip(),
            colour=colour or next_free(COLOURS, [other.colour for other in others]),
            emblem=emblem or next_free(EMBLEMS, [other.emblem for other in others]),
        )
    )


def _unused_name(state: State, name: str, own: str = NOBODY) -> str:
    name = checked_name(name, "warband")
    if (namesake := warband_called(state, name)) and namesake.id != own:
        raise Refusal(f"There is already a warband called {name}. Choose another name.")
    return name


def amend_warband(play: Play, amended: Warband) -> None:
    """Replace a warband's own record with an edited copy: its name, arms, notes or overrides."""
    old = play.get(Warband, amended.id)
    amended = amended.but(name=_unused_name(play, amended.name, old.id))
    if amended == old:
        return
    play.put(amended)
    figures = {
        "rating adjustment": (old.rating_adjustment, amended.rating_adjustment),
        "size adjustment": (old.size_adjustment, amended.size_adjustment),
        "rout threshold": (old.rout_at or "usual", amended.rout_at or "usual"),
        "battles fought": (old.battles, amended.battles),
    }
    changes = [f"{what} {was} → {now}" for what, (was, now) in figures.items() if was != now]
    if old.name != amended.name:
        play.report(Happened(text=f"{old.name} took the name {amended.name}."))
    if changes:
        text = f"{amended.name}: {'; '.join(changes)}."
        play.report(Corrected(text=text, reason=BY_HAND))
    play.report(Edited(text=f"Edited {amended.name}."))


def choose_list(
    play: Play, warband: str, list_id: str, *, variant: str = "", veteran: bool = False
) -> None:
    """Give a warband its list and its starting gold. Warriors that it has are matched to types.

    A `veteran`, or one that has already fought, gets no gold and pays for nobody.
    """
    band, rules = play.get(Warband, warband), list_file(list_id).use(play)
    if not may_change_list(play, warband):
        raise Refusal(f"{band.name} has warriors of its present list. Dismiss them first.")
    play.report(
        Happened(
            warband=warband, text=f"{band.name} took the list {rules.name}.", topic=Topic.PAPERWORK
        )
    )
    if not band.npc:
        require_allowed(play, rules)
    SKILLS.use(play)
    adopt_tables(play, rules)
    if rules.variants and variant not in [v.id for v in rules.variants]:
        options = [Option(v.id, v.name, v.text) for v in rules.variants]
        variant = play.choose(f"Which kind of {rules.name}?", options, by=warband)
    battles = max(band.battles, int(veteran))
    play.put(band.but(list_id=rules.id, list_name=rules.name, variant=variant, battles=battles))
    if not band.battles:
        given = sum(e.gold for e in play.where(LedgerEntry, warband=warband, reason=STARTING_GOLD))
        due = 0 if veteran else play.one(RosterSettings).gold_for(rules)
        book(play, warband, STARTING_GOLD, gold=due - given)
    match_types(play, rules, warriors_of(play, warband), free=bool(battles))


def require_allowed(play: Play, rules: WarbandList) -> None:
    reason = f"{rules.name} are not allowed in this campaign."
    play.require(play.one(RosterSettings).allows(rules), reason, rule="Allowed lists")


def match_types(play: Play, rules: WarbandList, warriors: Iterable[Warrior], *, free: bool) -> None:
    """Make typed-in warriors the list's own, at their fees."""
    for warrior in warriors:
        if not warrior.is_hireling and (kind := _type_for(play, rules, warrior)):
            _give_type(play, warrior, kind, fee=0 if free else kind.cost)


def adopt_tables(play: Play, rules: WarbandList) -> None:
    """A campaign that is older than a list gains the items, races and lores that the list needs."""
    kinds = rules.types.values()
    listed = {item for lines in rules.equipment.values() for item in lines}
    listed |= {item for kind in kinds for part in kind.gear for item in re.split("[+/]", part)}
    if listed - ITEMS.use(play).by_id.keys():
        latest = ITEMS.latest().items
        adopt_items(play, (i for i in latest if i.id in listed or rules.id in i.warbands))
    races, lores = RACES.use(play), LORES.read(play)
    if lacking := {kind.race for kind in kinds} - {"", *races.by_id}:
        more_races = (race for race in RACES.latest().races if race.id in lacking)
        RACES.replace(play, races.but(races=(*races.races, *more_races)))
    taught = {lore for kind in kinds for lore in (kind.lore, *kind.other_lores)}
    if lacking := {*taught, *(skill.lore for skill in rules.skills)} - {"", *lores.by_id}:
        more_lores = (lore for lore in LORES.latest().lores if lore.id in lacking)
        LORES.replace(play, lores.but(lores=(*lores.lores, *more_lores)))


def adopt_items(play: Play, items: Iterable[Item]) -> None:
    """Add to the campaign's table those of the items that it lacks."""
    ours = ITEMS.use(play)
    if extra := [item for item in items if item.id not in ours.by_id]:
        ITEMS.replace(play, ours.but(items=(*ours.items, *extra)))


def _type_for(play: Play, rules: WarbandList, warrior: Warrior) -> WarriorType | None:
    """The type that his description names, or else the one that his player picks."""
    said = f"{warrior.type_name} {warrior.name}".casefold()
    kinds = [k for k in rules.warriors if warrior.rank is Rank.HERO or k.rank is Rank.HENCHMAN]
    named = [
        kind
        for kind in kinds
        if re.search(rf"\b({re.escape(kind.name)}|{re.escape(plural(kind.name))})\b", said, re.I)
    ]
    described = [k for k in kinds if k.name.casefold().endswith(f" {warrior.type_name}".casefold())]
    if named := named or (described if len(described) == 1 else []):
        return max(named, key=lambda kind: (kind.rank is warrior.rank, len(kind.name)))
    if warrior.leader and warrior.rank is Rank.HERO:
        return rules.types[rules.leader]
    options = [Option(kind.id, kind.name, str(kind.profile)) for kind in kinds]
    options.append(Option("", "None of these", "A custom warrior"))
    return rules.types.get(play.choose(f"What is {warrior.name}?", options, by=warrior.warband))


def _give_type(play: Play, warrior: Warrior, kind: WarriorType, fee: int) -> None:
    typed = of_type(play, warrior, kind).but(paid=fee)
    if warrior.profile:
        typed = with_profile(play, typed, warrior.profile)
    if not warrior.gear:
        typed = typed.but(gear=free_gear(play, warrior.warband, warrior.name, kind))
    play.put(typed)
    book(play, warrior.warband, f"Hiring {warrior.name}", gold=-fee * warrior.count)
