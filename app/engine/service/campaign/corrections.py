"""The organiser's sheet for putting a fact right, with a reason."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from app.engine.campaigns.corrections import adjust_treasury, correct_treasury
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign
from app.engine.city.records import City
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Call, Handover, Offer, Page
from app.engine.service.pages import Look, page
from app.engine.service.registry import NOT_YOURS
from app.engine.service.seats import Organiser
from app.engine.state import State, in_order
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.records import Warband

Asks = tuple[Call[Any], Sequence[Ask]]

CORRECT_TREASURY = command(correct_treasury, private=lambda s, _: not mode_of(s).open_treasuries)
ADJUST_TREASURY = command(adjust_treasury)


@dataclass(frozen=True)
class Correction:
    id: str
    title: str
    subject: str
    """What it starts from, such as "Street"."""
    subjects: Callable[[State], Iterable[Option]]
    asks: Callable[[State, str], Asks]
    secret: bool = False
    """Whether it cannot be made without seeing the hidden map."""


class CorrectionPage(Page, frozen=True, kw_only=True):
    kinds: tuple[Offer, ...]
    kind: int
    subject_title: str
    subjects: tuple[Option, ...]
    """Each is a `subject` for its address."""
    subject: str
    form: Form


def warband_options(state: State) -> list[Option]:
    return [Option(band.id, band.name) for band in state.all(Warband)]


def place_options(state: State) -> list[Option]:
    places = sorted(state.one(City).places, key=lambda place: in_order(place.id))
    return [Option(place.id, place.title) for place in places]


def _treasury(state: State, warband: str) -> Asks:
    if mode_of(state).open_treasuries:
        return CORRECT_TREASURY.begun(warband=warband), (
            Ask("crowns", "Gold crowns", gold(state, warband), least=-99_999, most=999_999),
            Ask("wyrdstone", "Shards", shards(state, warband), most=9_999),
        )
    return ADJUST_TREASURY.begun(warband=warband), (
        Ask("crowns", "Gold crowns to add, or below 0 to take away", least=-99_999),
        Ask("wyrdstone", "Shards to add, or below 0 to take away", least=-9_999, most=9_999),
    )


CORRECT_GOLD = Correction("gold", "Gold", "Warband", warband_options, _treasury)


def _corrections(state: State) -> Sequence[Correction]:
    if not mode_of(state).has_map:
        return [CORRECT_GOLD]
    mode = import_module(f"{__package__}.{state.one(Campaign).mode.value}.corrections")
    return [each for each in mode.CORRECTIONS if any(each.subjects(state))]


@page()
def correction_page(look: Look, kind: str = "", subject: str = "") -> CorrectionPage:
    state, lifted = look.state, look.seat == Organiser(secrets=True)
    kinds = [each for each in _corrections(state) if lifted or look.shared or not each.secret]
    if not state.all(Warband):
        raise Refusal("There is nothing to correct until the campaign has a warband.")
    chosen = next((each for each in kinds if each.id == kind), kinds[0])
    if chosen.secret and not lifted:
        raise Refusal(NOT_YOURS)
    options = list(chosen.subjects(state))
    subject = next((option.id for option in options if option.id == subject), options[0].id)
    call, asks = chosen.asks(state, subject)

    def way_to(other: Correction) -> Offer:
        address = correction_page(other.id, subject if other.subject == chosen.subject else "")
        if other.secret and not lifted:
            return Offer(other.title, Handover(Organiser(secrets=True), "Lift the fog", address))
        return Offer(other.title, address)

    note = "Everything played since stands. The chronicle records the change and its reason."
    if not lifted and any(each.secret for each in kinds):
        note += " Points and gold are corrected unseen. The others lift the fog."
    return CorrectionPage(
        title="Put something right",
        note=note,
        kinds=tuple(map(way_to, kinds)),
        kind=kinds.index(chosen),
        subject_title=chosen.subject,
        subjects=tuple(options),
        subject=subject,
        form=form(call, "", (*asks, Ask("reason", "Reason")), submit="Correct it"),
    )
