"""The large card while no model acts: a special card, a turn, or a round with its checklist."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.battle.checklist import Duty
from app.engine.battle.deck import CardEffect
from app.engine.battle.records import Remark, Stage
from app.engine.battle.view import BattleView
from app.engine.wording import listed
from app.ui import theme
from app.ui.battle.card_art import CARD, draw_card_face, draw_kept
from app.ui.battle.drawn_card import WITH_GLOW, fit_card
from app.ui.battle.lettering import draw_title, draw_wrapped
from app.ui.battle.wishes import Wishes
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Look, Pressable
from app.ui.kit.layouts import clear, column, scrolling

_DUSK = "#5B5048"


@dataclass(frozen=True)
class Notice:
    title: str
    text: str
    icon: str
    colour: str = _DUSK


def _verdict(view: BattleView) -> Notice:
    if view.victors:
        won = [view.side(warband) for warband in view.victors]
        text = f"The field belongs to {listed([side.name for side in won])}."
        return Notice("Victory", text, won[0].emblem, won[0].colour)
    if view.victors is not None:
        return Notice("A draw", "No warband has the better of it.", "scales")
    return Notice("Time is up", f"Round {view.last_round} was the last.", "hourglass")


def _notice(view: BattleView) -> Notice:
    battle, progress, special = view.battle, view.progress, view.special
    if progress.stage is Stage.SET_UP:
        text = "Deploy the warbands. A scenario and a twist are optional."
        if battle.setup.scenario:
            text = "Set the table and deploy, as the scenario says."
        if not all(side.fighters for side in view.sides):
            text = "Add each warband's warriors, or end the battle by naming its winner."
        return Notice("To arms", text, "crossed-swords")
    if progress.remark is Remark.LAST_CALL:
        return Notice("Last call", "Spend free actions now, or lose them.", "hourglass")
    if progress.stage is Stage.CLOSING:
        if special and special.effect is CardEffect.END_ROUND:
            return Notice(special.name, special.text, special.icon, theme.BLOOD)
        return Notice(f"End of round {battle.round}", "Nothing more is due.", "hourglass")
    if special:
        return Notice(special.name, special.text, special.icon, theme.WYRDSTONE_ON_CARD)
    if progress.side:
        side = view.side(progress.side)
        text = "It is their turn. Stunned and knocked down models have recovered a step."
        return Notice(side.name, text, side.emblem, side.colour)
    if battle.rules.system.counts_damage:
        side = view.side(battle.order[0])
        text = f"The initiative lies with {side.name}. Use wyrd dice now, or save them."
        return Notice(f"Round {battle.round}", text, side.emblem, side.colour)
    real = "Shuffle your cards, and click each model as you draw it."
    text = real if battle.rules.real_cards else "The deck is shuffled."
    return Notice(f"Round {battle.round}", text, "card-draw")


class DutyLine(Pressable):
    """One line of the checklist, on parchment."""

    def __init__(self, duty: Duty, first: bool, width: int, wishes: Wishes) -> None:
        super().__init__(duty.label, partial(wishes.do_duty.emit, duty.id))
        self._duty, self._first = duty, first
        self._words = f"{duty.label} – {duty.outcome}" if duty.outcome else duty.label
        room = width - (92 if first else 42)
        metrics = QFontMetrics(theme.body(16))
        self._height = metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, self._words)
        self.setAccessibleDescription(duty.outcome)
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
    def __init__(self, wishes: Wishes) -> None:
        super().__init__()
        self._wishes = wishes
        self.notice = Notice("", "", "")
        self._duties: tuple[Duty, ...] = ()
        self._lines = column(gap=4)
        self._list = scrolling(self._lines)
        self._list.setParent(self)
        self._list.hide()
        self._play_on = Button("Play on", wishes.play_on.emit, Look.ON_CARD, key="P")
        self._options = Button("Table options", wishes.see_table.emit, Look.ON_CARD, key="T")
        for button in (self._play_on, self._options):
            button.setParent(self)
            button.hide()

    def show_view(self, view: BattleView, over: bool) -> None:
        notice = _verdict(view) if over else _notice(view)
        listing = view.progress.stage is not Stage.PLAYING or bool(view.progress.side)
        duties = view.duties if listing and not over else ()
        self._play_on.setVisible(over)
        self._options.setVisible(view.progress.stage is Stage.SET_UP and not (over or duties))
        if (notice, duties) != (self.notice, self._duties):
            self.notice, self._duties = notice, duties
            self.setAccessibleName(f"{notice.title}. {notice.text}")
            self._list_duties()
            self.update()

    def _area(self, left: float, top: float, width: float, height: float) -> QRectF:
        """A place on the card, in the widget's pixels."""
        zoom = min(self.width() / WITH_GLOW.width(), self.height() / WITH_GLOW.height())
        x = self.width() / 2 + (left - CARD.center().x()) * zoom
        y = self.height() / 2 + (top - CARD.center().y()) * zoom
        return QRectF(x, y, width * zoom, height * zoom)

    @property
    def lists_duties(self) -> bool:
        return bool(self._duties)

    @property
    def _has_button(self) -> bool:
        return not (self._play_on.isHidden() and self._options.isHidden())

    @property
    def _picture_height(self) -> int:
        if not self._duties:
            return 254 if len(self.notice.text) < 80 and not self._has_button else 214
        spare = 320 - sum(38 if len(d.label + d.outcome) < 24 else 54 for d in self._duties)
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
            self._lines.addWidget(DutyLine(duty, duty is first, area.width() - 12, self._wishes))
        self._lines.addStretch()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._play_on.setGeometry(self._area(95, 354, 130, 32).toRect())
        self._options.setGeometry(self._area(55, 354, 210, 32).toRect())
        self._list_duties()

    def paintEvent(self, event: QPaintEvent) -> None:
        notice, height = self.notice, self._picture_height
        with brush.painting(self) as painter:
            fit_card(painter, QRectF(self.rect()))
            draw_kept(painter, WITH_GLOW, draw_card_face, notice.colour, notice.icon, b"", height)
            draw_title(painter, QRectF(14, height + 15, 292, 46), notice.title, 38)
            if not self._duties:
                words = QRectF(
                    24, height + 66, 272, (350 if self._has_button else 390) - height - 66
                )
                align = Qt.AlignmentFlag.AlignHCenter
                draw_wrapped(painter, words, notice.text, 19, theme.CARD_MUTED, align)
