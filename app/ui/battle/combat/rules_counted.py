"""The tick boxes of a roll, and the rules that it counts and does not."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.service.battle.parts import Switch
from app.engine.service.battle.rolls import Reckoning
from app.ui import theme
from app.ui.battle.controls import TickChip, Use
from app.ui.kit.labels import Label, set_ink, tip
from app.ui.kit.layouts import column

_MOST_BOXES = 24
_ONE_COLUMN = 6
_MOST_UNCOUNTED = 330
"""Characters. The tooltip has the rest."""


class TickGrid(QWidget):
    def __init__(self, use: Use, *, keys: bool = True) -> None:
        super().__init__()
        self._use, self._keys = use, keys
        self.boxes: Sequence[Switch] = ()
        self._grid = QGridLayout(self)
        self._grid.setSpacing(4)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.chips = [TickChip("", partial(self.toggle_at, place)) for place in range(_MOST_BOXES)]
        for chip in self.chips:
            chip.setParent(self)
            chip.hide()

    def toggle_at(self, place: int) -> None:
        if place < len(self.boxes):
            self._use(self.boxes[place].offer)

    def show_boxes(self, boxes: Sequence[Switch]) -> None:
        was, self.boxes = self.boxes, boxes
        if [box.offer.label for box in boxes] != [box.offer.label for box in was]:
            across = 2 if len(boxes) > (_ONE_COLUMN if self._keys else 1) else 1
            for place, chip in enumerate(self.chips):
                self._grid.removeWidget(chip)
                if place < len(boxes):
                    chip.set_caption(boxes[place].offer.label)
                    chip.setToolTip(tip(boxes[place].offer.label))
                    chip.key = str(place + 1) if self._keys and place < 9 else ""
                    self._grid.addWidget(chip, *divmod(place, across))
                chip.setVisible(place < len(boxes))
        for box, chip in zip(boxes, self.chips, strict=False):
            chip.setChecked(box.on)


class RulesCounted(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.counted = Label("", theme.body(15), theme.MUTED, wrap=True)
        self.uncounted = Label("", theme.body(15), theme.WARNING, wrap=True)
        self.setLayout(column(self.counted, self.uncounted, gap=1))

    def show_rules(self, rules: Reckoning) -> None:
        uncounted = rules.uncounted
        self.counted.setText(rules.counted)
        self.counted.setVisible(bool(rules.counted))
        long = len(uncounted) > _MOST_UNCOUNTED
        shown = f"{uncounted[:_MOST_UNCOUNTED]}…" if long else uncounted
        self.uncounted.setText(shown)
        self.uncounted.setToolTip(tip(uncounted) if long else "")
        set_ink(self.uncounted, theme.MUTED if rules.complete else theme.WARNING)
