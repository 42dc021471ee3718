"""The roster's forms: short fields side by side, a profile as nine boxes, and tabs."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QLineEdit, QStackedWidget, QWidget

from app.engine.service.forms import Entered, Field
from app.engine.service.offers import Address
from app.engine.service.roster.forms import PROFILE, RosterForm
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit.brushwork import CENTRE
from app.ui.kit.buttons import Button, Emphasis, Segments
from app.ui.kit.fields import Fields
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row, scrolling
from app.ui.sheets import PageSheet, entered_in

F = TypeVar("F", bound=RosterForm)


class ProfileBoxes(QWidget):
    """It gives only the figures that were typed, and the others follow the warrior."""

    def __init__(self, fields: Sequence[Field]) -> None:
        super().__init__()
        self._boxes = {
            f.name: QLineEdit(str(f.value), alignment=CENTRE, maxLength=6) for f in fields
        }
        self._shown = {field.name: field.value for field in fields}
        layout = row(gap=4)
        for field, box in zip(fields, self._boxes.values(), strict=True):
            box.setAccessibleName(field.title)
            box.setFont(theme.figures(18))
            title = Label(field.title, theme.bold(14), theme.MUTED, align=CENTRE)
            layout.addLayout(column(title, box, gap=2))
        self.setLayout(layout)

    def show_figures(self, fields: Iterable[Field]) -> None:
        typed = self.typed()
        for field in fields:
            if field.name in self._boxes and field.name not in typed:
                self._boxes[field.name].setText(str(field.value))
                self._shown[field.name] = field.value

    def typed(self) -> dict[str, Entered]:
        texts = {name: box.text() for name, box in self._boxes.items()}
        return {name: text for name, text in texts.items() if text != self._shown[name]}


class FieldsSheet(PageSheet[F], Generic[F]):
    """It keeps the fields that it opened with, whatever happens elsewhere while one types."""

    def __init__(self, desk: Desk, address: Address[F], page: F, *, width: int) -> None:
        super().__init__(desk, address, page, width=width, cancel="Cancel")
        self.form = page
        self.parts: list[Fields] = []
        self.profile = ProfileBoxes(self.section(PROFILE))
        for offer in reversed(page.offers):
            emphasis = Emphasis.DANGER if offer.danger else Emphasis.PLAIN
            button = Button(offer.label, None, emphasis, height=34)
            button.clicked.connect(lambda *_, taken=offer: self.take(taken))
            self.buttons.insertWidget(0, button)
        self.add_button(page.submit, self.send, Emphasis.GREEN)

    def section(self, title: str, *, without: str = "") -> list[Field]:
        return [f for f in self.form.fields if f.section == title and f.name != without]

    def controls(self, fields: Sequence[Field], across: int = 3) -> Fields:
        self.parts.append(Fields(fields, across=across))
        return self.parts[-1]

    def add_tabs(
        self, pages: Mapping[str, Callable[[], QLayout]], current: str, height: int
    ) -> None:
        """Each page is built when it is first turned to. The others' fields keep their values."""
        stack, tabs = QStackedWidget(), Segments(list(pages), list(pages).index(current))
        stack.setFixedHeight(height)
        self.body.addWidget(tabs)
        self.body.addWidget(stack)

        @cache
        def built(index: int) -> QWidget:
            stack.addWidget(page := scrolling(list(pages.values())[index]()))
            # What is made last would otherwise be tabbed to after the sheet's own buttons.
            stops = (
                each
                for each in page.findChildren(QWidget)
                if each.focusPolicy() & Qt.FocusPolicy.TabFocus
                and not (each.focusProxy() or each.window() is not page.window())
            )
            for pair in pairwise((tabs.buttons[-1], *stops)):
                QWidget.setTabOrder(*pair)
            return page

        stack.setCurrentWidget(built(tabs.current))
        tabs.chosen.connect(lambda index: stack.setCurrentWidget(built(index)))

    def entered(self) -> dict[str, Entered]:
        return entered_in(self.parts) | self.profile.typed()

    def send(self) -> None:
        self.submit(self.form.filled(self.entered()))


@opens(RosterForm)
class RosterFormSheet(FieldsSheet[RosterForm]):
    def __init__(self, desk: Desk, address: Address[RosterForm], page: RosterForm) -> None:
        super().__init__(desk, address, page, width=620)
        first = self.controls(self.section(""))
        self.body.addWidget(first)
        self.first_focus = next(iter(first.editors.values()))
        self._optional = {
            only: self.controls(fields)
            for only in page.only
            if (fields := self.section(only.section))
        }
        for part in self._optional.values():
            self.body.addWidget(part)
        if self.section(PROFILE):
            self.body.addWidget(self.profile)
        first.edited.connect(self._show_what_counts)
        self._show_what_counts()

    def _show_what_counts(self) -> None:
        for only, part in self._optional.items():
            part.setVisible(self.entered()[only.field] == only.value)
