"""What every campaign stores, whatever its mode."""

from enum import StrEnum

from app.engine.errors import Refusal
from app.engine.state import Record, Single, State, Value

NOWHERE = ""
"""In place of a street's or a location's id, such as the lift of an order that lifts no pin."""


class ModeId(StrEnum):
    """Each value names the mode's package."""

    TURF_WAR = "turf_war"
    FOG_OF_WAR = "fog_of_war"
    LEAGUE = "league"


class Campaign(Single, frozen=True, kw_only=True, tag="campaign"):
    name: str = ""
    mode: ModeId = ModeId.LEAGUE


def require_mode(state: State, mode: ModeId) -> None:
    """Any request can be sent to any campaign, and one mode's rules must not run in another."""
    if (campaign := state.stored(Campaign)) and campaign.mode is not mode:
        raise Refusal("That belongs to another kind of campaign.")


class Standing(Value, frozen=True, kw_only=True):
    """How one warband stands. What a viewer does not know is None."""

    warband: str
    base: str | None = None
    holds: tuple[str, ...] | None = None
    vp: int | None = None
    pins_owned: int | None = None
    gold: int | None = None
    rating: int | None = None


class TurnEnd(Record, frozen=True, kw_only=True, tag="turn-end"):
    """The standings as a turn ended, best first, so that a later rule fix cannot rewrite them."""

    turn: int
    standings: tuple[Standing, ...]
    razed: tuple[str, ...] = ()


def points_banked(state: State) -> dict[str, int | None]:
    """By warband, as the last finished turn recorded them."""
    ends = state.all(TurnEnd)
    return {row.warband: row.vp for row in ends[-1].standings} if ends else {}
