"""The forms for the organiser's Turf War corrections."""

from PySide6.QtWidgets import QComboBox

from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war import corrections
from app.engine.campaigns.turf_war.mission_deck import AT_A_RIVAL, AT_A_STREET, DECK
from app.engine.campaigns.turf_war.records import Tunnel, TurfWarband
from app.engine.campaigns.turf_war.streets import held_by, holder_of, is_razed, pins_owned
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State
from app.ui.campaign.corrections import (
    Correction,
    Form,
    follow,
    place_box,
    treasury_form,
    warband_box,
)
from app.ui.kit.forms import drop_down, field, number_box
from app.ui.kit.layouts import column, row

_RAZED = "razed"


def _band_box(state: State, current: str) -> QComboBox:
    return warband_box(state, [band.id for band in state.all(TurfWarband)], current)


def _refill(box: QComboBox, options: list[tuple[str, str]], current: str = "") -> None:
    box.clear()
    for id_, label in options:
        box.addItem(label, id_)
    box.setCurrentIndex(max(0, box.findData(current)))


def _holder(state: State, subject: str) -> Form:
    street = place_box(state, subject)
    bands = [(band.id, name_of(state, band.id)) for band in state.all(TurfWarband)]
    holder = drop_down([*bands, ("", "Nobody"), (_RAZED, "Nobody: it is razed")])

    def fill(id_: str) -> None:
        now = _RAZED if is_razed(state, id_) else holder_of(state, id_)
        holder.setCurrentIndex(holder.findData(now))

    def correct(play: Play, why: str) -> None:
        if holder.currentData() == _RAZED:
            corrections.correct_razed(play, street.currentData(), why)
        else:
            corrections.correct_holder(play, street.currentData(), holder.currentData(), why)

    follow(street, fill)
    return Form(row((field("Street", street), 1), (field("Held by", holder), 1)), correct)


def _camp(state: State, subject: str) -> Form:
    who, street = _band_box(state, subject), drop_down([])

    def fill(warband: str) -> None:
        held = [(id_, state.one(City).place(id_).title) for id_ in held_by(state, warband)]
        _refill(street, held, state.get(TurfWarband, warband).camp)

    def correct(play: Play, why: str) -> None:
        if not street.count():
            raise Refusal(f"{who.currentText()} holds no street. Correct a street's holder first.")
        corrections.correct_camp(play, who.currentData(), street.currentData(), why)

    follow(who, fill)
    return Form(row((field("Warband", who), 1), (field("Camps in", street), 1)), correct)


def _tunnel(state: State, subject: str) -> Form:
    who, way = _band_box(state, subject), tunnel_box(state.one(City))

    def fill(warband: str) -> None:
        tunnel = state.find(Tunnel, warband)
        way.setCurrentIndex(max(0, way.findData(tunnel.exits[0] if tunnel else "")))

    def correct(play: Play, why: str) -> None:
        corrections.correct_tunnel(play, who.currentData(), way.currentData(), why)

    follow(who, fill)
    return Form(row((field("Warband", who), 1), (field("Tunnel to", way), 1)), correct)


def tunnel_box(city: City) -> QComboBox:
    return drop_down([("", "No tunnel"), *((way, city.place(way).title) for way in city.sewers)])


def _flag(state: State, subject: str) -> Form:
    who, street = _band_box(state, subject), place_box(state)
    change = drop_down([("plant", "Is planted"), ("remove", "Is taken down")])

    def correct(play: Play, why: str) -> None:
        planted = change.currentData() == "plant"
        corrections.correct_flag(play, who.currentData(), street.currentData(), planted, why)

    fields = field("Warband", who), field("Street", street), field("Their flag there", change)
    return Form(row(*((each, 1) for each in fields)), correct)


def _pins(state: State, subject: str) -> Form:
    who, owned = _band_box(state, subject), number_box(0, 0, 999)
    follow(who, lambda warband: owned.setValue(pins_owned(state, warband)))
    return Form(
        row((field("Warband", who), 1), field("Pins owned, on the map and off it", owned)),
        lambda play, why: corrections.correct_pins(play, who.currentData(), owned.value(), why),
    )


def _points(state: State, subject: str) -> Form:
    who, vp = _band_box(state, subject), number_box(1, -999, 999)
    return Form(
        row((field("Warband", who), 1), field("VP to add, or below 0 to take away", vp)),
        lambda play, why: corrections.award_points(play, who.currentData(), vp.value(), why),
    )


def _mission(state: State, subject: str) -> Form:
    """It starts blank: showing the present mission would give it away."""
    cards = {card.id: card for card in DECK.read(state).missions}
    who, card = _band_box(state, subject), drop_down((c.id, c.name) for c in cards.values())
    target, progress = drop_down([]), number_box(0, 0, 0)

    def fill(id_: str) -> None:
        options = []
        if cards[id_].goal in AT_A_RIVAL:
            options = [(band.id, name_of(state, band.id)) for band in state.all(TurfWarband)]
        elif cards[id_].goal in AT_A_STREET:
            options = [(place.id, place.title) for place in state.one(City).places]
        _refill(target, [("", "At random" if options else "None"), *options])
        target.setEnabled(bool(options))
        progress.setMaximum(max(0, cards[id_].count - 1))
        progress.setEnabled(cards[id_].count > 1)

    def correct(play: Play, why: str) -> None:
        corrections.correct_mission(
            play,
            who.currentData(),
            card.currentData() or "",
            why,
            target=target.currentData(),
            progress=progress.value(),
        )

    if cards:
        follow(card, fill)
    return Form(
        column(
            row((field("Warband", who), 1), (field("New mission", card), 1)),
            row((field("Target", target), 1), (field("Progress so far", progress), 1)),
        ),
        correct,
    )


CORRECTIONS: dict[str, Correction] = {
    "Holder": _holder,
    "Camp": _camp,
    "Pins": _pins,
    "Points": _points,
    "Gold": treasury_form,
    "Mission": _mission,
    "Tunnel": _tunnel,
    "Flag": _flag,
}
