"""Who is allied with whom in a battle, and the campaign's alliance table."""

from app.engine.battle.alliances import pacts
from app.engine.battle.alliances.levels import (
    ALLIANCES,
    TERMS,
    Level,
    Term,
    alliance_column,
    set_column,
    set_list_column,
    set_pair,
)
from app.engine.battle.records import Battle, Side, side_of, sides_of
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.rules import rules_of
from app.engine.content.lists import list_index
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.battle.moves import require_own_side, speaks_for
from app.engine.service.battle.parts import Pick, side_badge
from app.engine.service.commands import command
from app.engine.service.offers import Badge, Offer, Page
from app.engine.service.pages import Look, page
from app.engine.state import NOBODY, State, Value
from app.engine.wording import listed

__all__ = ["TERMS", "AllianceTablePage", "AlliancesPage", "AllyLine", "Level", "Square"]


def _ban(state: State, battle: str, one: str, other: str) -> str:
    """Why the campaign's own rules keep two sides apart, or ""."""
    fight = state.find(Fight, state.get(Battle, battle).setup.fight)
    if fight is None or not {one, other} <= set(fight.sides):
        return ""
    return rules_of(state, fight).reason_against_alliance(state, one, other)


def ally_in_battle(play: Play, battle: str, one: str, other: str) -> None:
    require_own_side(play, battle, one)
    side, ban = side_of(play, battle, other), _ban(play, battle, one, other)
    play.require(not ban, ban, rule="Alliances")
    if not speaks_for(play, play.sender.warband, other):
        prompt = f"{side_of(play, battle, one).name} offer an alliance. Do {side.name} accept?"
        if not play.confirm(prompt, "Accept", "Decline", by=other):
            raise Refusal(f"{side.name} declined.", "Alliances")
    pacts.ally(play, battle, one, other)


def leave_battle_alliance(play: Play, battle: str, warband: str) -> None:
    require_own_side(play, battle, warband)
    pacts.leave_alliance(play, battle, warband)


def attack_an_ally(play: Play, battle: str, warband: str) -> None:
    require_own_side(play, battle, warband)
    pacts.betray(play, battle, warband)


def set_alliance_level(play: Play, one: str, other: str, level: Level) -> None:
    set_pair(play, one, other, level)


def set_alliance_column(play: Play, battle: str, warband: str, column: str) -> None:
    """From a battle's sheet, so that undo finds it there."""
    if play.sender.warband:
        raise Refusal("The alliance table is the organiser's to change.")
    set_column(play, side_of(play, battle, warband).warband, column)


ALLY = command(ally_in_battle, about=Battle)
LEAVE = command(leave_battle_alliance, about=Battle)
BETRAY = command(attack_an_ally, about=Battle)
SET_COLUMN = command(set_alliance_column, about=Battle)
SET_LEVEL = command(set_alliance_level)
SET_LIST_COLUMN = command(set_list_column)


class AllyLine(Value, frozen=True, kw_only=True):
    badge: Badge
    column: Pick
    status: str
    level: Level | None
    leave: Offer
    betray: Offer


class AlliancesPage(Page, frozen=True, kw_only=True):
    lines: tuple[AllyLine, ...]
    one: Pick
    other: Pick
    prospect: str
    level: Level | None
    """That of the alliance proposed."""
    terms: tuple[Term, ...] = TERMS
    lit: tuple[Level, ...]
    """Those in force, or else the one proposed."""


def _columns(state: State) -> tuple[Option, ...]:
    return tuple(Option(column.id, column.name) for column in ALLIANCES.read(state).columns)


def _line(look: Look, side: Side) -> AllyLine:
    state, ids = look.state, (side.battle, side.warband)
    allies, level = pacts.allies_of(state, *ids), pacts.level_of(state, *ids)
    names = listed([side_of(state, side.battle, band).name for band in allies])
    if side.routed:
        status = f"Routed while allied: {level.label}" if level else "Routed"
    else:
        status = f"{level.label}, with {names}" if level else "Fights alone"
    able = allies and speaks_for(state, look.warband, side.warband)
    move = SET_COLUMN.begun(battle=side.battle, warband=side.warband)
    return AllyLine(
        badge=side_badge(side),
        column=Pick(
            title=f"{side.name} counts as",
            name="column",
            value=alliance_column(state, side.warband),
            options=_columns(state),
            to=move if look.is_organiser else None,
        ),
        status=status,
        level=level,
        leave=Offer("Leave", LEAVE(*ids) if able else None),
        betray=Offer("Attacks an ally", BETRAY(*ids) if able else None, danger=True),
    )


def _among(title: str, name: str, sides: list[Side], wanted: str) -> Pick:
    options = tuple(Option(side.warband, side.name) for side in sides)
    ids = [each.id for each in options] or [NOBODY]
    value = wanted if wanted in ids else ids[0]
    return Pick(title=title, name=name, value=value, options=options, to=None)


@page(about=Battle)
def battle_alliances_page(
    look: Look, battle: str, one: str = NOBODY, other: str = NOBODY
) -> AlliancesPage:
    state, own = look.state, look.warband
    lines = tuple(_line(look, side) for side in sides_of(state, battle))
    fighting = [side for side in sides_of(state, battle) if not side.routed]
    able = [side for side in fighting if speaks_for(state, own, side.warband)]
    first = _among("This warband", "one", able, one or own)
    group = pacts.group_of(state, battle, first.value)
    others = [side for side in fighting if able and side.warband not in group]
    second = _among("Allies with", "other", others, other)
    joined = {*group, *pacts.group_of(state, battle, second.value)}
    level = pacts.group_level(state, battle, joined) if others else None
    in_force = tuple(each for each in Level if any(line.level is each for line in lines))
    here, make = battle_alliances_page(battle, first.value, second.value), "Make the alliance"
    offers = (
        Offer(make, ALLY(battle, first.value, second.value) if others else None),
        Offer("Edit the table…", alliance_table_page()),
    )
    return AlliancesPage(
        title="Alliances",
        note=_ban(state, battle, first.value, second.value),
        offers=look.offers(offers),
        lane=state.get(Battle, battle).lane,
        lines=lines,
        one=first.but(to=here),
        other=second.but(to=here),
        prospect=f"It would be: {level.label}" if level else "Nobody is left to ally with",
        level=level,
        lit=in_force or ((level,) if level else ()),
    )


class Square(Value, frozen=True):
    level: Level
    offer: Offer
    """Named after its pair, it moves them on to the next level."""


class AllianceTablePage(Page, frozen=True, kw_only=True):
    columns: tuple[Option, ...]
    squares: tuple[tuple[Square, ...], ...]
    row: Pick
    """The one to show, where there is no room for the whole table."""
    warband_list: Pick
    column: Pick


@page()
def alliance_table_page(look: Look, warband_list: str = "", row: str = "") -> AllianceTablePage:
    table, columns = ALLIANCES.read(look.state), _columns(look.state)
    following = dict(zip(Level, [*Level][1:] + [*Level][:1], strict=True))

    def square(one: Option, other: Option) -> Square:
        level = table.level(one.id, other.id)
        change = SET_LEVEL(one.id, other.id, following[level])
        return Square(level, Offer(f"{one.label} and {other.label}", change, level.label))

    lists = sorted((Option(each.id, each.name) for each in list_index()), key=lambda o: o.label)
    chosen = warband_list or lists[0].id
    return AllianceTablePage(
        title="The alliance table",
        note="The table is our own, as the original is lost. Press a square to change that pair.",
        columns=columns,
        squares=tuple(tuple(square(one, other) for other in columns) for one in columns),
        row=Pick(
            title="Allies of",
            name="row",
            value=next((each.id for each in columns if each.id == row), columns[0].id),
            options=columns,
            to=alliance_table_page(chosen),
        ),
        warband_list=Pick(
            title="Warband list",
            name="warband_list",
            value=chosen,
            options=tuple(lists),
            to=alliance_table_page(row=row),
        ),
        column=Pick(
            title="Counts as",
            name="column",
            value=table.column_for(chosen),
            options=columns,
            to=SET_LIST_COLUMN.begun(list_id=chosen),
        ),
    )
