"""A sheet that lists things to do, each with a line on what it is for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from app.ui import theme
from app.ui.campaign.rows import Row, Rows
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.sheets import Sheet


@dataclass(frozen=True)
class Errand:
    id: str
    """Its caption."""
    detail: str
    icon: str
    run: Callable[[], object] = field(compare=False)
    colour: str = ""
    """With a colour, the icon is a warband's emblem on its shield."""
    key: str = ""


class _ErrandRow(Row[Errand]):
    def words(self) -> Sequence[str]:
        return self.face.id, self.face.detail

    def wanted_height(self) -> int:
        return 54

    def paint(self, painter: QPainter, box: QRectF) -> None:
        errand = self.face
        brush.draw_box(painter, box, theme.RAISED, theme.RULE)
        if errand.colour:
            brush.draw_shield(painter, QRectF(10, 7, 36, 40), errand.colour, errand.icon)
        else:
            draw_icon(painter, errand.icon, QRectF(13, 12, 30, 30), theme.GOLD)
        if errand.key:
            brush.draw_keycap(painter, QRectF(box.right() - 30, 7, 22, 20), errand.key, theme.MUTED)
        line = QRectF(56, 6, box.width() - 92, 23)
        brush.draw_text(painter, line, errand.id, theme.bold(17))
        line.adjust(0, 20, 26, 20)
        brush.draw_text(painter, line, errand.detail, theme.body(14), theme.MUTED, smallest=12)


class ErrandSheet(Sheet):
    """Choosing an errand closes the sheet, then runs it."""

    def __init__(self, title: str, errands: Sequence[Errand], note: str = "") -> None:
        super().__init__(title, note, width=520, cancel="Close")
        self._errands = {errand.id: errand for errand in errands}
        rows = Rows(_ErrandRow)
        self.body.addWidget(rows)
        rows.show_faces([replace(e, key=str(n) * (n < 10)) for n, e in enumerate(errands, 1)])
        self.numbered = rows.rows
        rows.chosen.connect(self._run)

    def _run(self, caption: str) -> None:
        self.dismiss()
        self._errands[caption].run()
