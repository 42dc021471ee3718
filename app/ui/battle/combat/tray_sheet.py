"""The free dice tray."""

import math
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.service.battle.rolls import Throw, TrayPage
from app.engine.service.offers import Address, Offer
from app.ui import theme
from app.ui.battle.tool_sheet import ToolSheet
from app.ui.desk import Desk, opens
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.forms import text_box
from app.ui.kit.layouts import row


class Felt(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.roll: Throw | None = None
        self.setAccessibleName("The dice tray")
        self.setFixedHeight(200)

    def show_roll(self, roll: Throw | None) -> None:
        self.roll = roll
        self.setAccessibleDescription(f"{roll.name}: {roll.total}" if roll else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with brush.painting(self) as painter:
            felt = brush.fading(box, "#16240F", "#27401A")
            brush.draw_box(painter, box, felt, "#5A3D22", radius=12, width=6)
            if self.roll is None:
                font, ink = theme.names(24, italic=True), theme.tint(theme.CARD, 0.6)
                brush.draw_text(painter, box, "The tray is empty", font, ink, brush.CENTRE)
                return
            total = QRectF(box.right() - 150, 0, 136, box.height())
            table = box.adjusted(18, 16, -156, -16)
            (_paint_clock if self.roll.is_direction else _paint_dice)(painter, table, self.roll)
            figure, font = str(self.roll.total), theme.figures(76)
            brush.draw_text(painter, total, figure, font, theme.CARD, brush.CENTRE, smallest=24)
            name = self.roll.name
            under = total.adjusted(0, 104, 0, 0)
            brush.draw_text(painter, under, name, theme.bold(18), theme.GILT, brush.CENTRE)


def _paint_dice(painter: QPainter, box: QRectF, roll: Throw) -> None:
    count = len(roll.faces)
    pitch = next(p for p in range(96, 7, -1) if (box.width() // p) * (box.height() // p) >= count)
    across = min(count, int(box.width() // pitch))
    corner = box.center() - QPointF(across, math.ceil(count / across)) * pitch / 2
    for place, face in enumerate(roll.faces):
        down, along = divmod(place, across)
        painter.save()
        painter.translate(corner + QPointF(along + 0.5, down + 0.5) * pitch)
        painter.rotate((place * 7 + face * 5) % 19 - 9)
        side = pitch * 0.8
        brush.draw_die(painter, QRectF(-side / 2, -side / 2, side, side), face, sides=roll.sides)
        painter.restore()


def _paint_clock(painter: QPainter, box: QRectF, roll: Throw) -> None:
    def towards(hour: float, reach: float) -> QPointF:
        angle = hour * math.tau / 12
        return box.center() + QPointF(math.sin(angle), -math.cos(angle)) * reach * box.height() / 2

    for hour in range(1, 13):
        spot = QRectF(0, 0, 26, 20)
        spot.moveCenter(towards(hour, 0.9))
        ink = theme.GLOW if hour == roll.total else theme.tint(theme.CARD, 0.6)
        brush.draw_text(painter, spot, str(hour), theme.figures(17), ink, brush.CENTRE)
    painter.setPen(brush.round_pen(theme.GLOW, 5))
    tip = towards(roll.total, 0.7)
    for start in (box.center(), towards(roll.total - 0.6, 0.48), towards(roll.total + 0.6, 0.48)):
        painter.drawLine(start, tip)


@opens(TrayPage)
class TraySheet(ToolSheet[TrayPage]):
    def __init__(self, desk: Desk, address: Address[TrayPage], page: TrayPage) -> None:
        super().__init__(desk, address, page, width=640)
        self.felt = Felt()
        self.typed = self.first_focus = text_box("D6", "Dice to roll")
        self.typed.setFont(theme.figures(19))
        self.typed.selectAll()
        usual = [Button(each.label, partial(self._throw, each), height=36) for each in page.usual]
        self.body.addWidget(self.felt)
        self.body.addLayout(row((self.typed, 1), *usual, gap=6))
        self.add_button("Roll", self._throw_typed, Emphasis.GREEN).key = "Enter"
        self.chain_tabs(self.typed, *usual)

    def _throw_typed(self) -> None:
        self._throw(Offer("Roll", self.page.typed.given(dice=self.typed.text())))

    def _throw(self, offer: Offer) -> None:
        self.typed.selectAll()
        self.roll_for(offer, self._show)

    def _show(self, throw: Throw) -> None:
        self.felt.show_roll(throw)
        if not throw.is_direction:
            self.typed.setText(throw.name)
            self.typed.selectAll()

    def refresh(self) -> None:
        if self.desk.own_move:
            self.felt.show_roll(None)
        super().refresh()
