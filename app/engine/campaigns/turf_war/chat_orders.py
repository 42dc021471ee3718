"""Orders through a chat between club nights: those that a player can give, and reading them."""

from collections.abc import Iterator, Mapping

from app.engine.campaigns.names import name_of
from app.engine.campaigns.order_codes import LegalOrder, OrderList
from app.engine.campaigns.pasted_orders import Chat, PastedOrder
from app.engine.campaigns.records import NOWHERE
from app.engine.campaigns.secrecy import objection
from app.engine.campaigns.turf_war.arrivals import enter_city, may_enter
from app.engine.campaigns.turf_war.camps import free_edge_streets, name_camp
from app.engine.campaigns.turf_war.missions import swap_mission, turns_until_swap
from app.engine.campaigns.turf_war.orders import give_order, is_secret, needs_camp
from app.engine.campaigns.turf_war.razing import street_to_raze
from app.engine.campaigns.turf_war.records import Mission, Order, Phase, Pin, TurfWarband
from app.engine.campaigns.turf_war.streets import (
    held_by,
    holder_of,
    is_contested,
    is_playing,
    phase_of,
    phrase_of,
)
from app.engine.campaigns.turf_war.supply import legal_streets, objection_to_placing, sewer_exits
from app.engine.dice.answers import Answers
from app.engine.dice.questions import ChoiceQuestion
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State, in_order
from app.engine.wording import listed


def legal_orders(state: State, warband: str) -> Iterator[OrderList]:
    if phase_of(state) is not Phase.ORDERS:
        return
    if not is_playing(state, warband):
        camps = free_edge_streets(state) if may_enter(state, warband) else ()
        yield _camps(state, camps, "Send one. Your next briefing lists where you may pin.")
        return
    camps = held_by(state, warband) if needs_camp(state, warband) else ()
    yield _camps(state, camps, "Send one, with your other codes. Everyone will see your camp.")
    yield _pins(state, warband, camps)
    yield _lifts(state, warband)
    exits = sewer_exits(state, warband)
    ways = [LegalOrder(f"Surface at {phrase_of(state, way)}", {"surface": way}) for way in exits]
    note = "Add one, for when your pin could be reached by more than one exit."
    yield OrderList("The sewers", note, ways if len(ways) > 1 else ())
    if (mission := state.find(Mission, warband)) and not turns_until_swap(state, mission):
        swap = LegalOrder("Swap your mission", {"swap": mission.card.id})
        yield OrderList("A new mission", "Everyone will hear that you swapped.", [swap])


def _camps(state: State, streets: tuple[str, ...], note: str) -> OrderList:
    camps = [LegalOrder(f"Camp in {phrase_of(state, each)}", {"camp": each}) for each in streets]
    return OrderList("Your camp", note, camps)


def _pins(state: State, warband: str, camps: tuple[str, ...]) -> OrderList:
    band = state.get(TurfWarband, warband)
    reach = {
        camp: legal_streets(state.having([band.but(camp=camp)]), warband)
        for camp in camps or (band.camp,)
    }
    orders = []
    for street in sorted(frozenset().union(*reach.values()), key=in_order):
        holder, serving = holder_of(state, street), [c for c in reach if street in reach[c]]
        details = [f"Held by {name_of(state, holder)}"] if holder else []
        details += [f"With your camp in {listed(serving, 'or')}"] * (len(serving) < len(reach))
        steps = {"pin": street, "raze": NOWHERE}
        orders.append(LegalOrder(f"Pin {phrase_of(state, street)}", steps, ". ".join(details)))
    if street := street_to_raze(state, warband):
        orders.append(
            LegalOrder(f"Raze {phrase_of(state, street)}", {"pin": NOWHERE, "raze": street})
        )
    orders.append(LegalOrder("Pass, and place no pin", {"pin": NOWHERE, "raze": NOWHERE}))
    objection = None if camps else objection_to_placing(state, warband)
    return OrderList("Your pin", objection.reason if objection else "Send one.", orders)


def _lifts(state: State, warband: str) -> OrderList:
    camp, legal = state.get(TurfWarband, warband).camp, legal_streets(state, warband)
    orders = []
    for street in sorted(held_by(state, warband), key=in_order):
        if is_contested(state, street):
            continue
        lost = sorted(legal - legal_streets(state, warband, lift=street), key=in_order)
        detail = f"Then you cannot pin {listed(lost, 'or')}" if lost else ""
        detail = "Your camp: then you place no pin" if street == camp else detail
        orders.append(LegalOrder(f"Lift {phrase_of(state, street)}", {"lift": street}, detail))
    orders.append(LegalOrder("Lift none after all", {"lift": NOWHERE}))
    if len(state.where(Pin, warband=warband)) <= 1 + bool(street_to_raze(state, warband)):
        detail = "Without this code, an order to give up your last street is a pass"
        orders.append(LegalOrder("Leave the campaign", {"leave": ""}, detail))
    return OrderList("Lift a pin", "Add one, if you like.", orders)


class _Absent(Answers):
    """Answers for a player who is not there, since a question would tell of his order."""

    def __init__(self, steps: Mapping[str, str]) -> None:
        super().__init__()
        self._steps = steps

    def choice(self, question: ChoiceQuestion) -> tuple[str, ...]:
        ids = [option.id for option in question.options]
        if "yes" not in ids:
            return (way if (way := self._steps.get("surface", NOWHERE)) in ids else ids[0],)
        if "leave" not in self._steps:
            raise Refusal("It gives up the warband's last street, and does not say “leave”.")
        return ("yes",)


def _give(play: Play, order: PastedOrder) -> None:
    warband, steps = order.warband, dict(order.steps)
    if camp := steps.pop("camp", NOWHERE):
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
    place, lift, raze = (steps.get(verb, NOWHERE) for verb in ("pin", "lift", "raze"))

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
