"""The campaign's name, its turn, undo, and the one green button."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.service.frame import FramePage
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.desk import Desk
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis, Pressable
from app.ui.kit.keys import key_name
from app.ui.kit.labels import Label, Line, tip
from app.ui.kit.layouts import column, row

RAIL_WIDTH = 72


def draw_crystal(painter: QPainter, box: QRectF) -> None:
    """Wyrdtable's mark, glowing."""
    glow = QRadialGradient(box.center(), box.width() * 0.85)
    glow.setColorAt(0, theme.tint(theme.WYRDSTONE, 0.3))
    glow.setColorAt(1, theme.tint(theme.WYRDSTONE, 0))
    reach = box.width() / 2
    painter.fillRect(box.adjusted(-reach, -reach, reach, reach), glow)
    draw_icon(painter, "crystal-growth", box, theme.WYRDSTONE)


class _Phases(QWidget):
    """The turn, and its phases as steps. Only the present one is named if space is short."""

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[int, str, tuple[str, ...]] | None = None
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def show_turn(self, turn: int, phase: str, phases: tuple[str, ...]) -> None:
        if (turn, phase, phases) != self._shown:
            self._shown = turn, phase, phases
            self.setAccessibleName(f"Turn {turn}, {phase}")
            self.setVisible(bool(phase))
            self.updateGeometry()
            self.update()

    def _steps(self) -> list[tuple[str, str, int]]:
        """Each step's number and name, and whether it is past (-1), present or to come (1)."""
        if self._shown is None:
            return []
        _, present, phases = self._shown
        if present not in phases:
            phases = (present,)
        now = phases.index(present)
        return [
            (
                str(i + 1) if len(phases) > 1 else "•",
                phase if len(phases) < 5 or i == now else "",
                (i > now) - (i < now),
            )
            for i, phase in enumerate(phases)
        ]

    @staticmethod
    def _width(name: str) -> float:
        return brush.text_width(name, theme.bold(16)) + (44 if name else 30)

    def sizeHint(self) -> QSize:
        return QSize(round(73 + sum(self._width(name) + 18 for _, name, _ in self._steps())), 34)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        with brush.painting(self) as painter:
            brush.draw_box(painter, QRectF(self.rect()), theme.INK, theme.RULE, radius=17)
            turn = f"Turn {self._shown[0]}"
            brush.draw_text(
                painter, QRectF(8, 0, 68, 34), turn, theme.bold(16), theme.GOLD, brush.CENTRE
            )
            painter.fillRect(QRectF(78, 8, 1, 18), QColor(theme.RULE))
            left = 86.0
            for index, (number, name, when) in enumerate(self._steps()):
                if index:
                    arrow = [QPointF(left - 11, 13), QPointF(left - 7, 17), QPointF(left - 11, 21)]
                    painter.setPen(brush.round_pen(theme.FAINT, 1.4))
                    painter.drawPolyline(arrow)
                self._draw_step(painter, QRectF(left, 4, self._width(name), 26), number, name, when)
                left += self._width(name) + 18

    @staticmethod
    def _draw_step(painter: QPainter, box: QRectF, number: str, name: str, when: int) -> None:
        disc = QRectF(box.x() + 5, box.y() + 4, 18, 18)
        if when == 0:
            brush.draw_box(painter, box, theme.CHOSEN, theme.tint(theme.WYRDSTONE, 0.6), radius=13)
        ring = theme.FAINT if when > 0 else theme.WYRDSTONE
        brush.draw_box(painter, disc, None if when else ring, ring, radius=9)
        if when < 0:
            brush.draw_tick(painter, disc.adjusted(5, 5, -5, -5))
        else:
            ink = theme.MUTED if when else theme.INK
            brush.draw_text(painter, disc, number, theme.bold(13), ink, brush.CENTRE)
        font, ink = (theme.body(16), theme.MUTED) if when else (theme.bold(16), theme.TEXT)
        brush.draw_text(painter, box.adjusted(30, 0, 0, 0), name, font, ink)


class _Arrow(Pressable):
    """Undo, or mirrored, redo."""

    def __init__(self, name: str, run: Callable[[], object], *, mirrored: bool) -> None:
        super().__init__(name, run)
        self._mirrored = mirrored
        self.setFixedSize(32, 32)

    def offer(self, label: str | None) -> None:
        self.setEnabled(label is not None)
        self.setToolTip(tip(f"{self.caption}: {label}" if label else ""))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        brush.draw_box(painter, box, theme.PANEL, theme.RULE)
        painter.save()
        painter.translate(box.center())
        painter.scale(-1 if self._mirrored else 1, 1)
        path = QPainterPath(QPointF(-3, -7.5))
        path.lineTo(-7, -3.5)
        path.lineTo(-3, 0.5)
        path.moveTo(-7, -3.5)
        path.lineTo(2, -3.5)
        path.cubicTo(9, -3.5, 9, 7, 2, 7)
        path.lineTo(-3, 7)
        painter.strokePath(path, brush.round_pen(theme.TEXT, 1.9))
        painter.restore()


class _Saved(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(66, 32)
        self.setAccessibleName("Saved")

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            brush.draw_tick(painter, QRectF(6, 12, 9, 9))
            brush.draw_text(painter, QRectF(21, 0, 45, 32), "Saved", theme.body(14), theme.MUTED)


class TopBar(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._step: Offer | None = None
        self._eyes = ""
        self.setFixedHeight(56)
        brush.make_opaque(self)
        self._name = Line("", theme.names(25))
        self._phases = _Phases()
        self.dice = Button("", icon="rolling-dices")
        self.dice.setCheckable(True)
        self.dice.setFixedWidth(32)
        self.dice.setAccessibleName("Real dice for the next roll")
        self.dice.setToolTip(tip(f"Throw real dice for the next roll ({key_name('Ctrl+R')})"))
        self.dice.toggled.connect(desk.ask_for_real_dice)
        desk.real_dice_changed.connect(self.dice.setChecked)
        self.undo = _Arrow("Undo", desk.undo, mirrored=False)
        self.redo = _Arrow("Redo", desk.redo, mirrored=True)
        saved = _Saved()
        saved.setToolTip(tip(f"Every move is saved at once in {desk.service.session.path}"))
        self.next = Button("", self.take_next_step, Emphasis.GREEN, height=38)
        # It always takes the same room, so that Undo stays under the pointer.
        self.next.setFixedWidth(260)
        policy = self.next.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.next.setSizePolicy(policy)
        self.next.setToolTip(tip(f"The next step ({key_name('Ctrl+Enter')})"))
        self._brand = Label("Wyrdtable", theme.capitals(10), theme.WYRDSTONE)
        self._warning = Line("", theme.capitals(10), theme.WARNING)
        self._warning.hide()
        title = column(None, self._brand, self._warning, self._name, None, gap=0)
        tools = row(None, self.dice, 6, self.undo, self.redo, 4, saved, 8, self.next, gap=4)
        self.setLayout(
            row((title, 1), self._phases, (tools, 1), gap=12, margin=(RAIL_WIDTH + 8, 3, 12, 1))
        )

    def refresh(self, frame: FramePage) -> None:
        self._name.setText(frame.title)
        self._phases.show_turn(frame.turn, frame.phase, frame.phases)
        whose = frame.badge.name if frame.badge else "the organiser"
        eyes = f"For {whose} alone" if self._desk.in_private else ""
        if eyes != self._eyes:
            self._eyes = eyes
            self._warning.setText(eyes)
            self._warning.setAccessibleName(eyes)
            self._warning.setVisible(bool(eyes))
            self._brand.setVisible(not eyes)
            self.update()

    def offer(self, step: Offer | None, key: str) -> None:
        self._step = step
        self.next.setVisible(step is not None)
        if step:
            self.next.setEnabled(step.open)
            if (step.label, key) != (self.next.caption, self.next.key):
                self.next.key = key
                self.next.set_caption(step.label)
                self.next.update()

    def take_next_step(self) -> None:
        self._desk.take(self._step)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        with brush.painting(self) as painter:
            brush.fill_ground(painter, box, theme.CHARCOAL)
            height, ink = (3, theme.WARNING) if self._eyes else (1, theme.RULE)
            painter.fillRect(QRectF(0, 56 - height, box.width(), height), QColor(ink))
            draw_crystal(painter, QRectF(19, 11, 34, 34))
