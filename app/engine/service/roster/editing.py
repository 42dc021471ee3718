"""Changing a warrior by hand: every figure, his face and his story."""

import random
from typing import Annotated, Literal

from msgspec import Meta

from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from app.engine.content.profile import Changes
from app.engine.content.skills import RACES, SKILL_LISTS, SPECIAL_RULES
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Field, FieldKind, form
from app.engine.service.pages import Look, page
from app.engine.service.roster.cards import Face, face_of, special_rules
from app.engine.service.roster.custom import Prose
from app.engine.service.roster.forms import (
    PROFILE,
    RANK_OPTIONS,
    RosterForm,
    icon_options,
    profile_fields,
    typed_profile,
)
from app.engine.service.roster.icons import FACES
from app.engine.service.roster.trust import by_hand
from app.engine.state import State, Value
from app.engine.warbands.editing import amend_warrior, set_portrait
from app.engine.warbands.experience import advances_due
from app.engine.warbands.names import suggest_name
from app.engine.warbands.profiles import base_rating, profile_of, with_profile
from app.engine.warbands.records import Warrior
from app.engine.wording import LONGEST_NAME

FIGURES, HISTORY, STORY, RULES = TABS = (
    "Name and figures",
    "Skills and injuries",
    "Portrait and notes",
    "Rules",
)
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
WholeNumber = Annotated[int, Meta(ge=0, le=9999)]

_SAVES = (
    Option("", "From the gear"),
    Option("0", "None"),
    *(Option(str(n), f"{n}+") for n in range(6, 0, -1)),
)
_COMMON_RULES = (
    *(Flag.LARGE, Flag.FEAR, Flag.FRENZY, Flag.STUPIDITY, Flag.IMMUNE_PSYCHOLOGY, Flag.UNLIVING),
    *(Flag.NO_XP, Flag.NO_PAIN, Flag.TWO_PLACES),
)
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff")


class Looks(Value, frozen=True, kw_only=True):
    """What is None stays as it is. None of these changes how he plays."""

    name: str | None = None
    type_name: Name | None = None
    icon: Annotated[str, Meta(pattern=r"^[\w-]{0,60}$")] | None = None
    flavour: Prose | None = None
    notes: Prose | None = None


class TypedFigures(Value, frozen=True, kw_only=True):
    rank: Rank | None = None
    xp: Annotated[int, Meta(ge=0, le=999)] | None = None
    misses: Annotated[int, Meta(ge=0, le=99)] | None = None
    base_rating: WholeNumber | None = None
    upkeep: WholeNumber | None = None
    race: Name | None = None
    skill_lists: tuple[Name, ...] | None = None
    flags: tuple[Flag, ...] | None = None


def given(changes: Value) -> dict[str, object]:
    """The fields that an edit carries."""
    values = ((name, getattr(changes, name)) for name in changes.__struct_fields__)
    return {name: v.strip() if type(v) is str else v for name, v in values if v is not None}


def _with_typed(state: State, warrior: Warrior, typed: dict[str, str]) -> Warrior:
    profile = typed_profile(typed, profile_of(state, warrior))
    if profile is None:
        return warrior.but(profile=None, adjustments=Changes())
    return with_profile(state, warrior, profile)


def edit_warrior(
    play: Play,
    warrior: str,
    looks: Looks | None = None,
    figures: TypedFigures | None = None,
    profile: dict[str, str] | None = None,
    nicknames: dict[str, Name] | None = None,
    save: Literal["", "0", "1", "2", "3", "4", "5", "6"] | None = None,
    settled: bool | None = None,
    portrait: Annotated[bytes, Meta(max_length=500_000)] | None = None,
) -> None:
    """Only what is given changes. A new icon takes the place of the portrait."""
    old = play.get(Warrior, warrior)
    new = _with_typed(play, old, profile) if profile else old
    new = new.but(**given(figures or TypedFigures()))
    new = new.but(settled_xp=min(new.settled_xp, new.xp))
    if save is not None:
        new = new.but(save_override=int(save) if save else None)
    if new.race and new.race != old.race and new.race not in RACES.read(play).by_id:
        raise Refusal("This campaign knows no such race.")
    taken = new.xp != old.xp and not advances_due(old) if settled is None else settled
    if taken and advances_due(new):
        new = new.but(settled_xp=new.xp, extra_advances=0)
    plays_differently = new != old
    members = (
        m.but(nickname=" ".join((nicknames or {}).get(str(m.number), m.nickname).split()))
        for m in old.members
    )
    amend_warrior(play, new.but(members=tuple(members), **given(looks or Looks())))
    if portrait and not portrait.startswith(_PICTURES):
        raise Refusal("A portrait must be a PNG or a JPEG.")
    if portrait is not None or (looks and looks.icon and face_of(play, old).portrait):
        set_portrait(play, warrior, portrait or b"")
    if plays_differently:
        by_hand(play, old.warband, f"the figures of {old.name}")


EDIT_WARRIOR = command(edit_warrior, about=Warrior)


class WarriorForm(RosterForm, frozen=True, kw_only=True):
    warrior: str
    tab: str
    face: Face
    rules: tuple[str, ...]
    names: tuple[str, ...]
    """Suggestions."""


def _asks(state: State, who: Warrior) -> tuple[Ask, ...]:
    icon, words = face_of(state, who).icon, SPECIAL_RULES.read(state).by_id
    races = (Option("", "None"), *(Option(r.id, r.name) for r in RACES.read(state).races))
    lists = [Option(n, n.capitalize()) for n in dict.fromkeys([*SKILL_LISTS, *who.skill_lists])]
    flags = [
        Option(flag, words[flag].name if flag in words else flag.replace("-", " ").capitalize())
        for flag in dict.fromkeys([*who.flags, *_COMMON_RULES])
    ]
    saved = "" if who.save_override is None else str(who.save_override)
    taken = "The advances for this experience are already taken"
    return (
        Ask("looks.name", "Name", who.name, section=FIGURES),
        Ask("looks.type_name", "Type", who.type_name, section=FIGURES),
        Ask("figures.rank", "Rank", who.rank, RANK_OPTIONS, section=FIGURES),
        Ask("figures.xp", "Experience", who.xp, section=FIGURES),
        Ask("figures.misses", "Games to miss", who.misses, section=FIGURES),
        Ask("settled", taken, not advances_due(who), section=FIGURES),
        Ask("figures.base_rating", "Rating before XP", base_rating(who), section=FIGURES),
        Ask("figures.upkeep", "Upkeep, gc", who.upkeep, section=FIGURES),
        Ask("save", "Armour save", saved, _SAVES, section=FIGURES),
        Ask("looks.icon", "Face", icon, icon_options(*FACES, icon), section=STORY),
        Ask("looks.flavour", "A line for the printed card", who.flavour, section=STORY),
        Ask("looks.notes", "Notes", who.notes, section=STORY, prose=True),
        Ask("figures.skill_lists", "Skill lists", who.skill_lists, lists, section=RULES),
        Ask("figures.flags", "Special rules", who.flags, flags, section=RULES),
        Ask("figures.race", "Racial maximums", who.race, races, section=RULES),
    )


@page(about=Warrior)
def warrior_form(look: Look, warrior: str, tab: str = FIGURES) -> WarriorForm:
    state, who = look.state, look.state.get(Warrior, warrior)
    call, group, chance = EDIT_WARRIOR(warrior), who.rank is Rank.HENCHMAN, random.Random(warrior)
    made = form(call, who.name, _asks(state, who), submit="Apply", changes_only=True)
    nicknames = [
        Field(
            name=f"nicknames.{member.number}",
            kind=FieldKind.TEXT,
            title=f"Model {member.number}'s own name",
            value=member.nickname,
            section=FIGURES,
        )
        for member in (who.members if group else ())
    ]
    fields = [*made.fields, *nicknames, *profile_fields(profile_of(state, who))]
    if not look.shared:
        sections = (tab,) if tab in (STORY, RULES) else (FIGURES, PROFILE)
        fields = [each for each in fields if each.section in sections]
    names = (suggest_name(state, who.warband, chance, group=group) for _ in range(24))
    return made.but(fields=tuple(fields)).into(
        WarriorForm,
        warrior=warrior,
        tab=tab if tab in TABS else FIGURES,
        face=face_of(state, who),
        rules=tuple(": ".join(filter(None, (r.name, r.text))) for r in special_rules(state, who)),
        names=tuple(dict.fromkeys(names)),
    )
