"""What surrounds every page on a phone: its arms, its tabs and the questions that concern it."""

import hashlib
from functools import lru_cache

import msgspec

from app.engine.aftermath.progress import unfinished
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign
from app.engine.city.berths import berthed
from app.engine.city.records import City, CityPicture
from app.engine.service.frame import TONIGHT
from app.engine.service.offers import Address, Badge, Go, Offer, Page, ScreenId, badge_of
from app.engine.service.pages import Look
from app.engine.service.questions import Asking, Pending, asking_of, offer_to_answer
from app.engine.service.seats import AtTable, Player, Seat, warbands_of
from app.engine.state import State, Value
from app.engine.warbands.records import Warband

_RULES = Offer("Look up a rule", Address("reference_page", {}), icon="magnifying-glass")


class Tab(Value, frozen=True, kw_only=True):
    offer: Offer
    pages: tuple[str, ...]
    """The names of the pages under which it is lit."""
    waits: bool = False


class Surround(Value, frozen=True, kw_only=True):
    campaign: str
    badge: Badge | None
    tabs: tuple[Tab, ...]
    asking: Asking | None
    """A question that is this seat's own to answer now."""
    others: tuple[Offer, ...]
    """Those that it has put aside, or is waiting on."""
    rules: Offer = _RULES
    city: str
    """Changes when the city's picture does."""


def home_of(seat: Seat) -> Address[Page]:
    return Go(ScreenId.BATTLE, seat.battle).address if isinstance(seat, AtTable) else TONIGHT


def _tab(label: str, icon: str, *screens: Go, waits: bool = False) -> Tab:
    pages = tuple(screen.address.page for screen in screens)
    return Tab(offer=Offer(label, screens[0], icon=icon), pages=pages, waits=waits)


def _tabs(state: State, seat: Seat, own: str) -> tuple[Tab, ...]:
    caption, icon = ("Map", "treasure-map") if mode_of(state).has_map else ("League", "podium")
    waits = any(sequence.battle for sequence in unfinished(state, own))
    warband = Go(ScreenId.ROSTER, own), Go(ScreenId.AFTERMATH, own)
    battle = Go(ScreenId.BATTLE, seat.battle if isinstance(seat, AtTable) else "")
    return (
        Tab(offer=Offer("Tonight", TONIGHT, icon="lantern-flame"), pages=(TONIGHT.page,)),
        _tab(caption, icon, Go(ScreenId.CAMPAIGN)),
        _tab("Battle", "crossed-swords", battle),
        _tab("Warband", "flying-flag", *(warband[::-1] if waits else warband), waits=waits),
        _tab("Chronicle", "quill-ink", Go(ScreenId.CHRONICLE)),
    )


def _questions(look: Look) -> tuple[Asking | None, tuple[Offer, ...]]:
    """The organiser may answer for anyone, but is not interrupted by other people's questions."""
    own, now, others = warbands_of(look.state, look.seat), None, []
    for pending in look.state.all(Pending):
        asking = asking_of(look, pending)
        if asking is None:
            continue
        if pending.sender != look.seat and not (asking.question and asking.question.by in own):
            continue
        if asking.question and not asking.aside and now is None:
            now = asking
        else:
            others.append(offer_to_answer(asking))
    return now, tuple(others)


def bare_city(state: State) -> tuple[City, bytes]:
    """Without ships or links, which may be secret, and with the group's own picture of it."""
    return _bare(state.one(City)), state.one(CityPicture).data


def _bare(city: City) -> City:
    return berthed(city, {}).but(links=())


class _Same:
    """A cache's key for a record that is too large to compare."""

    def __init__(self, city: City) -> None:
        self.city = city

    def __hash__(self) -> int:
        return id(self.city)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.city is self.city


@lru_cache(maxsize=4)
def _edition(same: _Same) -> str:
    return hashlib.sha256(msgspec.json.encode(_bare(same.city))).hexdigest()[:16]


def city_edition(state: State) -> str:
    """Empty in a campaign with no map."""
    city = state.stored(City)
    return _edition(_Same(city)) if city else ""


def surround_of(look: Look) -> Surround:
    state, seat = look.state, look.seat
    own = seat.warband if isinstance(seat, Player) and state.find(Warband, seat.warband) else ""
    asking, others = _questions(look)
    return Surround(
        campaign=state.one(Campaign).name,
        badge=badge_of(state, own) if own else None,
        tabs=_tabs(state, seat, own),
        asking=asking,
        others=others,
        city=city_edition(state),
    )
