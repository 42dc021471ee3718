"""The evening at a glance: who fights at which table, and what waits for this seat."""

from collections.abc import Iterator

from app.engine.aftermath.progress import under_way
from app.engine.battle.records import battles_of
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.play import Calendar
from app.engine.service.campaign.fight_cards import to_battle
from app.engine.service.campaign.page import order_of_play
from app.engine.service.campaign.parts import MissionBrief, OrderOfPlay, Tray
from app.engine.service.campaign.seating import own_lane, own_warband, present, sheet
from app.engine.service.campaign.standings import Standings, standings_of
from app.engine.service.devices.records import Device
from app.engine.service.offers import Badge, Go, Offer, Page, ScreenId, badge_of
from app.engine.service.pages import Look, page
from app.engine.service.questions import offer_to_answer, questions_for
from app.engine.service.seats import Public
from app.engine.service.tonight.attendance import Attendee, attendees, friendlies
from app.engine.service.tonight.tables import TableLine, tables_of
from app.engine.state import State
from app.engine.warbands.ledger import shards
from app.engine.warbands.records import Warband, Warrior
from app.engine.wording import counted

__all__ = ["Attendee", "TableLine"]

_FIGHT_SHEETS = Offer("Print the fight sheets", sheet("fight_sheets_page"), icon="scroll-quill")
_ORGANISER = Offer("The organiser's tools", sheet("organiser_page"), icon="gavel")


class TonightPage(Page, frozen=True, kw_only=True):
    badge: Badge | None
    """The seat's own warband."""
    own: tuple[TableLine, ...]
    tables: tuple[TableLine, ...]
    """The others."""
    waiting: tuple[Offer, ...]
    status: str
    """For a player for whom nothing waits."""
    mission: MissionBrief | None
    players: tuple[Attendee, ...]
    attendance: str
    friendlies: tuple[Offer, ...]
    sheets: Offer | None
    standings: Standings
    tools: tuple[Offer, ...]
    knocking: str
    """For the organiser, while phones wait to be let in."""
    watching: bool
    """A phone that came without the invitation begins as a spectator, whoever holds it."""

    @property
    def waiting_title(self) -> str:
        return "Waiting for you" if self.badge else "Waiting"

    @property
    def tables_title(self) -> str:
        return "Other tables" if self.own else "The tables"


def _optional(state: State, own: str, due: tuple[Offer, ...]) -> Iterator[Offer]:
    """Nobody is kept waiting by these, so they never take the green button."""
    sequence, market = under_way(state, own), Go(ScreenId.AFTERMATH, own)
    if sequence and not sequence.battle and all(offer.to != market for offer in due):
        held = shards(state, own)
        label = f"{counted(held, 'shard')} to sell" if held else "The market is open"
        yield Offer(label, market, "Until you next fight", "crystal-growth")
    if not state.where(Warrior, warband=own):
        roster, upload = Go(ScreenId.ROSTER, own), sheet("upload_page", warband=own)
        yield Offer("Muster your warband", roster, "Choose a list, and hire", "flying-flag")
        yield Offer("Upload a roster", upload, "From a file on this phone", "open-folder")


def _mission(state: State, own: str) -> MissionBrief | None:
    if state.one(Campaign).mode is not ModeId.TURF_WAR:
        return None
    # Each mode's rules are loaded only for a campaign of that mode.
    from app.engine.service.campaign.turf_war.missions import mission_card

    return mission_card(state, own)


def _status(state: State, play: OrderOfPlay, tray: Tray) -> str:
    if mode_of(state).has_map and not state.one(Calendar).phase:
        return "The campaign has not begun. Meanwhile, you can see to your warband."
    behind = [each.badge.name for each in play.warbands if each.done is False and each != tray]
    if len(behind) > 3:
        behind = [counted(len(behind), "warband")]
    return " ".join((f"{tray.status}.", *[f"Waiting for {', '.join(behind)}."] * bool(behind)))


def _when(state: State) -> str:
    now = state.one(Calendar)
    parts = f"{mode_of(state).turn} {now.turn}", now.phase.replace("-", " ")
    return ", ".join(filter(None, parts)).lower()


@page(anyone=True)
def tonight_page(look: Look) -> TonightPage:
    state, own, play = look.state, own_warband(look), order_of_play(look)
    tables, name = tables_of(look, play), state.one(Campaign).name
    mine = tuple(each for each in tables if any(side.id == own for side in each.card.sides))
    tray = next((each for each in play.warbands if each.id == own), None)
    waiting = tray.waiting if tray else ()
    battles = map(to_battle, battles_of(state, own))
    offers = present((*battles, *waiting, *play.offers))[:1]
    knocking = len(state.where(Device, waiting=True)) if look.is_organiser else 0
    if own:
        waiting += tuple(_optional(state, own, waiting))
    elif look.is_organiser:
        waiting = tuple(offer_to_answer(each) for each in questions_for(look) if each.question)
    players = tuple(attendees(look, play.warbands))
    to_print = look.shared and any(each.number and not each.begun for each in tables)
    return TonightPage(
        title=state.get(Warband, own).name if own else name,
        note=f"{name} · {_when(state)}" if own else _when(state).capitalize(),
        offers=offers,
        lane=own_lane(look),
        badge=badge_of(state, own) if own else None,
        own=mine,
        tables=tuple(each for each in tables if each not in mine),
        waiting=waiting,
        status=_status(state, play, tray) if tray and not (waiting or mine) else "",
        mission=_mission(state, own) if own else None,
        players=players,
        attendance=f"{sum(each.here for each in players)} of {len(players)} here",
        friendlies=tuple(friendlies(look, players)),
        sheets=_FIGHT_SHEETS if to_print else None,
        standings=standings_of(look),
        tools=(_ORGANISER,) * look.is_organiser,
        knocking=f"{counted(knocking, 'phone')} to let in" if knocking else "",
        watching=isinstance(look.seat, Public),
    )
