"""Before a map campaign's first turn: more warbands, the map, and the settings that matter most."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.engine.service.campaign.parts import SetUp
from app.engine.service.campaign.set_up import CHOOSE_MAP
from app.engine.service.forms import Form
from app.engine.service.offers import Offer
from app.ui import theme
from app.ui.campaign.rows import OfferButtons
from app.ui.desk import Desk
from app.ui.kit.fields import Fields
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, clear, column
from app.ui.map_editor.chooser import MapChooser


class MapSetUp(QWidget):
    def __init__(self, desk: Desk, edited: Callable[[], object]) -> None:
        super().__init__()
        self._edited = edited
        self._form: Form | None = None
        self._fields = Fields(())
        self.chooser = MapChooser(desk)
        self.chooser.changed.connect(lambda chosen: desk.send(CHOOSE_MAP(chosen)))
        self._add, self._offers = OfferButtons(desk.take), OfferButtons(desk.take, height=30)
        self._settings, self._heading = (
            column(gap=5),
            Heading("House rules", "change them in Settings"),
        )
        self._house_rules = Label("", theme.body(15), theme.MUTED, wrap=True)
        lines = column(self._add, 6, self.chooser, self._settings, 6, self._offers, gap=5)
        self.setLayout(add(lines, self._heading, self._house_rules))

    def show_set_up(self, set_up: SetUp | None) -> None:
        self.setVisible(set_up is not None)
        if set_up is None:
            return
        self.chooser.follow_campaign()
        self._add.show_offers([set_up.add_warband])
        self._offers.show_offers(set_up.offers)
        self._heading.setVisible(bool(set_up.house_rules))
        self._house_rules.setText(set_up.house_rules)
        if set_up.settings and set_up.settings != self._form:
            self._form, self._fields = set_up.settings, Fields(set_up.settings.fields)
            self._fields.edited.connect(self._edited)
            clear(self._settings)
            add(self._settings, 6, Heading(self._form.title), self._fields)

    def completed(self, offer: Offer) -> Offer:
        """The green button carries the settings as they have been filled in."""
        if self._form and offer.to == self._form.call:
            return Offer(offer.label, self._form.filled(self._fields.entered()))
        return offer
