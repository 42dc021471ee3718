"""A Fog of War campaign's order of play: what waits for each warband, and what comes next."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.engine.aftermath.progress import injuries_pending, unfinished
from app.engine.aftermath.records import Job
from app.engine.aftermath.truce import explores_alone
from app.engine.campaigns.fights.records import fights_due
from app.engine.campaigns.fights.starting import injured_sides
from app.engine.campaigns.fog_of_war.alliances import proposals_to
from app.engine.campaigns.fog_of_war.briefings import players
from app.engine.campaigns.fog_of_war.early_trade import may_trade_early, trade_early
from app.engine.campaigns.fog_of_war.fights import is_ready
from app.engine.campaigns.fog_of_war.ground import (
    fights_are_over,
    is_last_turn,
    is_npc,
    march_of,
    phase_of,
    place_name,
)
from app.engine.campaigns.fog_of_war.place_rules import take_windfall, windfalls_for
from app.engine.campaigns.fog_of_war.records import Matter, Phase
from app.engine.campaigns.fog_of_war.reports import has_report, note_report_read
from app.engine.campaigns.fog_of_war.sight import Secrets, Sight
from app.engine.campaigns.fog_of_war.spoils import (
    at_market,
    begin_trading,
    may_send_explorers,
    next_to_explore,
    still_busy,
)
from app.engine.campaigns.fog_of_war.standings import champions
from app.engine.campaigns.fog_of_war.turn import carry_out_orders, end_turn
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.records import Campaign
from app.engine.errors import Refusal
from app.engine.play import Calendar, Play
from app.engine.service.aftermath.commands import TAKE_STEP, next_in_private
from app.engine.service.campaign.fight_cards import battle_among, own_fights, to_fight
from app.engine.service.campaign.fog_of_war.orders import (
    ANSWER_ATTACK,
    STAY_AND_LOOT,
    is_arriving,
    is_moving,
    starts_page,
)
from app.engine.service.campaign.seating import (
    TO_THE_MAP,
    by_organiser,
    hand_back,
    in_secret,
    phones_last,
    sheet,
    to_aftermath,
)
from app.engine.service.campaign.set_up import ADD_WARBAND
from app.engine.service.campaign.standings import FinalStandingsPage, standings_of
from app.engine.service.commands import command
from app.engine.service.offers import Go, Handover, Offer, ScreenId
from app.engine.service.pages import Look, page
from app.engine.warbands.records import Warband
from app.engine.wording import counted

REPLAY = Offer("Replay the campaign", Go(ScreenId.CHRONICLE, "1"), icon="quill-ink")


@page(anyone=True)
def lifted_fog_page(look: Look) -> FinalStandingsPage:
    state = look.state
    if phase_of(state) is not Phase.OVER:
        raise Refusal("The fog has not lifted yet.")
    turns = counted(state.one(Calendar).turn, "turn")
    return FinalStandingsPage(
        title=f"The city belongs to {names_of(state, champions(state))}",
        note=f"{state.one(Campaign).name}, by the campaign points earned in {turns}",
        offers=(REPLAY,),
        unit="CP",
        rows=standings_of(look).rows,
    )


FINAL_STANDINGS = Offer("Final standings", lifted_fog_page(), icon="crown")


def read_report(play: Play, warband: str) -> Go:
    note_report_read(play, warband)
    return TO_THE_MAP


def begin_fog_trading(play: Play, pass_on: bool = False) -> Handover | None:
    """With `pass_on`, a shared device goes straight to the first player."""
    begin_trading(play)
    return next_in_private(play) if pass_on else None


def leave_the_fighting(play: Play, warband: str) -> Go:
    """By way of the map, from which heroes can be sent shopping instead."""
    trade_early(play, warband)
    return TO_THE_MAP if may_send_explorers(play, warband) else Go(ScreenId.AFTERMATH, warband)


def end_fog_turn(play: Play) -> Go:
    end_turn(play)
    return TO_THE_MAP


TAKE_WINDFALL = command(take_windfall, about=Warband, private=True, far_reaching=True)
READ_REPORT = command(read_report, about=Warband, private=True)
LEAVE_THE_FIGHTING = command(leave_the_fighting, about=Warband, private=True)
CARRY_OUT_ORDERS = command(carry_out_orders)
BEGIN_TRADING = command(begin_fog_trading)
END_TURN = command(end_fog_turn)


def to_own_map(look: Look, warband: str, verb: str, icon: str = "treasure-map") -> Offer | None:
    target = READ_REPORT(warband) if has_report(look.state, warband) else TO_THE_MAP
    offer = Offer(f"{verb} {name_of(look.state, warband)}".strip(), target, icon=icon)
    return in_secret(look, warband, offer, "Show my map")


def _in_private_for(look: Look, sight: Sight, warband: str) -> Offer | None:
    if warband in sight.awaited:
        return to_own_map(
            look, warband, "Orders for" if sight.phase is Phase.ORDERS else "A choice for"
        )
    if has_report(look.state, warband):
        return to_own_map(look, warband, "A report for", "scroll-quill")
    return None


def to_windfalls(look: Look, warband: str) -> Iterator[Offer]:
    for each in windfalls_for(look.state, warband):
        yield Offer(f"Search {place_name(look.state, each.place)}", TAKE_WINDFALL(warband, each.id))


def to_proposal(look: Look, warband: str) -> Offer | None:
    if not proposals_to(look.state, warband):
        return None
    label = f"An alliance for {name_of(look.state, warband)}"
    offer = Offer(label, sheet("pacts_page"), icon="shaking-hands")
    return in_secret(look, warband, offer, "Show the offer")


def to_early_trade(look: Look, warband: str) -> Offer | None:
    """For its own player alone, since it tells that nobody has entered its ground."""
    state = look.state
    if look.viewer != warband:
        return None
    if may_trade_early(state, warband):
        beaten = march_of(state, warband).beaten
        detail = (
            "To send heroes shopping, wait for your retreat" if beaten else "No fight can reach you"
        )
        return Offer("Explore and trade now", LEAVE_THE_FIGHTING(warband), detail, "lantern-flame")
    if march_of(state, warband).trading and unfinished(state, warband):
        return Offer("Explore and trade", Go(ScreenId.AFTERMATH, warband), icon="lantern-flame")
    return None


def others_wait(look: Look, sight: Sight) -> bool:
    """For the laptop, with a choice that holds up every fight."""
    return look.shared and sight.phase is Phase.FIGHTS and bool(sight.awaited)


def _to_explore(look: Look, warband: str) -> Offer | None:
    """Straight to the cover, unless something must first be rolled in the open."""
    offer = to_aftermath(look, "Explore with", warband, "lantern-flame")
    if offer and explores_alone(look.state, warband):
        return in_secret(look, warband, offer) or offer
    return offer


def waiting_for(look: Look, sight: Sight, warband: str) -> Iterator[Offer | None]:
    state = look.state
    yield _in_private_for(look, sight, warband)
    yield to_proposal(look, warband)
    if sight.phase is not Phase.TRADING:
        yield (
            to_aftermath(look, "Injuries for", warband)
            if injuries_pending(state, warband)
            else to_early_trade(look, warband)
        )
    elif warband in still_busy(state):
        yield _to_explore(look, warband)
    elif look.knows(warband) and warband in at_market(state):
        yield to_aftermath(look, "To market with", warband, "two-coins")


def steps(look: Look, sight: Sight) -> Iterator[Offer | None]:
    """The first that this seat can take is its green button."""
    state, own = look.state, sight.own
    if sight.phase is Phase.OVER:
        yield from to_windfalls(look, own.warband) if own else ()
        yield REPLAY
        return
    if own:
        yield from _own_steps(look, sight, own)
    following = (_in_private_for(look, sight, each) for each in phones_last(state, players(state)))
    onward = next(filter(None, following), None)
    if own and look.shared:
        ordering = is_moving(state, own.warband) or is_arriving(state, own.warband)
        label = "Seal the orders" if ordering else "Hide my map"
        yield replace(onward, label=label) if onward else hand_back(look, label)
    yield onward
    if sight.phase is Phase.SET_UP:
        npcs = Offer("Muster the NPCs", sheet("npcs_form"))
        yield by_organiser(look, npcs if state.all(Warband) else ADD_WARBAND)
    elif sight.phase is Phase.ORDERS and not sight.awaited:
        yield by_organiser(look, Offer("Carry out the orders", CARRY_OUT_ORDERS()))
    elif sight.phase is Phase.FIGHTS:
        yield from _while_fighting(look)
    elif sight.phase is Phase.TRADING:
        if warband := next_to_explore(state):
            yield _to_explore(look, warband)
        label = "End the campaign" if is_last_turn(state) else f"End turn {sight.turn}"
        yield by_organiser(look, Offer(label, END_TURN()))


def _own_steps(look: Look, sight: Sight, own: Secrets) -> Iterator[Offer | None]:
    state, warband, choice = look.state, own.warband, own.choice
    if is_npc(state, warband):
        return
    if choice and choice.matter is Matter.GROUPING:
        yield Offer("Face the attackers", sheet("attackers_form", warband=warband))
    elif choice and choice.options:
        threat = choice.options[0]
        where = place_name(state, threat.place)
        label = defence_label(where, threat.price)
        yield Offer(label, ANSWER_ATTACK(warband, threat.place))
    elif choice:
        yield Offer("Go on", ANSWER_ATTACK(warband, ""))
    yield from to_windfalls(look, warband)
    if is_arriving(state, warband) and not own.arrival:
        yield Offer("Choose a start", starts_page(warband))
    if is_moving(state, warband) and not own.order:
        yield Offer("Stay and loot", STAY_AND_LOOT(warband))
    if sight.phase is Phase.FIGHTS and not injuries_pending(state, warband):
        yield None if others_wait(look, sight) else to_early_trade(look, warband)
    elif sight.phase is Phase.FIGHTS and not look.shared:
        yield Offer("Roll the injuries", Go(ScreenId.AFTERMATH, warband))
    if sight.phase is Phase.TRADING:
        if has_report(state, warband):
            yield Offer("I have read my report", READ_REPORT(warband))
        onward = Go(ScreenId.AFTERMATH, warband)
        if explores_alone(state, warband):
            yield Offer("Explore", TAKE_STEP(warband, Job.EXPLORE, show=True))
        elif warband == next_to_explore(state) or (
            not look.shared and warband in still_busy(state)
        ):
            yield Offer("Explore", onward)
        elif warband not in still_busy(state) and warband in at_market(state):
            yield Offer("To market", onward)
        elif not look.shared and unfinished(state, warband):
            yield Offer("Go to trade", onward)


def _while_fighting(look: Look) -> Iterator[Offer | None]:
    state = look.state
    if fights_are_over(state):
        yield by_organiser(look, Offer("Begin trading", BEGIN_TRADING()))
    due = own_fights(look, (fight for fight in fights_due(state) if is_ready(state, fight)))
    yield battle_among(state, due)
    for fight in due[:1]:
        yield from (
            to_aftermath(look, "Injuries for", each) for each in injured_sides(state, fight)
        )
        yield to_fight(look, "The next fight", fight.id)


def defence_label(where: str, price: int) -> str:
    return f"Rush to {where}: {price} CP" if price else f"Defend {where}"
