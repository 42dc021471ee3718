"""The orders that players send through a chat between club nights."""

from functools import partial

from app.engine.campaigns.pasted_orders import Chat, PastedOrder
from app.engine.campaigns.secrecy import objection
from app.engine.campaigns.turf_war.camps import name_camp
from app.engine.campaigns.turf_war.orders import give_order, is_secret
from app.engine.campaigns.turf_war.records import Order
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State


def _give(play: Play, order: PastedOrder) -> None:
    steps = dict(order.steps)
    if camp := steps.pop("camp", ""):
        name_camp(play, order.warband, camp)
    if "pass" in steps and len(steps) > 1:
        raise Refusal("It both passes and gives an order.")
    if not steps:
        return
    warband = order.warband
    place, lift, raze = (steps.get(verb, "") for verb in ("pin", "lift", "raze"))
    give = partial(give_order, warband=warband, place=place, lift=lift, raze=raze)
    # Whether a warband may raze a street tells of its mission, even where orders are open.
    reason = objection(play, give) if raze or is_secret(play, warband) else ""
    if reason:
        give_order(play, warband)
        play.put(play.get(Order, warband).but(lapsed=reason))
    else:
        give(play)


def _is_sealed(state: State, warband: str) -> bool:
    return state.find(Order, warband) is not None and is_secret(state, warband)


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
    examples=lambda _: ("14", "lift 3, pin Graveyard", "pass"),
    sealed=_is_sealed,
)
