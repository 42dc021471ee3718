"""The campaign's screen, and the order of play that it shares with the evening's board."""

from collections.abc import Iterator
from importlib import import_module
from typing import cast

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import Campaign
from app.engine.play import Calendar
from app.engine.service.campaign.league import LeaguePart, league_order_of_play, league_part
from app.engine.service.campaign.overlay import place_in_words
from app.engine.service.campaign.parts import (
    Focus,
    MapMode,
    MapPart,
    OrderOfPlay,
    PlaceCard,
    Placement,
)
from app.engine.service.campaign.seating import focus_of, own_lane, own_warband
from app.engine.service.devices.records import has_phone
from app.engine.service.offers import Offer, Page
from app.engine.service.pages import Look, page
from app.engine.service.questions import Pending, may_answer, question_page
from app.engine.state import State
from app.engine.warbands.records import Warband


class CampaignPage(Page, frozen=True, kw_only=True):
    """It has one of the two parts."""

    map: MapPart | None = None
    league: LeaguePart | None = None
    place: PlaceCard | None = None

    @property
    def beside_place(self) -> tuple[Offer, ...]:
        """All that can be done with a place tapped, but for the green button."""
        if self.place is None:
            return ()
        green = [offer.to for offer in self.offers[:1]]
        there = (offer for offer in self.place.offers if offer.to not in green)
        return *there, *self.offers[1:], *filter(None, [self.place.annotate])


class PlacementPage(Page, frozen=True, kw_only=True):
    """Its note says why the pin cannot go to the place that was asked about."""

    placement: Placement | None


def _map_mode(state: State) -> MapMode:
    """Only the campaign's own mode is loaded."""
    return cast(MapMode, import_module(f"{__package__}.{state.one(Campaign).mode.value}.screen"))


def _questions_from_phones(look: Look) -> Iterator[Offer]:
    """Such as a result to agree to. A player with no phone can answer only on the laptop."""
    state = look.state
    for pending in state.where(Pending, aside=False) if look.shared else ():
        band = state.find(Warband, pending.question.by) if pending.question else None
        from_elsewhere = pending.sender != look.seat and may_answer(look, pending)
        if band and from_elsewhere and not (band.npc or has_phone(state, band.id)):
            yield Offer(f"A question for {band.name}", question_page(pending.id))


def order_of_play(look: Look) -> OrderOfPlay:
    """What waits for each warband, each fight's card, and what this seat can do next."""
    if not mode_of(look.state).has_map:
        return league_order_of_play(look)
    return _map_mode(look.state).order_of_play(look, focus_of(look, ""))


@page(anyone=True)
def campaign_page(
    look: Look, subject: str = "", place: str = "", results: int = 20
) -> CampaignPage:
    """`place` has been tapped, and a league lists so many `results`."""
    state, own, lane = look.state, own_warband(look), own_lane(look)
    title = name_of(state, own) if own else state.one(Campaign).name
    asked = tuple(_questions_from_phones(look))
    if not mode_of(look.state).has_map:
        play = league_order_of_play(look)
        league = league_part(look, play, results)
        return CampaignPage(
            title=title, note=league.title, lane=lane, offers=asked + play.offers, league=league
        )
    mode, focus = _map_mode(look.state), focus_of(look, subject)
    play = mode.order_of_play(look, focus)
    part = mode.map_part(look, focus, play)
    card = _place_card(look, focus, part, place)
    offers = (*card.offers[:1], *play.offers) if card and not card.objection else play.offers
    calendar = state.one(Calendar)
    note = f"Turn {calendar.turn} · {part.count or calendar.phase.lower()}"
    return CampaignPage(
        title=title,
        note=note if calendar.phase else "Setting up",
        lane=lane,
        offers=asked + offers,
        map=part,
        place=card,
    )


def _place_card(look: Look, focus: Focus, part: MapPart, id_: str) -> PlaceCard | None:
    view, mode, held = part.view, _map_mode(look.state), part.placement
    if id_ not in view.places:
        return None
    place = view.places[id_]
    state, *lines = place_in_words(view.city, place, view.overlay.spot(id_))
    chosen = held.offers.get(id_) if held and id_ != held.chosen else None
    found = (chosen, *mode.offers_at(look, id_), part.clicks.get(id_))
    offers = list({offer.label: offer for offer in found if offer}.values())
    objection = ""
    if held and not offers and id_ not in (held.origin, held.chosen):
        objection = mode.objection(look, focus, id_)
        if held.attempt and objection:
            offers.append(Offer("Try it anyway", held.attempt.given(**{held.argument: id_})))
    note = part.annotation
    return PlaceCard(
        id=id_,
        name=place.name or place.title,
        state=state,
        lines=tuple(lines),
        objection=objection,
        offers=tuple(offers),
        annotate=Offer("Your note", note.given(subject=id_)) if note else None,
    )


@page(anyone=True)
def placement_page(look: Look, subject: str, place: str = "") -> PlacementPage:
    """A pin that is being dragged. With a place, only the objection to it."""
    if not mode_of(look.state).has_map:
        return PlacementPage(placement=None)
    mode, focus = _map_mode(look.state), focus_of(look, subject)
    if place:
        return PlacementPage(placement=None, note=mode.objection(look, focus, place))
    return PlacementPage(placement=mode.placement(look, focus))
