"""Entering a warrior's skills, advances, injuries and spells by hand. Each is saved at once."""

from PySide6.QtWidgets import QComboBox, QWidget

from app.engine.service.forms import Form
from app.engine.service.offers import Address
from app.engine.service.roster.history import HistoryPage, Marks
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Button
from app.ui.kit.forms import drop_down
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import column, row
from app.ui.roster.tags import Pill, TagRow


class _Section(QWidget):
    """Its entries, each removed by a click, and a box to add one."""

    def __init__(self, desk: Desk, marks: Marks) -> None:
        super().__init__()
        assert isinstance(marks.add.to, Address)
        self._desk = desk
        self._form: Form = desk.page(marks.add.to)
        (self._field,) = self._form.fields
        self._tags = TagRow(lambda button: desk.take(button.pill.offer))
        self.box = drop_down((option.id, option.label) for option in self._field.options)
        self.box.setEditable(True)
        self.box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.box.setCurrentIndex(-1)
        self.box.setAccessibleName(self._field.title)
        self.box.setFixedWidth(300)
        if line := self.box.lineEdit():
            line.setPlaceholderText("Choose one, or type your own")
        self.box.activated.connect(lambda: self.add())
        add = Button(self._form.submit, self.add)
        add.setAccessibleName(f"Add the {marks.noun}")
        self.setLayout(column(row((Heading(marks.title), 1), self.box, add), self._tags, gap=4))

    def show_marks(self, marks: Marks) -> None:
        pills = [
            Pill(f"{o.label}  ×", "", theme.TEXT, f"{o.detail}\nClick to remove.".strip(), o)
            for o in marks.present
        ]
        self._tags.show_pills(pills)

    def add(self) -> None:
        if typed := self.box.currentText().strip():
            self.box.setCurrentIndex(-1)
            self.box.clearEditText()
            self._desk.send(self._form.filled({self._field.name: typed}))


class HistoryBox(QWidget):
    def __init__(self, desk: Desk, address: Address[HistoryPage]) -> None:
        super().__init__()
        self._desk, self._address = desk, address
        self._sections = [_Section(desk, marks) for marks in desk.page(address).kinds]
        self.setLayout(column(*self._sections, None, gap=10))
        self.refresh()

    def refresh(self) -> None:
        for section, marks in zip(
            self._sections, self._desk.page(self._address).kinds, strict=True
        ):
            section.show_marks(marks)

    def add_what_is_typed(self) -> None:
        for section in self._sections:
            section.add()
