"""The Turf War map and its panel."""

from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.turf_war.orders import still_to_order
from app.engine.campaigns.turf_war.records import Mission, Order, Phase, TurfWarband
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.streets import bands_playing, phase_of
from app.engine.campaigns.turf_war.supply import objection_to_placing
from app.engine.campaigns.turf_war.turn import is_last_turn
from app.engine.house_rules import HouseRules, rules_in_force
from app.engine.play import Calendar
from app.engine.service.campaign.maps import view_of
from app.engine.service.campaign.parts import (
    Cards,
    Focus,
    MapPart,
    OrderOfPlay,
    Placement,
    SetUp,
    Tool,
)
from app.engine.service.campaign.seating import (
    by_organiser,
    in_public,
    own_warband,
    present,
    sheet,
    take_up,
)
from app.engine.service.campaign.set_up import ADD_WARBAND, bare_view
from app.engine.service.campaign.standings import standings_of
from app.engine.service.campaign.turf_war import cards, turn
from app.engine.service.campaign.turf_war.missions import mission_card, missions_page
from app.engine.service.campaign.turf_war.orders import (
    WITHDRAW_ORDER,
    at_the_map,
    is_ordering,
    objection,
    offers_at,
    order_of,
    pick_ups,
    placement,
)
from app.engine.service.campaign.turf_war.overlay import overlay_for
from app.engine.service.forms import Form, fields_of
from app.engine.service.offers import Offer
from app.engine.service.pages import Look
from app.engine.state import State

__all__ = ["map_part", "objection", "offers_at", "order_of_play", "placement"]

_FIRST_SETTINGS = ("rules.last_turn", "rules.secret_orders", "rules.missions")
_TRAYS = {Phase.ORDERS: "Orders", Phase.FIGHTS: "Orders", Phase.TRADING: "Income and trade"}


def order_of_play(look: Look, focus: Focus) -> OrderOfPlay:
    return OrderOfPlay(
        offers=present([next(filter(None, turn.steps(look, focus)), None)]),
        warbands=cards.trays(look, focus),
        fights=cards.fight_cards(look),
    )


def map_part(look: Look, focus: Focus, play: OrderOfPlay) -> MapPart:
    state, phase, own = look.state, phase_of(look.state), own_warband(look)
    if phase is Phase.SET_UP:
        set_up = _set_up(state) if look.is_organiser else None
        return MapPart(
            view=bare_view(state), heading="Warbands", trays=play.warbands, set_up=set_up
        )
    active, held = at_the_map(look, focus), placement(look, focus)
    mover = active if is_ordering(state, active) and focus.tool is not Tool.SEAL else ""
    waiting, playing = len(open_fights(state)), len(bands_playing(state))
    given = f"{playing - len(still_to_order(state))} of {playing} given"
    standings = standings_of(look)
    fights = Cards(
        title="Fights", note=f"{waiting} to play" if waiting else "All settled", cards=play.fights
    )
    return MapPart(
        view=view_of(state, overlay_for(state, look.viewer, mover=mover)),
        home=band.camp if (band := state.find(TurfWarband, own)) else "",
        placement=held,
        pick_ups=pick_ups(state, mover) if mover else {},
        clicks={card.place: card.offer for card in play.fights if card.offer},
        correction=sheet("correction_page", kind="holder") if look.is_organiser else None,
        cards=(Cards(title="Special streets", cards=cards.reward_cards(look)), fights),
        heading="Your secret orders" if own and phase is Phase.ORDERS else _TRAYS.get(phase, ""),
        count=given if phase is Phase.ORDERS else "",
        trays=tuple(each for each in play.warbands if phase in _TRAYS and own in ("", each.id)),
        lesser=_while_ordering(look, mover) if mover else (),
        advice=_advice(look, focus, held, bool(play.fights)),
        mission=mission_card(state, own),
        skip=turn.without_waiting(look),
        standings=standings,
        scorecards={
            row.id: Offer(row.badge.name, sheet("scorecard_page", warband=row.id))
            for row in standings.rows
        },
        menus=_menus(look),
        finale=turn.FINAL_STANDINGS if phase is Phase.OVER else None,
    )


def _set_up(state: State) -> SetUp:
    fields = fields_of(state.one(TurfWarRules), "rules")
    return SetUp(
        add_warband=ADD_WARBAND,
        settings=Form(
            title="The war",
            call=turn.DEAL_CAMPS(),
            fields=tuple(field for field in fields if field.name in _FIRST_SETTINGS),
            submit="Deal the camps",
            changes_only=True,
        ),
        offers=(Offer("Take over a paper campaign", sheet("paper_page"), icon="scroll-quill"),),
        house_rules=" · ".join(rules_in_force(state.one(HouseRules)))
        or "None: the rulebook as it is written.",
    )


def _while_ordering(look: Look, warband: str) -> tuple[Offer, ...]:
    """A phone's player lifts a pin by tapping it."""
    blank = "" if look.state.find(Order, warband) else "No order has been given yet."
    again = Offer("Start again", WITHDRAW_ORDER(warband), why_not=blank)
    lift = Offer("Lift a pin", take_up(look.state, Tool.LIFT, warband))
    return (lift, again) if look.shared or look.is_organiser else (again,)


def _menus(look: Look) -> tuple[Offer, ...]:
    offers = [by_organiser(look, Offer("Organiser", sheet("organiser_page")))]
    if phase_of(look.state) is not Phase.OVER:
        offers.insert(0, by_organiser(look, Offer("By chat", sheet("between_nights_page"))))
        if look.shared and look.state.all(Mission):
            offers.insert(0, in_public(look, Offer("Missions", missions_page())))
    return present(offers)


def _advice(look: Look, focus: Focus, held: Placement | None, any_fights: bool) -> str:
    state, phase = look.state, phase_of(look.state)
    missions = bool(state.all(Mission))
    if lapsed := order_of(state, own_warband(look)).lapsed:
        return f"The order that you sent by chat counts as a pass. {lapsed}"
    if phase is Phase.ORDERS:
        return _while_placing(look, focus, held) if held else _before_placing(look)
    if phase is Phase.FIGHTS and not any_fights:
        return "No two pins met, so there is no fight this turn."
    if phase is Phase.FIGHTS and missions and look.shared:
        return "A mission done on the table is ticked off under Missions."
    if phase is Phase.TRADING and is_last_turn(state):
        return "This is the last turn." + " Tick off any missions that are done." * missions
    if phase is Phase.TRADING and turn.at_work(state):
        care = " Some missions need shards, so read yours before you sell." * missions
        return f"Trade stays open until a warband next fights.{care}"
    return "The campaign is over. The organiser can play on." if phase is Phase.OVER else ""


def _before_placing(look: Look) -> str:
    state = look.state
    now, rules = state.one(Calendar).turn, state.one(TurfWarRules)
    when = (
        f"Turn {now} of {rules.last_turn}." if now < rules.last_turn else "This is the last turn."
    )
    if not (still_to_order(state) and look.shared):
        return when
    if rules.secret_orders:
        return f"{when} The green button passes the laptop round. Or drag a pin to the map."
    if now == 1 and state.all(Mission):
        return "Drag a warband's pin to the map. Its secret mission is under Missions."
    return f"{when} Drag a warband's pin to the map."


def _while_placing(look: Look, focus: Focus, held: Placement) -> str:
    state, warband = look.state, focus.warband
    ordering = is_ordering(state, warband)
    if not held.offers:
        lift = order_of(state, warband).lift
        reason = objection_to_placing(state, warband, lift=lift) if ordering else None
        return reason.reason if reason else "There is no street to choose."
    if ordering and focus.tool is Tool.LIFT:
        return "Choose the street to give up. Its pin can be placed again next turn."
    if ordering and state.find(Order, warband):
        return "That is your order. To change it, choose another lit street."
    if look.shared:
        return "Click a lit street, drag the pin there, or type its number and press Enter."
    return (
        "Tap a lit street, or one of your own to lift its pin." if ordering else "Tap a lit street."
    )
