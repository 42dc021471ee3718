"""Tells the table what a step brought."""

from collections.abc import Callable

from app.engine.events import Event, Rolled
from app.engine.session import Notice
from app.ui.desk import Desk

_MOST_LINES = 6


def tell_news(
    desk: Desk, notice: Notice, leave_out: Callable[[Event], bool] = lambda _: False
) -> None:
    """Its public lines, unless it rolled dice in public: those are shown with their meaning."""
    public = [event for event in notice.events if event.known_to(None)]
    news = [event.text for event in public if not (event.minor or leave_out(event))]
    if news and not any(isinstance(event, Rolled) for event in public):
        desk.say("\n".join(news[:_MOST_LINES] + ["…"] * (len(news) > _MOST_LINES)))
