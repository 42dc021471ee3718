"""One player's hand on the map: where to start, where to move, and which route to work on."""

from app.engine.campaigns.fog_of_war import arrivals
from app.engine.campaigns.fog_of_war.choices import answer_attack
from app.engine.campaigns.fog_of_war.ground import is_npc, on_land, phase_of, place_name
from app.engine.campaigns.fog_of_war.orders import give_order, objection_to
from app.engine.campaigns.fog_of_war.records import (
    Arrival,
    FogWarband,
    Order,
    Phase,
    Status,
    Work,
)
from app.engine.campaigns.fog_of_war.sight import sight_of
from app.engine.play import Calendar, Play
from app.engine.service.campaign.overlay import PinStyle
from app.engine.service.campaign.parts import Focus, Placement, Tool
from app.engine.service.campaign.seating import own_warband, subject_of
from app.engine.service.commands import command
from app.engine.service.offers import Menu, Offer, badge_of
from app.engine.service.pages import Look, page
from app.engine.state import State, in_order
from app.engine.warbands.records import Warband
from app.engine.wording import listed

TOOLS = {Tool.MOVE: "Move", Tool.OPEN: "Open route", Tool.CLOSE: "Close route"}
_DEEDS = {Tool.MOVE: "Move to", Tool.OPEN: "Open a route to", Tool.CLOSE: "Close the route to"}


def order_of(state: State, warband: str) -> Order:
    return state.find(Order, warband) or Order(id=warband)


def _amended(order: Order, tool: Tool, place: str) -> Order:
    if tool not in (Tool.OPEN, Tool.CLOSE):
        return order.but(move=place, work=None)
    return order.but(work=Work(to=place, open=tool is Tool.OPEN))


def plan_march(play: Play, warband: str, tool: Tool, place: str) -> None:
    """Change the move or the route work of a warband's order, and keep the rest."""
    give_order(play, _amended(order_of(play, warband), tool, place))


def stay_and_loot(play: Play, warband: str) -> None:
    give_order(play, Order(id=warband))


def choose_start(
    play: Play, warband: str, settlement: str = "", choices: tuple[str, ...] = (), mooring: str = ""
) -> None:
    arrival = Arrival(id=warband, settlement=settlement, choices=choices, mooring=mooring)
    arrivals.choose_arrival(play, arrival)


PLAN_MARCH = command(plan_march, about=Warband, private=True, occasion=["warband"])
STAY_AND_LOOT = command(stay_and_loot, about=Warband, private=True)
CHOOSE_START = command(choose_start, about=Warband, private=True, occasion=["warband"])
ANSWER_ATTACK = command(
    answer_attack, about=Warband, private=True, far_reaching=True, occasion=["warband"]
)


def _orders_open(state: State, warband: str) -> bool:
    return bool(warband) and phase_of(state) is Phase.ORDERS and not is_npc(state, warband)


def is_moving(state: State, warband: str) -> bool:
    band = state.find(FogWarband, warband)
    return _orders_open(state, warband) and band is not None and band.status is Status.ACTIVE


def is_arriving(state: State, warband: str) -> bool:
    return _orders_open(state, warband) and state.find(FogWarband, warband) is None


def tool_of(focus: Focus) -> Tool:
    return focus.tool if focus.tool in TOOLS else Tool.MOVE


def _origin(state: State, warband: str, tool: Tool) -> str:
    at = state.get(FogWarband, warband).at
    return at if tool is Tool.MOVE else order_of(state, warband).move or at


def _offer(state: State, warband: str, tool: Tool, place: str) -> Offer | None:
    order = _amended(order_of(state, warband), tool, place)
    if place == _origin(state, warband, tool) or objection_to(state, order):
        return None
    return Offer(f"{_DEEDS[tool]} {place_name(state, place)}", PLAN_MARCH(warband, tool, place))


def placement(look: Look, focus: Focus) -> Placement | None:
    state, warband, tool = look.state, own_warband(look), tool_of(focus)
    if not is_moving(state, warband):
        return None
    places = on_land(state) if tool is Tool.OPEN else sight_of(state, warband).visible
    offers = ((p, _offer(state, warband, tool, p)) for p in sorted(places, key=in_order))
    return Placement(
        subject=subject_of(state, tool, warband),
        badge=badge_of(state, warband),
        offers={place: offer for place, offer in offers if offer},
        attempt=PLAN_MARCH.begun(warband=warband, tool=tool),
        chosen=order_of(state, warband).move if tool is Tool.MOVE else "",
        style=PinStyle.PRIMARY,
        origin=_origin(state, warband, tool),
        tethered=True,
        refusal="No way to" if tool is Tool.MOVE else "No work on a route to",
    )


def objection(look: Look, focus: Focus, place: str) -> str:
    state, warband = look.state, own_warband(look)
    if not is_moving(state, warband):
        return ""
    return objection_to(state, _amended(order_of(state, warband), tool_of(focus), place))


def offers_at(look: Look, place: str) -> list[Offer]:
    state, warband = look.state, own_warband(look)
    order = order_of(state, warband)
    tools = [t for t in TOOLS if is_moving(state, warband) and _amended(order, t, place) != order]
    if order.move == place:
        return []
    return [offer for tool in tools if (offer := _offer(state, warband, tool, place))]


def starts(state: State, warband: str) -> dict[str, Offer]:
    """What choosing each lit place does. A way in that is chosen comes first."""
    if not is_arriving(state, warband):
        return {}
    found = {}
    for place in arrivals.moorings_for(state, warband):
        label, detail = f"A ship at {place_name(state, place)}", "On board, and the ship is yours"
        found[place] = Offer(label, CHOOSE_START(warband, mooring=place), detail, "anchor")
    for place in arrivals.inner_starts(state, warband):
        call, detail = CHOOSE_START(warband, choices=(place,)), "Inside the walls, and yours"
        found[place] = Offer(f"Start at {place_name(state, place)}", call, detail, "tower-flag")
    for place in arrivals.open_settlements(state, warband):
        ways = [place_name(state, entry) for entry in arrivals.entry_points(state, place)]
        label, detail = f"Start from {place_name(state, place)}", f"By {listed(ways, 'or')}"
        found[place] = Offer(label, CHOOSE_START(warband, place), detail, "boot-prints")
    chosen = state.find(Arrival, warband)
    if chosen and chosen.settlement and state.one(Calendar).turn == 1:
        for place in arrivals.entry_points(state, chosen.settlement):
            call = CHOOSE_START(warband, chosen.settlement, (place, *chosen.choices))
            found[place] = Offer(f"Try {place_name(state, place)} first", call, icon="upgrade")
    return found


def forbidden_starts(state: State, warband: str) -> dict[str, Offer]:
    """The engine's refusal of one says why, and carries the override."""
    by_road = arrivals.settlements(state)
    return {
        place: Offer(
            "Try to start here",
            CHOOSE_START(warband, place)
            if place in by_road
            else CHOOSE_START(warband, "", (place,)),
        )
        for place in (on_land(state) if is_arriving(state, warband) else ())
    }


@page(about=Warband, private=True)
def starts_page(look: Look, warband: str) -> Menu:
    return Menu(title="Where do you start?", offers=tuple(starts(look.state, warband).values()))
