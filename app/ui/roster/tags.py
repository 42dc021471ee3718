"""The pills on a card: gear, skills, spells, injuries and special rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import tip

SKILL_INK = "#24508A"
SPELL_INK = "#66348A"

_HEIGHT, _GAP, _SIZE = 22, 5, 13


@dataclass(frozen=True)
class Tag:
    text: str
    icon: str = ""
    ink: str = theme.CARD_TEXT
    help: str = ""
    gear: int | None = None
    """Its place among the owner's gear."""
    warning: bool = False


ADD = Tag("Add gear", help="Buy gear in the market")


class TagButton(Pressable):
    def __init__(self, tag: Tag) -> None:
        super().__init__(tag.text)
        self.tag = tag
        self.setToolTip(tip(tag.help))
        self.setAccessibleDescription(tag.help)
        natural = brush.chip_width(tag.text, icon=bool(tag.icon), size=_SIZE)
        self.wanted = _HEIGHT if tag is ADD else round(natural)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        tag = self.tag
        if tag is ADD:
            painter.setPen(QPen(theme.tint(theme.CARD_MUTED, 0.9), 1, Qt.PenStyle.DashLine))
            painter.drawEllipse(box.adjusted(1, 1, -1, -1))
            brush.draw_text(painter, box, "+", theme.bold(17), theme.CARD_MUTED, brush.CENTRE)
            return
        fill = theme.tint(theme.AMBER, 0.5) if tag.warning else theme.tint(tag.ink, 0.08)
        edge = theme.AMBER if tag.warning else theme.tint(tag.ink, 0.42)
        brush.draw_chip(
            painter, box, tag.text, fill=fill, edge=edge, ink=tag.ink, icon=tag.icon, size=_SIZE
        )


class TagRow(QWidget):
    """Pills that wrap."""

    def __init__(self, pressed: Callable[[TagButton], object]) -> None:
        super().__init__()
        self._pressed = pressed
        self.buttons: list[TagButton] = []
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_tags(self, tags: Sequence[Tag]) -> None:
        if list(tags) == [button.tag for button in self.buttons]:
            return
        spare, self.buttons = self.buttons, []
        for tag in tags:
            button = next((old for old in spare if old.tag == tag), None)
            if button is None:
                button = TagButton(tag)
                button.setParent(self)
                button.clicked.connect(lambda *_, b=button: self._pressed(b))
                button.show()
            else:
                spare.remove(button)
            self.buttons.append(button)
        for button in spare:
            button.hide()
            button.deleteLater()
        self._flow(self.width(), place=True)
        self.updateGeometry()

    def _flow(self, width: int, *, place: bool = False) -> int:
        x = y = 0
        for button in self.buttons:
            wanted = min(button.wanted, width)
            if x and x + wanted > width:
                x, y = 0, y + _HEIGHT + _GAP
            if place:
                button.setGeometry(x, y, wanted, _HEIGHT)
            x += wanted + _GAP
        return y + _HEIGHT if self.buttons else 0

    def heightForWidth(self, width: int) -> int:
        return self._flow(width)

    def sizeHint(self) -> QSize:
        return QSize(200, self._flow(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._flow(self.width(), place=True)
