"""The tick boxes of a roll, and the rules that it counts and does not."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.warbands.rollers import Box
from app.ui import theme
from app.ui.battle.controls import TickChip
from app.ui.kit.labels import Label, set_ink, tip
from app.ui.kit.layouts import column

_MOST_BOXES = 24
_ONE_COLUMN = 6
_MOST_UNCOUNTED = 330
"""Characters. The tooltip has the rest."""


class TickGrid(QWidget):
    def __init__(self, toggle: Callable[[str], None], *, keys: bool = True) -> None:
        super().__init__()
        self._toggle, self._keys = toggle, keys
        self.boxes: Sequence[Box] = ()
        self._grid = QGridLayout(self)
        self._grid.setSpacing(4)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.chips = [TickChip("", partial(self.toggle_at, place)) for place in range(_MOST_BOXES)]
        for chip in self.chips:
            chip.setParent(self)
            chip.hide()

    def chip(self, box: str) -> TickChip:
        return self.chips[[each.id for each in self.boxes].index(box)]

    def toggle_at(self, place: int) -> None:
        if place < len(self.boxes):
            self._toggle(self.boxes[place].id)

    def show_boxes(self, boxes: Sequence[Box], ticked: Collection[str]) -> None:
        if boxes != self.boxes:
            self.boxes = boxes
            across = 2 if len(boxes) > (_ONE_COLUMN if self._keys else 1) else 1
            for place, chip in enumerate(self.chips):
                self._grid.removeWidget(chip)
                if place < len(boxes):
                    chip.set_caption(boxes[place].label)
                    chip.setToolTip(tip(boxes[place].label))
                    chip.key = str(place + 1) if self._keys and place < 9 else ""
                    self._grid.addWidget(chip, *divmod(place, across))
                chip.setVisible(place < len(boxes))
        for box, chip in zip(boxes, self.chips, strict=False):
            chip.setChecked(box.id in ticked)


class RulesCounted(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.counted = Label("", theme.body(15), theme.MUTED, wrap=True)
        self.uncounted = Label("", theme.body(15), theme.WARNING, wrap=True)
        self.setLayout(column(self.counted, self.uncounted, gap=1))

    def show_rules(self, counted: Sequence[str], uncounted: str) -> None:
        self.counted.setText(f"Counted: {', '.join(counted)}.")
        self.counted.setVisible(bool(counted))
        long = len(uncounted) > _MOST_UNCOUNTED
        shown = f"{uncounted[:_MOST_UNCOUNTED]}…" if long else uncounted
        self.uncounted.setText(shown or "Nothing is left uncounted.")
        self.uncounted.setToolTip(tip(uncounted) if long else "")
        set_ink(self.uncounted, theme.WARNING if uncounted else theme.MUTED)
