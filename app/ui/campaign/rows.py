"""A column of painted, clickable rows that repaints only those that changed."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import tip
from app.ui.kit.layouts import column


class Face(Protocol):
    """All that a row shows, as frozen data."""

    @property
    def id(self) -> str: ...


F = TypeVar("F", bound=Face)


class Row(Pressable, Generic[F]):
    def __init__(self, face: F) -> None:
        super().__init__()
        self.face = face
        self._wear()

    def show_face(self, face: F) -> None:
        if face != self.face:
            self.face = face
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

    chosen = Signal(str)

    def __init__(self, make: Callable[[F], Row[F]], gap: int = 6) -> None:
        super().__init__()
        self._make = make
        self._rows: list[Row[F]] = []
        self._column = column(gap=gap)
        self.setLayout(self._column)

    def show_faces(self, faces: Sequence[F]) -> None:
        for face in faces[len(self._rows) :]:
            made = self._make(face)
            made.clicked.connect(lambda *_, row=made: self.chosen.emit(row.face.id))
            self._rows.append(made)
            self._column.addWidget(made)
        for index, row in enumerate(self._rows):
            if index < len(faces):
                row.show_face(faces[index])
            row.setVisible(index < len(faces))
        self.setVisible(bool(faces))

    @property
    def rows(self) -> list[Row[F]]:
        return [row for row in self._rows if not row.isHidden()]

    def row(self, id_: str) -> Row[F]:
        return next(row for row in self.rows if row.face.id == id_)
