"""What the panel says about each warband, fight and reward."""

from app.engine.battle.records import battle_for
from app.engine.campaigns.fights.records import Fight, open_fights, open_friendlies
from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.arrivals import may_enter
from app.engine.campaigns.turf_war.events import StreetOutcome
from app.engine.campaigns.turf_war.fights import outcome_of
from app.engine.campaigns.turf_war.income import income_of
from app.engine.campaigns.turf_war.orders import is_secret, needs_camp, order_in_words
from app.engine.campaigns.turf_war.records import Order, Participation, Phase, TurfWarband
from app.engine.campaigns.turf_war.rewards import DEEDS, rewards_due
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.scenarios import scenario_name, street_note
from app.engine.campaigns.turf_war.streets import is_playing, phase_of
from app.engine.city.records import City
from app.engine.play import Calendar
from app.engine.service.campaign.fight_cards import to_fight, who_fights
from app.engine.service.campaign.overlay import MapTone
from app.engine.service.campaign.parts import Card, Focus, Tool, Tray
from app.engine.service.campaign.seating import own_warband, present, sheet, subject_of
from app.engine.service.campaign.turf_war.orders import SEALED, at_the_map, is_ordering, order_of
from app.engine.service.campaign.turf_war.overlay import orders_seen
from app.engine.service.campaign.turf_war.turn import (
    to_orders,
    to_reward,
    trades_early,
    waiting_for,
    work_waiting,
)
from app.engine.service.offers import Go, Offer, ScreenId, badge_of
from app.engine.service.pages import Look
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import model_count

_ENDINGS = {
    StreetOutcome.WON: "Fought and won",
    StreetOutcome.SHARED: "A shared win",
    StreetOutcome.DRAWN: "A draw",
    StreetOutcome.AWARDED: "Awarded without a fight",
    StreetOutcome.ROLLED_OFF: "Rolled off",
}


def trays(look: Look, focus: Focus) -> tuple[Tray, ...]:
    state, active = look.state, at_the_map(look, focus)
    seen = {order.id: order for order in orders_seen(state, look.viewer)}
    found = []
    for warband in (each.id for each in state.all(Warband)):
        band, on_map = state.find(TurfWarband, warband), is_playing(state, warband)
        status = _status(state, warband, seen.get(warband)) if on_map else _absence(state, warband)
        tray = Tray(
            badge=badge_of(state, warband),
            status=(_doing(state, focus) if warband == active else "") or status,
            pins=band.supply if band else state.one(TurfWarRules).pins,
            done=_done(state, warband) if on_map else None,
            active=warband == active,
            out=band is not None and not on_map,
            waiting=present(waiting_for(look, warband)),
            offer=_click(look, warband),
        )
        found.append(_draggable(look, tray))
    return tuple(found)


def _doing(state: State, focus: Focus) -> str:
    """What is in hand, until there is an order to show instead."""
    if focus.tool is Tool.REST:
        return ""
    if not is_ordering(state, focus.warband):
        return f"Choosing a {'new' if is_playing(state, focus.warband) else 'first'} camp…"
    if focus.tool is Tool.LIFT:
        return "Choosing a pin to lift…"
    return "" if state.find(Order, focus.warband) else "Placing a pin…"


def _at_orders(state: State, warband: str) -> bool:
    in_the_war = is_playing(state, warband) or may_enter(state, warband)
    return phase_of(state) is Phase.ORDERS and in_the_war


def _click(look: Look, warband: str) -> Offer | None:
    state, name = look.state, name_of(look.state, warband)
    if _at_orders(state, warband) and (offer := to_orders(look, warband)):
        return offer
    if work_waiting(state, warband) or trades_early(state, warband):
        return Offer(name, Go(ScreenId.AFTERMATH, warband))
    if state.find(TurfWarband, warband):
        return Offer(name, sheet("scorecard_page", warband=warband))
    return Offer(name, Go(ScreenId.ROSTER, warband))


def _draggable(look: Look, tray: Tray) -> Tray:
    """A sealed order is changed only behind the cover: its legal streets could betray it."""
    state, warband = look.state, tray.id
    if not (_at_orders(state, warband) and (look.is_organiser or own_warband(look) == warband)):
        return tray
    hidden = is_ordering(state, warband) and is_secret(state, warband) and not look.knows(warband)
    if hidden and state.find(Order, warband):
        return tray.but(no_drag=SEALED)
    return tray.but(drag=subject_of(state, Tool.SEAL if hidden else Tool.PIN, warband))


def _done(state: State, warband: str) -> bool | None:
    if phase_of(state) is Phase.ORDERS:
        return state.find(Order, warband) is not None
    return False if work_waiting(state, warband) else None


def _status(state: State, warband: str, seen: Order | None) -> str:
    phase, work = phase_of(state), work_waiting(state, warband)
    if phase is Phase.TRADING:
        return f"+{income_of(state, warband)} gc{f', {work}' if work else ' from their streets'}"
    if phase is Phase.FIGHTS:
        work = work or "trade is open" * trades_early(state, warband)
        return work.capitalize() or order_in_words(state, order_of(state, warband).but(raze=""))
    if phase is Phase.OVER:
        return "Stayed to the end"
    if needs_camp(state, warband):
        return "Must name a new camp"
    if state.find(Order, warband):
        return order_in_words(state, seen) if seen else "Orders sealed"
    lost = state.get(TurfWarband, warband).astray == state.one(Calendar).turn
    return "Lost in the sewers" if lost else "No orders yet"


def _absence(state: State, warband: str) -> str:
    band, phase = state.find(TurfWarband, warband), phase_of(state)
    if phase is Phase.SET_UP:
        each = state.get(Warband, warband)
        if each.list_id and not model_count(state, warband):
            return "Has yet to hire its warriors"
        return " · ".join(filter(None, (each.player, each.list_name))) or "At the gates"
    if may_enter(state, warband):
        return "May camp by the wall" if phase is Phase.ORDERS else "May camp next turn"
    return (
        "Left the campaign"
        if band and band.presence is Participation.LEFT
        else "Out of the campaign"
    )


def fight_cards(look: Look) -> tuple[Card, ...]:
    state = look.state
    fights = open_fights(state) if phase_of(state) is Phase.TRADING else state.all(Fight)
    fights = *(fight for fight in fights if not fight.friendly), *open_friendlies(state)
    in_order = sorted(fights, key=lambda f: (f.settled is not None, f.friendly, f.carried))
    return tuple(_settled(state, f) if f.settled else _waiting(look, f) for f in in_order)


def _settled(state: State, fight: Fight) -> Card:
    verb = "Held" if fight.victor == fight.defender else "Taken"
    return Card(
        id=fight.id,
        place=fight.place,
        title=f"{verb} by {name_of(state, fight.victor)}" if fight.victor else "Left empty",
        sides=(badge_of(state, fight.victor),) if fight.victor else (),
        headline=who_fights(state, fight.sides, fight.defender),
        detail=_ENDINGS[outcome_of(state, fight)],
        tone=MapTone.PLAIN,
        done=True,
        settled=True,
    )


def _waiting(look: Look, fight: Fight) -> Card:
    state, title, stage = look.state, "A friendly", ""
    if not fight.friendly:
        name, stage = state.one(City).place(fight.place).name, street_note(state, fight)
        title = name or ("Under attack" if fight.defender else "Unclaimed")
    stage = "Carried over" if fight.carried else stage
    stage = "The battle is on" if battle_for(state, fight.id) else stage
    playable = fight.friendly or phase_of(state) is not Phase.OVER
    return Card(
        id=fight.id,
        place=fight.place or "–",
        title=title,
        sides=tuple(badge_of(state, each) for each in fight.sides),
        headline=who_fights(state, fight.sides, fight.defender),
        detail=" · ".join(filter(None, (scenario_name(state, fight.scenario), stage))),
        tone=MapTone.PLAIN if fight.carried else MapTone.DANGER,
        offer=to_fight(look, "Open the fight", fight.id) if playable else None,
    )


def reward_cards(look: Look) -> tuple[Card, ...]:
    state = look.state
    return tuple(
        Card(
            id=reward.id,
            place=place.id,
            title=place.name or place.title,
            sides=(badge_of(state, reward.warband),),
            headline=DEEDS[reward.special],
            detail=f"For {name_of(state, reward.warband)}",
            tone=MapTone.GOOD,
            offer=to_reward(look, reward),
        )
        for reward in rewards_due(state)
        for place in [state.one(City).place(reward.street)]
    )
