"""The warband before and after a sequence."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.service.aftermath.account import Change, Comparison, FigureChange, Tone
from app.engine.service.wording import signed
from app.ui import theme
from app.ui.aftermath.trail import INK_ON_CARD
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, holding, row

_INKS = {"gold": theme.GOLD, "wyrdstone": theme.WYRDSTONE, "": theme.TEXT}


class _Figure(QWidget):
    def __init__(self, figure: FigureChange) -> None:
        super().__init__()
        self._caption, self._icon, self._ink = figure.name, figure.icon, _INKS[figure.ink]
        self._before, self._after = figure.before, figure.after
        self.setAccessibleName(f"{figure.name}: {figure.before} before, {figure.after} after")
        self.setFixedHeight(78)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, change = QRectF(self.rect()), self._after - self._before
        with brush.painting(self) as painter:
            brush.draw_box(painter, box, theme.PANEL, theme.RULE)
            top = QRectF(12, 7, box.width() - 24, 22)
            brush.draw_text(painter, top, self._caption, theme.capitals(), theme.MUTED)
            if change:
                ink = theme.WYRDSTONE if change > 0 else theme.BLOOD_ON_DARK
                text = signed(change)
                brush.draw_text(painter, top, text, theme.bold(16), ink, brush.RIGHT)
            draw_icon(painter, self._icon, QRectF(12, 38, 26, 26), self._ink)
            words, was = QRectF(46, 30, box.width() - 52, 42), f"{self._before}  ›  "
            brush.draw_text(painter, words, was, theme.body(19), theme.MUTED)
            words.setLeft(words.left() + brush.text_width(was, theme.body(19)))
            after = str(self._after)
            brush.draw_text(painter, words, after, theme.figures(32), self._ink, smallest=16)


class _Roll(QWidget):
    """The roster's lines, each with its experience and what befell it."""

    _PITCH = 34

    def __init__(self, lines: tuple[Change, ...]) -> None:
        super().__init__()
        self._lines = lines
        self.setFixedHeight(len(lines) * self._PITCH + 16)
        self.setAccessibleName("The roster, before and after")
        told = (f"{line.name}: {', '.join(note for note, _ in line.notes)}" for line in lines)
        self.setAccessibleDescription("\n".join(told))

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            brush.draw_parchment(painter, QRectF(self.rect()))
            for place, line in enumerate(self._lines):
                box = QRectF(16, 8 + place * self._PITCH, self.width() - 32, self._PITCH)
                if place:
                    rule = QRectF(box.x(), box.y(), box.width(), 1)
                    painter.fillRect(rule, theme.tint(theme.CARD_MUTED, 0.22))
                self._line(painter, box, line)

    def _line(self, painter: QPainter, box: QRectF, line: Change) -> None:
        gone = line.xp_after is None
        name = QRectF(box.x(), box.y(), box.width() * 0.27, box.height())
        ink = theme.BLOOD if gone else theme.CARD_TEXT
        brush.draw_text(painter, name, line.name, theme.names(20), ink, smallest=14)
        kind = QRectF(name.right() + 8, box.y(), box.width() * 0.18, box.height())
        brush.draw_text(
            painter, kind, line.type_name, theme.body(15), theme.CARD_MUTED, smallest=13
        )
        xp = QRectF(kind.right() + 4, box.y(), 92, box.height())
        if line.xp_after:
            grew = line.xp_before not in (None, line.xp_after)
            text = f"{line.xp_before} › {line.xp_after} XP" if grew else f"{line.xp_after} XP"
            ink = theme.CARD_TEXT if grew else theme.CARD_MUTED
            brush.draw_text(painter, xp, text, theme.bold(16), ink, brush.RIGHT)
        left = xp.right() + 16
        wanted = [brush.chip_width(note) + 1 for note, _ in line.notes]
        squeeze = min(1.0, (box.right() - left) / max(1, sum(wanted) + 5 * len(wanted)))
        for (note, tone), width in zip(line.notes, wanted, strict=True):
            chip, ink = QRectF(left, box.y() + 5, width * squeeze, 24), INK_ON_CARD[tone]
            fill = ink if tone is Tone.FATAL else theme.tint(ink, 0.12)
            words = theme.CARD if tone is Tone.FATAL else ink
            brush.draw_chip(painter, chip, note, fill=fill, edge=theme.tint(ink, 0.5), ink=words)
            left = chip.right() + 5 * squeeze


def before_and_after(summary: Comparison) -> QWidget:
    page = column(row(*map(_Figure, summary.figures)))
    if summary.roster:
        page.addWidget(_Roll(summary.roster))
    if summary.stash:
        page.addWidget(Label(summary.stash, theme.body(16), theme.MUTED, wrap=True))
    return holding(page)
