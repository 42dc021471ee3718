"""Play between club nights: briefings go out, and orders come back from a chat."""

from importlib import import_module
from pathlib import Path

from app.engine.campaigns.briefings import write_briefings
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.names import name_of
from app.engine.campaigns.pasted_orders import Chat
from app.engine.campaigns.records import Campaign
from app.engine.errors import Refusal
from app.engine.play import Calendar, Play
from app.engine.service.campaign.overlay import CityView
from app.engine.service.campaign.page import campaign_page
from app.engine.service.commands import command
from app.engine.service.offers import Menu, Offer, Page
from app.engine.service.pages import Look, page
from app.engine.service.registry import NOT_YOURS
from app.engine.service.seats import Organiser, Player, Seat
from app.engine.service.service import Service
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.wording import counted

_MOST_SKIPPED = 8


class PastePage(Page, frozen=True, kw_only=True):
    """It says what it understood before anything is given. Its `text` is what was pasted."""

    text: str
    example: str
    understood: tuple[str, ...]
    skipped: tuple[str, ...]


class BriefingsPage(Page, frozen=True, kw_only=True):
    """The laptop answers it with `Briefings`."""


def _chat(state: State) -> Chat:
    if not (mode_of(state).has_map and state.one(Calendar).phase):
        raise Refusal("Only a map campaign that has begun takes orders.")
    mode = state.one(Campaign).mode.value
    chat: Chat = import_module(f"app.engine.campaigns.{mode}.chat_orders").CHAT
    return chat


def paste_orders(play: Play, text: str) -> None:
    chat = _chat(play)
    if not (orders := chat.read(play, text).orders):
        raise Refusal("None of those lines gives an order.")
    chat.give_all(play, orders)


PASTE_ORDERS = command(paste_orders, occasion=())


@page()
def paste_page(look: Look, text: str = "") -> PastePage:
    state, chat = look.state, _chat(look.state)
    paste = chat.read(state, text)
    skipped = list(paste.skipped[:_MOST_SKIPPED])
    if more := len(paste.skipped) - len(skipped):
        skipped.append(f"{counted(more, 'more line')} gave no order.")
    for order in paste.orders:
        if chat.sealed(state, order.warband):
            name = name_of(state, order.warband)
            skipped.append(f"{name} has sealed its orders. Replacing them takes an override.")
    note = "One order a line, after the name of the warband or of its player."
    if mode_of(state).has_secrets(state):
        note += " A secret order that breaks a rule becomes a pass, and its player is told why."
    examples = zip(state.where(Warband, npc=False), chat.examples(state), strict=False)
    why_not = "" if paste.orders else "No line gives an order yet."
    return PastePage(
        title="Orders from a chat",
        note=note,
        offers=(Offer("Give the orders", PASTE_ORDERS(text), why_not=why_not),),
        text=text,
        example="\n".join(f"{band.name}: {order}" for band, order in examples),
        understood=tuple(order.in_words(state) for order in paste.orders),
        skipped=tuple(skipped),
    )


@page()
def briefings_page(look: Look) -> BriefingsPage:
    return BriefingsPage(title="Writing the briefings")


@page()
def between_nights_page(look: Look) -> Menu:
    detail = "For each player: their map, their fights and the orders that they may give."
    write = Offer("Write the briefings", briefings_page(), detail, "scroll-quill")
    detail = "Lines such as “Skaven: 14”, straight from the chat."
    paste = Offer("Paste orders", paste_page(), detail, "quill-ink")
    return Menu(title="Between club nights", offers=(write, paste) if look.shared else (paste,))


class Briefings:
    """Each player's, for a folder beside the campaign. Making them leaves a mark."""

    def __init__(self, service: Service, seat: Seat) -> None:
        if not isinstance(seat, Organiser):
            raise Refusal(NOT_YOURS)
        look, path = service.look(seat), service.session.path
        self._state = state = look.state
        lately = [each.event for each in look.history(since_turn=state.one(Calendar).turn - 1)]
        players = state.where(Warband, npc=False)
        found = (mode_of(state).briefing(state, band.id, lately) for band in players)
        self._briefings = list(filter(None, found))
        self._maps = {each.warband: _own_map(look, each.warband) for each in self._briefings}
        self.folder = path.with_name(f"{path.stem} briefings")
        self.done = (
            f"Wrote {counted(len(self._briefings), 'briefing')} in “{self.folder.name}”, beside "
            "the campaign. Send each player only their own."
        )
        service.session.mark("The players' private briefings were written.")

    def write(self) -> list[tuple[Path, CityView]]:
        """On any thread. It writes the texts, and gives each with the map to put beside it."""
        files = write_briefings(self._state, self._briefings, self.folder)
        return [(file, self._maps[warband]) for warband, file in files.items()]


def _own_map(look: Look, warband: str) -> CityView:
    """With the places that it may choose lit."""
    part = look.seated(Player(warband)).page(campaign_page()).map
    assert part
    overlay = part.view.overlay
    lit = overlay.glowing.union(part.placement.offers if part.placement else ())
    caption = overlay.caption or f"For {name_of(look.state, warband)}"
    return part.view.but(overlay=overlay.but(glowing=lit, caption=caption))
