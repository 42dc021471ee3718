"""The side panel's menus for the whole table: play by chat, and the organiser's business."""

from functools import partial

from app.engine.campaigns.fog_of_war.briefings import briefing_for, players
from app.engine.campaigns.fog_of_war.chat_orders import CHAT
from app.engine.campaigns.fog_of_war.departures import bar_to_retiring, retire_warband
from app.engine.campaigns.fog_of_war.ground import bands_playing, phase_of
from app.engine.campaigns.fog_of_war.orders import awaited
from app.engine.campaigns.fog_of_war.records import Phase
from app.engine.campaigns.fog_of_war.spoils import at_market, still_busy
from app.engine.campaigns.fog_of_war.turn import carry_out_orders, end_turn
from app.engine.campaigns.names import name_of, names_of
from app.engine.dice.questions import Option
from app.engine.play import Calendar, Play
from app.engine.service.campaign.fog_of_war.overlay import overlay_for
from app.ui.campaign.briefings import send_briefings
from app.ui.campaign.chat import ChatSheet
from app.ui.campaign.corrections import CorrectionSheet
from app.ui.campaign.errands import Errand, ErrandSheet
from app.ui.desk import Desk
from app.ui.fog_of_war.corrections import CORRECTIONS
from app.ui.fog_of_war.diplomacy import AllianceSheet
from app.ui.fog_of_war.set_up import NpcSheet, add_warband
from app.ui.fog_of_war.viewing import Viewing


def brief_everyone(desk: Desk) -> None:
    state = desk.state
    since = state.one(Calendar).turn - 1
    lately = [entry.event for entry in desk.session.history() if entry.turn >= since]
    briefings = [briefing_for(state, each, lately) for each in players(state)]
    send_briefings(desk, briefings, partial(overlay_for, state))


def _paste(desk: Desk) -> None:
    state = desk.state
    forms: tuple[str, ...] = ("move 17", "stay, close 5, shop Brigandsburg", "defend 24")
    if state.one(Calendar).turn == 1:
        forms = ("start Sigmarhaven, first 41, second 48", "start The Rock", "moor 50")
    desk.show_sheet(ChatSheet(desk, CHAT, zip(players(state), forms, strict=False)))


def correct(desk: Desk, viewing: Viewing, place: str = "") -> None:
    if bands_playing(desk.state):
        viewing.as_games_master(
            lambda: desk.show_sheet(CorrectionSheet(desk, CORRECTIONS, "Holder", place))
        )


def _retire(play: Play) -> None:
    options = [
        Option(band.id, name_of(play, band.id), bar_to_retiring(play, band.id) and "Too soon")
        for band in bands_playing(play)
    ]
    retire_warband(play, play.choose("Which warband retires?", options))


def business(desk: Desk, viewing: Viewing) -> None:
    state = desk.state
    errands = [
        Errand(
            "Paste orders", "Lines from a chat, one a warband.", "quill-ink", partial(_paste, desk)
        ),
        Errand(
            "Add a player's warband",
            "It comes in by a settlement with the next orders.",
            "flying-flag",
            partial(add_warband, desk),
        ),
        Errand(
            "Add NPC warbands",
            "From the lists that the club has miniatures for.",
            "boot-prints",
            lambda: desk.show_sheet(NpcSheet(desk, None)),
        ),
    ]
    if bands_playing(state):
        detail = "After five battles, or with half its founders dead."
        errands.append(Errand("Retire a warband", detail, "hourglass", lambda: desk.act(_retire)))
        detail = "A holder, a Primary, points, a route or gold. It lifts the fog."
        errands.append(
            Errand("Put something right", detail, "gavel", partial(correct, desk, viewing))
        )
    if phase_of(state) is Phase.ORDERS and (late := awaited(state)):
        detail = f"Without waiting for {names_of(state, late)}."
        go = partial(desk.act, carry_out_orders)
        errands.append(Errand("Carry out the orders now", detail, "crossed-swords", go))
    if phase_of(state) is Phase.TRADING and (busy := {*still_busy(state), *at_market(state)}):
        detail = f"Without waiting for {names_of(state, sorted(busy))}."
        errands.append(
            Errand("End the turn now", detail, "crossed-swords", partial(desk.act, end_turn))
        )
    desk.show_sheet(ErrandSheet("The organiser", errands))


def alliances(desk: Desk) -> None:
    desk.show_sheet(AllianceSheet(desk))
