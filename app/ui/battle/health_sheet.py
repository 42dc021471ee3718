"""Typing Wyrdcry's Health and Bravery for everyone at once."""

from PySide6.QtWidgets import QGridLayout, QSpinBox

from app.engine.service.battle.models import HealthForm
from app.engine.service.offers import Address
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit.buttons import Emphasis
from app.ui.kit.forms import number_box
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import column
from app.ui.sheets import PageSheet


def _table(title: str) -> QGridLayout:
    table = QGridLayout()
    table.setSpacing(4)
    table.setColumnStretch(0, 1)
    table.addWidget(Heading(title), 0, 0)
    for place, heading in enumerate(("Health", "Bravery"), 1):
        table.addWidget(Label(heading, theme.body(14), theme.MUTED), 0, place)
    return table


@opens(HealthForm)
class HealthSheet(PageSheet[HealthForm]):
    def __init__(self, desk: Desk, address: Address[HealthForm], page: HealthForm) -> None:
        super().__init__(desk, address, page, width=900, cancel="Cancel")
        self._form, grid = page, QGridLayout()
        self._boxes: dict[str, QSpinBox] = {}
        grid.setHorizontalSpacing(28)
        self.body.addLayout(grid)
        tables = {name: _table(name) for name in dict.fromkeys(f.section for f in page.fields)}
        for place, table in enumerate(tables.values()):
            grid.addLayout(column(table, None), *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
        for number, name in enumerate(page.names):
            pair = page.fields[2 * number : 2 * number + 2]
            table = tables[pair[0].section]
            line = table.rowCount()
            table.addWidget(Line(name, theme.bold(17)), line, 0)
            for place, field in enumerate(pair, 1):
                assert isinstance(field.value, int)
                box = self._boxes[field.name] = number_box(field.value, field.least, field.most)
                box.setAccessibleName(field.title)
                table.addWidget(box, line, place)
        if page.names:
            first = self.first_focus = self._boxes[page.fields[2 * page.first].name]
            first.selectAll()
        self.add_button(page.submit, self._apply, Emphasis.GREEN)

    def _apply(self) -> None:
        self.submit(self._form.filled({name: box.value() for name, box in self._boxes.items()}))
