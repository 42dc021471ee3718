"""How the warbands stand, in truth and as each viewer knows it."""

from collections.abc import Collection, Iterable

from app.engine.campaigns.fog_of_war.ground import held_by
from app.engine.campaigns.fog_of_war.points import points_of
from app.engine.campaigns.fog_of_war.records import FogWarband
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.records import Standing
from app.engine.city.records import in_order
from app.engine.events import GAMES_MASTER
from app.engine.state import State
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import rating


def standings_now(state: State) -> tuple[Standing, ...]:
    rows = [
        Standing(
            warband=warband.id,
            base=(band.at or None) if (band := state.find(FogWarband, warband.id)) else None,
            holds=held_by(state, warband.id),
            vp=points_of(state, warband.id),
            gold=gold(state, warband.id),
            rating=rating(state, warband.id),
        )
        for warband in state.all(Warband)
    ]
    return as_known(state, rows, GAMES_MASTER)


def as_known(
    state: State, rows: Iterable[Standing], viewer: str | None, mapped: Collection[str] = ()
) -> tuple[Standing, ...]:
    """Best first by what the viewer knows of everyone, so that the order gives nothing away."""
    all_points = viewer == GAMES_MASTER or state.one(FogRules).open_points

    def known(row: Standing) -> Standing:
        if viewer in (GAMES_MASTER, row.warband):
            return row
        row = row.but(gold=None, vp=row.vp if all_points else None)
        return row if row.warband in mapped else row.but(base=None, holds=None)

    def rank(row: Standing) -> tuple[int, int, tuple[int, str]]:
        return -(row.vp or 0) if all_points else 0, -(row.rating or 0), in_order(row.warband)

    return tuple(sorted(map(known, rows), key=rank))
