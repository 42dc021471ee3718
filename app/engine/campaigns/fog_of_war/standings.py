"""How the warbands stand, in truth and as each viewer knows it."""

from collections import Counter
from collections.abc import Collection, Iterable

from app.engine.battle.handover import BattleResult
from app.engine.campaigns.fog_of_war.ground import fog_has_lifted, held_by, is_npc
from app.engine.campaigns.fog_of_war.points import earned_by, points_of
from app.engine.campaigns.fog_of_war.records import FogWarband
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.campaigns.records import Standing
from app.engine.events import ORGANISER_VIEW
from app.engine.play import Calendar
from app.engine.state import State, in_order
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
    return as_known(state, rows, ORGANISER_VIEW)


def _wins(state: State, turn: int | None) -> Counter[str]:
    if turn is None:
        return Counter({band.id: band.wins for band in state.all(FogWarband)})
    results = (r for r in state.all(BattleResult) if r.turn <= turn and not r.friendly)
    return Counter(winner for result in results for winner in result.winners)


def knows_all_points(state: State, viewer: str | None) -> bool:
    return viewer == ORGANISER_VIEW or state.one(FogRules).open_points or fog_has_lifted(state)


def merit(state: State, row: Standing) -> tuple[bool, int, int, int]:
    """What decides the final standings. NPCs are there to be fought, and cannot win."""
    return not is_npc(state, row.warband), row.vp or 0, len(row.holds or ()), row.rating or 0


def champions(state: State) -> list[str]:
    """Once the fog has lifted."""
    rows = standings_now(state)
    return [row.warband for row in rows if merit(state, row) == merit(state, rows[0])]


def as_known(
    state: State,
    rows: Iterable[Standing],
    viewer: str | None,
    mapped: Collection[str] = (),
    *,
    turn: int | None = None,
) -> tuple[Standing, ...]:
    """Best first by what the viewer knows of everyone, so that the order gives nothing away.

    `turn` is given for an earlier turn's rows. Once the fog has lifted, points are those earned.
    """
    all_points, lifted = knows_all_points(state, viewer), fog_has_lifted(state)
    wins = _wins(state, turn)

    def known(row: Standing) -> Standing:
        if lifted:
            row = row.but(vp=earned_by(state, row.warband, turn or state.one(Calendar).turn))
        if viewer in (ORGANISER_VIEW, row.warband):
            return row
        row = row.but(gold=None, vp=row.vp if all_points else None)
        return row if lifted or row.warband in mapped else row.but(base=None, holds=None)

    def score(row: Standing) -> tuple[int, ...]:
        if lifted:
            return merit(state, row)
        return (row.vp or 0) if all_points else wins[row.warband], row.rating or 0

    in_turn = sorted(map(known, rows), key=lambda row: in_order(row.warband))
    return tuple(sorted(in_turn, key=score, reverse=True))
