"""Campaign points and Hatred Points. A warband's campaign points are the sum of its ledger."""

from app.engine.campaigns.fog_of_war.ground import held_by, occupied_by, places_named, worth
from app.engine.campaigns.fog_of_war.records import FogWarband, PointsEntry
from app.engine.campaigns.fog_of_war.settings import FogRules, Income
from app.engine.campaigns.fog_of_war.sorts import FOG_TABLE
from app.engine.play import Play
from app.engine.state import State


def points_of(state: State, warband: str) -> int:
    return sum(entry.points for entry in state.where(PointsEntry, warband=warband))


def earned_by(state: State, warband: str, turn: int) -> int:
    """Up to the end of a turn, whatever has been spent."""
    entries = state.where(PointsEntry, warband=warband)
    return sum(entry.points for entry in entries if entry.turn <= turn and not entry.spending)


def spend_points(play: Play, warband: str, points: int, reason: str) -> None:
    """Fewer than none are a refund."""
    book_points(play, warband, -points, reason, spending=True)


def book_points(
    play: Play, warband: str, points: int, reason: str, *, spending: bool = False
) -> int:
    """Enter a gain or a cost, and give what was entered: nobody goes below zero."""
    points = max(points, -points_of(play, warband))
    if points:
        entry = PointsEntry(
            id=play.new_id(secret=True),
            warband=warband,
            turn=play.turn,
            points=points,
            reason=reason,
        )
        play.put(entry.but(spending=spending))
    return points


def income_of(state: State, warband: str) -> int:
    everything = state.one(FogRules).income is Income.EVERYTHING_HELD
    places = held_by(state, warband) if everything else occupied_by(state, warband)
    return sum(worth(state, place, warband) for place in places)


def out_of_reach(state: State, warband: str) -> dict[str, int]:
    """The places that the warband has too few points to enter, each with what it must hold."""
    points, own = points_of(state, warband), held_by(state, warband)
    return {
        place: toll.points
        for toll in FOG_TABLE.read(state).toll
        for place in places_named(state, [toll.place])
        if points < toll.points and place not in own
    }


def add_hatred(play: Play, warband: str, points: int) -> None:
    band = play.get(FogWarband, warband)
    play.put(band.but(hatred=max(0, band.hatred + points)))
