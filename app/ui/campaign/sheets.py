"""Every sheet of the campaign's screen. Importing one registers it."""

from app.ui.campaign import fight_sheet, journal_sheets, organiser, scorecards

__all__ = ["fight_sheet", "journal_sheets", "organiser", "scorecards"]
