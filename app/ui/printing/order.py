"""What has been chosen for printing. It is laid out a part at a time until it is all wanted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QImage

from app.engine.service.pages import Look
from app.engine.service.printing.decks import (
    initiative_cards_page,
    mission_cards_page,
    twist_cards_page,
)
from app.engine.service.printing.fight_sheets import fight_sheets_page
from app.engine.service.printing.printouts import Printable, PrintPage, printed_map_page
from app.engine.service.printing.rosters import printed_rosters_page
from app.ui.printing.card_sheets import CardStock
from app.ui.printing.fight_sheet import fight_sheets
from app.ui.printing.map_sheet import map_sheet
from app.ui.printing.pages import PaperDocument
from app.ui.printing.roster_sheet import roster_sheets


class Parts(NamedTuple):
    """Runs of whole pages, which together are the document."""

    noun: str
    each: Sequence[Callable[[], PaperDocument]]


@dataclass(frozen=True, kw_only=True)
class PrintOrder:
    look: Look
    kind: Printable
    stock: CardStock
    warband: str
    fight: str
    specials: bool
    map_picture: QImage

    def document(self) -> PaperDocument:
        """On any thread."""
        page, stock = self.look.page, self.stock
        match self.kind:
            case Printable.ROSTER:
                return roster_sheets(page(printed_rosters_page(self.warband)), stock.paper)
            case Printable.FIGHTS:
                return fight_sheets(page(fight_sheets_page(self.fight)), stock.paper)
            case Printable.CARDS:
                return self._cards()
            case Printable.TWISTS:
                return stock.deck(page(twist_cards_page()))
            case Printable.MISSIONS:
                return stock.deck(page(mission_cards_page()))
            case Printable.MAP:
                return map_sheet(page(printed_map_page()), self.map_picture, stock.paper)

    def _cards(self, start: int = 0, most: int | None = None) -> PaperDocument:
        address = initiative_cards_page(self.warband, self.specials, start, most)
        return self.stock.deck(self.look.page(address))

    def parts(self, page: PrintPage) -> Parts:
        parts = Parts("", [])
        if self.kind is Printable.ROSTER and not self.warband:
            bands = (each.id for each in page.warbands if each.id)
            parts = Parts("Warband", [replace(self, warband=each).document for each in bands])
        elif self.kind is Printable.FIGHTS and not self.fight:
            parts = Parts("Fight", [replace(self, fight=each).document for each in page.waiting])
        elif self.kind is Printable.CARDS:
            deck = self.look.page(initiative_cards_page(self.warband, self.specials, most=0))
            most = len(self.stock.places())
            starts = range(0, deck.left_out, most)
            parts = Parts("Sheet", [partial(self._cards, start, most) for start in starts])
        return parts if len(parts.each) > 1 else Parts("", [self.document])
