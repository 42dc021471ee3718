"""Rows and columns in one expression. An int is a gap, and None takes up the slack."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

B = TypeVar("B", bound=QBoxLayout)

Part = QWidget | QLayout | int | None | tuple[QWidget | QLayout, int]
"""A pair gives its first member a stretch factor."""

Margin = int | tuple[int, int, int, int]


def add(layout: B, *parts: Part) -> B:
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def _spaced(layout: B, gap: int, margin: Margin) -> B:
    layout.setSpacing(gap)
    layout.setContentsMargins(*(margin if isinstance(margin, tuple) else (margin,) * 4))
    return layout


def row(*parts: Part, gap: int = 8, margin: Margin = 0) -> QHBoxLayout:
    return add(_spaced(QHBoxLayout(), gap, margin), *parts)


def column(*parts: Part, gap: int = 8, margin: Margin = 0) -> QVBoxLayout:
    return add(_spaced(QVBoxLayout(), gap, margin), *parts)


def height_at(layout: QLayout, width: int) -> int:
    """Qt has a height for a width only if something in the layout wraps."""
    wrapped = layout.totalHeightForWidth(width) if layout.hasHeightForWidth() else 0
    return wrapped or layout.totalSizeHint().height()


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout) -> QScrollArea:
    """Scrolls up and down when its contents do not fit."""
    inside = holding(layout)
    inside.setObjectName("scrolled")
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(inside)
    return area


def clear(layout: QLayout) -> None:
    """Remove everything. Safe inside a click on one of the widgets removed."""
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)
            inner.deleteLater()
