"""A side's banner, its models and its nerve. Everything tightens so that nothing scrolls."""

from functools import partial
from math import ceil

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from app.engine.battle.effects.rout import RoutTests
from app.engine.battle.morale import Morale
from app.engine.battle.records import Fighter, Side
from app.engine.battle.view import BattleView, SideView
from app.ui import theme
from app.ui.battle.lettering import draw_wrapped
from app.ui.battle.model_row import ModelRow, RowState
from app.ui.battle.wishes import Wishes
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Pressable
from app.ui.kit.labels import tip

TIGHTEST_ROW = 19
_NARROWEST_CELL = 76


class ModelList(QWidget):
    """Rows in as few columns as fit."""

    def __init__(self, wishes: Wishes) -> None:
        super().__init__()
        self._wishes = wishes
        self.rows: list[ModelRow] = []
        self._shown: object = None

    def show_models(self, fighters: tuple[Fighter, ...], view: BattleView, target: str) -> None:
        holders = {fighter.id for fighter in view.holders}
        wyrdcry, active = view.battle.rules.system.counts_damage, view.progress.active
        states = [
            RowState(
                fighter,
                wyrdcry,
                fighter.id in view.acted,
                fighter.id == active,
                fighter.id in holders,
                fighter.id in view.playable,
                fighter.id == target,
                view.shards.get(fighter.id, 0),
            )
            for fighter in fighters
        ]
        if states == self._shown:
            return
        self._shown = states
        if len(states) != len(self.rows):
            for row in self.rows:
                row.hide()
                row.deleteLater()
            self.rows = [ModelRow(state, self._wishes) for state in states]
            for row in self.rows:
                row.setParent(self)
                row.show()
            self.arrange()
        for row, state in zip(self.rows, states, strict=True):
            row.show_state(state)

    def arrange(self) -> None:
        raise NotImplementedError

    def place_rows(self, area: QRect, tallest: int) -> None:
        if not self.rows:
            return
        across = ceil(len(self.rows) / max(1, area.height() // TIGHTEST_ROW))
        across = min(across, max(1, area.width() // _NARROWEST_CELL))
        down = ceil(len(self.rows) / across)
        width, height = area.width() // across, min(tallest, area.height() // down)
        for index, row in enumerate(self.rows):
            column, line = divmod(index, down)
            row.setGeometry(area.x() + column * width, area.y() + line * height, width, height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()


def _next_rout_test(view: BattleView, warband: str) -> str:
    rules = view.battle.rules
    if any((duty.effect, duty.warband) == (RoutTests.id, warband) for duty in view.due):
        return "due now"
    if not rules.system.deals_cards:
        return "next turn"
    return "to come" if rules.checks_every_second_round else "next round"


def _nerve(side: SideView, view: BattleView) -> tuple[str, bool]:
    """How near a side is to breaking, and whether that is alarming."""
    morale = side.morale
    short = ceil(morale.threshold - morale.lost)
    losses = "One more loss" if short == 1 else f"{short} more losses"
    if side.side.routed:
        return "Has left the field", True
    if view.battle.rules.system.counts_damage:
        if morale.wavering or morale.broken:
            return "Wavering: Bravery tests" if morale.wavering else "Wavers at round end", True
        return f"{losses} and it wavers", False
    if morale.test_due:
        on = "" if morale.leadership is None else f": Ld {morale.leadership}"
        return f"Rout test {_next_rout_test(view, side.side.warband)}{on}", True
    if not morale.tests:
        return "Routs only by choice", False
    return f"{losses} force{'s' if short == 1 else ''} rout tests", False


class _Banner(Pressable):
    def __init__(self, side: Side, wishes: Wishes) -> None:
        super().__init__(side.name, partial(wishes.see_side.emit, side.warband))
        self.side, self.line, self.tally, self.alarm = side, "", "", False

    def paint(self, painter: QPainter, box: QRectF) -> None:
        side, height = self.side, box.height()
        colour = QColor(theme.CARD_MUTED if side.routed else side.colour)
        cloth = QLinearGradient(box.topLeft(), box.topRight())
        cloth.setColorAt(0, colour.darker(108))
        cloth.setColorAt(1, colour.darker(175))
        shape = QPainterPath()
        shape.addRoundedRect(box.adjusted(0, 0, 0, 12), theme.CORNER, theme.CORNER)
        painter.fillPath(shape, cloth)
        arms = QRectF(8, height * 0.11, height * 0.68, height * 0.78)
        brush.draw_shield(painter, arms, side.colour, side.emblem)
        words = box.adjusted(arms.right() + 8, 0, -8, 0)
        if height < 40:
            width = brush.chip_width(self.tally, size=13) if self.tally else 0
            chip = QRectF(box.right() - width - 5, height / 2 - 9, width, 18)
            fill = theme.BLOOD if self.alarm else theme.tint(theme.NIGHT, 0.5)
            if self.tally:
                brush.draw_chip(painter, chip, self.tally, fill=fill, ink=theme.CARD, size=13)
            words.setRight(chip.x() - 6)
            brush.draw_text(painter, words, side.name, theme.names(20), theme.CARD, smallest=15)
            return
        mark = QRectF(box.right() - height * 1.1, -4, height * 1.3, height * 1.3)
        draw_icon(painter, side.emblem, mark, theme.tint(theme.CARD, 0.1))
        name = QRectF(words.x(), height * 0.08, words.width(), height * 0.52)
        font = theme.names(26 if height > 50 else 22)
        brush.draw_text(painter, name, side.name, font, theme.CARD, smallest=15)
        line = QRectF(words.x(), height * 0.57, words.width(), height * 0.34)
        brush.draw_text(painter, line, self.line, theme.body(15 if height > 50 else 14), theme.CARD)


class _Gauge(Pressable):
    def __init__(self, side: Side, wishes: Wishes) -> None:
        super().__init__(f"Losses of {side.name}", partial(wishes.see_side.emit, side.warband))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.morale, self.words, self.alarm, self.heading = Morale(0, 0, 1), "", False, ""

    def paint(self, painter: QPainter, box: QRectF) -> None:
        morale, full = self.morale, box.height() > 70
        if self.alarm:
            brush.draw_box(painter, box, theme.tint(theme.BLOOD, 0.25), theme.BLOOD)
        else:
            brush.draw_box(painter, box, theme.CHARCOAL, theme.RULE)
        inner = box.adjusted(11, 7, -11, -7) if full else box.adjusted(8, 3, -8, -2)
        count = f"{morale.lost:g} of {morale.fielded} out"
        foot = QRectF(inner.x(), inner.bottom() - 20, inner.width(), 20)
        if full:
            head = QRectF(inner.x(), inner.y(), inner.width(), 24)
            brush.draw_text(painter, head, self.heading, theme.capitals(), theme.GOLD)
            brush.draw_text(painter, head, count, theme.bold(19), theme.TEXT, brush.RIGHT)
            pips = QRectF(inner.x(), inner.y() + 31, inner.width(), 16)
        else:
            brush.draw_text(painter, foot, count, theme.bold(14), theme.TEXT, brush.RIGHT)
            foot.setRight(foot.right() - brush.text_width(count, theme.bold(14)) - 6)
            pips = QRectF(inner.x(), inner.y() + 4, inner.width(), 8)
        size = 16 if full else 14
        font = theme.bold(size) if self.alarm else theme.body(size)
        ink = theme.BLOOD_ON_DARK if self.alarm else theme.MUTED
        brush.draw_text(painter, foot, self.words, font, ink, smallest=12)
        gap = 4 if morale.fielded <= 12 else 2
        pitch = (pips.width() + gap) / max(1, morale.fielded)
        for index in range(morale.fielded):
            pip = QRectF(pips.x() + index * pitch, pips.y(), max(1, pitch - gap), pips.height())
            brush.draw_box(painter, pip, theme.INK, theme.EDGE, radius=2)
            if index < morale.lost:
                pip.setWidth(pip.width() * min(1, morale.lost - index))
                brush.draw_box(painter, pip, QColor(theme.BLOOD).lighter(130), radius=2)
        x = pips.x() + min(morale.threshold, morale.fielded) * pitch - gap / 2
        painter.fillRect(QRectF(x - 1, pips.y() - 4, 2, pips.height() + 7), QColor(theme.TEXT))


class SidePanel(ModelList):
    def __init__(self, side: Side, crowd: int, wishes: Wishes) -> None:
        """`crowd` is the size of the largest side, so that all are dressed alike."""
        super().__init__(wishes)
        self._crowd = crowd
        self.setAccessibleName(f"The side of {side.name}")
        self.banner, self.gauge = _Banner(side, wishes), _Gauge(side, wishes)
        add = partial(wishes.add_warriors.emit, side.warband)
        self._add = Button("Add warriors", add, icon="quill-ink")
        for child in (self.banner, self.gauge, self._add):
            child.setParent(self)
        self._dressed: object = None
        self._to_move = False

    def show_view(self, side: SideView, view: BattleView, target: str) -> None:
        self.show_models(side.fighters, view, target)
        wyrdcry = view.battle.rules.system.counts_damage
        to_move = view.progress.side == side.side.warband and not (wyrdcry or side.side.routed)
        words, alarm = _nerve(side, view)
        if (side, wyrdcry, to_move, words) == self._dressed:
            return
        self._dressed, self._to_move = (side, wyrdcry, to_move, words), to_move
        morale, banner, gauge = side.morale, self.banner, self.gauge
        fighting = sum(fighter.in_play for fighter in side.fighters)
        strength = "Routed" if side.side.routed else f"{fighting} still fighting"
        banner.side, banner.alarm = side.side, alarm
        role = "Their turn" if to_move else side.role
        banner.line = " · ".join(filter(None, (role, strength if side.fighters else "")))
        banner.tally = f"{morale.lost:g} of {morale.fielded} out" if side.fighters else ""
        if side.side.routed:
            banner.tally = "Routed"
        elif alarm:
            banner.tally += " · wavers" if wyrdcry else " · rout tests"
        banner.setToolTip(tip(f"{side.side.name}\n{banner.line}\n{words}"))
        gauge.morale, gauge.words, gauge.alarm = morale, words, alarm
        gauge.heading = "Morale" if wyrdcry else "Rout"
        gauge.setAccessibleDescription(words)
        self._add.setVisible(not side.fighters)
        self.arrange()
        self.update()

    def arrange(self) -> None:
        width, height, count = self.width(), self.height(), len(self.rows)
        spare = height - self._crowd * 28
        banner, gauge = (62, 92) if spare >= 170 else (44, 40) if height >= 250 else (27, 0)
        gauge = gauge if count else 0
        self.banner.setGeometry(0, 0, width, banner)
        self.gauge.setVisible(bool(gauge))
        inset = 8 if gauge > 70 else 4
        self.gauge.setGeometry(inset, height - gauge - inset, width - 2 * inset, gauge)
        foot = gauge + inset + 2 if gauge else 2
        area = QRect(4, banner + 2, width - 8, height - banner - 2 - foot)
        self.place_rows(area, max(48, min(width // 6, area.height() // max(1, self._crowd))))
        self._add.setGeometry(width // 2 - 75, (height + banner) // 2, 150, 32)

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            if self.rect().adjusted(4, 6, -4, -6).contains(event.rect()):
                painter.fillRect(event.rect(), QColor(theme.PANEL))
            else:
                edge = theme.WYRDSTONE if self._to_move else theme.RULE
                brush.draw_box(painter, QRectF(self.rect()), theme.PANEL, edge)
            if not self.rows:
                words = QRectF(16, self._add.y() - 64, self.width() - 32, 56)
                advice = "No warriors yet. Type or paste their names, and each gets a card."
                align = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
                draw_wrapped(painter, words, advice, 16, theme.MUTED, align)


class CreaturePanel(ModelList):
    """The models that belong to nobody."""

    def arrange(self) -> None:
        self.place_rows(self.rect().adjusted(4, 23, -4, -4), 22)

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            brush.draw_box(painter, QRectF(self.rect()), theme.PANEL, theme.RULE)
            head = QRectF(10, 4, self.width() - 20, 18)
            brush.draw_text(painter, head, "Creatures", theme.capitals(), theme.GOLD)
