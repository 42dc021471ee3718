"""Offers as each seat can reach them: at once, by passing the laptop, or not at all."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from app.engine.campaigns.names import name_of
from app.engine.lanes import CAMPAIGN_LANE, Lane, warband_lane
from app.engine.play import Calendar
from app.engine.service.campaign.parts import Focus, Tool
from app.engine.service.devices.records import has_phone
from app.engine.service.offers import Address, Go, Handover, Offer, ScreenId
from app.engine.service.pages import Look
from app.engine.service.seats import Organiser, Player, Seat
from app.engine.service.trust import resting_seat
from app.engine.state import State
from app.engine.warbands.records import Warband

TO_THE_MAP = Go(ScreenId.CAMPAIGN)


def sheet(page: str, **args: object) -> Address[Any]:
    """By name, so that the map is painted before the rules behind its sheets are loaded."""
    return Address(page, args)


def present(offers: Iterable[Offer | None]) -> tuple[Offer, ...]:
    return tuple(filter(None, offers))


def own_warband(look: Look) -> str:
    """The seat's, unless an undo has taken it out of the campaign."""
    return look.warband if look.state.find(Warband, look.warband) else ""


def own_lane(look: Look) -> Lane:
    return warband_lane(own) if (own := own_warband(look)) else CAMPAIGN_LANE


def phones_last(state: State, warbands: Iterable[str]) -> list[str]:
    """The order in which the laptop goes round: those with a phone can play meanwhile."""
    return sorted(warbands, key=lambda warband: has_phone(state, warband))


def _behind_cover(look: Look, seat: Seat, caption: str, offer: Offer) -> Offer | None:
    if not look.shared or isinstance(offer.to, Handover):
        return offer if look.shared else None
    return replace(offer, to=Handover(seat, caption, offer.to))


def by_organiser(look: Look, offer: Offer) -> Offer | None:
    return offer if look.is_organiser else _behind_cover(look, Organiser(), "Go on", offer)


def in_secret(look: Look, warband: str, offer: Offer, caption: str = "") -> Offer | None:
    """What only that warband's player may see."""
    if own_warband(look) == warband:
        return offer
    return _behind_cover(look, Player(warband), caption, offer)


def by_player(look: Look, warband: str, offer: Offer) -> Offer | None:
    """A warband's own business, which is no secret."""
    if look.is_organiser or own_warband(look) == warband:
        return offer
    if resting_seat(look.state) == Organiser():
        return by_organiser(look, offer)
    return _behind_cover(look, Player(warband), "Go on", offer)


def in_public(look: Look, offer: Offer) -> Offer:
    """Others will look at it, so on the laptop one player's secrets go out of sight first."""
    if look.shared and look.viewer and resting_seat(look.state) == Organiser():
        return _behind_cover(look, Organiser(), "", offer) or offer
    return offer


def hand_back(look: Look, label: str) -> Offer | None:
    return Offer(label, Handover(resting_seat(look.state))) if look.shared else None


def to_aftermath(look: Look, verb: str, warband: str, icon: str = "arm-sling") -> Offer | None:
    offer = Offer(
        f"{verb} {name_of(look.state, warband)}", Go(ScreenId.AFTERMATH, warband), "", icon
    )
    return by_player(look, warband, offer)


def subject_of(state: State, tool: Tool, warband: str, origin: str = "") -> str:
    """It names the turn, so that a pin left in hand is put down when the turn moves on."""
    return f"{tool}/{state.one(Calendar).turn}/{origin}/{warband}"


def take_up(state: State, tool: Tool, warband: str) -> Go:
    return Go(ScreenId.CAMPAIGN, subject_of(state, tool, warband))


def focus_of(look: Look, subject: str) -> Focus:
    """A player's is always his own warband."""
    own = own_warband(look)
    tool, turn, origin, warband, *_ = *subject.split("/", 3), "", "", ""
    fresh = turn == str(look.state.one(Calendar).turn) and look.state.find(Warband, warband)
    if fresh and tool in set(Tool) and (own == warband or look.is_organiser):
        return Focus(Tool(tool), warband, origin)
    return Focus(warband=own)
