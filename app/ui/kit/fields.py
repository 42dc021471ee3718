"""The controls of a form's fields."""

from collections.abc import Callable, Sequence
from itertools import groupby

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QPlainTextEdit, QWidget

from app.engine.service.forms import Entered, Field, FieldKind
from app.ui import theme
from app.ui.kit.forms import drop_down, number_box, text_box, tick_box
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import column, row

_ONE_COLUMN = 6
_SHORT = 26
"""Letters in an option that leaves room beside it."""


def _is_short(field: Field) -> bool:
    return all(len(option.label) <= _SHORT for option in field.options)


class Fields(QWidget):
    """A line for each field, under its section's heading if `headed`.

    With `across`, that many short fields stand side by side, each under its title.
    """

    edited = Signal()

    def __init__(self, fields: Sequence[Field], *, headed: bool = True, across: int = 0) -> None:
        super().__init__()
        self.editors: dict[str, QWidget] = {}
        self._readers: dict[str, Callable[[], Entered]] = {}
        self._across = across
        self.setLayout(self._grid(fields) if across else self._column(fields, headed))

    def _grid(self, fields: Sequence[Field]) -> QLayout:
        grid, place, across = QGridLayout(), 0, self._across
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(8)
        for field in fields:
            wide = field.kind in (FieldKind.TICK, FieldKind.PROSE, FieldKind.SEVERAL)
            place += -place % across if wide else 0
            editor = self.editor_of(field)
            title = Label(field.title, theme.bold(14), theme.MUTED)
            cell = column(*[title] * (field.kind is not FieldKind.TICK), editor, gap=3)
            if field.description:
                cell.addWidget(Label(field.description, theme.body(14), theme.MUTED, wrap=True))
            cell.addStretch()
            grid.addLayout(cell, *divmod(place, across), 1, across if wide else 1)
            place += across if wide else 1
        for each in range(across):
            grid.setColumnStretch(each, 1)
        return grid

    def _column(self, fields: Sequence[Field], headed: bool) -> QLayout:
        lines = column(gap=10)
        for section, found in groupby(fields, lambda field: field.section):
            own = list(found)
            short = all(_is_short(each) for each in own if each.kind is FieldKind.CHOICE)
            if section and headed:
                lines.addWidget(Heading(section))
            for field in own:
                lines.addLayout(self._line(field, short_choices=short))
        return lines

    def entered(self) -> dict[str, Entered]:
        return {name: read() for name, read in self._readers.items()}

    def editor_of(self, field: Field) -> QWidget:
        """A new control, which `entered` reads from now on, wherever it is put."""
        editor, self._readers[field.name] = self._editor(field)
        editor.setAccessibleName(field.title)
        self.editors[field.name] = editor
        return editor

    def _line(self, field: Field, *, short_choices: bool) -> QLayout:
        editor = self.editor_of(field)
        title = Label(field.title, theme.bold(16), wrap=True)
        advice = Label(field.description, theme.body(14), theme.MUTED, wrap=True)
        under = [advice] if field.description else []
        match field.kind:
            case FieldKind.TICK:
                return column(editor, *(row(26, each) for each in under), gap=0)
            case FieldKind.NUMBER | FieldKind.CHOICE if short_choices or not field.options:
                editor.setFixedWidth(230 if field.options else 110)
                return column(row((title, 1), editor), *under, gap=0)
        return column(title, *under, editor, gap=3)

    def _editor(self, field: Field) -> tuple[QWidget, Callable[[], Entered]]:
        value = field.value
        if isinstance(value, tuple):
            return self._ticks(field, value)
        if isinstance(value, bool):
            tick = tick_box(field.title, value)
            tick.setFont(theme.bold(16))
            tick.toggled.connect(self.edited)
            return tick, tick.isChecked
        if isinstance(value, int):
            number = number_box(value, field.least, field.most)
            number.valueChanged.connect(self.edited)
            return number, number.value
        if field.kind is FieldKind.CHOICE:
            choice = drop_down(((each.id, each.label) for each in field.options), value)
            choice.currentIndexChanged.connect(self.edited)
            return choice, choice.currentData
        if field.kind is FieldKind.PROSE:
            prose = QPlainTextEdit(value)
            prose.setTabChangesFocus(True)
            prose.setFixedHeight(110)
            prose.textChanged.connect(self.edited)
            return prose, prose.toPlainText
        text = text_box(value)
        text.textChanged.connect(self.edited)
        return text, text.text

    def _ticks(
        self, field: Field, ticked: tuple[str, ...]
    ) -> tuple[QWidget, Callable[[], Entered]]:
        boxes = {each.id: tick_box(each.label, each.id in ticked) for each in field.options}
        few = len(boxes) <= _ONE_COLUMN * (1 if _is_short(field) else 2)
        holder, across = QWidget(), self._across or (1 if few else 2)
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, 2, 0, 0)
        for place, box in enumerate(boxes.values()):
            grid.addWidget(box, *divmod(place, across))
            grid.setColumnStretch(place % across, 1)
            box.setMinimumWidth(60)
            box.toggled.connect(self.edited)

        def read() -> Entered:
            now = tuple(id_ for id_, box in boxes.items() if box.isChecked())
            return ticked if set(now) == set(ticked) else now

        return holder, read
