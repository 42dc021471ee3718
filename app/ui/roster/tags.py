"""The pills on a card: gear, skills, spells, injuries and special rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.service.offers import Offer
from app.engine.service.roster.cards import Trait, TraitKind
from app.engine.service.roster.warriors import Tag
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import tip

_INKS = {
    TraitKind.GEAR: theme.CARD_TEXT,
    TraitKind.SKILL: "#24508A",
    TraitKind.SPELL: "#66348A",
    TraitKind.INJURY: theme.BLOOD,
    TraitKind.ABSENCE: theme.BLOOD,
}
_HEIGHT, _GAP, _SIZE = 22, 5, 13


@dataclass(frozen=True)
class Pill:
    text: str
    icon: str = ""
    ink: str = theme.CARD_TEXT
    help: str = ""
    offer: Offer | None = None
    warning: bool = False


ADD = Pill("Add gear", help="Buy gear in the market")


def pills_of(tags: Sequence[Tag], read: Offer | None = None, *, adds: bool) -> list[Pill]:
    """Special rules share one pill. Those that lead nowhere else lead to `read`."""
    gear, others, rules = list[Pill](), list[Pill](), list[Trait]()
    for tag in tags:
        trait, ink = tag.trait, _INKS.get(tag.trait.kind, theme.CARD_MUTED)
        offer = tag.offer or tag.rule or read
        pill = Pill(trait.name, trait.icon, ink, trait.text, offer, tag.warning)
        if trait.kind is TraitKind.RULE:
            rules.append(trait)
        else:
            (gear if trait.kind is TraitKind.GEAR else others).append(pill)
    if rules:
        caption = "Special rule" if len(rules) == 1 else f"{len(rules)} special rules"
        words = "\n".join(": ".join(filter(None, (rule.name, rule.text))) for rule in rules)
        others.append(Pill(caption, rules[0].icon, theme.CARD_MUTED, words, read))
    return [*gear, *[ADD] * adds, *others]


class TagButton(Pressable):
    def __init__(self, pill: Pill) -> None:
        super().__init__(pill.text)
        self.pill = pill
        self.setToolTip(tip(pill.help))
        self.setAccessibleDescription(pill.help)
        natural = brush.chip_width(pill.text, icon=bool(pill.icon), size=_SIZE)
        self.wanted = _HEIGHT if pill is ADD else round(natural)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        pill = self.pill
        if pill is ADD:
            painter.setPen(QPen(theme.tint(theme.CARD_MUTED, 0.9), 1, Qt.PenStyle.DashLine))
            painter.drawEllipse(box.adjusted(1, 1, -1, -1))
            brush.draw_text(painter, box, "+", theme.bold(17), theme.CARD_MUTED, brush.CENTRE)
            return
        fill = theme.tint(theme.AMBER, 0.5) if pill.warning else theme.tint(pill.ink, 0.08)
        edge = theme.AMBER if pill.warning else theme.tint(pill.ink, 0.42)
        brush.draw_chip(
            painter, box, pill.text, fill=fill, edge=edge, ink=pill.ink, icon=pill.icon, size=_SIZE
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

    def show_pills(self, pills: Sequence[Pill]) -> None:
        if list(pills) == [button.pill for button in self.buttons]:
            return
        spare, self.buttons = self.buttons, []
        for pill in pills:
            button = next((old for old in spare if old.pill == pill), None)
            if button is None:
                button = TagButton(pill)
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
