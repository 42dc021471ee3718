"""The exploration dice, while they can still be rolled again, turned or dropped."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from app.engine.aftermath.exploration import best_keep, multiple_in, reroll_die, shift_die
from app.engine.aftermath.records import Search
from app.engine.aftermath.tables import EXPLORATION
from app.engine.wording import counted
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Pressable
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row


class _Die(Pressable):
    def __init__(self, place: int, face: int, run: Callable[[], object]) -> None:
        super().__init__(f"Die {place + 1}: {face}", run)
        self._face = face
        self.setCheckable(True)
        self.setFixedSize(52, 52)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.setOpacity(1 if self.isChecked() else 0.25)
        brush.draw_die(painter, box.adjusted(2, 2, -2, -2), self._face)


class DiceTray(QWidget):
    def __init__(self, desk: Desk, warband: str, search: Search) -> None:
        super().__init__()
        self._search, self._table = search, EXPLORATION.read(desk.state)
        best = best_keep(desk.state, search)
        self._dice = [_Die(place, face, self._sum_up) for place, face in enumerate(search.faces)]
        self._verdict = Label("", theme.bold(18), theme.WYRDSTONE)
        dice = row(gap=6)
        for place, (die, face) in enumerate(zip(self._dice, search.faces, strict=True)):
            die.setChecked(place in best)
            stack = column(die, gap=3)
            if search.rerolls and place not in search.rerolled:
                again = partial(desk.act, reroll_die, warband, place, show_dice=False)
                stack.addWidget(_small("Again", f"Roll die {place + 1} again", again))
            if search.shifts:
                turns = row(gap=2)
                for sign, up in (("−", False), ("+", True)):
                    turn = partial(desk.act, shift_die, warband, place, up)
                    button = _small(sign, f"Turn die {place + 1} {'up' if up else 'down'}", turn)
                    button.setEnabled(face != (6 if up else 1))
                    button.setFixedWidth(25)
                    turns.addWidget(button)
                stack.addLayout(turns)
            stack.addStretch()
            dice.addLayout(stack)
        dice.addStretch()
        self.setLayout(column(dice, self._verdict, gap=6))
        self._sum_up()

    @property
    def kept(self) -> list[int]:
        return [place for place, die in enumerate(self._dice) if die.isChecked()]

    def _sum_up(self) -> None:
        faces = [self._search.faces[place] for place in self.kept]
        if len(faces) != self._search.keep:
            self._verdict.setText(f"Keep {self._search.keep} dice: click one to drop or keep it.")
            return
        place = self._table.place_at(multiple_in(faces))
        shards = counted(self._table.shards_for(sum(faces)), "shard")
        self._verdict.setText(f"{sum(faces)}: {shards}{f', and {place.name}' if place else ''}")


def _small(caption: str, name: str, run: Callable[[], object]) -> Button:
    button = Button(caption, run, height=24)
    button.setAccessibleName(name)
    button.setFixedWidth(52)
    return button
