"""The orders that players send through a chat between club nights."""

from collections.abc import Mapping

from app.engine.campaigns.pasted_orders import Chat, PastedOrder
from app.engine.campaigns.secrecy import objection
from app.engine.campaigns.turf_war.arrivals import enter_city
from app.engine.campaigns.turf_war.camps import name_camp
from app.engine.campaigns.turf_war.legal_orders import legal_orders
from app.engine.campaigns.turf_war.missions import swap_mission
from app.engine.campaigns.turf_war.orders import give_order, is_secret
from app.engine.campaigns.turf_war.records import Order
from app.engine.campaigns.turf_war.streets import is_playing
from app.engine.dice.answers import Answers
from app.engine.dice.questions import ChoiceQuestion
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State


class _Absent(Answers):
    """Answers for a player who is not there, since a question would tell of his order."""

    def __init__(self, steps: Mapping[str, str]) -> None:
        super().__init__()
        self._steps = steps

    def choice(self, question: ChoiceQuestion) -> tuple[str, ...]:
        ids = [option.id for option in question.options]
        if "yes" not in ids:
            return (way if (way := self._steps.get("surface", "")) in ids else ids[0],)
        if "leave" not in self._steps:
            raise Refusal("It gives up the warband's last street, and does not say “leave”.")
        return ("yes",)


def _give(play: Play, order: PastedOrder) -> None:
    warband, steps = order.warband, dict(order.steps)
    if camp := steps.pop("camp", ""):
        (name_camp if is_playing(play, warband) else enter_city)(play, warband, camp)
    if "pass" in steps and len(steps) > 1:
        raise Refusal("It both passes and gives an order.")
    swaps = steps.pop("swap", "")
    if steps:
        _order(play, warband, steps, coded=order.coded)
    if swaps:
        swap_mission(play, warband)


def _order(play: Play, warband: str, steps: dict[str, str], *, coded: bool) -> None:
    if coded:
        was = play.find(Order, warband) or Order(id=warband)
        play.put(was.but(sealed=True))
        kept = {"pin": was.place, "lift": was.lift, "raze": was.raze, "surface": was.sewer_exit}
        steps = kept | steps
    place, lift, raze = (steps.get(verb, "") for verb in ("pin", "lift", "raze"))

    def give(play: Play) -> None:
        with play.answered_by(_Absent(steps)):
            give_order(play, warband, place=place, lift=lift, raze=raze)

    # Whether a warband may raze a street tells of its mission, even where orders are open.
    secret = raze or is_secret(play, warband)
    if secret and (reason := objection(play, give)):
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
        "surface": "surface surfaces",
        "leave": "leave leaves",
        "pass": "pass passes nothing none",
    },
    usual="pin",
    alone=frozenset({"pass", "leave"}),
    lasting=frozenset({"camp"}),
    give=_give,
    legal=legal_orders,
    examples=lambda _: ("14", "lift 3, pin Graveyard", "pass"),
    sealed=_is_sealed,
)
