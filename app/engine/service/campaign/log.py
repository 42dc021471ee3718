"""Lines to look back on, and what the table is told of a step."""

from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.turf_war.events import FightSettled, MissionCompleted
from app.engine.city.records import City
from app.engine.events import Corrected, Event, Happened, Rolled
from app.engine.play import Calendar
from app.engine.service.campaign.parts import LogLine
from app.engine.service.offers import Page
from app.engine.session import Notice
from app.engine.state import Value

_MOST_LINES = 6


class LogSection(Value, frozen=True):
    title: str
    lines: tuple[LogLine, ...]


class LogPage(Page, frozen=True, kw_only=True):
    sections: tuple[LogSection, ...]


def _shown_elsewhere(event: Event) -> bool:
    """The trays give each warband's income, and a fight's own line gives its battle's result."""
    return bool(event.battle or (isinstance(event, Happened) and event.warband))


def news_of(notice: Notice) -> str:
    """What a new phase or a result brought. Public dice are shown with their meaning instead."""
    public = [event for event in notice.events if event.known_to(None)]
    if notice.about(City) or any(isinstance(event, Rolled) for event in public):
        return ""
    if notice.about(Calendar, Fight):
        public = [event for event in public if not _shown_elsewhere(event)]
    elif not any(isinstance(event, MissionCompleted | Corrected) for event in public):
        return ""
    news = [event.text for event in public if not event.minor]
    return "\n".join(news[:_MOST_LINES] + ["…"] * (len(news) > _MOST_LINES))


def missed_news(notice: Notice) -> list[str]:
    """What the map tells on the way back from another screen."""
    return [e.text for e in notice.events if isinstance(e, FightSettled | MissionCompleted)]
