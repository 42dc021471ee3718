"""Surfaces, and the small pictures that sit on them."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row


class Panel(QWidget):
    """A dark rounded box."""

    def __init__(
        self, layout: QLayout | None = None, fill: str = theme.PANEL, edge: str | None = theme.RULE
    ) -> None:
        super().__init__()
        self.fill, self.edge = fill, edge
        if layout is not None:
            self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            brush.draw_box(painter, QRectF(self.rect()), self.fill, self.edge)


class Parchment(Panel):
    """A card. Give its labels `theme.CARD_TEXT` and its buttons `Look.ON_CARD`."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            brush.draw_parchment(painter, QRectF(self.rect()))


class Picture(QWidget):
    """An icon."""

    def __init__(self, colour: str, icon: str, size: int = 44) -> None:
        super().__init__()
        self.colour, self.icon = colour, icon
        self.setFixedSize(size, size)

    def show_as(self, colour: str, icon: str) -> None:
        if (colour, icon) != (self.colour, self.icon):
            self.colour, self.icon = colour, icon
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            draw_icon(painter, self.icon, QRectF(self.rect()), self.colour)


class Shield(Picture):
    """A warband's arms."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            brush.draw_shield(painter, QRectF(self.rect()), self.colour, self.icon)


class Medallion(Picture):
    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            brush.draw_medallion(painter, QRectF(self.rect()), self.colour, self.icon)


class Chip(QWidget):
    def __init__(self, text: str, ink: str = theme.TEXT, *, icon: str = "") -> None:
        super().__init__()
        self.text, self._ink, self._icon = text, ink, icon
        self.setAccessibleName(text)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(round(brush.chip_width(self.text, icon=bool(self._icon))) + 1, 24)

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            brush.draw_chip(
                painter,
                QRectF(self.rect()),
                self.text,
                fill=theme.tint(self._ink, 0.12),
                edge=theme.tint(self._ink, 0.5),
                ink=self._ink,
                icon=self._icon,
            )


class DiceFaces(QWidget):
    """Thrown dice, wrapping after twelve."""

    _ACROSS = 12

    def __init__(
        self, faces: Sequence[int], *, sides: int = 6, size: int = 30, colour: str = theme.CARD
    ) -> None:
        super().__init__()
        self.faces, self._sides, self._size, self._colour = tuple(faces), sides, size, colour
        self.setAccessibleName(f"Dice: {', '.join(map(str, faces))}")
        across, down = min(len(faces), self._ACROSS), -(-len(faces) // self._ACROSS)
        self.setFixedSize(max(0, across * (size + 4) - 4), max(0, down * (size + 4) - 4))

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = self._size + 4
        with brush.painting(self) as painter:
            for index, face in enumerate(self.faces):
                down, across = divmod(index, self._ACROSS)
                box = QRectF(across * pitch, down * pitch, self._size, self._size)
                brush.draw_die(painter, box, face, sides=self._sides, colour=self._colour)


class EmptyState(QWidget):
    """What a screen says when it has nothing to show: why, and what to do."""

    def __init__(self, icon: str, title: str, advice: str, *buttons: QWidget) -> None:
        super().__init__()
        words = Label(advice, theme.body(17), theme.MUTED, wrap=True, align=brush.CENTRE)
        words.setFixedWidth(560)
        words.setMinimumHeight(words.heightForWidth(560))
        self.setLayout(
            column(
                None,
                row(None, Picture(theme.EDGE, icon, 104), None),
                Label(title, theme.names(32), align=brush.CENTRE),
                row(None, words, None),
                6,
                row(None, *buttons, None),
                None,
                gap=10,
            )
        )
