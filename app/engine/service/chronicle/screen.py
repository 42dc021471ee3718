"""The Chronicle screen: one turn at a time, with the map as it ended, and charts of them all."""

from collections.abc import Callable

from app.engine.battle.handover import BattleResult
from app.engine.battle.report import write_story
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Standing, TurnEnd
from app.engine.service.campaign.maps import city_view, singled_out
from app.engine.service.campaign.overlay import CityView, Overlay
from app.engine.service.chronicle.careers import honour_page
from app.engine.service.chronicle.publishing import publish_page
from app.engine.service.chronicle.story import Chapter, Teller, reader_of, turn_title, turns_played
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Badge, Go, Handover, Offer, Page, ScreenId, badge_of
from app.engine.service.pages import Look, page
from app.engine.service.trust import resting_seat, seats_page
from app.engine.state import Value
from app.engine.warbands.records import Warband


class ChroniclePage(Page, frozen=True, kw_only=True):
    chapter: Chapter
    nothing: str
    """What to say of a chapter with no sections."""
    followed: str
    turns: tuple[int, ...]
    latest: int
    """The last turn that has anything to tell."""
    earlier: Offer | None
    later: Offer | None
    key: tuple[tuple[Badge, int | None], ...]
    """The warbands with their points as that turn ended, best first."""
    city: CityView | None
    """A phone has it once the campaign is over."""
    """Only at the laptop. A phone has the story alone."""
    tools: tuple[Offer, ...]


class Series(Value, frozen=True):
    badge: Badge
    points: tuple[tuple[int, int], ...]
    """Turn and figure."""


class StandingsChart(Value, frozen=True):
    title: str
    series: tuple[Series, ...]


class ChartsPage(Page, frozen=True, kw_only=True):
    charts: tuple[StandingsChart, ...]


@page(anyone=True)
def chronicle_page(look: Look, subject: str = "", followed: str = "") -> ChroniclePage:
    """The subject is a turn. `followed` singles one warband out."""
    state, mode, teller = look.state, mode_of(look.state), Teller(look)
    turns = turns_played(state)
    latest = turns[-1] - (len(turns) > 1 and not teller.has_news(turns[-1]))
    turn = next((each for each in turns if str(each) == subject), latest)
    end = state.find(TurnEnd, str(turn))
    rows = mode.past(state, end, look.viewer).standings if end else mode.present(state, look.viewer)
    unrecorded = not (turn or end)
    rows = tuple(Standing(warband=id_) for id_ in teller.badges) if unrecorded else rows
    key = tuple((teller.badges[r.warband], r.vp) for r in rows if r.warband in teller.badges)
    followed = followed if any(badge.id == followed for badge, _ in key) else ""
    chapter = teller.chapter(turn, followed)
    replay = state.find(TurnEnd, str(turns[-1])) is not None
    city = city_view(look, turn if end else None) if look.shared or replay else None
    if city and unrecorded:
        city = city.but(overlay=Overlay())
    elif city and followed:
        city = city.but(overlay=singled_out(city.city, city.overlay, followed))
    when = "" if not turn else "as it ended" if end else "so far"
    private = look.shared and look.viewer is not None

    def to(other: int) -> Offer | None:
        go = Go(ScreenId.CHRONICLE, str(other))
        return Offer(turn_title(state, other), go) if other in turns else None

    tools = [Offer("Roll of honour", honour_page(), icon="tombstone")]
    if private:
        tools.append(Offer("Hide the secrets", Handover(resting_seat(state)), icon="fog"))
    elif look.shared and mode.has_map:
        tools.append(Offer("View as…", seats_page(), icon="all-seeing-eye"))
    offers = [Offer("Publish…", publish_page())] * look.shared
    if replay and offers and (following := to(turn + 1)):
        tools.append(offers.pop())
        offers.append(Offer(f"On to {following.label.lower()}", following.to))
    return ChroniclePage(
        title=chapter.title,
        note=f"for {reader_of(look)}" if private else when,
        offers=tuple(offers),
        chapter=chapter,
        nothing="This is how the warbands stood."
        if end
        else "Nothing yet. Moves, battles and losses are written here as you play.",
        followed=followed,
        turns=tuple(turns),
        latest=latest,
        earlier=to(turn - 1),
        later=to(turn + 1),
        key=key,
        city=city,
        tools=tuple(tools),
    )


@page(anyone=True)
def charts_page(look: Look) -> ChartsPage:
    """A figure that is unknown, or nought for all, has no chart."""
    state, mode = look.state, mode_of(look.state)
    readers: dict[str, Callable[[Standing], int | None]] = {
        mode.points: lambda standing: standing.vp,
        mode.places: lambda standing: None if standing.holds is None else len(standing.holds),
        "Rating": lambda standing: standing.rating,
        "Gold": lambda standing: standing.gold,
    }
    pasts: dict[str, list[tuple[int, Standing]]] = {band.id: [] for band in state.all(Warband)}
    for end in state.all(TurnEnd):
        for row in mode.past(state, end, look.viewer).standings:
            pasts.get(row.warband, []).append((end.turn, row))
    charts = []
    for title, read in readers.items():
        lines = {
            warband: tuple((turn, n) for turn, row in past if (n := read(row)) is not None)
            for warband, past in pasts.items()
        }
        if any(figure for line in lines.values() for _, figure in line):
            series = (Series(badge_of(state, w), line) for w, line in lines.items() if line)
            charts.append(StandingsChart(title, tuple(series)))
    note = f"The standings are charted here as each {mode.turn.lower()} ends."
    return ChartsPage(title="Charts", note=note, charts=tuple(charts))


WRITE_STORY = command(write_story)


@page()
def story_form(look: Look, battle: str) -> Form:
    result = look.state.get(BattleResult, battle)
    asks = [Ask("story", "Your story", result.story, prose=True)]
    note = "Tell it as you remember it."
    return form(
        WRITE_STORY.begun(battle=battle),
        result.setup.title,
        asks,
        submit="Keep the story",
        note=note,
    )
