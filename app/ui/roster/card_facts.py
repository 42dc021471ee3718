"""What a warrior's card shows, as a value: a card repaints only when this changes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from app.engine.content.flags import Flag
from app.engine.content.profile import CHARACTERISTICS
from app.engine.content.skills import SPECIAL_RULES
from app.engine.state import State
from app.engine.warbands.experience import advances_due, track_of
from app.engine.warbands.gear import gear_groups, gear_text
from app.engine.warbands.groups import group_size
from app.engine.warbands.profiles import flags_of, item_of, profile_of, save_of
from app.engine.warbands.records import Gear, Portrait, Rank, Warband, Warrior
from app.engine.warbands.roster import absence
from app.ui import theme
from app.ui.roster.pictures import face_of, gear_icon
from app.ui.roster.tags import ADD, SKILL_INK, SPELL_INK, Tag


@dataclass(frozen=True)
class Cell:
    name: str
    value: str
    trend: int = 0
    """Above or below the figure that he was hired with."""


@dataclass(frozen=True)
class CardFacts:
    name: str
    subtitle: str
    colour: str
    face: str
    portrait: bytes
    cells: tuple[Cell, ...]
    tags: tuple[Tag, ...]
    count: int | None
    """None for those who never come in groups."""
    xp: int
    settled_xp: int
    track: tuple[int, ...]
    advances_due: int


def card_facts(state: State, warrior: Warrior, troubled: Collection[int | None] = ()) -> CardFacts:
    """`troubled` are the places of gear that a problem names."""
    band, portrait = state.get(Warband, warrior.warband), state.find(Portrait, warrior.id)
    nicknames = ", ".join(member.nickname for member in warrior.members if member.nickname)
    kind = warrior.type_name or warrior.rank.replace("-", " ").capitalize()
    parts = [kind, "leader" * warrior.leader, nicknames]
    if (size := group_size(state, warrior)) > warrior.count:
        parts.insert(1, f"{warrior.count} of a group of {size}")
    parts += [f"upkeep {warrior.upkeep} gc"] if warrior.upkeep else []
    tracked = band.list_id or warrior.xp
    return CardFacts(
        name=warrior.name,
        subtitle=" · ".join(filter(None, parts)),
        colour=band.colour,
        face=face_of(warrior, leader=warrior.leader),
        portrait=portrait.picture if portrait else b"",
        cells=_cells(state, warrior),
        tags=_tags(state, warrior, troubled, shopping=bool(band.list_id)),
        count=warrior.count if warrior.rank is Rank.HENCHMAN else None,
        xp=warrior.xp,
        settled_xp=warrior.settled_xp,
        track=track_of(warrior) if tracked else (),
        advances_due=advances_due(warrior) if warrior.profile else 0,
    )


def _cells(state: State, warrior: Warrior) -> tuple[Cell, ...]:
    now, hired = profile_of(state, warrior), warrior.profile
    if now is None or hired is None:
        return ()
    save = save_of(state, warrior)
    cells = (Cell(n, str(now.of(n)), now.figure(n) - hired.figure(n)) for n in CHARACTERISTICS)
    return (*cells, Cell("Save", f"{save}+" if save else "–"))


def gear_tags(
    state: State, gear: Sequence[Gear], troubled: Collection[int | None] = ()
) -> list[Tag]:
    return [
        Tag(
            line,
            gear_icon(item_of(state, gear[index])),
            help=gear_text(state, gear[index]),
            gear=index,
            warning=any(i is not None and gear[i].name == gear[index].name for i in troubled),
        )
        for line, index in gear_groups(gear)
    ]


def _tags(
    state: State, warrior: Warrior, troubled: Collection[int | None], *, shopping: bool
) -> tuple[Tag, ...]:
    tags = gear_tags(state, warrior.gear, troubled)
    equipped = Flag.NO_EQUIPMENT not in warrior.flags or warrior.rank is Rank.HERO
    if shopping and equipped and not warrior.is_hireling:
        tags.append(ADD)
    tags += [Tag(skill.name, "round-star", SKILL_INK, skill.text) for skill in warrior.skills]
    tags += [Tag(str(s), "spell-book", SPELL_INK, s.text) for s in warrior.spells]
    tags += [
        Tag(
            f"{i.name}: {i.changes}" if str(i.changes) else i.name,
            "bandage-roll",
            theme.BLOOD,
            i.text,
        )
        for i in warrior.injuries
    ]
    if away := absence(state, warrior):
        tags.append(Tag(away, "hazard-sign", theme.BLOOD))
    if rules := special_rules(state, warrior):
        caption = "Special rule" if len(rules) == 1 else f"{len(rules)} special rules"
        tags.append(Tag(caption, "scroll-unfurled", theme.CARD_MUTED, "\n".join(rules)))
    if warrior.notes:
        tags.append(Tag("Notes", "quill-ink", theme.CARD_MUTED, warrior.notes))
    return tuple(tags)


def special_rules(state: State, warrior: Warrior) -> list[str]:
    flags = sorted(flags_of(state, warrior))
    words = SPECIAL_RULES.read(state).by_id if flags else {}
    rules = [f"{words[flag].name}: {words[flag].text}" for flag in flags if flag in words]
    if warrior.hates:
        rules.append(f"Hates: {', '.join(warrior.hates).replace('-', ' ')}.")
    return [*rules, *warrior.reminders]
