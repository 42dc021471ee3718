"""The organiser's sheet for putting a fact right, with a reason."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QComboBox, QLayout

from app.engine.campaigns.corrections import correct_treasury
from app.engine.city.records import City, in_order
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.records import Warband
from app.ui.campaign.acting import ActingSheet
from app.ui.desk import Desk
from app.ui.kit.buttons import Look, Segments
from app.ui.kit.forms import drop_down, field, number_box, text_box
from app.ui.kit.layouts import add, clear, column, row


@dataclass(frozen=True)
class Form:
    fields: QLayout
    correct: Callable[[Play, str], object]
    """The action, given the reason. It reads the fields."""


Correction = Callable[[State, str], Form]
"""Builds a form, starting from a subject: the id of a warband or a place, or ""."""


class CorrectionSheet(ActingSheet):
    def __init__(
        self, desk: Desk, corrections: Mapping[str, Correction], start: str = "", subject: str = ""
    ) -> None:
        note = "Everything played since stands. The chronicle records the change and its reason."
        super().__init__(desk, "Put something right", note, width=620)
        self._corrections = list(corrections.values())
        first = list(corrections).index(start) if start else 0
        self.kinds = Segments(list(corrections), first)
        self.kinds.chosen.connect(self._show)
        self.reason = text_box(hint="Why")
        self._fields = column()
        add(self.body, self.kinds, self._fields, field("Reason", self.reason))
        self.add_button("Correct it", self._apply, Look.GREEN)
        self._show(first, subject)

    def _show(self, index: int, subject: str = "") -> None:
        clear(self._fields)
        self._form = self._corrections[index](self.desk.state, subject)
        self._fields.addLayout(self._form.fields)
        self.complain("")

    def _apply(self) -> None:
        self.act(lambda play: self._form.correct(play, self.reason.text()))


def warband_box(state: State, warbands: Sequence[str], current: str = "") -> QComboBox:
    return drop_down(((id_, state.get(Warband, id_).name) for id_ in warbands), current)


def place_box(state: State, current: str = "") -> QComboBox:
    places = sorted(state.one(City).places, key=lambda place: in_order(place.id))
    return drop_down(((place.id, place.title) for place in places), current)


def follow(box: QComboBox, fill: Callable[[str], object]) -> None:
    """Fill other fields from a drop-down's choice, now and whenever it changes."""
    box.currentIndexChanged.connect(lambda: fill(box.currentData()))
    fill(box.currentData())


def treasury_form(state: State, subject: str) -> Form:
    who = warband_box(state, [warband.id for warband in state.all(Warband)], subject)
    crowns, wyrdstone = number_box(0, -99_999, 999_999), number_box(0, 0, 9_999)

    def fill(warband: str) -> None:
        crowns.setValue(gold(state, warband))
        wyrdstone.setValue(shards(state, warband))

    follow(who, fill)
    return Form(
        row((field("Warband", who), 1), field("Gold crowns", crowns), field("Shards", wyrdstone)),
        lambda play, why: correct_treasury(
            play, who.currentData(), crowns.value(), wyrdstone.value(), why
        ),
    )
