"""Warriors and items of the players' own invention, and warriors typed as a list of names."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from app.engine.content.items import Item, ItemKind
from app.engine.content.lists import Rank
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.aftermath.commands import is_private
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Address, Page
from app.engine.service.pages import Look, page
from app.engine.service.roster.forms import (
    RANK_OPTIONS,
    Only,
    RosterForm,
    profile_fields,
    typed_profile,
)
from app.engine.service.roster.trading import is_free
from app.engine.service.roster.trust import bend, own_warrior
from app.engine.state import NOBODY, State
from app.engine.warbands.editing import add_custom_warrior
from app.engine.warbands.mustering import Recruits, enlist
from app.engine.warbands.paying import MOST_GOLD
from app.engine.warbands.records import STASH, Warband
from app.engine.warbands.roster import MOST_MODELS
from app.engine.warbands.trade import buy_custom

_Price = Annotated[int, Meta(ge=0, le=MOST_GOLD)]
Prose = Annotated[str, Meta(max_length=4000)]

NAMES_ADVICE = (
    "One hero or group to a line. A count makes a group; gear and a profile are optional."
)
_KINDS = {
    ItemKind.MISC: "Equipment",
    ItemKind.MELEE: "Close combat weapon",
    ItemKind.MISSILE: "Missile weapon",
    ItemKind.ARMOUR: "Armour",
}


def invent_warrior(
    play: Play,
    warband: str,
    name: str,
    type_name: Annotated[str, Meta(max_length=200)] = "",
    rank: Rank = Rank.HERO,
    count: Annotated[int, Meta(ge=1, le=MOST_MODELS)] = 1,
    fee: _Price = 0,
    profile: dict[str, str] | None = None,
) -> None:
    """Several models are henchmen, whatever the rank says."""
    warrior = add_custom_warrior(
        play,
        warband,
        name,
        Rank.HENCHMAN if count > 1 else rank,
        type_name=type_name,
        count=count,
        profile=typed_profile(profile or {}),
        cost=fee,
    )
    bend(play, warband, "A custom warrior", f"made up {warrior.name}, for a fee of {fee} gc.")


def invent_item(
    play: Play,
    warband: str,
    owner: str,
    name: str,
    kind: ItemKind = ItemKind.MISC,
    price: _Price = 0,
    text: Prose = "",
    strength_bonus: Annotated[int, Meta(ge=-9, le=9)] = 0,
    save_modifier: Annotated[int, Meta(ge=-6, le=6)] = 0,
    two_handed: bool = False,
    reach: Annotated[int, Meta(ge=1, le=99)] = 12,
    strength: Annotated[int, Meta(ge=0, le=10)] = 3,
    save: Annotated[int, Meta(ge=0, le=6)] = 6,
    save_bonus: Annotated[int, Meta(ge=0, le=5)] = 0,
) -> None:
    """Only the figures of its own kind count."""
    if owner:
        own_warrior(play, warband, owner)
    item = Item(id="", name=name, kind=kind, text=text.strip(), price=price)
    match kind:
        case ItemKind.MELEE:
            hands = 1 + two_handed
            item = item.but(strength_bonus=strength_bonus, save_modifier=save_modifier, hands=hands)
        case ItemKind.MISSILE:
            item = item.but(range=str(reach), strength=strength)
        case ItemKind.ARMOUR:
            item = item.but(save=save, save_bonus=save_bonus)
    buy_custom(play, warband, item, owner)
    bend(play, warband, "A custom item", f"made up {name.strip()}, at a price of {price} gc.")


@dataclass(frozen=True)
class TypedReading:
    """How a typed list is understood."""

    words: str
    recruits: Recruits
    doubtful: bool = False


def reading_of(state: State, text: str, warband: str = NOBODY) -> TypedReading:
    """Raises a `Refusal` that names the line."""
    if not text.strip():
        return TypedReading(NAMES_ADVICE, Recruits())
    # The readers take a tenth of a second to load, which the screen's first opening need not pay.
    from app.engine.exchange.rosters.typed import read_typed

    typed = read_typed(state, text, warband)
    return TypedReading(
        " ".join([typed.summary, *typed.doubts]), typed.recruits, bool(typed.doubts)
    )


def check_names(look: Look, text: str, warband: str = NOBODY) -> TypedReading:
    return reading_of(look.state, text, warband)


def add_typed_warriors(play: Play, warband: str, text: str, free: bool = False) -> None:
    recruits = reading_of(play, text, warband).recruits
    if not recruits.warriors:
        raise Refusal("Type or paste at least one warrior.")
    band = play.get(Warband, warband)
    enlist(play, warband, recruits, is_free(play, warband, free))
    if band.list_id:
        bend(play, warband, "A typed list", f"typed warriors into {band.name}.")


INVENT_WARRIOR = command(invent_warrior, about=Warband, private=is_private)
INVENT_ITEM = command(invent_item, about=Warband, private=is_private)
ADD_TYPED = command(add_typed_warriors, about=Warband, occasion=("warband",), far_reaching=True)


@page(about=Warband, private=is_private)
def custom_warrior_form(look: Look, warband: str) -> RosterForm:
    asks = (
        Ask("name", "Name"),
        Ask("type_name", "Type, such as Rat Catcher"),
        Ask("rank", "Rank", options=RANK_OPTIONS),
        Ask("count", "Models"),
        Ask("fee", "Fee for each, gc"),
    )
    call, note = INVENT_WARRIOR.begun(warband=warband), "The profile is optional."
    made = form(call, "A custom warrior", asks, submit="Add the warrior", note=note)
    return made.into(RosterForm, *profile_fields(None))


@page(about=Warband, private=is_private)
def custom_item_form(look: Look, warband: str, owner: str = STASH) -> RosterForm:
    sections = {kind: f"For {label.lower()}s" for kind, label in _KINDS.items()}
    sections[ItemKind.ARMOUR] = "For armour"
    _, melee, missile, armour = sections.values()
    asks = (
        Ask("name", "Name"),
        Ask("kind", "Kind", options=[Option(kind.value, label) for kind, label in _KINDS.items()]),
        Ask("price", "Price for each, gc"),
        Ask("text", "What it does", prose=True),
        Ask("strength_bonus", "Strength bonus", section=melee),
        Ask("save_modifier", "Change to the target's save", section=melee),
        Ask("two_handed", "Two-handed", section=melee),
        Ask("reach", "Range", section=missile),
        Ask("strength", "Strength (0 is the user's)", section=missile),
        Ask("save", "Saves on (0 is no save)", section=armour),
        Ask("save_bonus", "Improves the save by", section=armour),
    )
    note = f"For {own_warrior(look.state, warband, owner).name if owner else 'the stash'}."
    call = INVENT_ITEM.begun(warband=warband, owner=owner)
    made = form(call, "A custom item", asks, submit="Add the item", note=note)
    only = tuple(Only(title, "kind", kind.value) for kind, title in sections.items())
    return made.into(RosterForm, only=only)


class NamesForm(Form, frozen=True, kw_only=True):
    warband: str


@page(about=Warband)
def names_form(look: Look, warband: str, free: bool = False) -> NamesForm:
    call = ADD_TYPED.begun(warband=warband, free=free)
    title = f"Warriors for {look.state.get(Warband, warband).name}"
    asks = [Ask("text", "Warriors", description=NAMES_ADVICE, prose=True)]
    return form(call, title, asks, submit="Add warriors").into(NamesForm, warband=warband)


class PasteRosterPage(Page, frozen=True, kw_only=True):
    preview: Address[Page]
    """It lacks the argument `upload`, whose `text` is what is pasted."""


@page(about=Warband)
def paste_roster_page(look: Look, warband: str) -> PasteRosterPage:
    """For a phone, where the reader's preview stands in for the line under the Warriors box."""
    return PasteRosterPage(
        title="Paste a roster",
        note=f"{NAMES_ADVICE} You will see how it was read before anything is saved.",
        preview=Address("uploaded_page", {"warband": warband}),
    )
