"""The orders that players send through a chat between club nights."""

from app.engine.campaigns.pasted_orders import Chat, PastedOrder
from app.engine.campaigns.turf_war.camps import name_camp
from app.engine.campaigns.turf_war.orders import give_order
from app.engine.errors import Refusal
from app.engine.play import Play


def _give(play: Play, order: PastedOrder) -> None:
    steps = dict(order.steps)
    if camp := steps.pop("camp", ""):
        name_camp(play, order.warband, camp)
    if "pass" in steps and len(steps) > 1:
        raise Refusal("It both passes and gives an order.")
    if steps:
        place, lift, raze = (steps.get(verb, "") for verb in ("pin", "lift", "raze"))
        give_order(play, order.warband, place=place, lift=lift, raze=raze)


CHAT = Chat(
    words={
        "pin": "pin pins place places take takes attack attacks",
        "lift": "lift lifts remove removes",
        "raze": "raze razes burn burns",
        "camp": "camp camps",
        "pass": "pass passes nothing none",
    },
    usual="pin",
    alone=frozenset({"pass"}),
    lasting=frozenset({"camp"}),
    give=_give,
)
