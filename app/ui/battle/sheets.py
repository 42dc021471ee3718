"""The battle's sheets: its arrangement, a model, Wyrdcry's figures, and the end."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QSpinBox

from app.engine.service.battle.effects import EffectPage
from app.engine.service.battle.ending import TRUCE, WINNERS, EndForm
from app.engine.service.battle.models import HealthForm, ModelPage, RuleLine
from app.engine.service.battle.set_up import TABLE, TURNS, TableForm
from app.engine.service.forms import Entered, Field, FieldKind
from app.engine.service.offers import Address, Call, Offer
from app.engine.service.questions import Option
from app.engine.service.wording import listed
from app.ui import theme
from app.ui.asking import OptionButton
from app.ui.battle.alliances.pacts_sheet import PactsSheet
from app.ui.battle.alliances.table_sheet import AllianceTableSheet
from app.ui.battle.combat.attack_sheet import AttackSheet
from app.ui.battle.combat.tests_sheet import QuickTestSheet
from app.ui.battle.combat.tray_sheet import TraySheet
from app.ui.battle.scenarios.brief_sheet import BriefSheet
from app.ui.desk import Desk, opens
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.fields import Fields
from app.ui.kit.forms import drop_down, field, number_box, tick_box
from app.ui.kit.labels import Heading, Label, Line, tip
from app.ui.kit.layouts import clear, column, row
from app.ui.kit.panels import Medallion, Parchment
from app.ui.kit.unrolling import Unrolling
from app.ui.kit.warriors import ProfileStrip
from app.ui.sheets import PageSheet, entered_in, list_offers

__all__ = [
    "AllianceTableSheet",
    "AttackSheet",
    "BriefSheet",
    "EffectSheet",
    "EndSheet",
    "HealthSheet",
    "ModelSheet",
    "PactsSheet",
    "QuickTestSheet",
    "TableSheet",
    "TraySheet",
]


@opens(TableForm)
class TableSheet(PageSheet[TableForm]):
    def __init__(self, desk: Desk, address: Address[TableForm], page: TableForm) -> None:
        super().__init__(desk, address, page, width=980, cancel="Cancel")
        self._form = page
        fields = [each for each in page.fields if each.name != page.later]
        battle = Fields([each for each in fields if each.section not in (TURNS, TABLE)])
        self._turns = Fields([each for each in fields if each.section == TURNS])
        table = Fields([each for each in fields if each.section == TABLE])
        self._parts = battle, self._turns, table
        halves: tuple[tuple[Fields, ...], ...] = (battle,), (self._turns, table)
        if not page.later:
            halves = (battle, table), (self._turns,)
        self.body.addLayout(row(*((column(*half, None), 1) for half in halves), gap=28))
        editors = battle.editors | table.editors
        for each in (each for each in fields if each.kind is FieldKind.SEVERAL):
            boxes = editors[each.name].findChildren(QCheckBox)
            for box, option in zip(boxes, each.options, strict=True):
                box.setToolTip(tip(option.detail))
        first = editors[page.first]
        self.first_focus = first.findChild(QCheckBox) or first
        self._turns.edited.connect(self._offer_card_options)
        self._offer_card_options()
        for offer in page.offers:
            button = Button(offer.label, partial(self._call_off, offer), Emphasis.DANGER, height=34)
            self.buttons.insertWidget(0, button)
        for later in (each for each in page.fields if each.name == page.later):
            self.add_button(later.title, lambda: self._send(later=True))
        self.add_button(page.submit, self._send, Emphasis.GREEN)

    def _offer_card_options(self) -> None:
        system, *_ = self._turns.entered().values()
        for editor in list(self._turns.editors.values())[1:]:
            editor.setEnabled(system in self._form.with_cards)

    def _send(self, *, later: bool = False) -> None:
        entered = entered_in(self._parts) | {self._form.later: later}
        self.submit(self._form.filled(entered))

    def _call_off(self, offer: Offer) -> None:
        self.dismiss()
        if isinstance(offer.to, Call):
            words = "The battle was called off, with no result."
            self.desk.send(offer.to, then=lambda _: self.desk.say(words, ("Undo", self.desk.undo)))


class _RuleWords(Label):
    """A click opens the rule's entry."""

    def __init__(self, rule: RuleLine, desk: Desk) -> None:
        words = ": ".join(filter(None, (rule.offer.label, rule.text)))
        super().__init__(words, theme.body(15), theme.CARD_TEXT, wrap=True)
        self._offer, self._desk = rule.offer, desk
        if rule.offer.open:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._desk.take(self._offer)


@opens(ModelPage)
class ModelSheet(PageSheet[ModelPage]):
    def __init__(self, desk: Desk, address: Address[ModelPage], page: ModelPage) -> None:
        written = bool(page.cells or page.gear or page.rules)
        super().__init__(desk, address, page, width=1040 if written else 560)
        self._words, self._list = column(gap=5, margin=14), column(gap=6)
        parchment = Parchment(self._words)
        self.body.addLayout(row((parchment, 1), (column(self._list, None), 1), gap=14))
        parchment.setVisible(written)
        self.show_page()

    def show_page(self) -> None:
        page = self.page
        clear(self._words)
        if page.cells:
            self._words.addWidget(ProfileStrip(page.cells, 56))
        if page.gear:
            self._words.addWidget(Label(page.gear, theme.bold(16), theme.CARD_TEXT, wrap=True))
        for rule in page.rules:
            self._words.addWidget(_RuleWords(rule, self.desk))
        self._words.addStretch()
        self.first_focus = next(iter(list_offers(self, page.offers, self._list)), None)


@opens(EffectPage)
class EffectSheet(PageSheet[EffectPage]):
    def __init__(self, desk: Desk, address: Address[EffectPage], page: EffectPage) -> None:
        super().__init__(desk, address, page, width=560)
        self._rule = Label("", theme.body(16), theme.CARD_TEXT, wrap=True)
        self._picture, self._list = Medallion(page.card.colour, page.card.icon, 62), column(gap=6)
        face = row(column(self._picture, None), (self._rule, 1), gap=14, margin=14)
        self.body.addWidget(Parchment(face))
        self.body.addLayout(self._list)
        self.show_page()

    def show_page(self) -> None:
        card = self.page.card
        self._rule.setText(card.detail or card.line)
        self._picture.show_as(card.colour, card.icon)
        self.first_focus = next(iter(list_offers(self, self.page.offers, self._list)), None)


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
        Unrolling(self, self._lines(grid, page), at_once=max(28, page.first + 1))
        if page.names:
            first = self.first_focus = self._boxes[page.fields[2 * page.first].name]
            first.selectAll()
        self.add_button(page.submit, self._apply, Emphasis.GREEN)

    def _lines(self, grid: QGridLayout, page: HealthForm) -> Iterator[None]:
        tables: dict[str, QGridLayout] = {}
        for number, name in enumerate(page.names):
            pair = page.fields[2 * number : 2 * number + 2]
            if (side := pair[0].section) not in tables:
                down, across = divmod(len(tables), 2)
                grid.addLayout(column(tables.setdefault(side, _table(side)), None), down, across)
                grid.setColumnStretch(across, 1)
            table = tables[side]
            line = table.rowCount()
            table.addWidget(Line(name, theme.bold(17)), line, 0)
            for place, figure in enumerate(pair, 1):
                assert isinstance(figure.value, int)
                box = self._boxes[figure.name] = number_box(figure.value, figure.least, figure.most)
                box.setAccessibleName(figure.title)
                table.addWidget(box, line, place)
            yield

    def _apply(self) -> None:
        self.submit(self._form.filled({name: box.value() for name, box in self._boxes.items()}))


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
