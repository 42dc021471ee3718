"""Selling shards to the buyer whom a mission names."""

from app.engine.aftermath.progress import has_roster
from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.missions import complete, mission_to
from app.engine.campaigns.turf_war.razing import pays_from_paper
from app.engine.campaigns.turf_war.records import Goal, Mission, Phase
from app.engine.campaigns.turf_war.streets import phase_of, phrase_of, pin_in, require_phase
from app.engine.errors import Refusal
from app.engine.play import Calendar, Play
from app.engine.state import State
from app.engine.warbands.ledger import shards
from app.engine.wording import counted


def trading_turn(state: State, warband: str) -> int:
    """The turn whose trade the warband is in, or 0. One that has not sold may linger in it."""
    if phase_of(state) is Phase.TRADING:
        return state.one(Calendar).turn
    return 0 if phase_of(state) is Phase.OVER else _unsold_turn(state, warband)


def _unsold_turn(state: State, warband: str) -> int:
    from app.engine.aftermath.wyrdstone import open_sale

    sale = open_sale(state, warband)
    return sale.turn if sale else 0


def _at_the_buyer(state: State, mission: Mission) -> bool:
    pin = pin_in(state, mission.streets[0], mission.id)
    return pin is not None and pin.holds and pin.since <= trading_turn(state, mission.id)


def buyer_waits(state: State, warband: str) -> Mission | None:
    """The mission that the warband can complete with its sale, now and for certain.

    It is no longer kept secret: an ordinary sale would throw it away.
    """
    mission = mission_to(state, warband, Goal.DELIVER)
    if mission is None or shards(state, warband) < mission.card.shards:
        return None
    may_sell = _unsold_turn(state, warband) or not has_roster(state, warband)
    return mission if may_sell and _at_the_buyer(state, mission) else None


def deliver_goods(play: Play, warband: str) -> None:
    """Make the turn's one sale to the mission's buyer."""
    from app.engine.aftermath.wyrdstone import sell_wyrdstone

    if not trading_turn(play, warband):
        require_phase(play, Phase.TRADING)
    mission = mission_to(play, warband, Goal.DELIVER)
    if mission is None:
        raise Refusal(f"{name_of(play, warband)} has no goods to deliver.", "Missions")
    card, where = mission.card, phrase_of(play, mission.streets[0])
    play.require(
        _at_the_buyer(play, mission),
        f"You must hold {where} in a turn's trading to meet the buyer.",
        rule=card.name,
    )
    in_hand = shards(play, warband) >= card.shards
    if not in_hand and not pays_from_paper(play, warband, card.shards):
        raise Refusal(f"The buyer wants exactly {counted(card.shards, 'shard')}.", card.name)
    complete(play, mission, f"{counted(card.shards, 'shard')} went to a buyer in {where}.")
    if in_hand:
        sell_wyrdstone(play, warband, card.shards, times=card.times, buyer=f"a buyer in {where}")
