"""The large card while no model acts: a special card, a turn, or a round with its checklist."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.service.battle.centre import NoticeFace, NoticeTone
from app.engine.service.battle.effects import DutyLine
from app.engine.service.battle.screen import BattlePage, KeyedOffer
from app.ui import theme
from app.ui.battle.card_art import draw_card_face, draw_kept
from app.ui.battle.clicks import Clicks
from app.ui.battle.drawn_card import WITH_GLOW, card_transform
from app.ui.battle.lettering import draw_title, draw_wrapped
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis, Pressable
from app.ui.kit.layouts import clear, column, row, scrolling

_COLOURS = {
    NoticeTone.PLAIN: "#5B5048",
    NoticeTone.GOOD: theme.WYRDSTONE_ON_CARD,
    NoticeTone.ALARM: theme.BLOOD,
}


class _DutyButton(Pressable):
    """One line of the checklist, on parchment."""

    def __init__(self, duty: DutyLine, first: bool, width: int, clicks: Clicks) -> None:
        super().__init__(duty.label, partial(clicks.offer.emit, duty.offer))
        self._duty, self._first = duty, first
        self._words = f"{duty.label} – {duty.detail}" if duty.detail else duty.label
        room = width - (92 if first else 42)
        metrics = QFontMetrics(theme.body(16))
        self._height = metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, self._words)
        self.setAccessibleDescription(duty.detail)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if duty.done:
            self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def sizeHint(self) -> QSize:
        return QSize(100, max(32, self._height.height() + 10))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        done, middle = self._duty.done, box.center().y()
        if not done:
            brush.draw_box(painter, box, "#FBF5E4", theme.tint(theme.CARD_MUTED, 0.6))
        mark = QRectF(9, middle - 8, 16, 16)
        if done:
            brush.draw_tick(painter, mark.adjusted(2, 2, -2, -2), theme.WYRDSTONE_ON_CARD)
        else:
            brush.draw_box(painter, mark, None, theme.CARD_MUTED, radius=4, width=1.5)
        if self._first:
            cap = QRectF(box.right() - 52, middle - 10, 46, 20)
            brush.draw_keycap(painter, cap, "Enter", theme.CARD_TEXT)
        words = box.adjusted(33, 0, -56 if self._first else -6, 0)
        ink = theme.CARD_MUTED if done else theme.CARD_TEXT
        draw_wrapped(painter, words, self._words, 16, ink, brush.LEFT)


class NoticeCard(QWidget):
    def __init__(self, clicks: Clicks) -> None:
        super().__init__()
        self._clicks = clicks
        self.notice = NoticeFace("", "", "")
        self._duties: tuple[DutyLine, ...] = ()
        self._lines = column(gap=4)
        self._list = scrolling(self._lines)
        self._list.setParent(self)
        self._list.hide()
        self._key: KeyedOffer | None = None
        self._button = Button("", self._press, Emphasis.ON_CARD)
        self._button.setParent(self)
        self._button.hide()

    def _press(self) -> None:
        self._clicks.offer.emit(self._key and self._key.offer)

    def show_notice(self, notice: NoticeFace, page: BattlePage) -> None:
        shown = notice, page.duties if page.lists_duties else (), page.notice_key
        if shown != (self.notice, self._duties, self._key):
            self.notice, self._duties, self._key = shown
            self.setAccessibleName(f"{notice.title}. {notice.text}")
            self._button.setVisible(self._key is not None)
            if self._key:
                self._button.key = self._key.key
                self._button.set_caption(self._key.offer.label)
            self._list_duties()
            self.update()

    def _area(self, left: float, top: float, width: float, height: float) -> QRectF:
        """A place on the card, in the widget's pixels."""
        return card_transform(QRectF(self.rect())).mapRect(QRectF(left, top, width, height))

    @property
    def _picture_height(self) -> int:
        if not self._duties:
            return 254 if len(self.notice.text) < 80 and not self._key else 214
        spare = 290 - sum(38 + len(d.label + d.detail) // 24 * 18 for d in self._duties)
        return max(72, min(214, spare // 30 * 30))

    def _list_duties(self) -> None:
        clear(self._lines)
        self._list.setVisible(bool(self._duties))
        if not self._duties:
            return
        top = self._picture_height + 62
        area = self._area(14, top, 292, 392 - top).toRect()
        self._list.setGeometry(area)
        first = next((duty for duty in self._duties if not duty.done), None)
        # In a long list, what is still due stays in sight.
        long = len(self._duties) > 5
        for duty in sorted(self._duties, key=lambda duty: long and duty.done):
            self._lines.addWidget(_DutyButton(duty, duty is first, area.width() - 12, self._clicks))
            if duty is first and duty.skip:
                skip = partial(self._clicks.offer.emit, duty.skip)
                button = Button(duty.skip.label, skip, Emphasis.ON_CARD, key="I", height=26)
                self._lines.addLayout(row(None, button))
        self._lines.addStretch()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._button.setGeometry(self._area(55, 354, 210, 32).toRect())
        self._list_duties()

    def paintEvent(self, event: QPaintEvent) -> None:
        notice, height = self.notice, self._picture_height
        with brush.painting(self) as painter:
            painter.setTransform(card_transform(QRectF(self.rect())), combine=True)
            colour = notice.colour or _COLOURS[notice.tone]
            draw_kept(painter, WITH_GLOW, draw_card_face, colour, notice.icon, b"", height)
            draw_title(painter, QRectF(14, height + 15, 292, 46), notice.title, 38)
            if not self._duties:
                words = QRectF(24, height + 66, 272, (350 if self._key else 390) - height - 66)
                align = Qt.AlignmentFlag.AlignHCenter
                draw_wrapped(painter, words, notice.text, 19, theme.CARD_MUTED, align)
