"""Play between club nights: briefings go out, and orders come back from a chat."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.names import name_of
from app.engine.campaigns.pasted_orders import MOST_CHARACTERS, Chat, PastedOrder
from app.engine.campaigns.records import Campaign
from app.engine.errors import FileError, Refusal
from app.engine.play import Calendar, Play
from app.engine.service.commands import command
from app.engine.service.offers import Handover, Menu, Offer, Page
from app.engine.service.outcomes import Done, Refused
from app.engine.service.pages import Look, page
from app.engine.service.passwords import password_record
from app.engine.service.seats import Organiser, Player
from app.engine.service.service import Service
from app.engine.session import Session
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.wording import counted, decoded

HOW_TO_TYPE = "Type its three words in small letters, with one space between them and none after."
_NO_ORDER = "None of those lines gives an order."
_MOST_BYTES = 4 * MOST_CHARACTERS
_MOST_SKIPPED = 8


class PastePage(Page, frozen=True, kw_only=True):
    """It says who has ordered, never what. Its `text` is what was pasted."""

    text: str
    example: str
    understood: tuple[str, ...]
    skipped: tuple[str, ...]


class BriefingsPage(Page, frozen=True, kw_only=True):
    """The laptop answers it by writing them."""


class PasswordPage(Page, frozen=True, kw_only=True):
    """The laptop answers it by showing the seat's password."""


def chat_of(state: State) -> Chat:
    if not (mode_of(state).has_map and state.one(Calendar).phase):
        raise Refusal("Only a map campaign that has begun takes orders.")
    mode = state.one(Campaign).mode.value
    chat: Chat = import_module(f"app.engine.campaigns.{mode}.chat_orders").CHAT
    return chat


def paste_orders(play: Play, text: str, keep_sealed: bool = False) -> None:
    chat = chat_of(play)
    found = chat.read(play, text).orders
    if not (orders := [o for o in found if not (keep_sealed and chat.replaces_sealed(play, o))]):
        raise Refusal(_NO_ORDER)
    chat.give_all(play, orders)


PASTE_ORDERS = command(paste_orders, occasion=())


def _has_ordered(state: State, order: PastedOrder) -> str:
    return f"{name_of(state, order.warband)} has ordered."


def _has_sealed(state: State, order: PastedOrder) -> str:
    return f"{name_of(state, order.warband)} has sealed its orders."


def _at_most(skipped: Sequence[str]) -> list[str]:
    more = len(skipped) - _MOST_SKIPPED
    return [
        *skipped[:_MOST_SKIPPED],
        *[f"{counted(more, 'more line')} gave no order."] * (more > 0),
    ]


@page()
def paste_page(look: Look, text: str = "") -> PastePage:
    state, chat = look.state, chat_of(look.state)
    paste = chat.read(state, text)
    skipped = _at_most(paste.skipped)
    for order in paste.orders:
        if chat.replaces_sealed(state, order):
            skipped.append(f"{_has_sealed(state, order)} Replacing them takes an override.")
    note = "Paste the players' codes as they came. An order in plain words needs a line of its "
    note += "own, after the name of the warband or of its player."
    if mode_of(state).has_secrets(state):
        note += " A secret order that breaks a rule becomes a pass, and its player is told why."
    examples = zip(state.where(Warband, npc=False), chat.examples(state), strict=False)
    why_not = "" if paste.orders else "No line gives an order yet."
    return PastePage(
        title="Orders from a chat",
        note=note,
        offers=(Offer("Give the orders", PASTE_ORDERS(text), why_not=why_not),),
        text=text,
        example="\n".join(["K7F-2QM", *(f"{band.name}: {order}" for band, order in examples)]),
        understood=tuple(_has_ordered(state, order) for order in paste.orders),
        skipped=tuple(skipped),
    )


@page()
def briefings_page(look: Look) -> BriefingsPage:
    return BriefingsPage(title="Writing the briefings")


@page(about=Warband, private=True)
def password_page(look: Look, warband: str) -> PasswordPage:
    return PasswordPage()


@page()
def passwords_page(look: Look) -> Menu:
    offers = (
        Offer(
            band.name,
            Handover(Player(band.id), "Show my password", password_page(band.id)),
            "Has seen it" if password_record(look.state, band.id).shown else "Has not seen it yet",
            band.emblem,
            band.colour,
        )
        for band in look.state.where(Warband, npc=False)
    )
    note = (
        "Each player needs his password to open his briefing. A phone that has joined shows it too."
    )
    return Menu(title="Whose password?", note=note, offers=look.offers(offers))


@page()
def between_nights_page(look: Look) -> Menu:
    detail = "A locked PDF for each player, with a code for every order."
    write = Offer("Write the briefings", briefings_page(), detail, "scroll-quill")
    detail = "Codes such as K7F-2QM, or plain words, straight from the chat."
    paste = Offer("Paste orders", paste_page(), detail, "quill-ink")
    bands = look.state.where(Warband, npc=False)
    unseen = sum(not password_record(look.state, band.id).shown for band in bands)
    detail = f"Yet to be seen by {counted(unseen, 'player')}." if unseen else "All have been seen."
    passwords = Offer("Show a password", passwords_page(), detail, "all-seeing-eye")
    offers = (write, paste, passwords) if look.shared else (paste,)
    return Menu(title="Between club nights", offers=offers)


def take_orders(path: Path, source: Path | None) -> tuple[list[str], list[str]]:
    """From a file of chat, or standard input. Gives who has ordered, and what was passed over."""
    with nullcontext(sys.stdin.buffer) if source is None else source.open("rb") as stream:
        data = stream.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise Refusal(f"That is over {MOST_CHARACTERS:,} characters. Paste less.")
    try:
        text, _ = decoded(data)
    except ValueError as error:
        raise FileError(f"{source or 'The input'} cannot be read. {error}") from error
    with Session.open(path) as session:
        service, state, chat = Service(session), session.state, chat_of(session.state)
        paste, call = chat.read(state, text), PASTE_ORDERS(text, keep_sealed=True)
        sealed = [order for order in paste.orders if chat.replaces_sealed(state, order)]
        advice = "Replace them with codes, or with an override in the window."
        skipped = [*paste.skipped, *(f"{_has_sealed(state, each)} {advice}" for each in sealed)]
        given = [_has_ordered(state, order) for order in paste.orders if order not in sealed]
        if not given:
            raise Refusal("\n  ".join([_NO_ORDER, *_at_most(skipped)]))
        outcome = service.send(Organiser(), call, service.token(Organiser(), call))
        if isinstance(outcome, Refused):
            raise Refusal(outcome.reason)
        if not isinstance(outcome, Done):
            raise Refusal("These orders wait for a roll or a choice. Finish them in the window.")
    return given, _at_most(skipped)
