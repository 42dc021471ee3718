"""The rule book's tables in the right margin."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.service.aftermath.charts import Table
from app.ui import theme
from app.ui.kit import brushwork as brush


class Charts(QWidget):
    """The rows tighten to fit."""

    _HEAD = 36

    def __init__(self) -> None:
        super().__init__()
        self.tables: tuple[Table, ...] = ()

    def show_tables(self, tables: tuple[Table, ...]) -> None:
        if tables != self.tables:
            self.tables = tables
            self.setAccessibleName(", ".join(table.title for table in tables))
            lit = (f"{row.roll} {row.result}" for t in tables for row in t.rows if row.lit)
            self.setAccessibleDescription(", ".join(lit))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        rows = sum(len(table.rows) for table in self.tables)
        room = self.height() - len(self.tables) * (self._HEAD + 8)
        pitch, top, width = min(33.0, room / max(1, rows)), 0.0, self.width()
        with brush.painting(self) as painter:
            for table in self.tables:
                head = QRectF(0, top, width, self._HEAD - 8)
                brush.draw_text(painter, head, table.title, theme.capitals(), theme.GOLD)
                brush.draw_text(painter, head, table.dice, theme.body(14), theme.MUTED, brush.RIGHT)
                painter.fillRect(QRectF(0, head.bottom(), width, 1), theme.RULE)
                top += self._HEAD
                digits = max((len(row.roll) for row in table.rows), default=0) * 8 + 22
                for place, row in enumerate(table.rows):
                    box = QRectF(0, top, width, pitch - 1)
                    if row.lit:
                        brush.draw_box(painter, box, theme.CHOSEN, theme.WYRDSTONE)
                    elif place % 2 == 0:
                        brush.draw_box(painter, box, theme.PANEL, radius=4)
                    ink = theme.WYRDSTONE if row.lit else theme.MUTED
                    roll = QRectF(4, top, digits, box.height())
                    brush.draw_text(painter, roll, row.roll, theme.bold(15), ink, brush.CENTRE)
                    font = theme.bold(17) if row.lit else theme.body(16)
                    words = box.adjusted(digits + 10, 0, -6, 0)
                    brush.draw_text(painter, words, row.result, font, smallest=13)
                    top += pitch
                top += 8
