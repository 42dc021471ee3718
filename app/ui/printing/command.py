"""The PDFs of `wyrdtable roster`, which need no display."""

from os.path import realpath
from pathlib import Path

from app.engine.errors import FileError
from app.engine.exchange.rosters.preview import Preview
from app.engine.exchange.rosters.writing import roster_text
from app.engine.store.files import explained, write_export
from app.ui.headless import start_without_display
from app.ui.printing.card_sheets import CardSize, CardStock
from app.ui.printing.decks import initiative_cards
from app.ui.printing.pages import Paper
from app.ui.printing.roster_sheet import roster_sheets
from app.ui.printing.typefaces import want_of_a_font


def write_pdfs(
    preview: Preview, sheet: Path | None, cards: Path | None, paper: str = "", card_size: str = ""
) -> str:
    """`paper` is "a4" or "letter", `card_size` "poker" or "half-index". Returns any warning."""
    if sheet and cards and realpath(sheet) == realpath(cards):
        raise FileError("Name one file for the sheet and another for the cards.")
    for out in filter(None, (sheet, cards)):
        with explained(out):
            if out.suffix.lower() != ".pdf" and out.is_file() and out.stat().st_size:
                raise FileError(f"{out} exists and is not a PDF, so it is left alone.")
    start_without_display()
    state, warbands = preview.state, [preview.warband]
    chosen = Paper[paper.upper()] if paper else Paper.usual()
    if sheet:
        write_export(sheet, roster_sheets(state, warbands, chosen).pdf())
    if cards:
        stock = CardStock(chosen, CardSize[(card_size or "poker").upper().replace("-", "_")])
        write_export(cards, initiative_cards(state, warbands, stock).pdf())
    return want_of_a_font(roster_text(state, preview.warband))
