"""A turn's income and trade, which need not wait for the other tables."""

from collections.abc import Iterable

from app.engine.aftermath.records import TRADE_STEPS, Aftermath, Chart, Outcome, Step, Terms
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import NOWHERE
from app.engine.campaigns.turf_war.missions import mission_to
from app.engine.campaigns.turf_war.razing import attempt_razing, street_to_raze
from app.engine.campaigns.turf_war.records import Goal, Income, Order, Phase
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.streets import held_by, is_playing, phase_of
from app.engine.events import Happened, Topic
from app.engine.play import Calendar, Play
from app.engine.state import State
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.roster import market_of
from app.engine.wording import counted


def income_of(state: State, warband: str) -> int:
    return len(held_by(state, warband)) * state.one(TurfWarRules).income


def paid_this_turn(state: State, warband: str) -> Income | None:
    paid = state.find(Income, warband)
    return paid if paid and paid.turn == state.one(Calendar).turn else None


def trade_if_free(play: Play, warbands: Iterable[str]) -> None:
    """For those of them with no fight left in this turn, whose streets can no longer change."""
    if phase_of(play) is not Phase.FIGHTS or not play.one(TurfWarRules).early_trade:
        return
    busy = {
        side for fight in play.where(Fight, settled=None, carried=False) for side in fight.sides
    }
    for warband in warbands:
        if warband not in busy and is_playing(play, warband):
            _raze_if_able(play, warband)
            pay_and_trade(play, warband)


def _raze_if_able(play: Play, warband: str) -> None:
    """Before its shards can be sold. One that is short of them has until the fights end."""
    order, mission = play.find(Order, warband), mission_to(play, warband, Goal.RAZE)
    ready = order and order.raze and order.raze == street_to_raze(play, warband)
    if order and ready and mission and shards(play, warband) >= mission.card.shards:
        attempt_razing(play, order)
        play.put(order.but(raze=NOWHERE))


def pay_and_trade(play: Play, warband: str) -> None:
    """Called again in a turn, it follows a change of streets, and reopens what a battle closed."""
    # The post-battle rules are kept off the path to the first paint.
    from app.engine.aftermath.sequence import open_trading

    paid = paid_this_turn(play, warband)
    _pay(play, warband, paid)
    opened = play.where(Aftermath, warband=warband, turn=play.turn, battle="")
    if not (paid and opened) or market_of(play, warband).closed:
        open_trading(play, warband, Terms(steps=_steps_unused(play, warband)))


def _pay(play: Play, warband: str, paid: Income | None) -> None:
    before, name = paid.gold if paid else 0, name_of(play, warband)
    more = max(income_of(play, warband) - before, -max(0, gold(play, warband)))
    play.put(Income(id=warband, turn=play.turn, gold=before + more))
    if more:
        streets = counted(len(held_by(play, warband)), "street")
        book(play, warband, f"Income from {streets}{', corrected' * bool(paid)}", gold=more)
        text = f"{name} took {more} gc from {streets}."
        if paid:
            text = f"With {streets}, the income of {name} became {before + more} gc."
        play.report(Happened(text=text, warband=warband, topic=Topic.TAKINGS))


def _steps_unused(play: Play, warband: str) -> tuple[Step, ...]:
    """A warband sells once a turn, and its heroes search once."""
    sequences = play.where(Aftermath, warband=warband, turn=play.turn)
    done = [each for sequence in sequences for each in play.where(Outcome, sequence=sequence.id)]
    used = {
        Step.SALE: any(each.chart is Chart.PRICES for each in done),
        Step.RARE_ITEMS: any(sequence.searched for sequence in sequences),
    }
    return tuple(step for step in TRADE_STEPS if not used.get(step))
