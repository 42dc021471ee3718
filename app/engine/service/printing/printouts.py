"""Choosing what to print, and the printed map."""

from enum import StrEnum

import msgspec

from app.engine.campaigns.fights.records import Fight, FightPhase, fight_phase, unsettled_fights
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.city.records import City
from app.engine.city.specials import LANDMARKS
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.service.campaign.maps import city_view
from app.engine.service.campaign.overlay import CityView, PinStyle
from app.engine.service.chronicle.publishing import change_of_reader, whose_secrets
from app.engine.service.chronicle.story import dateline, reader_of
from app.engine.service.offers import Address, Badge, Page
from app.engine.service.pages import Look, page
from app.engine.state import State, Value
from app.engine.warbands.records import Warband, Warrior


class Printable(StrEnum):
    ROSTER = "Roster sheet"
    FIGHTS = "Fight sheets"
    CARDS = "Initiative cards"
    TWISTS = "Twist cards"
    MISSIONS = "Mission cards"
    MAP = "Map"


_ASCII = bytes(range(128))
_GROUND = (PinStyle.PRIMARY, PinStyle.DEFENDABLE, PinStyle.CONTROLLED)


class PrintPage(Page, frozen=True, kw_only=True):
    kinds: tuple[tuple[Printable, str], ...]
    """Each with its icon."""
    warbands: tuple[Option, ...]
    warband: str
    fights: tuple[Option, ...]
    waiting: tuple[str, ...]
    """The fights that "Every waiting fight" stands for."""
    letters: dict[str, str]
    """Those beyond ASCII that each warband uses, for which a computer may have no font."""


class Printout(Page, frozen=True, kw_only=True):
    stamp: str
    """Its campaign and turn, and whose secrets it holds. The printer adds the date."""


class KeyLine(Value, frozen=True):
    icon: str
    colour: str
    name: str
    text: str


class MapPrintout(Printout, frozen=True, kw_only=True):
    city: CityView
    key: tuple[KeyLine, ...]


def stamp_of(look: Look, *, secret: bool = False) -> str:
    """A roster that is printed from its own file has no campaign."""
    name = look.state.one(Campaign).name
    parts = [name, dateline(look.state)] if name else []
    parts += [f"For {reader_of(look)} alone"] if secret and look.viewer else []
    return " · ".join(parts)


def warbands_chosen(state: State, warband: str) -> tuple[Warband, ...]:
    return (state.get(Warband, warband),) if warband else state.all(Warband)


def fights_to_play(state: State) -> list[Fight]:
    return [f for f in unsettled_fights(state) if fight_phase(state, f) is FightPhase.WAITING]


@page(anyone=True)
def print_page(look: Look, warband: str = "") -> PrintPage:
    state = look.state
    bands = [Option(band.id, band.name) for band in state.all(Warband)]
    fights = [Option(f.id, battle_setup(state, f).title) for f in unsettled_fights(state)]
    kinds = (
        (Printable.ROSTER, "scroll-unfurled", bands),
        (Printable.FIGHTS, "crossed-swords", fights),
        (Printable.CARDS, "card-draw", True),
        (Printable.TWISTS, "oily-spiral", True),
        (Printable.MISSIONS, "flying-flag", state.one(Campaign).mode is ModeId.TURF_WAR),
        (Printable.MAP, "treasure-map", state.one(City).places),
    )
    has_map = bool(state.one(City).places)
    return PrintPage(
        title="Print",
        note=whose_secrets(look) if has_map else "",
        offers=change_of_reader(look, Address("print_page", {"warband": warband})) * has_map,
        kinds=tuple((kind, icon) for kind, icon, offered in kinds if offered),
        warbands=(*[Option("", "All warbands")] * (len(bands) > 1), *bands),
        warband=warband or (look.viewer or "") * bool(state.find(Warband, look.viewer or "")),
        fights=(*[Option("", "Every waiting fight")] * (len(fights) > 1), *fights),
        waiting=tuple(fight.id for fight in fights_to_play(state)),
        letters={band.id: _letters(state, band) for band in state.all(Warband)},
    )


def _letters(state: State, band: Warband) -> str:
    words = msgspec.json.encode((band, state.where(Warrior, warband=band.id)))
    return "".join(dict.fromkeys(words.translate(None, _ASCII).decode()))


@page(anyone=True)
def printed_map_page(look: Look) -> MapPrintout:
    view = city_view(look)
    if view is None:
        raise Refusal("This campaign has no map to print.")
    held: dict[Badge, list[str]] = {}
    landmarks = {}
    for place in view.city.places:
        spot = view.overlay.spot(place.id)
        markers = (pin for pin in spot.pins if pin.style in _GROUND)
        if holder := spot.holder or next((pin.badge for pin in markers), None):
            primary = any(pin.style is PinStyle.PRIMARY for pin in spot.pins)
            base = " (camp)" * spot.camp + " (Primary)" * primary
            held.setdefault(holder, []).append(place.id + base)
        if place.special in LANDMARKS and not spot.fogged:
            mark = LANDMARKS[place.special]
            name = f"{place.name or mark.name}."
            landmarks[place.special] = KeyLine(mark.icon, "", name, mark.reminder)
    holders = (KeyLine(b.emblem, b.colour, f"{b.name}:", ", ".join(ids)) for b, ids in held.items())
    # The mist hides nothing that the overlay holds, and on paper it only makes the names faint.
    clear = {place: spot.but(fogged=False) for place, spot in view.overlay.spots.items()}
    return MapPrintout(
        title=look.state.one(Campaign).name,
        note=dateline(look.state),
        stamp=stamp_of(look, secret=True),
        city=view.but(overlay=view.overlay.but(spots=clear)),
        key=(*holders, *landmarks.values()),
    )
