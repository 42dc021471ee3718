"""The orders that players send through a chat between club nights."""

from functools import partial

from app.engine.campaigns.fog_of_war.arrivals import (
    arrival_at_random,
    choose_arrival,
    settlements,
)
from app.engine.campaigns.fog_of_war.choices import answer_attack
from app.engine.campaigns.fog_of_war.ground import is_first_turn, is_npc, phase_of
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.orders import give_order, objection_to, require_orders_open
from app.engine.campaigns.fog_of_war.records import (
    Arrival,
    FogWarband,
    Matter,
    Order,
    PendingChoice,
    Phase,
    Work,
)
from app.engine.campaigns.fog_of_war.trips import fit_to_travel
from app.engine.campaigns.names import name_of
from app.engine.campaigns.pasted_orders import Chat, PastedOrder
from app.engine.campaigns.secrecy import objection
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State

_RANKS = ("first", "second", "third")


def _give(play: Play, order: PastedOrder) -> None:
    """Whether it is legal is a secret, so a line is refused only for what anyone could tell."""
    warband, steps = order.warband, dict(order.steps)
    if is_npc(play, warband):
        raise Refusal(f"{name_of(play, warband)} is an NPC warband, and takes no orders.")
    if call := play.find(PendingChoice, warband):
        _answer(play, call, steps)
        return
    require_orders_open(play)
    if play.find(FogWarband, warband) is None:
        _arrive(play, warband, steps)
    else:
        _order(play, warband, steps)


def _answer(play: Play, call: PendingChoice, steps: dict[str, str]) -> None:
    if call.matter is Matter.GROUPING:
        raise Refusal("Its player must make this choice on the map.")
    _only(steps, "defend", "stay")
    place = steps.get("defend", "")
    if reason := objection(play, partial(answer_attack, warband=call.id, place=place)):
        text = f"The order that {name_of(play, call.id)} sent came to nothing. {reason}"
        tell(play, Deed.LAPSED, text, call.id)
    answer_attack(play, call.id, "" if reason else place)


def _arrive(play: Play, warband: str, steps: dict[str, str]) -> None:
    _only(steps, "move", "moor", *_RANKS)
    place = steps.get("move", "")
    by_road = place in settlements(play)
    ranked = tuple(steps[rank] for rank in _RANKS if rank in steps)
    arrival = Arrival(
        id=warband,
        settlement=place if by_road else "",
        choices=ranked if by_road or not place else (place,),
        mooring=steps.get("moor", ""),
    )
    reason = objection(play, partial(choose_arrival, arrival=arrival))
    choose_arrival(play, arrival_at_random(play, warband) if reason else arrival)
    play.put(play.get(Arrival, warband).but(lapsed=reason))


def _order(play: Play, warband: str, steps: dict[str, str]) -> None:
    _only(steps, "move", "stay", "open", "close", "shop")
    if {"move", "stay"} <= steps.keys() or {"open", "close"} <= steps.keys():
        raise Refusal("It gives two orders that exclude each other.")
    works = (Work(to=steps[v], open=v == "open") for v in ("open", "close") if v in steps)
    shoppers = fit_to_travel(play, warband)[:1] if "shop" in steps else ()
    order = Order(
        id=warband,
        move=steps.get("move", ""),
        work=next(works, None),
        shoppers=tuple(hero.id for hero in shoppers),
        market=steps.get("shop", ""),
    )
    reason = objection_to(play, order)
    give_order(play, Order(id=warband) if reason else order)
    play.put(play.get(Order, warband).but(lapsed=reason))


def _has_ordered(state: State, warband: str) -> bool:
    given = state.find(Order, warband) or state.find(Arrival, warband)
    return phase_of(state) is Phase.ORDERS and given is not None


def _examples(state: State) -> tuple[str, ...]:
    if is_first_turn(state):
        return "start Sigmarhaven, first 41, second 48", "start The Rock", "moor 50"
    return "move 17", "stay, close 5, shop Brigandsburg", "defend 24"


def _only(steps: dict[str, str], *verbs: str) -> None:
    if stray := [verb for verb in steps if verb not in verbs]:
        raise Refusal(f"“{stray[0]}” is not an order that the warband can give now.")


CHAT = Chat(
    words={
        "move": "move moves go goes march marches attack attacks start starts",
        "stay": "stay stays hold holds loot loots pass",
        "open": "open opens",
        "close": "close closes barricade barricades",
        "shop": "shop shops recruit recruits",
        "defend": "defend defends rush rushes",
        "first": "first",
        "second": "second",
        "third": "third",
        "moor": "moor moors",
    },
    usual="move",
    alone=frozenset({"stay"}),
    give=_give,
    examples=_examples,
    sealed=_has_ordered,
)
