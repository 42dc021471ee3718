"""A side's banner, its models and its nerve. Everything tightens so that nothing scrolls."""

from collections.abc import Set
from math import ceil

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from app.engine.service.battle.models import ModelLine
from app.engine.service.battle.screen import BattlePage
from app.engine.service.battle.sides import SidePart
from app.ui import theme
from app.ui.battle.clicks import Clicks
from app.ui.battle.lettering import draw_wrapped
from app.ui.battle.model_row import ModelRow, RowState
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Pressable
from app.ui.kit.labels import tip

TIGHTEST_ROW = 19
_NARROWEST_CELL = 76


def _state_of(model: ModelLine, page: BattlePage, target: str) -> RowState:
    return RowState(
        model,
        page.marks,
        model.id in page.acted,
        model.id == page.acting,
        model.id in page.holders,
        model.id in page.nameable,
        model.id == target,
        page.spent.get(model.id, ""),
    )


class ModelList(QWidget):
    """Rows in as few columns as fit."""

    def __init__(self, clicks: Clicks) -> None:
        super().__init__()
        self._clicks = clicks
        self.rows: list[ModelRow] = []
        self._shown: tuple[object, object, object, tuple[Set[str], ...]] | None = None

    def show_models(self, models: tuple[ModelLine, ...], page: BattlePage, target: str) -> None:
        marked = page.acted, page.holders, {page.acting}, {target}, page.nameable.keys()
        was, self._shown = self._shown, (models, page.marks, page.spent, marked)
        if was and was[:3] == self._shown[:3]:
            changed = set().union(*(old ^ new for old, new in zip(was[3], marked, strict=True)))
            for row, model in zip(self.rows, models, strict=True):
                if model.id in changed:
                    row.show_state(_state_of(model, page, target))
            return
        states = [_state_of(model, page, target) for model in models]
        if len(states) != len(self.rows):
            for row in self.rows:
                row.hide()
                row.deleteLater()
            self.rows = [ModelRow(state, self._clicks) for state in states]
            for row in self.rows:
                row.setParent(self)
                row.show()
            self.arrange()
        for row, state in zip(self.rows, states, strict=True):
            row.show_state(state)

    def arrange(self) -> None:
        raise NotImplementedError

    def place_rows(self, area: QRect, tallest: int, crowd: int) -> None:
        """As if there were `crowd` of them."""
        if not self.rows:
            return
        across = ceil(crowd / max(1, area.height() // TIGHTEST_ROW))
        across = min(across, max(1, area.width() // _NARROWEST_CELL))
        down = ceil(crowd / across)
        width, height = area.width() // across, min(tallest, area.height() // down)
        for index, row in enumerate(self.rows):
            column, line = divmod(index, down)
            row.setGeometry(area.x() + column * width, area.y() + line * height, width, height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def event(self, event: QEvent) -> bool:
        """Tooltips are found here, so that hundreds of rows need no Python for their events."""
        if isinstance(event, QHelpEvent) and isinstance(row := self.childAt(event.pos()), ModelRow):
            QToolTip.showText(event.globalPos(), tip(row.help_at(event.pos() - row.pos())), row)
            return True
        return super().event(event)


class _SideButton(Pressable):
    """It opens the side's sheet."""

    def __init__(self, caption: str, side: SidePart, clicks: Clicks) -> None:
        super().__init__(caption, lambda: clicks.offer.emit(self.side.sheet))
        self.side = side


class _Banner(_SideButton):
    def paint(self, painter: QPainter, box: QRectF) -> None:
        side, height, tally = self.side.badge, box.height(), self.side.tally
        colour = QColor(theme.CARD_MUTED if self.side.routed else side.colour)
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
            width = brush.chip_width(tally, size=13) if tally else 0
            chip = QRectF(box.right() - width - 5, height / 2 - 9, width, 18)
            fill = theme.BLOOD if self.side.gauge.alarm else theme.tint(theme.NIGHT, 0.5)
            if tally:
                brush.draw_chip(painter, chip, tally, fill=fill, ink=theme.CARD, size=13)
            words.setRight(chip.x() - 6)
            brush.draw_text(painter, words, side.name, theme.names(20), theme.CARD, smallest=15)
            return
        mark = QRectF(box.right() - height * 1.1, -4, height * 1.3, height * 1.3)
        draw_icon(painter, side.emblem, mark, theme.tint(theme.CARD, 0.1))
        name = QRectF(words.x(), height * 0.08, words.width(), height * 0.52)
        font = theme.names(26 if height > 50 else 22)
        draw = brush.draw_line_or_two if height > 50 else brush.draw_text
        draw(painter, name, side.name, font, theme.CARD, smallest=15)
        line = QRectF(words.x(), height * 0.57, words.width(), height * 0.34)
        brush.draw_text(
            painter, line, self.side.line, theme.body(15 if height > 50 else 14), theme.CARD
        )


class _Gauge(_SideButton):
    def paint(self, painter: QPainter, box: QRectF) -> None:
        morale, full = self.side.gauge, box.height() > 70
        if morale.alarm:
            brush.draw_box(painter, box, theme.tint(theme.BLOOD, 0.25), theme.BLOOD)
        else:
            brush.draw_box(painter, box, theme.CHARCOAL, theme.RULE)
        inner = box.adjusted(11, 7, -11, -7) if full else box.adjusted(8, 3, -8, -2)
        count = morale.count
        foot = QRectF(inner.x(), inner.bottom() - 20, inner.width(), 20)
        if full:
            head = QRectF(inner.x(), inner.y(), inner.width(), 24)
            brush.draw_text(painter, head, morale.heading, theme.capitals(), theme.GOLD)
            brush.draw_text(painter, head, count, theme.bold(19), theme.TEXT, brush.RIGHT)
            pips = QRectF(inner.x(), inner.y() + 31, inner.width(), 16)
        else:
            brush.draw_text(painter, foot, count, theme.bold(14), theme.TEXT, brush.RIGHT)
            foot.setRight(foot.right() - brush.text_width(count, theme.bold(14)) - 6)
            pips = QRectF(inner.x(), inner.y() + 4, inner.width(), 8)
        size = 16 if full else 14
        font = theme.bold(size) if morale.alarm else theme.body(size)
        ink = theme.BLOOD_ON_DARK if morale.alarm else theme.MUTED
        brush.draw_text(painter, foot, morale.words, font, ink, smallest=12)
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
    def __init__(self, side: SidePart, crowd: int, clicks: Clicks) -> None:
        """`crowd` is the size of the largest side, so that all have the same rows."""
        super().__init__(clicks)
        self._crowd, self._side = crowd, side
        self.banner, self.gauge = _Banner("", side, clicks), _Gauge("", side, clicks)
        self.gauge.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._add = Button(
            "Add warriors", lambda: clicks.offer.emit(self._side.add_warriors), icon="quill-ink"
        )
        for child in (self.banner, self.gauge, self._add):
            child.setParent(self)
        self._dress()

    def show_side(self, side: SidePart, page: BattlePage, target: str) -> None:
        self.show_models(side.models, page, target)
        was, self._side = self._side, side
        if side is not was and side.but(models=(), pool=None) != was.but(models=(), pool=None):
            self._dress()

    def _dress(self) -> None:
        side, name = self._side, self._side.badge.name
        self.setAccessibleName(f"The side of {name}")
        self.banner.side = self.gauge.side = side
        self.banner.set_caption(name)
        self.banner.setToolTip(tip(f"{name}\n{side.line}\n{side.gauge.words}"))
        self.gauge.set_caption(f"Losses of {name}")
        self.gauge.setAccessibleDescription(side.gauge.words)
        self._add.setVisible(side.add_warriors is not None)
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
        self.place_rows(
            area, max(48, min(width // 6, area.height() // max(1, self._crowd))), self._crowd
        )
        self._add.setGeometry(width // 2 - 75, (height + banner) // 2, 150, 32)

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            edge = theme.WYRDSTONE if self._side.to_move else theme.RULE
            brush.draw_box(painter, QRectF(self.rect()), theme.PANEL, edge)
            if not self.rows:
                words = QRectF(16, self._add.y() - 64, self.width() - 32, 56)
                advice = "No warriors yet. Type or paste their names to field them."
                align = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
                draw_wrapped(painter, words, advice, 16, theme.MUTED, align)


class CreaturePanel(ModelList):
    """The models that belong to nobody."""

    def arrange(self) -> None:
        self.place_rows(self.rect().adjusted(4, 23, -4, -4), 22, len(self.rows))

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            brush.draw_box(painter, QRectF(self.rect()), theme.PANEL, theme.RULE)
            head = QRectF(10, 4, self.width() - 20, 18)
            brush.draw_text(painter, head, "Creatures", theme.capitals(), theme.GOLD)
