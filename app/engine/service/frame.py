"""What surrounds every screen: the campaign's name, its turn, its screens and open questions."""

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign
from app.engine.play import Calendar
from app.engine.service.offers import Badge, Go, Menu, Offer, Page, ScreenId, badge_of
from app.engine.service.pages import Look, page
from app.engine.service.questions import offer_to_answer, questions_for
from app.engine.service.seats import Player
from app.engine.warbands.records import Warband


class FramePage(Page, frozen=True, kw_only=True):
    """Its title is the campaign's name, and its note the mode's."""

    turn: int
    phase: str
    phases: tuple[str, ...]
    screens: tuple[Offer, ...]
    badge: Badge | None
    """The seat's own warband."""
    questions: tuple[Offer, ...]


def _phase_name(phase: str) -> str:
    return phase.replace("-", " ").capitalize()


def _screens(has_map: bool) -> tuple[Offer, ...]:
    caption, icon = ("Map", "treasure-map") if has_map else ("League", "podium")
    return (
        Offer(caption, Go(ScreenId.CAMPAIGN), icon=icon),
        Offer("Warbands", Go(ScreenId.ROSTER), icon="flying-flag"),
        Offer("Battle", Go(ScreenId.BATTLE), icon="crossed-swords"),
        Offer("Aftermath", Go(ScreenId.AFTERMATH), icon="arm-sling"),
        Offer("Chronicle", Go(ScreenId.CHRONICLE), icon="quill-ink"),
    )


@page(anyone=True)
def frame_page(look: Look) -> FramePage:
    state, seat = look.state, look.seat
    mode, calendar = mode_of(state), state.one(Calendar)
    band = state.find(Warband, seat.warband) if isinstance(seat, Player) else None
    return FramePage(
        title=state.one(Campaign).name,
        note=mode.title,
        turn=calendar.turn,
        phase=_phase_name(calendar.phase),
        phases=tuple(map(_phase_name, mode.phases)),
        screens=_screens(mode.has_map),
        badge=badge_of(state, band.id) if band else None,
        questions=questions_page.build(look).offers,
    )


@page(anyone=True)
def questions_page(look: Look) -> Menu:
    mine = (asking for asking in questions_for(look) if asking.question)
    return Menu(title="Waiting for an answer", offers=tuple(map(offer_to_answer, mine)))
