"""A mapmaker's hands, shared with the journey."""

from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest

from app.ui.kit import pickers
from tests.ui.map.pointing import LEFT


def paint_picture(path, width=900, height=600):
    """A picture whose top left quarter is red."""
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor("#D8CFB8"))
    with QPainter(image) as painter:
        painter.fillRect(0, 0, width // 2, height // 2, QColor("#C03020"))
    assert image.save(str(path))
    return path


def pick_file(laptop, monkeypatch, caption, path):
    """Click a button that asks for a file, answer it, and wait for the file to be read."""
    monkeypatch.setattr(pickers, "file_to_open", lambda *_: path)
    laptop.click(caption)
    wait_for_work(laptop)


def wait_for_work(laptop):
    def idle():
        return not (laptop.sheet and laptop.sheet.title.text().endswith("…"))

    laptop.qtbot.waitUntil(idle, timeout=30_000)
    laptop.settle()


def click_at(laptop, *points):
    board = laptop.sheet.board
    for point in points:
        QTest.mouseClick(board, LEFT, pos=board.to_screen(point).toPoint())
    laptop.settle()


def draw_block(laptop, x, y, width=280, height=260):
    click_at(laptop, (x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y))
