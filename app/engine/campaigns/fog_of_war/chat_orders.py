"""The orders that players send through a chat between club nights."""

from app.engine.campaigns.fog_of_war.arrivals import (
    choose_arrival,
    settlements,
)
from app.engine.campaigns.fog_of_war.choices import answer_attack
from app.engine.campaigns.fog_of_war.ground import is_npc
from app.engine.campaigns.fog_of_war.orders import give_order
from app.engine.campaigns.fog_of_war.records import (
    Arrival,
    FogWarband,
    Matter,
    Order,
    PendingChoice,
    Work,
)
from app.engine.campaigns.fog_of_war.trips import fit_to_travel
from app.engine.campaigns.names import name_of
from app.engine.campaigns.pasted_orders import Chat, PastedOrder
from app.engine.errors import Refusal
from app.engine.play import Play

_RANKS = ("first", "second", "third")


def _give(play: Play, order: PastedOrder) -> None:
    """A refusal that quoted the warband's secrets would show them to whoever pastes."""
    if is_npc(play, order.warband):
        raise Refusal(f"{name_of(play, order.warband)} is an NPC warband, and takes no orders.")
    try:
        _carry_out(play, order.warband, dict(order.steps))
    except Refusal as refusal:
        if not refusal.rule:
            raise
        reason = f"It breaks the rule “{refusal.rule}”. Its player can see why on the map."
        raise Refusal(reason, refusal.rule) from refusal


def _carry_out(play: Play, warband: str, steps: dict[str, str]) -> None:
    if call := play.find(PendingChoice, warband):
        if call.matter is Matter.GROUPING:
            raise Refusal("Its player must make this choice on the map.")
        _only(steps, "defend", "stay")
        answer_attack(play, warband, steps.get("defend", ""))
    elif play.find(FogWarband, warband) is None:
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
        choose_arrival(play, arrival)
    else:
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
        give_order(play, order)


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
)
