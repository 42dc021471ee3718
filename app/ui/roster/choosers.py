"""Choosing a warband's name, colour and emblem. None of these needs an open campaign."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QMenu, QWidget, QWidgetAction

from app.engine.service.forms import Entered, Field
from app.engine.service.roster.forms import COLOUR_OPTIONS, EMBLEM_OPTIONS
from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.forms import field, text_box
from app.ui.kit.labels import tip
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import Shield

_ACROSS = 12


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


class ArmsPicker(QWidget):
    """Every colour and emblem, laid out."""

    changed = Signal()

    def __init__(self, colour: str, emblem: str) -> None:
        super().__init__()
        self.colour, self.emblem = colour, emblem
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        self.emblem_chosen = False
        colours, self._emblems = QButtonGroup(self), QButtonGroup(self)
        for index, each in enumerate(COLOUR_OPTIONS):
            swatch = Swatch(each.label, colour=each.id)
            swatch.setChecked(each.id == colour)
            colours.addButton(swatch, index)
            grid.addWidget(swatch, 0, index)
        for index, each in enumerate(EMBLEM_OPTIONS):
            swatch = Swatch(each.label, icon=each.id)
            self._emblems.addButton(swatch, index)
            grid.addWidget(swatch, 1 + index // _ACROSS, index % _ACROSS)
        self._show(colour, emblem)
        colours.idClicked.connect(lambda index: self._show(COLOUR_OPTIONS[index].id, self.emblem))
        self._emblems.idClicked.connect(self._choose_emblem)

    def suggest(self, emblem: str) -> None:
        """A list's emblem, unless the player has chosen one."""
        if emblem and not self.emblem_chosen:
            self._show(self.colour, emblem)

    def _choose_emblem(self, index: int) -> None:
        self.emblem_chosen = True
        self._show(self.colour, EMBLEM_OPTIONS[index].id)

    def _show(self, colour: str, emblem: str) -> None:
        self.colour, self.emblem = colour, emblem
        self._emblems.setExclusive(False)
        for index, each in enumerate(EMBLEM_OPTIONS):
            self._emblems.button(index).setChecked(each.id == emblem)
        self._emblems.setExclusive(True)
        self.changed.emit()


class IdentityBox(QWidget):
    """A form's fields for a warband's name, player and arms, whose names start with `within`."""

    def __init__(self, fields: Sequence[Field], within: str) -> None:
        super().__init__()
        self._names = [f"{within}.{name}" for name in ("name", "player", "colour", "emblem")]
        name, player, colour, emblem = (next(f for f in fields if f.name == n) for n in self._names)
        self.name, self.player = text_box(str(name.value)), text_box(str(player.value), "Optional")
        self.arms = arms = ArmsPicker(str(colour.value), str(emblem.value))
        shield = Shield(arms.colour, arms.emblem, 104)
        arms.changed.connect(lambda: shield.show_as(arms.colour, arms.emblem))
        names = row((field(name.title, self.name), 3), (field(player.title, self.player), 2))
        self.setLayout(column(names, row(arms, None, shield, None), gap=10))

    def entered(self) -> dict[str, Entered]:
        values = self.name.text(), self.player.text(), self.arms.colour, self.arms.emblem
        return dict(zip(self._names, values, strict=True))


class ArmsButton(Pressable):
    """A small shield that opens an `ArmsPicker`. Read `colour` and `emblem`."""

    changed = Signal()

    def __init__(self, colour: str, emblem: str, size: int = 38) -> None:
        super().__init__("Colour and emblem", self._open)
        self.colour, self.emblem, self._emblem_chosen = colour, emblem, False
        self.setFixedSize(size, size)
        self.setToolTip(tip("Choose a colour and an emblem"))

    def _open(self) -> None:
        menu, picker = QMenu(self), ArmsPicker(self.colour, self.emblem)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        action = QWidgetAction(menu)
        action.setDefaultWidget(picker)
        menu.addAction(action)
        picker.changed.connect(lambda: self._picked(picker))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _picked(self, picker: ArmsPicker) -> None:
        self._emblem_chosen |= picker.emblem_chosen
        self.show_arms(picker.colour, picker.emblem)

    def suggest(self, emblem: str) -> None:
        """A list's emblem, unless the player has chosen one."""
        if emblem and not self._emblem_chosen:
            self.show_arms(self.colour, emblem)

    def show_arms(self, colour: str, emblem: str) -> None:
        self.colour, self.emblem = colour, emblem
        self.update()
        self.changed.emit()

    def paint(self, painter: QPainter, box: QRectF) -> None:
        brush.draw_shield(painter, box.adjusted(1, 1, -1, -1), self.colour, self.emblem)
