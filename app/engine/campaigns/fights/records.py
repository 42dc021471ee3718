"""What is stored of a fight, and which fights are waiting."""

from enum import StrEnum

from app.engine.battle.records import battle_for
from app.engine.battle.rules import BattleRules
from app.engine.campaigns.records import NOWHERE
from app.engine.events import Happened
from app.engine.lanes import Lane, warband_lane
from app.engine.play import Play
from app.engine.state import NOBODY, Record, State


class FightPhase(StrEnum):
    """Computed from the record and the battles under way."""

    WAITING = "waiting"
    UNDER_WAY = "under way"
    CARRIED_OVER = "carried over"
    SETTLED = "settled"


class Settled(StrEnum):
    """How a fight was decided. Its result says who won, and whether it was a truce."""

    TRACKED = "tracked"
    REPORTED = "reported"
    """Played without the tracker, and entered by the short form."""
    BY_HAND = "by hand"
    """Played without the tracker, and entered by naming the winners."""
    BY_DICE = "by dice"
    AWARDED = "awarded"
    ROLLED_OFF = "rolled off"
    TRUCE = "truce"
    """Agreed before the first blow."""


class Fight(Record, frozen=True, kw_only=True, omit_defaults=True, tag="fight"):
    """Warbands that are to meet. What a mode adds is in a record of its own, under this id.

    A settled fight stays until its turn ends. Its result stays for good.
    """

    turn: int
    sides: tuple[str, ...]
    place: str = NOWHERE
    """Empty for a fight that is for no ground."""
    defender: str = NOBODY
    scenario: str = ""
    friendly: bool = False
    """Arranged by the players, so that nothing on a map turns on it. League games are too."""
    title: str = ""
    """What the players call a friendly."""
    twist: str = ""
    effects: tuple[str, ...] = ()
    rules: BattleRules | None = None
    """These three are how its players set the table when they arranged it."""
    carried: bool = False
    """Put off to a later turn, with its place frozen."""
    settled: Settled | None = None
    result: str = ""
    """The id of its `BattleResult`. There is none if all its sides but one left the campaign."""
    victor: str = NOBODY
    """Who has the ground after it."""

    @property
    def lane(self) -> Lane:
        """One side's stands for all: whatever changes a fight builds on each side's lane."""
        return warband_lane(self.sides[0])


class Stake(Record, frozen=True, kw_only=True, omit_defaults=True, tag="stake"):
    """The ground that a fight was for, kept for an amendment. Its id is the result's."""

    place: str
    defender: str
    victor: str
    starts: dict[str, tuple[str, ...]] | None = None
    """In the fog's turn 1: the place that each side stood to win, then those that it had left."""

    @property
    def lane(self) -> None:
        return None


class GameArranged(Happened, frozen=True, kw_only=True, tag="game-arranged"):
    """In a league, the first of these ends the founding."""


def fight_phase(state: State, fight: Fight) -> FightPhase:
    if fight.settled:
        return FightPhase.SETTLED
    if battle_for(state, fight.id):
        return FightPhase.UNDER_WAY
    return FightPhase.CARRIED_OVER if fight.carried else FightPhase.WAITING


def unsettled_fights(state: State) -> tuple[Fight, ...]:
    return state.where(Fight, settled=None)


def open_friendlies(state: State) -> tuple[Fight, ...]:
    return state.where(Fight, settled=None, friendly=True)


def open_fights(state: State) -> tuple[Fight, ...]:
    """The map's unsettled fights, oldest first."""
    return state.where(Fight, settled=None, friendly=False)


def fights_due(state: State) -> tuple[Fight, ...]:
    """Those that hold a map campaign's turn up."""
    return state.where(Fight, settled=None, friendly=False, carried=False)


def put_fight(play: Play, fight: Fight) -> Fight:
    play.builds_on(*map(warband_lane, fight.sides))
    return play.put(fight)


def drop_fight(play: Play, fight: Fight) -> None:
    play.builds_on(*map(warband_lane, fight.sides))
    play.delete(fight)


def clear_settled_fights(play: Play) -> None:
    """As a turn ends."""
    play.delete(*(fight for fight in play.all(Fight) if fight.settled))
