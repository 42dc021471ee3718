"""Where a warband's points come from, and the final standings."""

from app.engine.aftermath.progress import unfinished
from app.engine.campaigns.names import names_of
from app.engine.campaigns.records import Campaign
from app.engine.campaigns.turf_war.records import Phase, TurfWarband
from app.engine.campaigns.turf_war.scoring import breakdown, champions, victory_points
from app.engine.campaigns.turf_war.streets import pins_owned, require_phase
from app.engine.play import Calendar
from app.engine.service.campaign.parts import Figure
from app.engine.service.campaign.seating import present
from app.engine.service.campaign.standings import FinalStandingsPage, StandingRow, standings_of
from app.engine.service.campaign.turf_war.missions import to_mission
from app.engine.service.offers import Badge, Go, Offer, Page, ScreenId, badge_of
from app.engine.service.pages import Look, page
from app.engine.warbands.ledger import gold, shards
from app.engine.wording import counted


class ScorecardPage(Page, frozen=True, kw_only=True):
    badge: Badge
    figures: tuple[Figure, ...]
    scores: tuple[tuple[str, int], ...]
    total: int


@page(about=TurfWarband, anyone=True)
def scorecard_page(look: Look, warband: str) -> ScorecardPage:
    state = look.state
    badge, band = badge_of(state, warband), state.get(TurfWarband, warband)
    figures = {
        "Pins owned": pins_owned(state, warband),
        "Pins lost": band.lost,
        "Pins taken": band.taken,
        "Gold": gold(state, warband),
        "Shards": shards(state, warband),
    }
    trade = Offer("Advances and trade", Go(ScreenId.AFTERMATH, warband))
    offers = (
        to_mission(look, warband, Offer("Secret mission")),
        trade if unfinished(state, warband) else None,
        Offer("Roster", Go(ScreenId.ROSTER, warband)),
    )
    return ScorecardPage(
        title=badge.name,
        note=" · ".join(filter(None, (badge.kind, badge.player))),
        offers=present(offers),
        badge=badge,
        figures=tuple(Figure(str(value), title) for title, value in figures.items()),
        scores=tuple((score.reason, score.vp) for score in breakdown(state, warband)),
        total=victory_points(state, warband),
    )


@page(anyone=True)
def final_standings_page(look: Look) -> FinalStandingsPage:
    state = look.state
    require_phase(state, Phase.OVER)

    def with_pins(row: StandingRow) -> StandingRow:
        pins = "off the map" if row.out else counted(pins_owned(state, row.id), "pin")
        return row.but(notes=(*row.notes, pins))

    return FinalStandingsPage(
        title=f"The city belongs to {names_of(state, champions(state))}",
        note=f"{state.one(Campaign).name}, after {counted(state.one(Calendar).turn, 'turn')}",
        offers=(Offer("Read the chronicle", Go(ScreenId.CHRONICLE)),),
        unit="VP",
        rows=tuple(map(with_pins, standings_of(look).rows)),
    )
