"""A sealed briefing for each player: what it says, and its lock."""

import io
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.names import names_of
from app.engine.campaigns.records import Campaign
from app.engine.errors import FileError, Refusal
from app.engine.play import Calendar
from app.engine.service.campaign.chat import HOW_TO_TYPE, chat_of
from app.engine.service.campaign.overlay import CityView, in_order, place_in_words
from app.engine.service.campaign.page import campaign_page
from app.engine.service.chronicle.publishing import OnProgress
from app.engine.service.chronicle.story import dateline
from app.engine.service.offers import Badge, badge_of
from app.engine.service.pages import Look, page
from app.engine.service.passwords import password_of, password_record
from app.engine.service.printing.printouts import Printout, stamp_of
from app.engine.service.registry import NOT_YOURS
from app.engine.service.seats import Player, Seat
from app.engine.service.service import Service
from app.engine.state import Value
from app.engine.store.files import write_export
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.records import Warband
from app.engine.wording import counted
from app.folders import file_name

_HOW_TO_REPLY = (
    "Send the codes of your orders to the group's chat. They need no name, and tell nobody what "
    "you chose. To change your mind, send another code from the same list."
)
_NO_ORDERS = "Nothing waits for an order from you just now."
_SIZE_STEP = 2**16


class BriefingLine(Value, frozen=True):
    text: str
    lead: str = ""
    code: str = ""


class BriefingSection(Value, frozen=True):
    heading: str
    lines: tuple[BriefingLine, ...]


class BriefingPrintout(Printout, frozen=True, kw_only=True):
    badge: Badge
    city: CityView
    near: tuple[str, ...]
    """The places for a closer look: where the warband is, and where it may go."""
    news: tuple[BriefingSection, ...]
    orders: tuple[BriefingSection, ...]
    places: BriefingSection


def _section(heading: str, lines: Iterable[str]) -> BriefingSection:
    return BriefingSection(heading, tuple(map(BriefingLine, lines)))


@page(about=Warband, private=True)
def briefing_page(look: Look, warband: str) -> BriefingPrintout:
    state, look = look.state, look.seated(Player(warband))
    orders, part = tuple(_orders(look, warband)), look.page(campaign_page()).map
    assert part
    overlay = part.view.overlay
    lit = overlay.glowing.union(part.placement.offers if part.placement else ())
    pins = ((id_, pin.badge) for id_, spot in overlay.spots.items() for pin in spot.pins)
    own = {id_ for id_, badge in pins if badge and badge.id == warband}
    caption = overlay.caption or f"For {badge_of(state, warband).name}"
    lately = [each.event for each in look.history(since_turn=state.one(Calendar).turn - 1)]
    told = mode_of(state).briefing(state, warband, lately)
    sections = [s for s in (told.sections if told else ()) if s.lines and not s.lists_orders]
    purse = f"{gold(state, warband)} gc and {counted(shards(state, warband), 'shard')} of wyrdstone"
    return BriefingPrintout(
        title=state.one(Campaign).name,
        note=dateline(state),
        stamp=stamp_of(look, secret=True),
        badge=badge_of(state, warband),
        city=part.view.but(overlay=overlay.but(glowing=lit, caption=caption)),
        near=tuple(sorted({part.home, *lit, *own})) if part.home else (),
        news=(
            _section("Your treasury", [purse]),
            *(_section(s.heading, s.lines) for s in sections),
        ),
        orders=(_section("Your orders", [_HOW_TO_REPLY if orders else _NO_ORDERS]), *orders),
        places=BriefingSection("The places that you know", tuple(_places(part.view))),
    )


def _orders(look: Look, warband: str) -> Iterator[BriefingSection]:
    book = chat_of(look.state).codes(look.state)
    for each in book.lists.get(warband, ()):
        lines = (BriefingLine(o.detail, o.words, book.code_of(warband, o)) for o in each.orders)
        yield BriefingSection(each.heading, (BriefingLine(each.note), *lines))


def _places(view: CityView) -> Iterator[BriefingLine]:
    for id_ in sorted(view.places, key=in_order):
        place, spot = view.places[id_], view.overlay.spot(id_)
        said = [line.rstrip(".") for line in place_in_words(view.city, place, spot) if line]
        # A place under mist has a mark if the player remembers it, or has written a note on it.
        if said and (spot.marks or not spot.fogged):
            yield BriefingLine(f"{'. '.join(said)}.", f"{place.title}.")


class Briefings:
    """Every player's. The organiser never sees one unlocked, so making them leaves no mark."""

    def __init__(self, look: Look, folder: Path) -> None:
        if not look.is_organiser:
            raise Refusal(NOT_YOURS)
        state = look.state
        chat_of(state)
        self.folder, self._state = folder, state
        self._players = [band.id for band in state.where(Warband, npc=False)]
        if not self._players:
            raise Refusal("This campaign has no players to brief.")
        # The history is read on the session's thread, and all else on any.
        entries = look.history(since_turn=state.one(Calendar).turn - 2)
        self._look = Look(
            look.seat,
            state,
            lambda battle=None, *, since_turn=0: [e for e in entries if e.turn >= since_turn],
        )
        self.done = f"Wrote {counted(len(self._players), 'briefing')} in “{folder.name}”."
        self.advice = (
            "All of them can go in the group's chat. Each opens with its own player's password. "
            + HOW_TO_TYPE
        )
        if unseen := [each for each in self._players if not password_record(state, each).shown]:
            self.advice += (
                f"\n\nYet to see their password: {names_of(state, unseen)}. The laptop shows it "
                "under By chat, and so does a phone that has joined."
            )

    @classmethod
    def beside_the_campaign(cls, service: Service, seat: Seat) -> "Briefings":
        path = service.session.path
        return cls(service.look(seat), path.with_name(f"{path.stem} briefings"))

    def write(
        self,
        pdfs_of: Callable[[Sequence[BriefingPrintout]], Iterable[bytes]],
        progress: OnProgress = lambda _: None,
    ) -> None:
        """On any thread. Files for the same turn are replaced, and none if `progress` raises."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            reason = f"The briefings could not be written to {self.folder}: {error.strerror}."
            raise FileError(reason) from error
        pages: list[BriefingPrintout] = []
        for id_ in self._players:
            progress(0)
            pages.append(self._look.seated(Player(id_)).page(briefing_page(id_)))
        pdfs: list[bytes] = []
        for id_, pdf in zip(self._players, pdfs_of(pages), strict=True):
            pdfs.append(_locked(pdf, password_of(self._state, id_)))
            progress(len(pdfs) / len(pages))
        size, stems = (max(map(len, pdfs)) // _SIZE_STEP + 2) * _SIZE_STEP, set[str]()
        for each, pdf in zip(pages, pdfs, strict=True):
            stem = file_name(f"Turn {self._state.one(Calendar).turn} for {each.badge.name}")
            while stem.casefold() in stems:
                stem += f" ({each.badge.id})"
            stems.add(stem.casefold())
            write_export(self.folder / f"{stem}.pdf", _padded(pdf, size))


def _locked(pdf: bytes, password: str) -> bytes:
    from pypdf import PdfWriter

    writer, locked = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    writer.pdf_header = "%PDF-2.0"
    writer.encrypt(password, algorithm="AES-256")
    writer.write(locked)
    return locked.getvalue()


def _padded(pdf: bytes, size: int) -> bytes:
    """A chat shows each file's size, which would tell who holds much or is under attack."""
    body, mark, end = pdf.rpartition(b"startxref")
    lines, odd = divmod(size - len(pdf), 128)
    comments = b"".join(b"%" + secrets.token_hex(63).encode() + b"\n" for _ in range(lines))
    return body + comments + b"\n" * odd + mark + end
