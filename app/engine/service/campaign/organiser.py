"""The organiser's menu, and what it has in every mode."""

from collections.abc import Iterable, Iterator
from importlib import import_module

from app.engine.battle.scenarios.catalogue import CHOOSE, scenario_names, use_scenario
from app.engine.battle.scenarios.choosing import scenario_table, set_table_row
from app.engine.campaigns.fights.records import unsettled_fights
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.campaigns.turf_war.scenarios import TABLE_NAMES, TABLES, set_street_table_row
from app.engine.content.setting import settings
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Corrected, Marked, Overridden
from app.engine.exchange.setting import apply_setting
from app.engine.play import Calendar, Play
from app.engine.service.campaign.league import may_choose_setting
from app.engine.service.campaign.log import LogPage, LogSection
from app.engine.service.campaign.parts import LogLine
from app.engine.service.campaign.seating import sheet
from app.engine.service.commands import command
from app.engine.service.forms import Field, FieldKind, Form
from app.engine.service.offers import Menu, Offer
from app.engine.service.pages import Look, page

_TWO_DICE = {"two": "Two warbands", "many": "Three or more"}
_BENDS = (
    (Overridden, "Rules set aside", "gavel"),
    (Corrected, "Corrections", "quill-ink"),
    (Marked, "Looks, and things taken back", "all-seeing-eye"),
)


def edit_scenario_tables(play: Play, rows: dict[str, dict[str, str]] | None = None) -> None:
    """`rows` has the changed results of each table, by the roll that gives them."""
    for table, changes in (rows or {}).items():
        # A table may never be empty, so results are filled in before any is struck out.
        for typed, scenario in sorted(changes.items(), key=lambda change: not change[1]):
            roll = int(typed) if typed.isdecimal() and len(typed) < 3 else 0
            if table in _TWO_DICE:
                set_table_row(play, table == "many", roll, scenario)
            elif table in TABLE_NAMES and play.one(Campaign).mode is ModeId.TURF_WAR:
                set_street_table_row(play, table, roll, use_scenario(play, scenario))
            else:
                raise Refusal("This campaign has no such scenario table.")


def choose_league_setting(play: Play, setting: str) -> None:
    if mode_of(play).has_map:
        raise Refusal("A map campaign is set in its own city.")
    apply_setting(play, setting)


EDIT_SCENARIO_TABLES = command(edit_scenario_tables)
CHOOSE_SETTING = command(choose_league_setting)


@page()
def organiser_page(look: Look) -> Menu:
    state, offers = look.state, []
    if mode_of(state).has_map:
        mode = import_module(f"{__package__}.{state.one(Campaign).mode.value}.organiser")
        offers += mode.business(look)
    else:
        detail = "A warband's gold or shards."
        offers.append(Offer("Put something right", sheet("correction_page"), detail, "gavel"))
    if look.shared and unsettled_fights(state):
        detail = "One for each waiting fight, for tables that play on paper."
        offers.append(
            Offer("Print the fight sheets", sheet("fight_sheets_page"), detail, "scroll-quill")
        )
    offers += [
        Offer(
            f"This {mode_of(state).turn.lower()}'s overrides",
            overrides_page(),
            "Rules set aside, corrections, and looks out of turn.",
            "all-seeing-eye",
        ),
        Offer("Scenario tables", scenario_tables_form(), "What each roll gives.", "rolling-dices"),
    ]
    return Menu(title="The organiser", offers=tuple(offers))


@page()
def league_setting_page(look: Look) -> Menu:
    if not may_choose_setting(look.state):
        raise Refusal("A setting is chosen once, before a league's first battle.")
    offers = (
        Offer(each.name, CHOOSE_SETTING(each.id), each.text, "treasure-map", why_not=each.fault)
        for each in settings()
    )
    note = "The league is set in Mordheim unless you choose another. It is chosen once."
    return Menu(title="Where is the league set?", note=note, offers=tuple(offers))


@page()
def overrides_page(look: Look) -> LogPage:
    turn = look.state.one(Calendar).turn
    entries = (each for each in look.history(since_turn=turn) if each.turn == turn)
    events = [each.event for each in entries if each.event.known_to(look.viewer)]
    sections = (
        LogSection(title, tuple(LogLine(e.text, icon) for e in events if isinstance(e, kind)))
        for kind, title, icon in _BENDS
    )
    found = tuple(section for section in sections if section.lines)
    note = "" if found else "There have been none."
    if mode_of(look.state).has_secrets(look.state):
        note += " One that is made in secret is listed once its secret is out."
    title = f"The overrides of {mode_of(look.state).turn.lower()} {turn}"
    return LogPage(title=title, note=note.strip(), sections=found)


def _rows(
    table: str, section: str, rows: Iterable[tuple[int, str]], options: tuple[Option, ...]
) -> Iterator[Field]:
    for roll, scenario in rows:
        unknown = (
            () if any(each.id == scenario for each in options) else (Option(scenario, scenario),)
        )
        yield Field(
            name=f"rows.{table}.{roll}",
            kind=FieldKind.CHOICE,
            title=f"A roll of {roll}",
            value=scenario,
            section=section,
            options=options + unknown,
        )


@page()
def scenario_tables_form(look: Look) -> Form:
    state, fields = look.state, list[Field]()
    scenarios = tuple(Option(*each) for each in scenario_names(state))
    in_streets = state.one(Campaign).mode is ModeId.TURF_WAR
    for table, title in TABLE_NAMES.items() if in_streets else ():
        fields += _rows(table, title, enumerate(getattr(TABLES.read(state), table), 1), scenarios)
    options = (Option(CHOOSE, "The lowest rating chooses"), Option("", "Roll again"), *scenarios)
    for table, title in _TWO_DICE.items():
        rows = ((row.total, row.scenario) for row in scenario_table(state, table == "many"))
        fields += _rows(table, f"Friendly: {title.lower()}" if in_streets else title, rows, options)
    return Form(
        title="Scenario tables",
        note="A change holds for this campaign, from its next roll.",
        call=EDIT_SCENARIO_TABLES(),
        fields=tuple(fields),
        submit="Apply",
        changes_only=True,
        tabs=True,
    )
