"""Finding a rule, and the forms that change it."""

from collections.abc import Iterator
from typing import Any, Literal

from app.engine.content.items import ITEMS
from app.engine.content.lists import HIRELINGS, list_index
from app.engine.content.rulings import CLUB_RULES
from app.engine.content.skills import SKILLS
from app.engine.dice.questions import Option
from app.engine.exchange.house_edits import (
    EntryPath,
    add_entry,
    change_entry,
    copy_entry,
    entry_at,
    entry_in,
    restore_entry,
)
from app.engine.exchange.house_pack import FOLDER, beneath, house_files, in_force
from app.engine.exchange.packs import file_title, outdated, update_copies
from app.engine.play import Play
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.house_rules.fields import as_data, fields_for
from app.engine.service.offers import Address, Menu, Offer, Search
from app.engine.service.pages import Look, page
from app.engine.state import State

Section = Literal["items", "skills", "hirelings", "lists", "club_rules"]

_MOST_FOUND = 7
_FILES = {
    "items": ITEMS.name,
    "skills": SKILLS.name,
    "hirelings": HIRELINGS.name,
    "club_rules": CLUB_RULES.name,
}
_KINDS: dict[Section, tuple[str, str, str]] = {
    "items": ("Items", "Prices, rarities and limits, or a new item", "battle-axe"),
    "skills": ("Skills", "Change one, or copy it to make another", "round-star"),
    "hirelings": ("Hirelings", "Fees, upkeep and profiles", "two-coins"),
    "lists": ("Warband lists", "Limits, warriors and prices, or a whole new list", "flying-flag"),
    "club_rules": ("The club's own rules", "Text that is shown where it applies", "quill-ink"),
}


def make_house_rule(play: Play, spot: EntryPath, changes: dict[str, Any] | None = None) -> None:
    entry = entry_at(play, spot)
    fields_for(spot, entry)
    change_entry(play, spot, as_data(spot, entry, changes or {}))


def copy_rule(play: Play, spot: EntryPath, name: str) -> Address[Form]:
    fields_for(spot, entry_at(play, spot))
    return house_rule_form(copy_entry(play, spot, name))


def write_club_rule(play: Play, changes: dict[str, Any] | None = None) -> None:
    entry, spot = changes or {}, EntryPath(file=CLUB_RULES.name, section="club_rules")
    add_entry(play, spot, entry, str(entry.get("name", "")))


def drop_house_rule(play: Play, spot: EntryPath) -> None:
    fields_for(spot, entry_at(play, spot))
    restore_entry(play, spot)


MAKE_HOUSE_RULE = command(make_house_rule)
COPY_RULE = command(copy_rule)
WRITE_CLUB_RULE = command(write_club_rule)
DROP_HOUSE_RULE = command(drop_house_rule)
UPDATE_COPIES = command(update_copies)


@page()
def house_rules_page(look: Look) -> Menu:
    note = (
        "A change applies to this campaign at once, and to new ones on this computer. "
        f"To share it, send the folder “{FOLDER}” from Edit > Packs."
    )
    offers = (
        Offer(name, house_search_page(kind), detail, icon)
        for kind, (name, detail, icon) in _KINDS.items()
    )
    return Menu(title="House rules", note=note, offers=tuple(offers))


def _entries(state: State, kind: Section) -> Iterator[tuple[EntryPath, str]]:
    if kind == "lists":
        return ((EntryPath(file=f"warbands/{each.id}"), each.name) for each in list_index())
    rows = (in_force(state, _FILES[kind]) or {}).get(kind, ())
    return ((EntryPath(file=_FILES[kind], section=kind, id=row["id"]), row["name"]) for row in rows)


def _is_house_rule(spot: EntryPath) -> bool:
    return any(entry_in(file.document, spot) for file in house_files() if file.target == spot.file)


def _offer(spot: EntryPath, name: str, icon: str) -> Offer:
    return Offer(name, house_rule_form(spot), "A house rule" * _is_house_rule(spot), icon)


@page()
def house_search_page(look: Look, kind: Section, words: str = "") -> Search:
    (title, _, icon), wanted = _KINDS[kind], words.casefold().split()
    entries = _entries(look.state, kind)
    found = [
        _offer(s, name, icon) for s, name in entries if all(w in name.casefold() for w in wanted)
    ]
    found.sort(key=lambda offer: (not offer.detail, len(offer.label) * bool(wanted), offer.label))
    more = len(found) - _MOST_FOUND
    return Search(
        title=title,
        note="Choose one to change it, or to copy it as a new one." * (kind != "club_rules"),
        words=words,
        found=tuple(found[:_MOST_FOUND]),
        summary=f"And {more} more." if more > 0 else "" if found else "None.",
        offers=(Offer("Write a new rule", club_rule_form()),) * (kind == "club_rules"),
    )


@page()
def house_rule_form(look: Look, spot: EntryPath) -> Form:
    entry = entry_at(look.state, spot)
    fields, offers = fields_for(spot, entry), [Offer("Copy it…", copy_rule_form(spot))]
    if not spot.section:
        offers.append(Offer("Warriors…", house_warriors_page(spot.file)))
    if _is_house_rule(spot):
        label = "Put it back" if entry_in(beneath(spot.file), spot) else "Remove it"
        offers.append(Offer(label, DROP_HOUSE_RULE(spot), danger=True))
    return Form(
        title=entry["name"],
        call=MAKE_HOUSE_RULE(spot),
        fields=fields,
        submit="Save",
        changes_only=True,
        tabs=True,
        offers=tuple(offers),
    )


@page()
def house_warriors_page(look: Look, file: str) -> Menu:
    rules = entry_at(look.state, EntryPath(file=file))
    offers = (
        _offer(
            EntryPath(file=file, section="warriors", id=row["id"]), row["name"], row.get("icon", "")
        )
        for row in rules.get("warriors", ())
    )
    return Menu(title=rules.get("name", ""), offers=tuple(offers))


@page()
def copy_rule_form(look: Look, spot: EntryPath) -> Form:
    title = f"Copy {entry_at(look.state, spot)['name']}"
    asks = [Ask("name", "The new one's name")]
    return form(COPY_RULE.begun(spot=spot), title, asks, submit="Make the copy")


@page()
def club_rule_form(look: Look) -> Form:
    spot = EntryPath(file=CLUB_RULES.name, section="club_rules")
    name, *rest = fields_for(spot, {"id": "", "name": "?"})
    fields = (name.but(value=""), *rest)
    return Form(
        title="A club rule", call=WRITE_CLUB_RULE(), fields=fields, submit="Save", tabs=True
    )


@page()
def outdated_rules_form(look: Look) -> Form:
    """It has no fields if the campaign's rules match what is installed."""
    names = outdated(look.state)
    options = [Option(name, file_title(name).capitalize()) for name in names]
    words = (
        "Updating replaces changes made inside the campaign too. Warriors keep their profiles "
        "and the prices that they paid."
    )
    asks = [Ask("names", "These differ from what is installed", names, options, words)]
    call = UPDATE_COPIES.begun()
    return form(call, "This campaign", asks if names else (), submit="Update this campaign")
