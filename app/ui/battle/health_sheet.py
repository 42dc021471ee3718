"""Typing Wyrdcry's Health and Bravery for everyone at once."""

from PySide6.QtWidgets import QGridLayout, QSpinBox

from app.engine.battle.fighters import MOST_HEALTH, set_health_and_bravery
from app.engine.battle.records import Fighter
from app.engine.battle.view import BattleView
from app.engine.warbands.records import Warrior
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.forms import number_box
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import column
from app.ui.kit.sheets import Sheet


class HealthSheet(Sheet):
    def __init__(self, desk: Desk, view: BattleView, first: str = "") -> None:
        """`first` is the fighter whose line has the focus."""
        note = "Bravery is the D6 roll that passes a test. Both are kept for the next battle."
        super().__init__("Health and Bravery", note, width=900)
        self._desk = desk
        self._boxes: dict[str, tuple[QSpinBox, QSpinBox]] = {}
        sides = [(each.side.name, each.fighters) for each in view.sides]
        grid = QGridLayout()
        grid.setHorizontalSpacing(28)
        self.body.addLayout(grid)
        for place, (name, fighters) in enumerate([*sides, ("Creatures", view.creatures)]):
            if fighters:
                grid.addLayout(column(self._table(name, fighters), None), *divmod(place, 2))
                grid.setColumnStretch(place % 2, 1)
        if boxes := self._boxes.get(first) or next(iter(self._boxes.values()), None):
            self.first_focus = boxes[0]
            boxes[0].selectAll()
        self.add_button("Done", self._apply, Look.GREEN)

    def _table(self, title: str, fighters: tuple[Fighter, ...]) -> QGridLayout:
        table = QGridLayout()
        table.setSpacing(4)
        table.setColumnStretch(0, 1)
        table.addWidget(Heading(title), 0, 0)
        for place, heading in enumerate(("Health", "Bravery"), 1):
            table.addWidget(Label(heading, theme.body(14), theme.MUTED), 0, place)
        groups: dict[str, list[Fighter]] = {}
        for fighter in fighters:
            groups.setdefault(fighter.warrior or f"*{fighter.type_name}", []).append(fighter)
        for line, (id_, models) in enumerate(groups.items(), 1):
            warrior = self._desk.state.find(Warrior, id_)
            name = warrior.name if warrior else models[0].type_name
            health = number_box(models[0].health, 1, MOST_HEALTH)
            bravery = number_box(models[0].bravery, 1, 6)
            health.setAccessibleName(f"Health of {name}")
            bravery.setAccessibleName(f"Bravery of {name}")
            for place, widget in enumerate((Line(name, theme.bold(17)), health, bravery)):
                table.addWidget(widget, line, place)
            self._boxes |= dict.fromkeys((model.id for model in models), (health, bravery))
        return table

    def _apply(self) -> None:
        figures = {id_: (one.value(), other.value()) for id_, (one, other) in self._boxes.items()}
        self._desk.act(set_health_and_bravery, figures, then=lambda _: self.dismiss())
