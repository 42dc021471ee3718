"""The campaign's name, dice and rules, as one form with a tab for each page of settings."""

from collections.abc import Iterable
from typing import Any

import msgspec

from app.engine.aftermath.records import AftermathSettings
from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.rules import BattleRules
from app.engine.campaigns.beginning import rename_campaign
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign
from app.engine.content.items import ITEMS, Item
from app.engine.content.lists import HIRELINGS, Hireling, list_index
from app.engine.dice.questions import THE_TABLE, Option
from app.engine.errors import Refusal
from app.engine.house_rules import HouseRules
from app.engine.play import Play, RealDice
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, fields_of, form
from app.engine.service.pages import Look, page
from app.engine.service.passwords import SeatRules
from app.engine.settings import Settings, change_settings, set_real_dice
from app.engine.state import State, tag_of
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.records import Warband

_SHARED: tuple[type[Settings], ...] = (
    BattleRules,
    HouseRules,
    CombatSettings,
    AftermathSettings,
    RosterSettings,
    SeatRules,
)


def _kinds(state: State) -> dict[str, type[Settings]]:
    return {tag_of(kind): kind for kind in (*mode_of(state).settings, *_SHARED)}


def edit_settings(
    play: Play,
    name: str | None = None,
    throwers: tuple[str, ...] | None = None,
    lists: tuple[str, ...] | None = None,
    banned_hirelings: tuple[str, ...] | None = None,
    banned_items: tuple[str, ...] | None = None,
    settings: dict[str, dict[str, Any]] | None = None,
) -> None:
    """Only what is given changes. `settings` has the changed fields of each page, by its tag."""
    if name is not None:
        rename_campaign(play, name)
    if throwers is not None:
        set_real_dice(play, throwers)
    if lists is not None:
        rules, installed = play.one(RosterSettings), [each.id for each in list_index()]
        barred = [id_ for id_ in installed if id_ not in lists]
        barred += [id_ for id_ in rules.barred_lists if id_ not in installed]
        change_settings(play, rules.but(barred_lists=tuple(barred)))
    if banned_hirelings is not None:
        change_settings(play, play.one(RosterSettings).but(barred_hirelings=banned_hirelings))
    if banned_items is not None:
        change_settings(play, play.one(RosterSettings).but(barred_items=banned_items))
    for tag, changes in (settings or {}).items():
        kind = _kinds(play).get(tag)
        if kind is None or "id" in changes:
            raise Refusal("This campaign has no such setting.")
        try:
            changed = msgspec.convert(msgspec.to_builtins(play.one(kind)) | changes, kind)
        except msgspec.ValidationError as error:
            raise Refusal(f"{kind.title}: {error}") from error
        change_settings(play, changed)


EDIT_SETTINGS = command(edit_settings)


def _bans(name: str, title: str, banned: tuple[str, ...], wares: Iterable[Item | Hireling]) -> Ask:
    options = [Option(each.id, each.name) for each in sorted(wares, key=lambda each: each.name)]
    return Ask(name, title, banned, options, "Tick those that the market must not offer.", title)


@page()
def settings_form(look: Look) -> Form:
    state, first = look.state, "Name and dice"
    throwers = [Option(band.id, band.name) for band in state.all(Warband)]
    throwers.append(Option(THE_TABLE, "Rolls for the whole table"))
    habit = "Tick whoever always throws their own dice. The app asks what they rolled."
    lists = [Option(each.id, each.name) for each in list_index()]
    rules, hirelings = state.one(RosterSettings), HIRELINGS.read(state).hirelings
    allowed = [each.id for each in lists if each.id not in rules.barred_lists]
    asks = (
        Ask("name", "Campaign name", state.one(Campaign).name, section=first),
        Ask("throwers", "Real dice", state.one(RealDice).throwers, throwers, habit, first),
        Ask("lists", "Allowed lists", allowed, lists, section=RosterSettings.title),
        _bans("banned_hirelings", "Banned hirelings", rules.barred_hirelings, hirelings),
        _bans("banned_items", "Banned items", rules.barred_items, ITEMS.read(state).items),
    )
    made = form(EDIT_SETTINGS(), "Settings", asks, submit="Apply", changes_only=True)
    pages = (
        field
        for tag, kind in _kinds(state).items()
        for field in fields_of(state.one(kind), f"settings.{tag}", kind.title)
    )
    return made.but(fields=(*made.fields[:2], *pages, *made.fields[2:]), tabs=True)
