"""Choosing a warband's colour, emblem and list. None of these needs an open campaign."""

from collections.abc import Iterable
from itertools import groupby

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QStandardItemModel
from PySide6.QtWidgets import QButtonGroup, QComboBox, QGridLayout, QMenu, QWidget, QWidgetAction

from app.engine.content.lists import ListEntry, list_index
from app.engine.warbands.founding import COLOURS, EMBLEMS
from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.labels import tip

_ACROSS = 12
_COLOUR_NAMES = (
    *("Blue", "Purple", "Teal", "Orange", "Rose", "Moss"),
    *("Slate", "Ochre", "Sea", "Brown", "Indigo", "Red"),
)


class Swatch(Pressable):
    """A colour, or an icon, of which one in a group is chosen."""

    def __init__(self, name: str, *, colour: str = "", icon: str = "", side: int = 32) -> None:
        super().__init__(name)
        self._colour, self._icon = colour, icon
        self.setCheckable(True)
        self.setFixedSize(side, side)
        self.setToolTip(tip(name))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        chosen = self.isChecked()
        edge = theme.WYRDSTONE if chosen else theme.RULE
        brush.draw_box(painter, box, theme.CHOSEN if chosen else theme.INK, edge, width=1 + chosen)
        inner = box.adjusted(5, 5, -5, -5)
        if self._icon:
            draw_icon(painter, self._icon, inner, theme.TEXT if chosen else theme.MUTED)
        else:
            brush.draw_box(painter, inner, self._colour, radius=4)


def icon_caption(icon: str) -> str:
    return icon.replace("-", " ").capitalize()


class ArmsPicker(QWidget):
    """Every colour and emblem, laid out."""

    changed = Signal()

    def __init__(self, colour: str, emblem: str) -> None:
        super().__init__()
        self.colour, self.emblem = colour, emblem
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        colours, emblems = QButtonGroup(self), QButtonGroup(self)
        for index, (name, each) in enumerate(zip(_COLOUR_NAMES, COLOURS, strict=True)):
            swatch = Swatch(name, colour=each)
            swatch.setChecked(each == colour)
            colours.addButton(swatch, index)
            grid.addWidget(swatch, 0, index)
        for index, each in enumerate(EMBLEMS):
            swatch = Swatch(icon_caption(each), icon=each)
            swatch.setChecked(each == emblem)
            emblems.addButton(swatch, index)
            grid.addWidget(swatch, 1 + index // _ACROSS, index % _ACROSS)
        colours.idClicked.connect(lambda index: self._choose(COLOURS[index], self.emblem))
        emblems.idClicked.connect(lambda index: self._choose(self.colour, EMBLEMS[index]))

    def _choose(self, colour: str, emblem: str) -> None:
        self.colour, self.emblem = colour, emblem
        self.changed.emit()


class ArmsButton(Pressable):
    """A small shield that opens an `ArmsPicker`. Read `colour` and `emblem`."""

    changed = Signal()

    def __init__(self, colour: str, emblem: str, size: int = 38) -> None:
        super().__init__("Colour and emblem", self._open)
        self.colour, self.emblem = colour, emblem
        self.setFixedSize(size, size)
        self.setToolTip(tip("Choose a colour and an emblem"))

    def _open(self) -> None:
        menu, picker = QMenu(self), ArmsPicker(self.colour, self.emblem)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        action = QWidgetAction(menu)
        action.setDefaultWidget(picker)
        menu.addAction(action)
        picker.changed.connect(lambda: self.show_arms(picker.colour, picker.emblem))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def show_arms(self, colour: str, emblem: str) -> None:
        self.colour, self.emblem = colour, emblem
        self.update()
        self.changed.emit()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        brush.draw_shield(painter, box.adjusted(1, 1, -1, -1), self.colour, self.emblem)


class ListChooser(QComboBox):
    """The lists by grade, after "no list". Read `list_id`."""

    def __init__(self, current: str = "", entries: Iterable[ListEntry] | None = None) -> None:
        super().__init__(maxVisibleItems=18, minimumContentsLength=12)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName("Warband list")
        self.offer(list_index() if entries is None else entries, current)

    def offer(self, entries: Iterable[ListEntry], current: str) -> None:
        self.clear()
        self.addItem("No list: names only", "")
        model = self.model()
        assert isinstance(model, QStandardItemModel)
        for grade, lists in groupby(entries, key=lambda entry: entry.grade):
            self.addItem(f"— {grade.capitalize()} —")
            heading = model.item(self.count() - 1)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(theme.capitals())
            for entry in lists:
                self.addItem(entry.name, entry.id)
        self.setCurrentIndex(max(0, self.findData(current)))

    @property
    def list_id(self) -> str:
        return str(self.currentData() or "")
