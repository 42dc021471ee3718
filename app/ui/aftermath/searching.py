"""The sheet on which a hero picks what to look for."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from app.engine.aftermath.rare_items import (
    character_odds,
    rare_offers,
    search,
    search_odds,
    search_trial,
    seek_character,
    special_characters,
)
from app.engine.aftermath.scene import bearing
from app.engine.warbands.gear import item_text
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import Warrior
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Pressable
from app.ui.kit.forms import text_box
from app.ui.kit.labels import Heading, tip
from app.ui.kit.layouts import column, scrolling
from app.ui.kit.sheets import Sheet


class _Ware(Pressable):
    def __init__(
        self, name: str, about: str, price: str, dear: bool, odds: float, run: Callable[[], object]
    ) -> None:
        super().__init__(name, run)
        self.about, self._price, self._dear, self._odds = about, price, dear, odds
        self.setAccessibleDescription(f"{about} {price}, found {odds:.0%} of the time")
        self.setToolTip(tip(about))
        self.setFixedHeight(48)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        brush.draw_box(painter, box, theme.RAISED, theme.RULE)
        words = QRectF(12, 4, box.width() - 210, 22)
        brush.draw_text(painter, words, self.caption, theme.bold(17), smallest=13)
        brush.draw_text(painter, words.translated(0, 19), self.about, theme.body(14), theme.MUTED)
        ink = theme.BLOOD_ON_DARK if self._dear else theme.GOLD
        price = QRectF(box.right() - 194, 0, 120, box.height())
        brush.draw_text(painter, price, self._price, theme.bold(16), ink, brush.RIGHT, smallest=13)
        odds, ink = box.adjusted(0, 0, -12, 0), theme.TEXT if self._odds else theme.FAINT
        brush.draw_text(painter, odds, f"{self._odds:.0%}", theme.figures(19), ink, brush.RIGHT)


class SearchSheet(Sheet):
    def __init__(self, desk: Desk, hero: Warrior) -> None:
        state, purse = desk.state, gold(desk.state, hero.warband)
        note = f"One roll, with the chance shown. The treasury holds {purse} gc."
        note += bearing(search_trial(state, hero).tally)
        super().__init__(f"What does {hero.name} look for?", note, width=720)

        def look(action: Callable[..., object], *args: object) -> None:
            self.dismiss()
            desk.act(action, hero.warband, hero.id, *args, show_dice=False)

        self._items = [
            _Ware(
                offer.name,
                f"Rare {offer.rarity}. {item_text(offer.item)}",
                offer.price if offer.item.is_upgrade else f"{offer.price} gc",
                offer.least > purse,
                search_odds(state, hero, offer),
                partial(look, search, offer.item.id, offer.brace),
            )
            for offer in rare_offers(state, hero.warband)
        ]
        self._people = [
            _Ware(
                person.name,
                f"Rating {person.rating}. {person.profile}",
                f"{person.cost} gc",
                person.cost > purse,
                character_odds(state, hero),
                partial(look, seek_character, person.id),
            )
            for person in special_characters(state, hero.warband)
        ]
        self._filter = self.first_focus = text_box(hint="Search rare items and special characters")
        self._filter.textChanged.connect(self._narrow)
        self._filter.returnPressed.connect(self._take_only)
        people = [Heading("Special characters"), *self._people] if self._people else []
        wares = scrolling(column(Heading("Rare items"), *self._items, *people, None, gap=4))
        wares.setFixedHeight(390)
        self.body.addWidget(self._filter)
        self.body.addWidget(wares)

    def _narrow(self, text: str) -> None:
        for ware in (*self._items, *self._people):
            ware.setVisible(text.strip().casefold() in ware.caption.casefold())

    def _take_only(self) -> None:
        shown = [ware for ware in (*self._items, *self._people) if not ware.isHidden()]
        if len(shown) == 1:
            shown[0].click()
