"""One model or one table effect in full, with what can be done about it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from app.engine.service.battle.effects import EffectPage
from app.engine.service.battle.models import ModelPage, RuleLine
from app.engine.service.offers import Address
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit.labels import Label
from app.ui.kit.layouts import clear, column, row
from app.ui.kit.panels import Medallion, Parchment
from app.ui.kit.warriors import ProfileStrip
from app.ui.sheets import PageSheet, list_offers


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
