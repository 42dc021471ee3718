"""The PDFs of `wyrdtable roster`, which need no display."""

from pathlib import Path

from app.engine.service.chronicle.publishing import write_export
from app.engine.service.pages import Look
from app.engine.service.printing.decks import initiative_cards_page
from app.engine.service.printing.printouts import print_page
from app.engine.service.printing.rosters import (
    printed_rosters_page,
    require_room_for_pdfs,
)
from app.ui.headless import start_without_display
from app.ui.printing.card_sheets import CardSize, CardStock
from app.ui.printing.pages import Paper
from app.ui.printing.roster_sheet import roster_sheets
from app.ui.printing.typefaces import want_of_a_font


def write_pdfs(
    look: Look,
    warband: str,
    sheet: Path | None,
    cards: Path | None,
    paper: str = "",
    card_size: str = "",
) -> str:
    """`paper` is "a4" or "letter", `card_size` "poker" or "half-index". Returns any warning."""
    require_room_for_pdfs(sheet, cards)
    start_without_display()
    chosen = Paper[paper.upper()] if paper else Paper.usual()
    if sheet:
        write_export(sheet, roster_sheets(look.page(printed_rosters_page(warband)), chosen).pdf())
    if cards:
        stock = CardStock(chosen, CardSize[(card_size or "poker").upper().replace("-", "_")])
        write_export(cards, stock.deck(look.page(initiative_cards_page(warband))).pdf())
    return want_of_a_font(look.page(print_page()).letters[warband])
