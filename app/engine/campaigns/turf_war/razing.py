"""Burning a street, for the mission that asks it."""

from app.engine.aftermath.progress import has_roster
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import NOWHERE
from app.engine.campaigns.turf_war.missions import complete, mission_to
from app.engine.campaigns.turf_war.records import (
    Goal,
    Order,
    PlantedFlag,
    Razed,
    Reward,
    SewerTunnel,
    TurfWarband,
)
from app.engine.campaigns.turf_war.streets import (
    holder_of,
    is_contested,
    phrase_of,
    pin_in,
    return_pin,
)
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.ledger import book, shards
from app.engine.wording import counted

_RULE = "Razing a street"


def street_to_raze(state: State, warband: str) -> str:
    """The street that the warband could set out to burn this turn, if any."""
    mission = mission_to(state, warband, Goal.RAZE)
    street = mission.streets[0] if mission else NOWHERE
    return (
        street
        if holder_of(state, street) == warband and not is_contested(state, street)
        else NOWHERE
    )


def check_razing(play: Play, order: Order) -> None:
    if order.raze != street_to_raze(play, order.id):
        raise Refusal("You may raze only your mission's street, and only while you hold it.", _RULE)
    if order.lift == order.raze:
        raise Refusal("You must keep your pin in a street to raze it.", _RULE)
    play.require(not order.place, "A warband that razes a street places no pin.", rule=_RULE)
    play.require(
        play.get(TurfWarband, order.id).astray != play.turn,
        "A warband that is lost in the sewers cannot raze a street.",
        rule="Lost!",
    )


def pays_from_paper(play: Play, warband: str, count: int) -> bool:
    """A warband whose roster is on paper has shards that the app cannot count, so it is asked."""
    return not has_roster(play, warband) and play.confirm(
        f"Can {name_of(play, warband)} cross {counted(count, 'shard')} off their paper roster?",
        "Yes",
        "No",
        by=warband,
    )


def attempt_razing(play: Play, order: Order) -> None:
    """After the fights. A failure costs no shards, and stays the warband's secret."""
    warband, street = order.id, order.raze
    mission, pin = mission_to(play, warband, Goal.RAZE), pin_in(play, street, warband)
    name, where = name_of(play, warband), phrase_of(play, street)
    if mission is None or pin is None or street_to_raze(play, warband) != street:
        play.report(Happened(text=f"{name} failed to raze {where}.", audience=(warband,)))
        return
    cost = mission.card.shards
    if shards(play, warband) >= cost:
        book(play, warband, f"Oil to raze {where}", shards=-cost)
    elif not pays_from_paper(play, warband, cost):
        text = f"{name} could not pay {counted(cost, 'shard')} to raze {where}."
        play.report(Happened(text=text, audience=(warband,)))
        return
    return_pin(play, pin)
    burn(play, street)
    complete(play, mission, f"{where} burned to the ground.")


def burn(play: Play, street: str) -> None:
    """Mark an empty street as razed, and void what depended on it."""
    play.put(Razed(id=street, turn=play.turn))
    play.delete(
        *play.where(Reward, street=street, rolled=False), *play.where(PlantedFlag, street=street)
    )
    for tunnel in play.all(SewerTunnel):
        exits = tuple(way for way in tunnel.exits if way != street)
        if exits and tunnel.pumphouse != street:
            play.put(tunnel.but(exits=exits))
        else:
            play.delete(tunnel)
