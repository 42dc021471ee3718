"""The sheets of this screen's pages."""

from app.ui.aftermath.searching import SearchSheet
from app.ui.aftermath.short_form import ResultSheet

__all__ = ["ResultSheet", "SearchSheet"]
