"""Painted, clickable rows, and rows of buttons, that repaint only what has changed."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.kit.buttons import Button, Emphasis, Pressable
from app.ui.kit.labels import tip
from app.ui.kit.layouts import clear, column, row


class RowFace(Protocol):
    """All that a row shows, as frozen data."""

    @property
    def id(self) -> str: ...


F = TypeVar("F", bound=RowFace)


class Room(IntEnum):
    """How much of it a row may take."""

    HALF = 0
    """Two rows stand side by side."""
    TIGHT = 1
    COMPACT = 2
    FULL = 3


def on_chrome(colour: str) -> QColor:
    """A warband's colour, bright enough for thin marks on the side panel."""
    return QColor(colour).lighter(100 if theme.LIGHT else 160)


class PaintedRow(Pressable, Generic[F]):
    def __init__(self, face: F) -> None:
        super().__init__()
        self.face, self.room = face, Room.FULL
        self._wear()

    def show_face(self, face: F, room: Room) -> None:
        if (face, room) != (self.face, self.room):
            self.face, self.room = face, room
            self._wear()
            self.update()

    def _wear(self) -> None:
        name, *details = self.words()
        self.set_caption(name)
        self.setAccessibleDescription(". ".join(filter(None, details)))
        self.setToolTip(tip("\n".join(filter(None, [name, *details]))))
        self.setFixedHeight(self.wanted_height())

    def words(self) -> Sequence[str]:
        """Its name, then the rest of what it says, for the tooltip and for screen readers."""
        raise NotImplementedError

    def wanted_height(self) -> int:
        raise NotImplementedError


class Rows(QWidget, Generic[F]):
    """Widgets are kept and reused, so that one can be dragged from while the campaign changes."""

    chosen = Signal(object)
    """With the row's face."""

    def __init__(self, make: Callable[[F], PaintedRow[F]], gap: int = 6) -> None:
        super().__init__()
        self._make = make
        self._rows: list[PaintedRow[F]] = []
        self._across = 1
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(gap)

    def show_faces(self, faces: Sequence[F], room: Room = Room.FULL) -> None:
        across, placed = 2 if room is Room.HALF else 1, len(self._rows)
        for face in faces[placed:]:
            made = self._make(face)
            made.clicked.connect(lambda *_, row=made: self.chosen.emit(row.face))
            self._rows.append(made)
        for index, each in enumerate(self._rows):
            if index >= placed or across != self._across:
                self._grid.removeWidget(each)
                self._grid.addWidget(each, *divmod(index, across))
            if index < len(faces):
                each.show_face(faces[index], room)
            each.setVisible(index < len(faces))
        self._across = across
        self.setVisible(bool(faces))

    @property
    def rows(self) -> list[PaintedRow[F]]:
        return [each for each in self._rows if not each.isHidden()]

    def row(self, id_: str) -> PaintedRow[F]:
        return next(each for each in self.rows if each.face.id == id_)


class OfferButtons(QWidget):
    """A button for each offer. They are made anew only when a label changes."""

    def __init__(
        self,
        take: Callable[[Offer], object],
        *,
        height: int = 28,
        emphasis: Emphasis = Emphasis.PLAIN,
        stacked: bool = False,
    ) -> None:
        super().__init__()
        self._take, self._height, self._look = take, height, emphasis
        self._offers: Sequence[Offer] = ()
        self._buttons: list[Button] = []
        self._line = column(gap=4) if stacked else row(gap=5)
        self.setLayout(self._line)

    def show_offers(self, offers: Sequence[Offer | None]) -> None:
        before, self._offers = self._offers, [offer for offer in offers if offer]
        if [(o.label, o.icon) for o in before] != [(o.label, o.icon) for o in self._offers]:
            clear(self._line)
            self._buttons = [self._button(*each) for each in enumerate(self._offers)]
        for button, offer in zip(self._buttons, self._offers, strict=True):
            button.setEnabled(offer.open)
        self.setVisible(bool(self._offers))

    def _button(self, index: int, offer: Offer) -> Button:
        def take() -> None:
            self._take(self._offers[index])

        button = Button(offer.label, take, self._look, icon=offer.icon, height=self._height)
        self._line.addWidget(button)
        return button
