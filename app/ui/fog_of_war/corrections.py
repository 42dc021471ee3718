"""The forms for the games master's corrections. They show hidden facts."""

from PySide6.QtWidgets import QComboBox

from app.engine.campaigns.fog_of_war import corrections
from app.engine.campaigns.fog_of_war.ground import bands_playing, holder_of
from app.engine.campaigns.fog_of_war.points import points_of
from app.engine.campaigns.fog_of_war.records import FogWarband
from app.engine.campaigns.names import name_of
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
from app.ui.kit.layouts import row


def _who(state: State) -> QComboBox:
    return warband_box(state, [band.id for band in bands_playing(state)])


def _holder(state: State, subject: str) -> Form:
    place, bands = place_box(state, subject), bands_playing(state)
    holder = drop_down([("", "Nobody"), *((b.id, name_of(state, b.id)) for b in bands)])
    follow(place, lambda id_: holder.setCurrentIndex(holder.findData(holder_of(state, id_))))
    return Form(
        row((field("Location", place), 1), (field("Held by", holder), 1)),
        lambda play, why: corrections.correct_holder(
            play, place.currentData(), holder.currentData(), why
        ),
    )


def _primary(state: State, subject: str) -> Form:
    who, place = _who(state), place_box(state)
    follow(who, lambda id_: place.setCurrentIndex(place.findData(state.get(FogWarband, id_).at)))
    return Form(
        row((field("Warband", who), 1), (field("Stands at", place), 1)),
        lambda play, why: corrections.correct_primary(
            play, who.currentData(), place.currentData() or "", why
        ),
    )


def _points(state: State, subject: str) -> Form:
    who, points, hatred = _who(state), number_box(0, 0, 99_999), number_box(0, 0, 9_999)
    follow(who, lambda id_: points.setValue(points_of(state, id_)))
    follow(who, lambda id_: hatred.setValue(state.get(FogWarband, id_).hatred))
    return Form(
        row((field("Warband", who), 1), field("Campaign points", points), field("Hatred", hatred)),
        lambda play, why: corrections.correct_points(
            play, who.currentData(), points.value(), hatred.value(), why
        ),
    )


def _route(state: State, subject: str) -> Form:
    one, other = place_box(state, subject), place_box(state)
    return Form(
        row((field("Open or close the route from", one), 1), (field("To", other), 1)),
        lambda play, why: corrections.correct_route(
            play, one.currentData(), other.currentData(), why
        ),
    )


CORRECTIONS: dict[str, Correction] = {
    "Holder": _holder,
    "Primary": _primary,
    "Points": _points,
    "Route": _route,
    "Treasury": treasury_form,
}
