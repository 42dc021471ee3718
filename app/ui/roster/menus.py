"""A page of offers as a menu that drops from whatever was clicked."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from app.engine.service.offers import Address, Menu, Offer
from app.engine.service.roster.gear import same_gear_menu, takers_menu
from app.ui.desk import Desk
from app.ui.kit.labels import literal, tip

_SUBMENUS = (takers_menu.name, same_gear_menu.name)


def _fill(desk: Desk, menu: QMenu, offers: Iterable[Offer]) -> None:
    menu.setToolTipsVisible(True)
    parted = False
    for offer in offers:
        label = literal(offer.label if len(offer.label) < 60 else f"{offer.label[:58]}…")
        if offer.danger and not parted:
            parted = bool(menu.addSeparator())
        if isinstance(offer.to, Address) and offer.to.page in _SUBMENUS:
            _fill(desk, menu.addMenu(label), desk.page(offer.to).offers)
        else:
            action = menu.addAction(label)
            action.setToolTip(tip(offer.detail))
            action.triggered.connect(lambda *_, taken=offer: desk.take(taken))


def pop_up(desk: Desk, offers: Iterable[Offer], anchor: QWidget, at: QPoint | None = None) -> None:
    """The menu outlives its anchor, which the chosen offer may well remove."""
    menu = QMenu(anchor.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    _fill(desk, menu, offers)
    menu.popup(at or anchor.mapToGlobal(anchor.rect().bottomLeft()))


def drop_menu(desk: Desk, offer: Offer, anchor: QWidget) -> None:
    """One with nothing in it for this seat is opened as a sheet, to be read."""
    page = desk.page(offer.to) if isinstance(offer.to, Address) else None
    if isinstance(page, Menu) and page.offers:
        pop_up(desk, page.offers, anchor)
    else:
        desk.take(offer)
