"""Opening and closing routes, in place of looting."""

import math
from collections.abc import Collection
from itertools import combinations

from app.engine.campaigns.fog_of_war.ground import (
    beside,
    holder_of,
    on_land,
    open_links,
    place_name,
)
from app.engine.campaigns.fog_of_war.known_maps import KnownMap
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.points import spend_points
from app.engine.campaigns.fog_of_war.records import FogWarband, Route, Work
from app.engine.campaigns.names import name_of
from app.engine.city.paths import crossed_routes, crosses_river, linked_to, obstacle
from app.engine.city.records import City, Link, PlaceKind, link
from app.engine.play import Play
from app.engine.state import NOBODY, State

WORK_PRICE = 1
VARIED = 5
"""One in so many of the routes between a new campaign's streets goes, and as many appear."""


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
    spend_points(play, warband, -WORK_PRICE, "Route work refunded")
    text = f"The route work of {name_of(play, warband)} came to nothing: {why}."
    tell(play, Deed.REFUNDED, text, warband)


def finish_work(play: Play, warband: str, work: Work) -> None:
    """Change the map, unless something in the fog is in the way."""
    start = play.get(FogWarband, warband).at
    truth = open_links(play), on_land(play)
    if not work.insisted and hindrance(play, start, work, *truth):
        refund_work(play, warband, "something unseen was in the way")
        return
    change_route(play, warband, start, work.to, is_open=work.open)


def change_route(play: Play, warband: str, one: str, other: str, *, is_open: bool) -> None:
    ends = set_route(play, one, other, is_open=is_open)
    both = f"{place_name(play, one)} and {place_name(play, other)}"
    deed = Deed.OPENED if is_open else Deed.CLOSED
    tell(play, deed, f"{name_of(play, warband)} {deed} the route between {both}.", warband)
    if neighbours := {holder_of(play, end) for end in ends} - {NOBODY, warband}:
        tell(play, deed, f"Someone {deed} the route between {both}.", *sorted(neighbours))


def set_route(play: Play, one: str, other: str, *, is_open: bool) -> Link:
    ends = link(one, other)
    return play.put(Route(id="-".join(ends), ends=ends, open=is_open)).ends


def vary_routes(play: Play) -> None:
    """Make the printed map no guide to the city. Ways in, bridges and last routes stay."""
    city, chance = play.one(City), play.chance("fog/routes")
    streets, unbridged = {p.id for p in city.of_kind(PlaceKind.STREET)}, city.but(links=())
    links = set(open_links(play))
    inner = sorted(ends for ends in links if streets.issuperset(ends))

    def length(ends: Link) -> float:
        return math.dist(city.place(ends[0]).at, city.place(ends[1]).at)

    gone: list[Link] = []
    for ends in chance.sample(inner, len(inner)):
        if len(gone) == len(inner) // VARIED:
            break
        rest = links - {ends}
        if (
            all(len(beside(rest, end)) > 1 for end in ends)
            and not crosses_river(unbridged, *ends)
            and ends[1] in linked_to(rest, ends[0])
        ):
            links = rest
            gone.append(ends)
    longest = max(map(length, inner), default=0)
    pairs = {link(*pair) for each in streets for pair in combinations(city.neighbours(each), 2)}
    near = sorted(ends for ends in pairs if streets.issuperset(ends) and length(ends) <= longest)
    new: list[Link] = []
    for ends in chance.sample(near, len(near)):
        if len(new) < len(gone) and not (
            city.touches(*ends) or crosses_river(city, *ends) or crossed_routes(city, links, *ends)
        ):
            links.add(ends)
            new.append(ends)
    play.put_all(
        Route(id="-".join(ends), ends=ends, open=ends in new, barricade=False)
        for ends in (*gone, *new)
    )
