"""The sheet on which a battle's result is entered or amended."""

from functools import partial

from PySide6.QtCore import QElapsedTimer, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QWidget

from app.engine.service.aftermath.results import ModelFields, ResultForm, SideSheet
from app.engine.service.forms import Entered, Field
from app.engine.service.offers import Address, Offer
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Emphasis, Pressable, Segments
from app.ui.kit.forms import drop_down, field, text_box, tick_box
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import clear, column, holding, row
from app.ui.kit.panels import Panel, Shield
from app.ui.sheets import PageSheet

_PAUSE = 1500
"""The milliseconds after which typing begins a new name."""


def _chooser(asked: Field) -> QComboBox:
    box = drop_down(((each.id, each.label) for each in asked.options), str(asked.value))
    box.setAccessibleName(asked.title)
    return box


class _ModelButton(Pressable):
    def __init__(self, out: Field) -> None:
        super().__init__(out.title)
        self._type_name = out.description
        self.setCheckable(True)
        self.setFixedHeight(28)
        self.setAccessibleDescription("Checked if out of action")

    def paint(self, painter: QPainter, box: QRectF) -> None:
        out = self.isChecked()
        fill = theme.tint(theme.BLOOD, 0.35) if out else theme.RAISED
        brush.draw_box(painter, box, fill, theme.BLOOD if out else None, radius=4)
        ink = theme.BLOOD_ON_DARK if out else theme.EDGE
        draw_icon(painter, "skull-crossed-bones", QRectF(6, 5, 18, 18), ink)
        words = box.adjusted(31, 0, -8, 0)
        brush.draw_text(painter, words, self.caption, theme.bold(16), smallest=13)
        words.setLeft(words.left() + brush.text_width(self.caption, theme.bold(16)) + 10)
        if not out and words.width() > 40:
            brush.draw_text(
                painter, words, self._type_name, theme.body(14), theme.MUTED, brush.RIGHT
            )


class _Killer(QComboBox):
    """Typing the start of any word of a name selects it."""

    def __init__(self, asked: Field) -> None:
        super().__init__(maxVisibleItems=16, minimumContentsLength=8)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setAccessibleName(asked.title)
        self.setFixedHeight(28)
        for option in asked.options:
            self.addItem(option.label, option.id)
        self.setCurrentIndex(max(0, self.findData(asked.value)))
        self._typed, self._since = "", QElapsedTimer()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter = event.text().casefold()
        typed = self._typed if self._typed and not self._since.hasExpired(_PAUSE) else ""
        if not (letter.isprintable() and (typed + letter).strip()):
            super().keyPressEvent(event)
            return
        self._typed = typed + letter
        self._since.start()
        names = [f" {self.itemText(place)}".casefold() for place in range(self.count())]
        found = [
            (at, n) for n, name in enumerate(names) if (at := name.find(f" {self._typed}")) >= 0
        ]
        if found:
            self.setCurrentIndex(min(found)[1])


class _ModelRow(QWidget):
    def __init__(self, line: ModelFields, entered: dict[str, Entered]) -> None:
        super().__init__()
        self._line, self.out = line, _ModelButton(line.out)
        self._asked = line.by.but(value=entered.get(line.by.name, line.by.value))
        self._by: _Killer | None = None
        self._felled = felled = QWidget()
        self._absent = tick_box(line.absent.title if line.absent else "")
        self.setLayout(row((self.out, 1), (felled, 1), self._absent, gap=6))
        felled.hide()
        self._absent.setVisible(line.absent is not None)
        self.out.toggled.connect(self._ask_who)
        self.out.toggled.connect(self._absent.setDisabled)
        self._absent.toggled.connect(self.out.setDisabled)
        self.out.clicked.connect(lambda: felled.setFocus(Qt.FocusReason.OtherFocusReason))
        self.out.setChecked(bool(entered.get(line.out.name, line.out.value)))
        self._absent.setChecked(bool(line.absent and entered.get(line.absent.name)))

    def _ask_who(self, out: bool) -> None:
        """The list is made when it is first needed, since most models never fall."""
        if self._by is None:
            self._by, by = _Killer(self._asked), Label("by", theme.body(15), theme.MUTED)
            self._felled.setLayout(row(by, (self._by, 1), gap=5))
            QWidget.setTabOrder(self.out, self._by)
            self._felled.setFocusProxy(self._by)
        self._felled.setVisible(out)

    def entered(self) -> dict[str, Entered]:
        by = self._by.currentData() if self._by else self._asked.value
        values = self.out.isChecked(), by, self._absent.isChecked()
        return {each.name: value for each, value in zip(self._line.fields, values, strict=False)}


class _SidePanel(Panel):
    def __init__(self, side: SideSheet, entered: dict[str, Entered]) -> None:
        self.side, badge = side, side.badge
        self._rows = [_ModelRow(line, entered) for line in side.models]
        self.verdict = Segments([option.label for option in side.fared.options])
        self.verdict.setAccessibleName(side.fared.title)
        self.show_fared(str(entered.get(side.fared.name, side.fared.value)))
        ally = side.ally and side.ally.but(value=entered.get(side.ally.name, ""))
        self.ally = _chooser(ally) if ally else None
        head = row(Shield(badge.colour, badge.emblem, 34), (Line(badge.name, theme.names(22)), 1))
        advice = "Click those who went out of action, then type who felled them."
        hint = Line(
            advice if self._rows else "It has no warriors listed.", theme.body(14), theme.MUTED
        )
        parts = head, self.verdict, *filter(None, [self.ally]), 2, hint, *self._rows, None
        super().__init__(column(*parts, gap=3, margin=10), theme.INK)
        self.setAccessibleName(badge.name)

    @property
    def fared(self) -> str:
        return self.side.fared.options[self.verdict.current].id

    def show_fared(self, fared: str) -> None:
        self.verdict.set_current([option.id for option in self.side.fared.options].index(fared))

    def entered(self) -> dict[str, Entered]:
        entered = {name: value for each in self._rows for name, value in each.entered().items()}
        if self.side.ally and self.ally:
            entered[self.side.ally.name] = self.ally.currentData()
        return entered | {self.side.fared.name: self.fared}


@opens(ResultForm)
class ResultSheet(PageSheet[ResultForm]):
    """What has been entered stays when a side is added, or a roster changes meanwhile."""

    def __init__(self, desk: Desk, address: Address[ResultForm], page: ResultForm) -> None:
        super().__init__(desk, address, page, width=980, cancel="Cancel")
        self._editors: dict[str, QLineEdit | QComboBox] = {}
        head, self._allied = row(), QWidget()
        for each in (*page.head, *filter(None, [page.alliance])):
            editor = _chooser(each) if each.options else text_box(hint=each.description)
            self._editors[each.name] = editor
            part = holding(field(each.title, editor))
            head.addWidget(part, 2 if each.options else 3)
            if each is page.alliance:
                self._allied = part
        self.first_focus = None if page.alliance else next(iter(self._editors.values()))
        self._choices, self._grid = QGridLayout(), QGridLayout()
        self._choices.setSpacing(4)
        for layout in (head, self._choices, self._grid):
            self.body.addLayout(layout)
        self._outcome = Line("", theme.bold(17), theme.GOLD)
        self.buttons.insertWidget(0, self._outcome, 9)
        self._panels: list[_SidePanel] = []
        self.show_page()
        self.add_button(page.submit, self._send, Emphasis.GREEN)

    def show_page(self) -> None:
        entered = self._entered()
        clear(self._choices)
        clear(self._grid)
        for place, (offer, chosen) in enumerate(self.page.choices):
            button = Button(offer.label, partial(self._turn_to, offer), icon=offer.icon, height=28)
            button.setCheckable(True)
            button.setChecked(chosen)
            self._choices.addWidget(button, *divmod(place, 4))
        self._panels = [_SidePanel(side, entered) for side in self.page.sides]
        for place, panel in enumerate(self._panels):
            self._grid.addWidget(panel, *divmod(place, 2))
            self._grid.setColumnStretch(place % 2, 1)
            panel.verdict.chosen.connect(partial(self._follow, panel.side.badge.id))
            if panel.ally:
                panel.ally.activated.connect(self._sum_up)
        self._sum_up()

    def _turn_to(self, offer: Offer) -> None:
        if isinstance(offer.to, Address):
            self.address = offer.to
            self.refresh()

    def _fared(self) -> dict[str, str]:
        return {panel.side.badge.id: panel.fared for panel in self._panels}

    def _follow(self, changed: str, *_: object) -> None:
        fared = self.page.following(self._fared(), changed)
        for panel in self._panels:
            panel.show_fared(fared[panel.side.badge.id])
        self._sum_up()

    def _sum_up(self) -> None:
        self._outcome.setText(self.page.outcome(self._fared()))
        if self.page.alliance:
            self._allied.setVisible(self.page.has_alliance(self._entered()))

    def _entered(self) -> dict[str, Entered]:
        entered = {name: value for each in self._panels for name, value in each.entered().items()}
        for name, editor in self._editors.items():
            entered[name] = editor.text() if isinstance(editor, QLineEdit) else editor.currentData()
        return entered

    def _send(self) -> None:
        self.submit(self.page.filled(self._entered()))
