"""A Turf War's order of play: what waits for each warband, and what comes next."""

from collections.abc import Iterator

from app.engine.aftermath.progress import injuries_pending, unfinished
from app.engine.campaigns.fights.records import fights_due, open_fights
from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.arrivals import begin_war, may_enter
from app.engine.campaigns.turf_war.delivery import buyer_waits
from app.engine.campaigns.turf_war.income import paid_this_turn
from app.engine.campaigns.turf_war.orders import is_secret, needs_camp, reveal_orders
from app.engine.campaigns.turf_war.records import Order, Phase, Reward
from app.engine.campaigns.turf_war.rewards import DEEDS, rewards_due, roll_reward
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.streets import bands_playing, is_playing, phase_of, phrase_of
from app.engine.campaigns.turf_war.turn import begin_trading, end_turn, is_last_turn
from app.engine.play import Calendar, Play
from app.engine.service.campaign.fight_cards import battle_among, own_fights, to_fight
from app.engine.service.campaign.parts import Focus, Tool
from app.engine.service.campaign.seating import (
    by_organiser,
    by_player,
    hand_back,
    in_secret,
    own_warband,
    sheet,
    take_up,
    to_aftermath,
)
from app.engine.service.campaign.set_up import ADD_WARBAND, chosen_map
from app.engine.service.campaign.turf_war.missions import DELIVER_GOODS
from app.engine.service.campaign.turf_war.orders import (
    ORDER_PIN,
    PICK_CAMP,
    at_the_map,
    is_ordering,
    up_next,
)
from app.engine.service.commands import command
from app.engine.service.offers import Offer
from app.engine.service.pages import Look
from app.engine.state import State, tag_of
from app.engine.warbands.records import Warband

FINAL_STANDINGS = Offer("Final standings", sheet("final_standings_page"), icon="crown")


def deal_camps(play: Play, rules: dict[str, bool | int] | None = None) -> None:
    """`rules` has the settings that were changed on the way in."""
    # The settings know every rule of the game, which would slow the map's first paint.
    from app.engine.service.settings import edit_settings

    edit_settings(play, settings={tag_of(TurfWarRules): rules or {}})
    begin_war(play, chosen_map(play))


def begin_street_trading(play: Play) -> None:
    begin_trading(play)


def end_street_turn(play: Play, last: bool = False) -> None:
    end_turn(play, last=last)


DEAL_CAMPS = command(deal_camps)
REVEAL_ORDERS = command(reveal_orders)
BEGIN_TRADING = command(begin_street_trading)
END_TURN = command(end_street_turn)
ROLL_REWARD = command(roll_reward, about=Reward)


def work_waiting(state: State, warband: str) -> str:
    """What the warband has to do on the aftermath screen at this point of the turn."""
    sequences = unfinished(state, warband)
    if any(sequence.battle for sequence in sequences):
        return "injuries to roll" if injuries_pending(state, warband) else "the ruins to explore"
    return "trade is open" if sequences and phase_of(state) is Phase.TRADING else ""


def trades_early(state: State, warband: str) -> bool:
    """Whether its trade is open while others fight. Nobody is kept waiting for that."""
    paid = phase_of(state) is Phase.FIGHTS and paid_this_turn(state, warband)
    return bool(paid and unfinished(state, warband))


def at_work(state: State) -> list[str]:
    return [each.id for each in state.all(Warband) if work_waiting(state, each.id)]


def to_orders(look: Look, warband: str) -> Offer | None:
    """Camps are public, so only orders go behind the cover."""
    state, name = look.state, name_of(look.state, warband)
    map_ = take_up(state, Tool.PIN, warband)
    if not is_ordering(state, warband):
        label = f"{'New' if needs_camp(state, warband) else 'A'} camp for {name}"
        return by_player(look, warband, Offer(label, map_, icon="camping-tent"))
    offer = Offer(f"Orders for {name}", map_, icon="treasure-map")
    if is_secret(state, warband):
        return in_secret(look, warband, offer, "Show my orders")
    return by_player(look, warband, offer)


def to_reward(look: Look, reward: Reward) -> Offer | None:
    offer = Offer(DEEDS[reward.special], ROLL_REWARD(reward.id), icon="rolling-dices")
    return by_player(look, reward.warband, offer)


def _to_buyer(look: Look, warband: str) -> Offer | None:
    if not buyer_waits(look.state, warband):
        return None
    label = f"A buyer for {name_of(look.state, warband)}"
    return by_player(look, warband, Offer(label, DELIVER_GOODS(warband), icon="crystal-growth"))


def _to_work(look: Look, warband: str) -> Offer | None:
    state = look.state
    if phase_of(state) is Phase.TRADING:
        return to_aftermath(look, "Trade for", warband, "two-coins")
    if injuries_pending(state, warband):
        return to_aftermath(look, "Injuries for", warband)
    return to_aftermath(look, "Explore with", warband, "lantern-flame")


def waiting_for(look: Look, warband: str) -> Iterator[Offer | None]:
    state, phase = look.state, phase_of(look.state)
    if phase is Phase.ORDERS:
        unordered = state.find(Order, warband) is None or needs_camp(state, warband)
        if unordered if is_playing(state, warband) else may_enter(state, warband):
            yield to_orders(look, warband)
    if phase is Phase.TRADING:
        yield from (to_reward(look, each) for each in rewards_due(state) if each.warband == warband)
        yield _to_buyer(look, warband)
    if work_waiting(state, warband):
        yield _to_work(look, warband)
    elif trades_early(state, warband):
        yield to_aftermath(look, "Trade for", warband, "two-coins")


def steps(look: Look, focus: Focus) -> Iterator[Offer | None]:
    """The first that this seat can take is its green button."""
    phase = phase_of(look.state)
    if phase is Phase.ORDERS:
        yield from _while_ordering(look, focus)
    elif look.shared and own_warband(look):
        yield from waiting_for(look, own_warband(look))
        yield hand_back(look, "Hide my secrets")
    if phase is Phase.SET_UP:
        few = len(look.state.all(Warband)) < 2
        yield by_organiser(look, ADD_WARBAND if few else Offer("Deal the camps", DEAL_CAMPS()))
    elif phase is Phase.FIGHTS:
        yield from _while_fighting(look)
    elif phase is Phase.TRADING:
        yield from _while_trading(look)
    elif phase is Phase.OVER:
        yield FINAL_STANDINGS


def _while_ordering(look: Look, focus: Focus) -> Iterator[Offer | None]:
    state, active = look.state, at_the_map(look, focus)
    if active and needs_camp(state, active):
        yield Offer("Pick the camp from a list", PICK_CAMP(active))
    if active and is_playing(state, active) and state.find(Order, active) is None:
        yield (
            Offer("Pass: place no pin", ORDER_PIN(active)) if look.may(ORDER_PIN(active)) else None
        )
    following = up_next(state)
    offer = to_orders(look, following) if following else None
    if look.shared and own_warband(look):
        yield Offer("Seal the orders", offer.to) if offer else hand_back(look, "Seal the orders")
    if following:
        yield offer
    else:
        label = "Reveal the orders" if state.one(TurfWarRules).secret_orders else "Begin the fights"
        yield by_organiser(look, Offer(label, REVEAL_ORDERS()))


def _while_fighting(look: Look) -> Iterator[Offer | None]:
    state, due = look.state, own_fights(look, fights_due(look.state))
    yield battle_among(state, due)
    for warband in due[0].sides if due else [each.id for each in state.all(Warband)]:
        if injuries_pending(state, warband):
            yield _to_work(look, warband)
    for fight in due[:1]:
        yield to_fight(look, f"Fight in {phrase_of(state, fight.place)}", fight.id)
    yield from (_to_work(look, warband) for warband in at_work(state))
    if not fights_due(state):
        traded = all(paid_this_turn(state, band.id) for band in bands_playing(state))
        label = "Close the fights" if traded else "Begin trading"
        yield by_organiser(look, Offer(label, BEGIN_TRADING()))
    if own_warband(look):
        yield from waiting_for(look, own_warband(look))


def _while_trading(look: Look) -> Iterator[Offer | None]:
    state, last = look.state, is_last_turn(look.state)
    yield from (to_reward(look, reward) for reward in rewards_due(state))
    yield from (_to_buyer(look, band.id) for band in state.all(Warband))
    if last:
        for fight in own_fights(look, open_fights(state)):
            yield to_fight(look, f"Fight in {phrase_of(state, fight.place)}", fight.id)
    else:
        yield from (_to_work(look, warband) for warband in at_work(state))
    ending = "the campaign" if last else f"turn {state.one(Calendar).turn}"
    yield by_organiser(look, Offer(f"End {ending}", END_TURN()))


def without_waiting(look: Look) -> Offer | None:
    """For the organiser, while some warbands have yet to finish."""
    state, phase = look.state, phase_of(look.state)
    if own_warband(look) or not at_work(state):
        return None
    if phase is Phase.FIGHTS and not fights_due(state):
        return by_organiser(look, Offer("Begin trading now", BEGIN_TRADING()))
    if phase is Phase.TRADING and not is_last_turn(state):
        return by_organiser(look, Offer("End the turn now", END_TURN()))
    return None
