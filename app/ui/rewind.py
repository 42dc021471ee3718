"""The organiser's rewind of the whole campaign, which first lists whose moves it takes back."""

import re
from collections import Counter
from functools import partial

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from app.engine.service.outcomes import Refused
from app.engine.service.undoing import recent_steps
from app.engine.service.wording import counted, listed
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Emphasis
from app.ui.kit.labels import Label
from app.ui.kit.sheets import Sheet


class RewindSheet(Sheet):
    def __init__(self, desk: Desk) -> None:
        note = "Choose the earliest move to take back. Every later move goes too, at every table."
        super().__init__("Rewind the campaign", note, width=860)
        self._desk = desk
        self.table = self.first_focus = QTreeWidget()
        self.table.setAccessibleName("Moves")
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.setHeaderLabels(["Turn", "Who", "Move"])
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.setFixedHeight(340)
        self.summary = Label("", theme.bold(16), theme.WARNING, wrap=True)
        self.body.addWidget(self.table)
        self.body.addWidget(self.summary)
        self._button = self.add_button("Rewind", self._rewind, Emphasis.DANGER)
        self.table.currentItemChanged.connect(lambda *_: self._sum_up())
        self.follow(desk.changed, self._list)
        self._list()

    def _list(self) -> None:
        """A move made meanwhile clears the choice, so that none goes unlisted."""
        self._steps = recent_steps(self._desk.service.session)
        self.table.clear()
        self.table.addTopLevelItems(
            [QTreeWidgetItem([str(step.turn), step.who, step.label]) for step in self._steps]
        )
        self._sum_up()

    def _sum_up(self) -> None:
        taken = self._steps[: self.table.currentIndex().row() + 1]
        makers = Counter(re.sub("^The ", "the ", step.who) for step in taken)
        whose = [f"{n if len(makers) > 1 else 'all'} by {who}" for who, n in makers.items()]
        summary = f"This takes back {counted(len(taken), 'move')}: {listed(whose)}."
        for place in range(len(self._steps)):
            if item := self.table.topLevelItem(place):
                item.setForeground(2, QColor(theme.WARNING if place < len(taken) else theme.TEXT))
        self.summary.setText(summary if taken else "No move is chosen.")
        self._button.setEnabled(bool(taken))

    def _rewind(self) -> None:
        desk, earliest = self._desk, self._steps[self.table.currentIndex().row()]
        self.dismiss()
        outcome = desk.saving(partial(desk.service.rewind, desk.seat, earliest.number - 1))
        if isinstance(outcome, Refused):
            desk.toast.refuse(outcome)


def rewind(desk: Desk) -> None:
    desk.show_sheet(RewindSheet(desk))
