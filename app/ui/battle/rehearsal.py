"""Each model's card is painted once while the table waits, so that drawing it only copies it."""

from PySide6.QtCore import QTimer

from app.engine.service.battle.screen import BattlePage, battle_page
from app.ui.battle.centre import Centre
from app.ui.desk import Desk

_LULL_MS = 150
_MOST_MODELS = 48
"""About as many as `card_art` keeps the pictures of."""


class Rehearsal(QTimer):
    def __init__(self, desk: Desk, centre: Centre) -> None:
        super().__init__(centre, singleShot=True)
        self._desk, self._centre = desk, centre
        self._for: object = None
        self._battle = ""
        self._models: list[str] = []
        self.timeout.connect(self._paint_one)

    def follow(self, page: BattlePage) -> None:
        if (wanted := (page.battle, self._centre.size())) != self._for:
            self._for, self._battle = wanted, page.battle
            models = [model.id for side in page.sides for model in side.models]
            self._models = models if page.deck and len(models) <= _MOST_MODELS else []
        if self._models:
            self.start(_LULL_MS)

    def _paint_one(self) -> None:
        if self._models and self._centre.isVisible():
            self._for = self._battle, self._centre.size()
            page = self._desk.page(battle_page(self._battle, self._models.pop()))
            if isinstance(page, BattlePage) and page.chosen_card:
                self._centre.rehearse(page.chosen_card)
            self.start(0)
