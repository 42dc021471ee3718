"""The warbands in order, as one seat knows them. Every front end draws these rows."""

from collections.abc import Iterator

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.service.offers import Badge, Page, badge_of
from app.engine.service.pages import Look
from app.engine.state import State, Value
from app.engine.wording import counted


class StandingRow(Value, frozen=True, kw_only=True):
    badge: Badge
    place: int
    """Those who are level share one."""
    held: int | None
    """The lesser figure. None, like `points`, is one that the seat does not know."""
    points: int | None
    share: float = 0
    """Its points as a part of the leader's."""
    notes: tuple[str, ...] = ()
    out: bool = False

    @property
    def id(self) -> str:
        return self.badge.id

    @property
    def leads(self) -> bool:
        return self.place == 1


class Standings(Value, frozen=True, kw_only=True):
    held: str = ""
    """The short title of that column, such as "Streets"."""
    points: str = ""
    rows: tuple[StandingRow, ...] = ()
    """Best first, with the points as they are now."""


class FinalStandingsPage(Page, frozen=True, kw_only=True):
    unit: str
    """Of the points, such as "VP"."""
    rows: tuple[StandingRow, ...]


def standings_of(look: Look) -> Standings:
    """Each mode's rules are loaded only for a campaign of that mode."""
    state, mode = look.state, look.state.one(Campaign).mode
    if mode is ModeId.TURF_WAR:
        return _shared_out("Streets", "VP", _in_a_turf_war(state))
    if mode is ModeId.LEAGUE:
        return _shared_out("Won", "Points", _in_a_league(state))
    by_points = all(row.vp is not None for row in mode_of(state).present(state, look.viewer))
    rows = _in_the_fog(state, look.viewer, by_points=by_points)
    return _shared_out("Held", "CP", rows) if by_points else _shared_out("Rating", "Won", rows)


def _shared_out(held: str, points: str, found: Iterator[StandingRow]) -> Standings:
    rows = list(found)
    best = max([1, *(row.points or 0 for row in rows)])
    shared = tuple(row.but(share=max(0, row.points or 0) / best) for row in rows)
    return Standings(held=held, points=points, rows=shared)


def _in_a_turf_war(state: State) -> Iterator[StandingRow]:
    from app.engine.campaigns.turf_war.scoring import breakdown, places, standings_now
    from app.engine.campaigns.turf_war.streets import is_playing

    standings = standings_now(state)
    for row, place in zip(standings, places(state, standings), strict=True):
        yield StandingRow(
            badge=badge_of(state, row.warband),
            place=place,
            held=len(row.holds or ()),
            points=row.vp,
            notes=tuple(f"{s.reason}: {s.vp} VP" for s in state.once(breakdown, row.warband)),
            out=not is_playing(state, row.warband),
        )


def _in_a_league(state: State) -> Iterator[StandingRow]:
    from app.engine.campaigns.league.standings import GameResult, league_table

    for place, row in enumerate(league_table(state), 1):
        yield StandingRow(
            badge=badge_of(state, row.warband),
            place=place,
            held=row.form.count(GameResult.WON),
            points=row.points,
            notes=(f"{counted(len(row.form), 'battle')} played",),
        )


def _in_the_fog(state: State, viewer: str | None, *, by_points: bool) -> Iterator[StandingRow]:
    """By campaign points for one who knows them all, and otherwise by battles won."""
    from app.engine.campaigns.fog_of_war.records import Phase, Status
    from app.engine.campaigns.fog_of_war.sight import sight_of
    from app.engine.campaigns.fog_of_war.standings import merit

    sight = sight_of(state, viewer)
    rows = sorted(sight.standings, key=lambda row: badge_of(state, row.warband).npc)
    scores = [(r.vp if by_points else sight.wins.get(r.warband)) or 0 for r in rows]
    badges = [badge_of(state, row.warband) for row in rows]
    levels = [
        merit(state, row) if sight.phase is Phase.OVER else (badge.npc, score)
        for row, badge, score in zip(rows, badges, scores, strict=True)
    ]
    for row, badge, score, level in zip(rows, badges, scores, levels, strict=True):
        status, wins = sight.statuses.get(row.warband), sight.wins.get(row.warband, 0)
        notes = ["An NPC warband, which cannot win"] * badge.npc
        notes += [f"Rating {row.rating}, {counted(wins, 'battle')} won"]
        if status is not Status.ACTIVE:
            notes.append(status.title() if status else "Not yet in the city")
        if sight.phase is Phase.OVER:
            notes.append(f"{counted(len(row.holds or ()), 'location')} held")
        elif secrets := sight.secrets.get(row.warband):
            notes.append(f"{secrets.points} CP, {counted(secrets.hatred, 'Hatred Point')}")
        yield StandingRow(
            badge=badge,
            place=levels.index(level) + 1,
            held=row.rating if not by_points else None if row.holds is None else len(row.holds),
            points=score,
            notes=tuple(notes),
            out=status not in (None, Status.ACTIVE),
        )
