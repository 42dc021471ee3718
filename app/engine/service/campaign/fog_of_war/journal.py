"""What a viewer can look back on: the latest news, the log and the ledger."""

from itertools import groupby

from app.engine.campaigns.fog_of_war.mode import MODE
from app.engine.campaigns.fog_of_war.news import Deed, News
from app.engine.campaigns.fog_of_war.points import income_of, points_of
from app.engine.campaigns.fog_of_war.records import FogWarband, PointsEntry
from app.engine.campaigns.names import name_of
from app.engine.events import Corrected, Event, Overridden
from app.engine.play import Calendar
from app.engine.service.campaign.log import LogPage, LogSection
from app.engine.service.campaign.parts import LogLine
from app.engine.service.offers import Page
from app.engine.service.pages import Look, page
from app.engine.state import Value
from app.engine.warbands.records import Warband

_MOST_LOGGED = 120
_MOST_NEWS = 5
_ICONS = {
    "boot-prints": (Deed.ARRIVED, Deed.MOVED, Deed.STAYED, Deed.RETREATED, Deed.RUSHED),
    "flying-flag": (Deed.TOOK, Deed.LOST, Deed.YIELDED, Deed.EARNED),
    "crossed-swords": (Deed.ENGAGED, Deed.WON, Deed.DREW, Deed.GROUPED, Deed.DEFENDED),
    "two-coins": (Deed.LOOTED, Deed.SEARCHED, Deed.SHOPPED, Deed.TURNED_AWAY, Deed.REPLACED),
    "barricade": (Deed.OPENED, Deed.CLOSED),
    "shaking-hands": (Deed.TRUCE, Deed.ALLIED, Deed.PARTED),
    "anchor": (Deed.SAILED,),
    "flame": (Deed.HUNTED, Deed.GREW, Deed.SCATTERED, Deed.RESTARTED),
}
_SETBACKS = (Deed.LOST, Deed.YIELDED, Deed.RETREATED, Deed.TURNED_AWAY, Deed.REFUNDED, Deed.LAPSED)


class PointsLine(Value, frozen=True):
    turn: int
    reason: str
    change: int
    total: int

    @property
    def gain(self) -> bool:
        return self.change > 0


class PointsPage(Page, frozen=True, kw_only=True):
    lines: tuple[PointsLine, ...]
    """The newest first."""


def _line(event: Event) -> LogLine:
    deed = event.deed if isinstance(event, News) else None
    icon = next((icon for icon, deeds in _ICONS.items() if deed in deeds), "scroll-quill")
    return LogLine(event.text, icon, deed in _SETBACKS)


def lately(look: Look) -> tuple[LogLine, ...]:
    """The latest secrets, newest first. Income is on the viewer's card already."""
    entries = look.history(since_turn=look.state.one(Calendar).turn - 2)
    news = (each.event for each in entries if isinstance(each.event, News))
    told = [e for e in news if e.audience and e.known_to(look.viewer) and e.deed is not Deed.EARNED]
    return tuple(map(_line, reversed(told[-_MOST_NEWS:])))


@page(anyone=True)
def fog_log_page(look: Look) -> LogPage:
    entries = [
        entry
        for entry in look.history()
        if isinstance(entry.event, News | Corrected | Overridden)
        and MODE.has_heard(look.state, entry.event, look.viewer)
    ]
    note = "" if entries else "Nothing has happened yet."
    if len(entries) > _MOST_LOGGED:
        note = f"The last {_MOST_LOGGED} lines. The chronicle has them all."
    turns = [
        LogSection(f"Turn {turn}", tuple(_line(entry.event) for entry in lines))
        for turn, lines in groupby(entries[-_MOST_LOGGED:], lambda entry: entry.turn)
    ]
    title = "The organiser's log" if look.is_organiser else "What you know"
    return LogPage(title=title, note=note, sections=tuple(reversed(turns)))


@page(about=Warband, private=True)
def points_page(look: Look, warband: str) -> PointsPage:
    state, lines = look.state, []
    total = points = points_of(state, warband)
    for entry in reversed(state.where(PointsEntry, warband=warband)[-_MOST_LOGGED:]):
        lines.append(PointsLine(entry.turn, entry.reason, entry.points, total))
        total -= entry.points
    income = income_of(state, warband) if state.find(FogWarband, warband) else 0
    return PointsPage(
        title=f"The campaign points of {name_of(state, warband)}",
        note=f"{points} CP in hand. Its ground yields {income} at the end of each turn.",
        lines=tuple(lines),
    )
