"""The organiser's corrections. The table learns that one was made, and only those concerned
learn what it was.
"""

from app.engine.campaigns.corrections import report_correction
from app.engine.campaigns.fog_of_war.ground import (
    frozen_places,
    holder_of,
    march_of,
    on_land,
    open_links,
    phase_of,
    place_name,
    playing_band,
    stand,
    standing_at,
)
from app.engine.campaigns.fog_of_war.points import add_hatred, book_points
from app.engine.campaigns.fog_of_war.records import FogWarband, Holding, Order, Phase
from app.engine.campaigns.fog_of_war.resolution import carry_on
from app.engine.campaigns.fog_of_war.routes import refund_work, set_route
from app.engine.campaigns.names import name_of
from app.engine.city.records import link
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play


def _report(play: Play, what: str, reason: str, *concerned: str) -> None:
    play.report(Happened(text="The organiser made a correction."))
    report_correction(play, what, reason, audience=tuple(filter(None, concerned)))


def correct_holder(play: Play, place: str, warband: str, reason: str) -> None:
    """Give a location to a warband, or to `NOBODY`."""
    where, was = place_name(play, place), holder_of(play, place)
    if was == warband:
        raise Refusal(f"{where} is already held as you say.")
    if warband:
        play.put(Holding(id=place, warband=playing_band(play, warband).id))
    else:
        play.delete(play.get(Holding, place))
    holder = name_of(play, warband) if warband else "nobody"
    _report(play, f"{where} is held by {holder}", reason, was, warband)
    carry_on(play)


def correct_primary(play: Play, warband: str, place: str, reason: str) -> None:
    """Move a warband. It takes the place if that is empty, and its orders lapse."""
    playing_band(play, warband)
    where = place_name(play, place)
    if phase_of(play) is Phase.FIGHTS or play.get(FogWarband, warband).at in frozen_places(play):
        raise Refusal("Move a warband once its fights are over.")
    if place not in on_land(play) or standing_at(play, place):
        raise Refusal("Choose a place on land where no warband stands.")
    stand(play, warband, place)
    play.put(Holding(id=place, warband=holder_of(play, place) or warband))
    drop_order(play, warband)
    _report(play, f"{name_of(play, warband)} stands at {where}", reason, warband)


def drop_order(play: Play, warband: str) -> None:
    if order := play.find(Order, warband):
        if phase_of(play) is Phase.TRADING and order.work and not march_of(play, warband).battles:
            refund_work(play, warband, "the warband was moved")
        play.delete(order)


def correct_route(play: Play, one: str, other: str, reason: str) -> None:
    """Close the route between two places if it is open, and otherwise open it."""
    both = f"{place_name(play, one)} and {place_name(play, other)}"
    if one == other or not set(on_land(play)).issuperset((one, other)):
        raise Refusal("A route joins two different places on land.")
    is_open = link(one, other) not in open_links(play)
    set_route(play, one, other, is_open=is_open)
    what = f"the route between {both} is {'open' if is_open else 'closed'}"
    _report(play, what, reason, holder_of(play, one), holder_of(play, other))
    carry_on(play)


def adjust_points(play: Play, warband: str, points: int, hatred: int, reason: str) -> None:
    """Add points or take them away, without learning how many there are."""
    playing_band(play, warband)
    if not (points or hatred):
        raise Refusal("Give a number of points to add or take away.")
    what = f"{name_of(play, warband)} has {points:+} CP and {hatred:+} Hatred"
    _report(play, what, reason, warband)
    book_points(play, warband, points, f"Correction: {reason.strip()}")
    add_hatred(play, warband, hatred)
    carry_on(play)
