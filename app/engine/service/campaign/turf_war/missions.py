"""A warband's secret mission, with whatever its owner can do about it now."""

from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.delivery import buyer_waits, deliver_goods, trading_turn
from app.engine.campaigns.turf_war.mission_deck import task_of
from app.engine.campaigns.turf_war.missions import (
    TICKED_BY_HAND,
    prize_of,
    progress_of,
    swap_mission,
    tick_mission,
    turns_until_swap,
)
from app.engine.campaigns.turf_war.orders import give_order
from app.engine.campaigns.turf_war.razing import street_to_raze
from app.engine.campaigns.turf_war.records import Goal, Mission, Phase
from app.engine.campaigns.turf_war.streets import phase_of
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.campaign.parts import MissionBrief
from app.engine.service.campaign.seating import hand_back, in_secret, own_lane, present
from app.engine.service.campaign.turf_war.orders import order_of
from app.engine.service.commands import command
from app.engine.service.offers import Menu, Offer, Page
from app.engine.service.pages import Look, page
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.wording import counted

_ICONS = {
    Goal.ASSASSINATE: "plain-dagger",
    Goal.TAKE_PINS: "crossed-swords",
    Goal.PLANT_FLAG: "flying-flag",
    Goal.DELIVER: "crystal-growth",
    Goal.RAZE: "flame",
    Goal.HOLD: "house",
    Goal.FEAT: "run",
}


class MissionPage(Page, frozen=True, kw_only=True):
    mission: MissionBrief


def order_razing(play: Play, warband: str, street: str) -> None:
    """With no street, the warband thinks better of it."""
    lift = order_of(play, warband).lift
    give_order(play, warband, raze=street, lift="" if lift == street else lift)


ORDER_RAZING = command(order_razing, about=Warband, private=True, occasion=["warband"])
TICK_MISSION = command(tick_mission, about=Warband, private=True)
SWAP_MISSION = command(swap_mission, about=Warband, private=True)
DELIVER_GOODS = command(deliver_goods, about=Warband, private=lambda s, w: not buyer_waits(s, w))


def mission_card(state: State, warband: str) -> MissionBrief | None:
    mission = state.find(Mission, warband)
    if mission is None or phase_of(state) is Phase.OVER:
        return None
    wait = turns_until_swap(state, mission)
    swap = None if wait else Offer("Swap it", SWAP_MISSION(warband))
    return MissionBrief(
        name=mission.card.name,
        icon=_ICONS[mission.card.goal],
        prize=" · ".join(filter(None, (prize_of(state, mission), progress_of(state, mission)))),
        task=task_of(state, mission),
        wait=f"May be swapped in {counted(wait, 'turn')}" if wait else "",
        offers=present((_deed(state, mission), swap)),
        offer=Offer("Open your mission", mission_page(warband), "To act on it", "scroll-unfurled"),
    )


def _deed(state: State, mission: Mission) -> Offer | None:
    warband, goal = mission.id, mission.card.goal
    if goal in TICKED_BY_HAND:
        return Offer("It is done", TICK_MISSION(warband))
    if goal is Goal.DELIVER and trading_turn(state, warband):
        return Offer("Meet the buyer", DELIVER_GOODS(warband))
    if (street := street_to_raze(state, warband)) and phase_of(state) is Phase.ORDERS:
        if order_of(state, warband).raze:
            return Offer("Do not raze it", ORDER_RAZING(warband, ""))
        return Offer("Raze it", ORDER_RAZING(warband, street))
    return None


def to_mission(look: Look, warband: str, offer: Offer) -> Offer | None:
    if look.state.find(Mission, warband) is None or phase_of(look.state) is Phase.OVER:
        return None
    shown = Offer(offer.label, mission_page(warband), offer.detail, offer.icon, offer.colour)
    return in_secret(look, warband, shown, "Show my mission")


@page(about=Warband, private=True)
def mission_page(look: Look, warband: str) -> MissionPage:
    card, name = mission_card(look.state, warband), name_of(look.state, warband)
    if card is None:
        raise Refusal(f"{name} has no mission.")
    offers = present([hand_back(look, "Hide it")])
    return MissionPage(
        title=f"For the eyes of {name}", offers=offers, lane=own_lane(look), mission=card
    )


@page(anyone=True)
def missions_page(look: Look) -> Menu:
    offers = (
        to_mission(
            look,
            each.id,
            Offer(each.name, None, each.player or "Their secret mission", each.emblem, each.colour),
        )
        for each in look.state.all(Warband)
    )
    note = "Read your mission, tick off a feat, meet your buyer, or swap it."
    return Menu(title="Whose mission?", note=note, offers=present(offers))
