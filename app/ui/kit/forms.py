"""Labelled fields."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from app.ui import theme
from app.ui.kit.labels import Label, literal
from app.ui.kit.layouts import column


def field(caption: str, editor: QWidget) -> QVBoxLayout:
    """An editor under its caption."""
    editor.setAccessibleName(caption)
    return column(Label(caption, theme.bold(14), theme.MUTED), editor, gap=3)


def text_box(text: str = "", hint: str = "") -> QLineEdit:
    box = QLineEdit(text)
    box.setPlaceholderText(hint)
    box.setAccessibleName(hint)
    return box


class NumberBox(QSpinBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel scrolls the page, and never changes what happens to pass under it."""
        event.ignore()


class DropDown(QComboBox):
    def __init__(self) -> None:
        super().__init__(maxVisibleItems=16, minimumContentsLength=8)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def number_box(value: int, least: int, most: int) -> QSpinBox:
    box = NumberBox(minimum=least, maximum=most)
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    box.setValue(value)
    return box


def tick_box(text: str, ticked: bool = False) -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setChecked(ticked)
    return box


def drop_down(options: Iterable[tuple[str, str]], current: str = "") -> QComboBox:
    """From (id, label) pairs; `currentData()` is the chosen id."""
    box = DropDown()
    for id_, label in options:
        box.addItem(label, id_)
    box.setCurrentIndex(max(0, box.findData(current)))
    return box
