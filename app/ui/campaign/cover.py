"""What the table sees while the laptop changes hands."""

from collections.abc import Callable

from PySide6.QtWidgets import QToolTip

from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.kit.brushwork import CENTRE
from app.ui.kit.buttons import Look
from app.ui.kit.labels import Label
from app.ui.kit.layouts import add, row
from app.ui.kit.panels import Shield
from app.ui.kit.sheets import Sheet
from app.ui.map.canvas import MapCanvas


def cover_tracks(canvas: MapCanvas) -> None:
    """The cursor, the zoom or a tooltip would show the next player what the last one saw."""
    QToolTip.hideText()
    canvas.point_at("")
    canvas.fit()


class Cover(Sheet):
    """Show nothing secret behind it. `uncover` runs once the right player says so."""

    def __init__(
        self, warband: Warband, uncover: Callable[[], object], caption: str = "Show my orders"
    ) -> None:
        super().__init__("Pass the laptop to", width=480, cancel="Not now")
        self.title.setAlignment(CENTRE)
        self._uncover = uncover
        eyes = f"Only {warband.player or 'their player'} should see what comes next."
        add(
            self.body,
            4,
            row(None, Shield(warband.colour, warband.emblem, 150), None),
            Label(warband.name, theme.names(40), wrap=True, align=CENTRE),
            Label(eyes, theme.body(17), theme.MUTED, wrap=True, align=CENTRE),
            8,
        )
        self.add_button(caption, self._show_secrets, Look.GREEN)
        self.buttons.addStretch(1)

    def _show_secrets(self) -> None:
        self.dismiss()
        self._uncover()
