"""Keeping a treasury from the table, in a campaign where it would give hidden ground away."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from app.engine.aftermath.progress import on_view
from app.engine.campaigns.modes import mode_of
from app.engine.play import Calendar
from app.engine.warbands.records import Warband
from app.ui.desk import Desk


class Privacy(QObject):
    """One screen's. At most one warband's treasury is uncovered."""

    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._uncovered = desk, ""

    def hides(self, warband: str) -> bool:
        state = self._desk.state
        secret = not mode_of(state).open_treasuries and bool(state.one(Calendar).phase)
        # Whoever plays an NPC at the table spends its gold there.
        npc = state.get(Warband, warband).npc
        lent = npc and any(sequence.jobs for sequence in on_view(state, warband=warband))
        return secret and not (
            lent or warband == self._uncovered or self._desk.look().knows(warband)
        )

    def cover_all_but(self, warband: str = "") -> None:
        if warband != self._uncovered:
            self._uncovered = ""

    def uncover(self, warband: str, then: Callable[[], object] = lambda: None) -> None:
        """Have the laptop passed to its player first, if need be."""

        def show() -> None:
            self._uncovered = warband
            self.changed.emit()
            then()

        if self.hides(warband):
            from app.ui.campaign.cover import Cover

            band = self._desk.state.get(Warband, warband)
            self._desk.show_sheet(Cover(band, show, "Show my treasury"))
        else:
            then()
