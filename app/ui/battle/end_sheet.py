"""Ending a battle: who won, and who felled each model."""

from itertools import groupby

from PySide6.QtWidgets import QComboBox, QGridLayout

from app.engine.service.battle.ending import TRUCE, WINNERS, EndForm
from app.engine.service.forms import Entered, Field
from app.engine.service.offers import Address
from app.engine.service.questions import Option
from app.engine.service.wording import listed
from app.ui.asking import OptionButton
from app.ui.desk import Desk, opens
from app.ui.kit.buttons import Emphasis
from app.ui.kit.forms import drop_down, field, tick_box
from app.ui.kit.labels import Heading
from app.ui.sheets import PageSheet


@opens(EndForm)
class EndSheet(PageSheet[EndForm]):
    def __init__(self, desk: Desk, address: Address[EndForm], page: EndForm) -> None:
        super().__init__(desk, address, page, width=760, cancel="Keep fighting")
        self._form, fields = page, {each.name: each for each in page.fields}
        self.winners: list[OptionButton] = []
        self.culprits: dict[str, QComboBox] = {}
        self._ask_for_winners(fields.pop(WINNERS))
        truce = fields.pop(TRUCE, None)
        self.truce = tick_box(truce.title if truce else "")
        self.truce.toggled.connect(self._name_outcome)
        if truce:
            self.body.addWidget(self.truce)
        for section, own in groupby(fields.values(), lambda each: each.section):
            self._ask_for_culprits(section, list(own))
        self._end = self.add_button(page.submit, self._finish, Emphasis.GREEN)
        self._name_outcome()

    def _ask_for_winners(self, winners: Field) -> None:
        grid = QGridLayout()
        grid.setSpacing(6)
        for index, option in enumerate(winners.options):
            button = OptionButton(option, str(index + 1) if index < 9 else "", 350)
            button.setCheckable(True)
            button.setChecked(isinstance(winners.value, tuple) and option.id in winners.value)
            button.toggled.connect(self._name_outcome)
            grid.addWidget(button, *divmod(index, 2))
            self.winners.append(button)
        self.numbered = self.winners
        self.body.addLayout(grid)

    def _ask_for_culprits(self, section: str, fields: list[Field]) -> None:
        grid = QGridLayout()
        for place, each in enumerate(fields):
            box = drop_down(((option.id, option.label) for option in each.options), str(each.value))
            grid.addLayout(field(each.title, box), *divmod(place, 2))
            self.culprits[each.name] = box
        for place in (0, 1):
            grid.setColumnStretch(place, 1)
        self.body.addWidget(Heading(section, "a hero earns experience for each"))
        self.body.addLayout(grid)

    def _ticked(self) -> list[Option]:
        return [b.option for b in self.winners if b.isChecked() and not self.truce.isChecked()]

    def _name_outcome(self) -> None:
        for button in self.winners:
            button.setEnabled(not self.truce.isChecked())
        names = listed([option.label for option in self._ticked()])
        caption = "End in a truce" if self.truce.isChecked() else "End in a draw"
        if names:
            caption = f"Victory to {names}" if len(names) < 40 else "End in victory"
        self._end.set_caption(caption)
        self._end.updateGeometry()

    def _finish(self) -> None:
        entered: dict[str, Entered] = {
            WINNERS: tuple(option.id for option in self._ticked()),
            TRUCE: self.truce.isChecked(),
        }
        credits = {name: box.currentData() for name, box in self.culprits.items()}
        self.submit(self._form.filled(entered | credits))
