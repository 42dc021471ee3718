"""The side panel's three menus: missions, play by chat, and the organiser's business."""

from collections.abc import Callable, Iterator
from functools import partial

from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.turf_war.arrivals import leave_city
from app.engine.campaigns.turf_war.briefings import briefings
from app.engine.campaigns.turf_war.chat_orders import CHAT
from app.engine.campaigns.turf_war.orders import reveal_orders, still_to_order
from app.engine.campaigns.turf_war.records import Mission, Phase
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.streets import bands_playing, phase_of
from app.engine.campaigns.turf_war.supply import legal_streets
from app.engine.campaigns.turf_war.turn import end_turn, play_on
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.service.campaign.overlay import Overlay
from app.engine.service.campaign.turf_war.overlay import overlay_for
from app.engine.service.roster.founding import new_warband_page
from app.engine.settings import change_settings
from app.engine.warbands.records import Warband
from app.ui.campaign.briefings import send_briefings
from app.ui.campaign.chat import ChatSheet
from app.ui.campaign.corrections import CorrectionSheet
from app.ui.campaign.errands import Errand, ErrandSheet
from app.ui.desk import Desk
from app.ui.turf_war.corrections import CORRECTIONS
from app.ui.turf_war.mission_card import show_mission


def choose_mission(desk: Desk) -> None:
    errands = [
        Errand(
            each.name,
            each.player or "Their secret mission",
            each.emblem,
            partial(show_mission, desk, each.id),
            each.colour,
        )
        for each in desk.state.all(Warband)
        if desk.state.find(Mission, each.id)
    ]
    note = "Read your mission, tick off a feat, meet your buyer, or swap it."
    desk.show_sheet(ErrandSheet("Whose mission?", errands, note))


def correct(desk: Desk, kind: str = "", subject: str = "") -> None:
    desk.show_sheet(CorrectionSheet(desk, CORRECTIONS, kind, subject))


def by_chat(desk: Desk) -> None:
    errands = [
        Errand(
            "Write the briefings",
            "For each player: their mission, legal streets, fights and map.",
            "scroll-quill",
            partial(_brief, desk),
        )
    ]
    if phase_of(desk.state) is Phase.ORDERS:
        detail = "Lines such as “Skaven: 14”, straight from the chat."
        errands.append(Errand("Paste orders", detail, "quill-ink", partial(_paste, desk)))
    desk.show_sheet(ErrandSheet("Between club nights", errands))


def _brief(desk: Desk) -> None:
    state = desk.state

    def overlay_of(warband: str) -> Overlay:
        ordering = phase_of(state) is Phase.ORDERS
        return overlay_for(state, warband, mover=warband if ordering else "").but(
            glowing=legal_streets(state, warband) if ordering else frozenset(),
            caption=f"For {name_of(state, warband)}",
        )

    send_briefings(desk, briefings(state), overlay_of)


def _paste(desk: Desk) -> None:
    playing = [band.id for band in bands_playing(desk.state)]
    examples = zip(playing, ("14", "lift 3, pin Graveyard", "pass"), strict=False)
    desk.show_sheet(ChatSheet(desk, CHAT, examples))


def business(desk: Desk) -> None:
    desk.show_sheet(ErrandSheet("The organiser", list(_errands(desk))))


def _errands(desk: Desk) -> Iterator[Errand]:
    state = desk.state
    phase, rules = phase_of(state), state.one(TurfWarRules)

    def acting(caption: str, detail: str, icon: str, action: Callable[[Play], object]) -> Errand:
        return Errand(caption, detail, icon, partial(desk.act, action))

    detail = "A holder, camp, pins, points, gold, mission, tunnel or flag."
    yield Errand("Put something right", detail, "gavel", partial(correct, desk))
    if phase is Phase.OVER:
        yield acting("Play on", "Take the war up again, for more turns.", "hourglass", play_on)
        return
    if phase is Phase.ORDERS:
        if missing := still_to_order(state):
            who = names_of(state, missing) if len(missing) < 3 else f"{len(missing)} warbands"
            detail = f"{who} will pass."
            yield acting("Reveal the orders now", detail, "card-draw", reveal_orders)
        switch = partial(change_settings, settings=rules.but(secret_orders=not rules.secret_orders))
        if rules.secret_orders:
            detail = "Everyone sees each pin go down. Sealed orders stay sealed."
            yield acting("Give orders in the open", detail, "hidden", switch)
        else:
            detail = "The laptop goes round, and all are revealed at once."
            yield acting("Give orders in secret", detail, "hidden", switch)
    detail = "They camp on a free street by the wall, with a full tray of pins."
    yield Errand("A player joins", detail, "camping-tent", partial(add_warband, desk))
    detail = "Their streets fall empty. Their roster and banked points are kept."
    yield acting("A player leaves", detail, "run", _leave)
    if phase is Phase.TRADING:
        detail = "Make this the last turn, and count the final points."
        yield acting("End the campaign now", detail, "crown", partial(end_turn, last=True))


MENUS = {"Missions": choose_mission, "By chat": by_chat, "Organiser": business}


def _leave(play: Play) -> None:
    options = [Option(band.id, name_of(play, band.id)) for band in bands_playing(play)]
    leave_city(play, play.choose("Who leaves the campaign?", options))


def add_warband(desk: Desk) -> None:
    if phase_of(desk.state) is not Phase.SET_UP:
        desk.say("While orders are being given, drag a pin of the new warband to its camp.")
    desk.open(new_warband_page())
