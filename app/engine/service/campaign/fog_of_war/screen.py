"""The Fog of War map. The table sees players, fights and standings, and a player their own turn."""

from collections.abc import Iterator

from app.engine.aftermath.progress import unfinished
from app.engine.campaigns.fog_of_war.ground import fog_has_lifted, on_land, place_name
from app.engine.campaigns.fog_of_war.known_maps import known_map
from app.engine.campaigns.fog_of_war.memory import notes_of, write_map_note
from app.engine.campaigns.fog_of_war.orders import price_of
from app.engine.campaigns.fog_of_war.phrases import (
    NOTHING_TO_DECIDE,
    arrival_in_words,
    order_in_words,
)
from app.engine.campaigns.fog_of_war.place_rules import rule_in_words, windfalls_for
from app.engine.campaigns.fog_of_war.records import STAY, Matter, Order, Phase
from app.engine.campaigns.fog_of_war.sight import Secrets, Sight, sight_of
from app.engine.campaigns.fog_of_war.spoils import at_market, may_send_explorers
from app.engine.campaigns.fog_of_war.trips import TRIP_PRICE, ways_to_market
from app.engine.campaigns.names import names_of
from app.engine.city.records import City
from app.engine.dice.questions import Option
from app.engine.service.campaign.fog_of_war import cards, turn
from app.engine.service.campaign.fog_of_war.forms import (
    APPRAISE_SHARD,
    appraisers,
    stance_form,
    trip_form,
)
from app.engine.service.campaign.fog_of_war.journal import fog_log_page, lately, points_page
from app.engine.service.campaign.fog_of_war.orders import (
    ANSWER_ATTACK,
    STAY_AND_LOOT,
    TOOLS,
    forbidden_starts,
    is_arriving,
    is_moving,
    objection,
    offers_at,
    order_of,
    placement,
    starts,
    starts_page,
    tool_of,
)
from app.engine.service.campaign.fog_of_war.overlay import overlay_of
from app.engine.service.campaign.fog_of_war.turn import FINAL_STANDINGS
from app.engine.service.campaign.maps import view_of
from app.engine.service.campaign.parts import Cards, Focus, MapPart, OrderOfPlay, Plan, SetUp, Tool
from app.engine.service.campaign.seating import by_organiser, present, sheet, take_up
from app.engine.service.campaign.set_up import ADD_WARBAND, bare_view
from app.engine.service.campaign.standings import Standings, standings_of
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Go, Menu, Offer, ScreenId
from app.engine.service.pages import Look, page
from app.engine.service.seats import Organiser
from app.engine.state import State, in_order
from app.engine.warbands.records import Warband

WRITE_MAP_NOTE = command(write_map_note, about=Warband, private=True)
__all__ = ["map_part", "objection", "offers_at", "order_of_play", "placement"]

_HINTS = {
    Tool.MOVE: "Drag your marker to a lit location, or click one.",
    Tool.OPEN: (
        "Drag to a lit location to clear a route there. It costs 1 CP and the turn's loot, "
        "and fails if it meets a route that you cannot see."
    ),
    Tool.CLOSE: "Drag along a route to barricade it. It costs 1 CP and the turn's loot.",
}
_TAP = "Tap a location to move there, or to work on a route to it for 1 CP and the turn's loot."
_CHOICES = {
    Matter.DEFENCE: "You may defend one Defendable location for nothing, and then cannot rush.",
    Matter.RUSH: "You may rush to one location. If you win, it becomes your Primary.",
    Matter.GROUPING: "Fight them all at once, or in turn.",
}
_PLAYERS = {Phase.ORDERS: "Orders", Phase.FIGHTS: "Waiting for", Phase.TRADING: "Trading"}


@page(about=Warband, private=True)
def map_note_form(look: Look, warband: str, subject: str = "") -> Form:
    """The subject is a place. Without one it asks which, of those that have no note."""
    city, notes = look.state.one(City), notes_of(look.state, warband)
    asks = [Ask("text", "Your note", notes.get(subject, ""), prose=True)]
    call = WRITE_MAP_NOTE.begun(warband=warband)
    if subject:
        title, call = city.place(subject).title, call.given(place=subject)
    else:
        places = [Option(p, city.place(p).title) for p in on_land(look.state) if p not in notes]
        title, asks = "A new note", [Ask("place", "Location", "", places), *asks]
    rub_out = Offer("Rub it out", WRITE_MAP_NOTE(warband, subject, ""))
    return form(
        call,
        title,
        asks,
        submit="Keep the note",
        note="It shows on your own map, and not on your allies' maps.",
        offers=(rub_out,) * (subject in notes),
    )


@page(about=Warband, private=True)
def map_notes_page(look: Look, warband: str) -> Menu:
    city, notes = look.state.one(City), notes_of(look.state, warband)
    written = (
        Offer(city.place(place).title, map_note_form(warband, place), notes[place], "quill-ink")
        for place in sorted(notes, key=in_order)
    )
    short_cut = f"Or {'right-click' if look.shared else 'tap'} a location on the map."
    first = Offer("Write a note", map_note_form(warband), short_cut, "pencil")
    return Menu(title="Your notes", offers=(first, *written))


def order_of_play(look: Look, focus: Focus) -> OrderOfPlay:
    sight = sight_of(look.state, look.viewer)
    return OrderOfPlay(
        offers=present([next(filter(None, turn.steps(look, sight)), None)]),
        warbands=cards.trays(look, sight),
        fights=cards.fight_cards(look, sight),
    )


def map_part(look: Look, focus: Focus, play: OrderOfPlay) -> MapPart:
    state, sight = look.state, sight_of(look.state, look.viewer)
    if sight.phase is Phase.SET_UP:
        set_up = SetUp(add_warband=ADD_WARBAND) if look.is_organiser else None
        return MapPart(view=bare_view(state), heading="Players", trays=play.warbands, set_up=set_up)
    own = sight.own.warband if sight.own else ""
    threats, held = cards.threat_cards(state, sight), placement(look, focus)
    lit = starts(state, own) | {card.place: card.offer for card in threats if card.offer}
    fights = tuple(c for c in play.fights if not own or any(own == s.id for s in c.sides))
    in_the_fights = sight.phase is Phase.FIGHTS
    over = sight.phase is Phase.OVER
    trays = () if sight.viewer or over else play.warbands
    trays = tuple(tray for tray in trays if tray.done is False or not in_the_fights)
    given = f"{sum(bool(tray.done) for tray in play.warbands)} of {len(play.warbands)} given"
    standings = Standings() if own and look.shared and not over else standings_of(look)
    pacts = (pact for pact in sight.pacts if not own or own in pact.allies)
    lifted = look.seat == Organiser(secrets=True)
    return MapPart(
        view=view_of(state, overlay_of(state, sight, frozenset(lit))),
        home=_home(sight, own, lit),
        placement=held,
        pick_ups={sight.primary_of(own): held.subject} if held else {},
        clicks=(forbidden_starts(state, own) if look.shared else {}) | lit,
        correction=sheet("correction_page", kind="holder") if lifted and not over else None,
        annotation=map_note_form(own) if own else None,
        viewer=cards.viewer_card(look, sight),
        plan=_plan(look, focus, sight, sight.own) if sight.own else None,
        cards=(Cards(title="", cards=threats), Cards(title="Fights", cards=fights)),
        heading=_PLAYERS.get(sight.phase, ""),
        count=given if sight.phase is Phase.ORDERS else "",
        trays=trays,
        lesser=(FINAL_STANDINGS,)
        if over
        else present(_lesser(look, sight, sight.own) if sight.own else ()),
        advice="\n".join(f"Allies: {names_of(state, pact.allies)}" for pact in pacts),
        lately=lately(look) if sight.viewer else (),
        standings=standings,
        scorecards={
            row.id: Offer(
                row.badge.name, points_page(row.id) if lifted else Go(ScreenId.ROSTER, row.id)
            )
            for row in standings.rows
        },
        menus=present(_menus(look, own)),
        finale=FINAL_STANDINGS if over else None,
    )


def _home(sight: Sight, own: str, lit: dict[str, Offer]) -> str:
    """The threatened place, or else where the warband stands or means to start."""
    if sight.own and sight.own.choice and lit:
        return next(iter(lit))
    arrival = sight.own.arrival if sight.own else None
    return sight.primary_of(own) or (arrival.settlement if arrival else "")


def _menus(look: Look, own: str) -> Iterator[Offer | None]:
    over = fog_has_lifted(look.state)
    if look.viewer is None and not over:
        yield by_organiser(look, Offer("By chat", sheet("between_nights_page")))
    if not over:
        yield Offer("Alliances", sheet("pacts_page"))
    if own:
        yield Offer("Ledger", points_page(own))
        yield Offer("Notes", map_notes_page(own))
    else:
        yield by_organiser(look, Offer("Organiser", sheet("organiser_page")))
    if look.viewer or over:
        yield Offer("Log", fog_log_page())


def _lesser(look: Look, sight: Sight, own: Secrets) -> Iterator[Offer | None]:
    state, warband = look.state, own.warband
    if is_moving(state, warband) and order_of(state, warband) != Order(id=warband):
        yield Offer("Scrap this, and stay to loot", STAY_AND_LOOT(warband))
    if own.choice and own.choice.options:
        yield Offer("Let them have it", ANSWER_ATTACK(warband, STAY))
    if turn.others_wait(look, sight):
        yield turn.to_early_trade(look, warband)
    if offer := turn.to_proposal(look, warband):
        yield Offer("Answer the offer of an alliance", offer.to, icon=offer.icon)


def _may_shop(state: State, own: Secrets) -> bool:
    """Before it explores, with a point to spend and a way to go."""
    return (
        own.points >= TRIP_PRICE
        and may_send_explorers(state, own.warband)
        and bool(ways_to_market(state, known_map(state, own.warband)))
    )


def _plan(look: Look, focus: Focus, sight: Sight, own: Secrets) -> Plan | None:
    state, warband = look.state, own.warband
    shop = Offer("Send heroes", trip_form(warband), icon="two-coins")
    if own.choice and own.choice.matter is Matter.NOTHING:
        return Plan(title="The defences", words="Nothing to decide", hint=NOTHING_TO_DECIDE)
    if own.choice:
        foes = names_of(state, own.choice.attackers)
        news = f"{foes} attack you" if foes else "Your ground is threatened"
        return Plan(title="Under attack", words=news, hint=_CHOICES[own.choice.matter])
    for fight in sight.fights:
        due = warband in fight.sides and not fight.carried
        if due and fight.place and rule_in_words(state, fight.place):
            return _rule_of(state, fight.place, "The rule where you fight")
    ordered = sight.phase is Phase.ORDERS and own.order
    if not ordered and (windfalls := windfalls_for(state, warband)):
        return _rule_of(state, windfalls[0].place, "Yours to search")
    if is_arriving(state, warband):
        chosen = own.arrival
        ranking = chosen and chosen.settlement and sight.turn == 1
        hint = "Choose a way in to put it first." if ranking else "Choose a lit place."
        return Plan(
            title="Your start",
            words=arrival_in_words(state, chosen) if chosen else "Where do you start?",
            hint=_lapse(chosen.lapsed if chosen else "") or hint,
            errands=(Offer("List the starts", starts_page(warband)),),
        )
    if is_moving(state, warband):
        order, tool = order_of(state, warband), tool_of(focus)
        return Plan(
            title="Your orders",
            price=f"{price} CP" if (price := price_of(order)) else "",
            words=order_in_words(state, order) if own.order else "No orders yet",
            hint=_lapse(order.lapsed) or (_HINTS[tool] if look.shared else _TAP),
            tools=tuple(Offer(name, take_up(state, each, warband)) for each, name in TOOLS.items()),
            tool=list(TOOLS).index(tool),
            errands=(shop, Offer("Standing orders", stance_form(warband))),
        )
    if sight.phase is not Phase.TRADING or not unfinished(state, warband):
        return None
    trade = Offer("Go to trade", Go(ScreenId.AFTERMATH, warband))
    if _may_shop(state, own):
        hint = "A hero who goes to a settlement rolls no exploration die, and costs 1 CP."
        words = "Does anyone go shopping?"
        return Plan(title="Before you explore", words=words, hint=hint, errands=(shop, trade))
    if warband not in at_market(state):
        hint = "Common goods and the sale of wyrdstone need no trip."
        return Plan(title="Your report", words="Trade is open", hint=hint, errands=(trade,))
    hint, errands = "Each may search for one rare item, and the warband may recruit.", [trade]
    hint = f"{hint} {rule_in_words(state, own.way_to_market[-1])}".strip()
    if appraisers(state, warband):
        hint += " To have a shard appraised instead, do it here first."
        errands.insert(0, Offer("Appraise a shard", APPRAISE_SHARD(warband)))
    words = f"They are in {place_name(state, own.way_to_market[-1])}"
    return Plan(title="Your shoppers", words=words, hint=hint, errands=tuple(errands))


def _rule_of(state: State, place: str, title: str) -> Plan:
    return Plan(title=title, words=place_name(state, place), hint=rule_in_words(state, place))


def _lapse(reason: str) -> str:
    return reason and f"The order that you sent by chat cannot be followed. {reason}"
