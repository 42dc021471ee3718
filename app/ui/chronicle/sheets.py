"""The sheets of the chronicle's pages: a career, the roll of honour, and publishing."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.service.chronicle.careers import CareerPage, HonourPage
from app.engine.service.offers import Address
from app.ui import theme
from app.ui.chronicle.publishing import PublishSheet
from app.ui.chronicle.story_view import StoryView
from app.ui.desk import Desk, opens
from app.ui.kit import brushwork as brush
from app.ui.kit.warriors import draw_face
from app.ui.sheets import PageSheet

__all__ = ["PublishSheet"]


class _Record(QWidget):
    """His face, and his career in figures."""

    def __init__(self, page: CareerPage) -> None:
        super().__init__()
        self.page = page
        self.setFixedHeight(84)
        self.setAccessibleName(", ".join(f"{what} {figure}" for what, figure in page.figures))

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = (self.width() - 96) / len(self.page.figures)
        with brush.painting(self) as painter:
            brush.draw_parchment(painter, QRectF(self.rect()))
            draw_face(painter, QRectF(12, 8, 68, 68), self.page.face)
            for index, (what, figure) in enumerate(self.page.figures):
                box = QRectF(88 + index * pitch, 10, pitch, 42)
                font = theme.figures(36)
                brush.draw_text(painter, box, str(figure), font, theme.CARD_TEXT, brush.CENTRE)
                box = QRectF(box.x(), 52, pitch, 20)
                font = theme.capitals(11)
                brush.draw_text(painter, box, what, font, theme.CARD_MUTED, brush.CENTRE)


@opens(CareerPage)
class CareerSheet(PageSheet[CareerPage]):
    def __init__(self, desk: Desk, address: Address[CareerPage], page: CareerPage) -> None:
        super().__init__(desk, address, page, width=640)
        self.record, self.story = _Record(page), StoryView(desk.take)
        self.body.addWidget(self.record)
        self.body.addWidget(self.story)
        self.show_page()

    def show_page(self) -> None:
        self.record.page = self.page
        self.record.update()
        self.story.show_sections(self.page.sections)


@opens(HonourPage)
class HonourSheet(PageSheet[HonourPage]):
    def __init__(self, desk: Desk, address: Address[HonourPage], page: HonourPage) -> None:
        super().__init__(desk, address, page, width=640)
        self.story = StoryView(desk.take)
        self.body.addWidget(self.story)
        self.show_page()

    def show_page(self) -> None:
        self.story.show_sections(self.page.sections)
