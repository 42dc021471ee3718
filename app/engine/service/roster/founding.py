"""A new warband, in the open campaign or among the first of a new one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.engine.campaigns.beginning import found_campaign, found_quick_battle
from app.engine.campaigns.modes import mode_named
from app.engine.campaigns.records import ModeId
from app.engine.content.index import usual
from app.engine.dice.answers import Answers, Asked
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.commands import command
from app.engine.service.forms import Ask, form
from app.engine.service.offers import Go, Offer, ScreenId
from app.engine.service.pages import Look, page
from app.engine.service.questions import Reply
from app.engine.service.roster.custom import NAMES_ADVICE, reading_of
from app.engine.service.roster.forms import EMBLEM_OPTIONS, RosterForm, arms_asks
from app.engine.service.roster.lists import (
    NO_LIST,
    STARTS,
    ListRow,
    lists_page,
    mark_from_paper,
)
from app.engine.service.seats import Organiser
from app.engine.session import Session
from app.engine.state import State
from app.engine.store.files import FILTER, SUFFIX, campaigns_folder
from app.engine.warbands.founding import COLOURS, EMBLEMS, MOST_WARBANDS, next_free
from app.engine.warbands.mustering import Muster, NewWarband, Recruits, Start, muster
from app.engine.warbands.names import checked_name
from app.engine.warbands.records import Warband
from app.folders import made_folder, unused_path, user_folder

__all__ = ["FILTER", "MOST_WARBANDS", "SUFFIX", "Asked", "Start", "campaigns_folder"]

MODES = (
    Option(ModeId.TURF_WAR, "Turf War", "Two to eight warbands pin the streets of one city map."),
    Option(ModeId.FOG_OF_WAR, "Fog of War", "Hidden maps, with the app keeping the secrets."),
    Option(ModeId.LEAGUE, "League", "No map: rosters, battles and a table of standings."),
)
NO_CAMPAIGN = Look(Organiser(), State(), lambda battle=None, *, since_turn=0: (), shared=True)
"""For the pages that are shown before there is a campaign."""


def before_beginning(mode: str) -> Look:
    """As `NO_CAMPAIGN`, with the settings that a campaign of that mode begins with."""
    state = State().having(mode_named(ModeId(mode)).starting_settings())
    return Look(Organiser(), state, NO_CAMPAIGN.history, shared=True)


class WarbandPlan(NewWarband, frozen=True, kw_only=True):
    """A warband as its player describes it."""

    warriors: str = ""
    """Typed, for a warband without a list."""


def check_arms(colour: str, emblem: str) -> None:
    if not (re.fullmatch(r"(#[0-9A-Fa-f]{6})?", colour) and re.fullmatch(r"[\w-]{0,60}", emblem)):
        raise Refusal("Choose one of the colours and one of the emblems.")


def _muster_of(state: State, plan: WarbandPlan) -> Muster:
    check_arms(plan.colour, plan.emblem)
    shared = {field: getattr(plan, field) for field in NewWarband.__struct_fields__}
    return Muster(**shared).but(
        name=checked_name(plan.name, "warband"),
        recruits=Recruits() if plan.list_id else reading_of(state, plan.warriors).recruits,
    )


def found_a_warband(play: Play, plan: WarbandPlan) -> str:
    band = muster(play, _muster_of(play, plan))
    if plan.list_id and plan.start is Start.VETERAN:
        mark_from_paper(play, band)
    return band.id


def found_and_show(play: Play, plan: WarbandPlan) -> Go:
    return Go(ScreenId.ROSTER, found_a_warband(play, plan))


FOUND = command(found_a_warband)
FOUND_AND_SHOW = command(found_and_show)


def first_free_arms(colours: Sequence[str], emblems: Sequence[str]) -> tuple[str, str]:
    return next_free(COLOURS, colours), next_free(EMBLEMS, emblems)


class NewWarbandPage(RosterForm, frozen=True, kw_only=True):
    lists: tuple[ListRow, ...]


@page()
def new_warband_page(
    look: Look, list_id: str | None = None, show_roster: bool = False
) -> NewWarbandPage:
    """With `show_roster`, the screen then turns to the new warband."""
    others, lists = look.state.all(Warband), lists_page.build(replace(look, shared=True)).rows
    if list_id is None:
        list_id = usual().list_id if not others or any(each.list_id for each in others) else ""
    chosen = next((row for row in lists if row.id == list_id), None)
    colour, emblem = first_free_arms([o.colour for o in others], [o.emblem for o in others])
    starts = [Option(start, label, why) for start, (label, why) in STARTS.items()]
    options = [Option("", NO_LIST), *(Option(row.id, row.name) for row in lists)]
    arms = arms_asks(colour, (chosen and chosen.emblem) or emblem)
    if not look.shared:
        # A phone's form cannot follow the choice of list, so the command finds the emblem.
        arms = arms[0], Ask("emblem", "Emblem", "", (Option("", "The list's own"), *EMBLEM_OPTIONS))
    asks = (
        Ask("plan.name", "Warband name"),
        Ask("plan.player", "Player"),
        Ask("plan.list_id", "Warband list", list_id, options),
        Ask("plan.start", "How it starts", options=starts),
        *(Ask(f"plan.{ask.name}", ask.title, ask.value, ask.options) for ask in arms),
        Ask("plan.warriors", "Warriors, if it has no list", "", None, NAMES_ADVICE, prose=True),
    )
    call = (FOUND_AND_SHOW if show_roster or not look.shared else FOUND).begun()
    browse = () if look.shared else (Offer("Read about the lists", lists_page()),)
    made = form(call, "A new warband", asks, submit="Found the warband", offers=browse)
    return made.into(NewWarbandPage, lists=lists)


class Beginning:
    """A campaign that has no file yet. `build` raises `Asked` until each question has its reply."""

    def __init__(self, name: str, plans: Sequence[WarbandPlan], mode: str | None) -> None:
        """Without a mode, it is a quick battle between all the warbands."""
        self.name, self._plans, self._mode, self._answers = name, plans, mode, Answers()

    def answer(self, reply: Reply) -> None:
        reply.enter(self._answers)

    def build(self, session: Session) -> None:
        session.attempt(self._answers, self._begin)

    def _begin(self, play: Play) -> None:
        musters = []
        for plan in self._plans:
            try:
                musters.append(_muster_of(play, plan))
            except Refusal as refusal:
                raise Refusal(f"{plan.name[:40]}: {refusal.reason}") from refusal
        if self._mode is None:
            found_quick_battle(play, musters)
        else:
            found_campaign(play, self.name, ModeId(self._mode), musters)


def lone_warbands_folder() -> Path:
    return user_folder("warbands")


def file_for_a_lone_warband(name: str) -> Path:
    """Write an empty league of that name, in which the warband can then be founded."""
    name, folder = checked_name(name, "warband"), made_folder(lone_warbands_folder())
    path = unused_path(folder, name, SUFFIX)
    Session.create(path, Beginning(name, (), ModeId.LEAGUE).build)
    return path
