"""Every sheet of the Warbands screen, for `Desk.open` to find."""

from app.ui.roster import founding, ledger_sheet, lists, market, warband_sheet, warrior_sheet

__all__ = ["founding", "ledger_sheet", "lists", "market", "warband_sheet", "warrior_sheet"]
