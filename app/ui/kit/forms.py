"""Labelled fields, and whole forms made from a settings record."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import Generic, TypeVar

import msgspec.inspect as shape
from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QVBoxLayout, QWidget

from app.engine.settings import Settings
from app.ui import theme
from app.ui.kit.labels import Label, literal
from app.ui.kit.layouts import column, row

S = TypeVar("S", bound=Settings)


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


class SettingsForm(QWidget, Generic[S]):
    """A line for each titled field of a settings record, or for those named in `only`."""

    def __init__(self, settings: S, only: Iterable[str] | None = None) -> None:
        super().__init__()
        self._settings = settings
        self._readers: dict[str, Callable[[], object]] = {}
        self.editors: dict[str, QWidget] = {}
        layout = column(gap=10)
        described = shape.type_info(type(settings))
        assert isinstance(described, shape.StructType)
        wanted = set(settings.__struct_fields__ if only is None else only)
        for each in described.fields:
            if each.name not in wanted or not isinstance(each.type, shape.Metadata):
                continue
            words = each.type.extra_json_schema or {}
            made = _editor(each.type.type, getattr(settings, each.name))
            if made is None or "title" not in words:
                continue
            editor, self._readers[each.name] = made
            self.editors[each.name] = editor
            editor.setAccessibleName(words["title"])
            layout.addLayout(_line(words["title"], words.get("description", ""), editor))
        self.setLayout(layout)

    def value(self) -> S:
        return self._settings.but(**{name: read() for name, read in self._readers.items()})


def _line(title: str, description: str, editor: QWidget) -> QVBoxLayout:
    if isinstance(editor, QCheckBox):
        editor.setText(literal(title))
        editor.setFont(theme.bold(16))
        line, indent = column(editor, gap=0), 26
    else:
        editor.setFixedWidth(110 if isinstance(editor, QSpinBox) else 230)
        line, indent = column(row((Label(title, theme.bold(16), wrap=True), 1), editor), gap=0), 0
    if description:
        line.addLayout(row(indent, Label(description, theme.body(14), theme.MUTED, wrap=True)))
    return line


def _editor(kind: shape.Type, value: object) -> tuple[QWidget, Callable[[], object]] | None:
    if isinstance(value, bool):
        tick = tick_box("", value)
        return tick, tick.isChecked
    if isinstance(value, Enum):
        members = type(value).__members__
        names = ((name, name.replace("_", " ").capitalize()) for name in members)
        choice = drop_down(names, value.name)
        return choice, lambda: members[choice.currentData()]
    if isinstance(value, int) and isinstance(kind, shape.IntType):
        number = number_box(value, kind.ge or 0, 99_999 if kind.le is None else kind.le)
        return number, number.value
    if isinstance(value, str):
        text = text_box(value)
        return text, text.text
    return None
