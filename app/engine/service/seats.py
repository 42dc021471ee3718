"""Who is looking or acting. Handing the laptop over is a change of seat."""

from collections.abc import Iterator

import msgspec

from app.engine.aftermath.records import Aftermath
from app.engine.battle.records import Battle, battles_of
from app.engine.campaigns.fights.records import open_fights
from app.engine.events import ORGANISER_VIEW
from app.engine.lanes import Lane, battle_lane, warband_lane
from app.engine.play import Sender
from app.engine.state import State
from app.engine.warbands.records import Warband


class _Seat(msgspec.Struct, frozen=True, forbid_unknown_fields=True, array_like=True):
    pass


class Public(_Seat, frozen=True, tag="public"):
    """Anyone in the room."""


class Player(_Seat, frozen=True, tag="player"):
    warband: str


class AtTable(_Seat, frozen=True, tag="table"):
    """A device that the players of one battle share."""

    battle: str


class Organiser(_Seat, frozen=True, tag="organiser"):
    """May act for anyone, but knows only what is public until `secrets` lifts the fog."""

    secrets: bool = False


Seat = Public | Player | AtTable | Organiser


def seat_id(seat: Seat) -> str:
    """As a step records who made it."""
    return msgspec.json.encode(seat).decode()


def viewer_of(seat: Seat) -> str | None:
    """Whose knowledge it has, as the rules' own views take it."""
    if isinstance(seat, Player):
        return seat.warband
    return ORGANISER_VIEW if isinstance(seat, Organiser) and seat.secrets else None


def knows(seat: Seat, warband: str) -> bool:
    """Whether it may see that warband's secrets."""
    return viewer_of(seat) in (warband, ORGANISER_VIEW)


def warbands_of(state: State, seat: Seat) -> tuple[str, ...]:
    """The warbands whose players sit there."""
    if isinstance(seat, AtTable) and (battle := state.find(Battle, seat.battle)):
        return battle.setup.sides
    return (seat.warband,) if isinstance(seat, Player) else ()


def _outfitting(state: State, warband: str) -> Iterator[Lane]:
    """The NPCs that it is about to fight, while their gold is being spent."""
    for fight in open_fights(state):
        for side in fight.sides if warband in fight.sides else ():
            sequences = state.where(Aftermath, warband=side) if state.get(Warband, side).npc else ()
            if any(each.jobs and not each.terms.secret for each in sequences):
                yield warband_lane(side)


def lanes_of(state: State, seat: Seat) -> frozenset[Lane]:
    """Where a player or a table may act. The organiser needs no list."""
    return state.once(_lanes_of, seat)


def _lanes_of(state: State, seat: Seat) -> frozenset[Lane]:
    if isinstance(seat, Player):
        fought = (each.lane for each in battles_of(state, seat.warband))
        return frozenset((warband_lane(seat.warband), *fought, *_outfitting(state, seat.warband)))
    return frozenset([battle_lane(seat.battle)] if isinstance(seat, AtTable) else [])


def sender_of(state: State, seat: Seat) -> Sender:
    match seat:
        case Player(warband):
            band = state.find(Warband, warband)
            return Sender(band.name if band else "A player", warband)
        case AtTable():
            return Sender("The table")
        case Organiser():
            return Sender()
    return Sender("Anyone")
