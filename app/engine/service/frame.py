"""What surrounds every screen: the campaign's name, its turn, its screens and open questions."""

from functools import cache

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign
from app.engine.content.rulings import CLUB_RULES, ClubRule
from app.engine.play import Calendar
from app.engine.service.offers import (
    Address,
    Badge,
    Go,
    Menu,
    Note,
    Offer,
    Page,
    ScreenId,
    badge_of,
)
from app.engine.service.pages import Look, page
from app.engine.service.questions import offer_to_answer, questions_for
from app.engine.service.seats import Player
from app.engine.warbands.records import Warband

TONIGHT: Address[Page] = Address("tonight_page", {})


class FramePage(Page, frozen=True, kw_only=True):
    """Its title is the campaign's name, and its note the mode's."""

    turn: int
    phase: str
    phases: tuple[str, ...]
    has_map: bool
    screens: tuple[Offer, ...]
    badge: Badge | None
    """The seat's own warband."""
    questions: tuple[Offer, ...]


def _phase_name(phase: str) -> str:
    return phase.replace("-", " ").capitalize()


@cache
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
        has_map=mode.has_map,
        screens=_screens(mode.has_map),
        badge=badge_of(state, band.id) if band else None,
        questions=questions_page.build(look).offers,
    )


def club_rules_on(look: Look, screen: str) -> Offer | None:
    """One line of the club's own rules for a screen, which opens them all."""
    rules = _club_rules(look, screen)
    line = "  ·  ".join(f"{rule.name}: {' '.join(rule.text.split())}" for rule in rules)
    return Offer("Club rules", club_rules_page(screen), line, "quill-ink") if rules else None


def _club_rules(look: Look, screen: str) -> list[ClubRule]:
    return [rule for rule in CLUB_RULES.read(look.state).club_rules if screen in rule.screens]


@page(anyone=True)
def club_rules_page(look: Look, screen: str) -> Note:
    text = "\n\n".join(f"{rule.name}\n{rule.text}" for rule in _club_rules(look, screen))
    return Note(title="The club's rules", text=text)


@page(anyone=True)
def questions_page(look: Look) -> Menu:
    mine = (asking for asking in questions_for(look) if asking.question)
    return Menu(title="Waiting for an answer", offers=tuple(map(offer_to_answer, mine)))
