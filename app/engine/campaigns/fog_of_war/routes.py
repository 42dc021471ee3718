"""Opening and closing routes, in place of looting."""

from collections.abc import Collection

from app.engine.campaigns.fog_of_war.ground import (
    beside,
    holder_of,
    on_land,
    open_links,
    place_name,
)
from app.engine.campaigns.fog_of_war.known_maps import KnownMap
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.points import book_points
from app.engine.campaigns.fog_of_war.records import FogWarband, Route, Work
from app.engine.campaigns.names import name_of
from app.engine.city.crossings import obstacle
from app.engine.city.records import City, Link, link
from app.engine.play import Play
from app.engine.state import State

WORK_PRICE = 1


def hindrance(
    state: State,
    start: str,
    work: Work,
    routes: Collection[Link],
    surveyed: Collection[str],
) -> str:
    """Why the work cannot be done, or "". `routes` are all that there are at `surveyed` places."""
    ends, city = link(start, work.to), state.one(City)
    both = f"{place_name(state, start)} and {place_name(state, work.to)}"
    if not work.open:
        if ends not in routes:
            return f"No known route joins {both}."
        last = [end for end in ends if end in surveyed and len(beside(routes, end)) == 1]
        return f"That is the last route of {place_name(state, last[0])}." if last else ""
    if ends in routes:
        return f"A route already joins {both}."
    crossed = obstacle(city, routes, *ends)
    return f"A route between {both} would cross {crossed}." if crossed else ""


def hindrance_on(state: State, chart: KnownMap, start: str, work: Work) -> str:
    """As far as one warband can tell."""
    return hindrance(state, start, work, chart.routes, chart.ground)


def refund_work(play: Play, warband: str, why: str) -> None:
    book_points(play, warband, WORK_PRICE, "Route work refunded")
    text = f"The route work of {name_of(play, warband)} came to nothing: {why}."
    tell(play, Deed.REFUNDED, text, warband)


def finish_work(play: Play, warband: str, work: Work) -> None:
    """Change the map, unless something in the fog is in the way."""
    start = play.get(FogWarband, warband).at
    truth = open_links(play), on_land(play)
    if not work.insisted and hindrance(play, start, work, *truth):
        refund_work(play, warband, "something unseen was in the way")
        return
    ends = set_route(play, start, work.to, is_open=work.open)
    both = f"{place_name(play, start)} and {place_name(play, work.to)}"
    deed = Deed.OPENED if work.open else Deed.CLOSED
    tell(play, deed, f"{name_of(play, warband)} {deed} the route between {both}.", warband)
    if neighbours := {holder_of(play, end) for end in ends} - {"", warband}:
        tell(play, deed, f"Someone {deed} the route between {both}.", *sorted(neighbours))


def set_route(play: Play, one: str, other: str, *, is_open: bool) -> Link:
    ends = link(one, other)
    return play.put(Route(id="-".join(ends), ends=ends, open=is_open)).ends
