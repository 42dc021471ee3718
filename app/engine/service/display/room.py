"""What the table display shows beside, and between, the battles."""

from dataclasses import replace

from app.engine.battle.numbering import table_numbers
from app.engine.battle.records import Battle
from app.engine.campaigns.fights.records import Fight, unsettled_fights
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign
from app.engine.service.battle.screen import BattlePage, battle_page
from app.engine.service.campaign.maps import city_view
from app.engine.service.campaign.overlay import CityView
from app.engine.service.campaign.page import order_of_play
from app.engine.service.chronicle.story import dateline
from app.engine.service.offers import Badge, Page, badge_of
from app.engine.service.pages import Look, page
from app.engine.service.seats import Public
from app.engine.service.tonight.page import Attendee, TableLine, tonight_page
from app.engine.service.tonight.tables import tables_of


class RoomPage(Page, frozen=True, kw_only=True):
    points: str
    """The heading of the placings."""
    placings: tuple[tuple[Badge, int | None], ...]
    fights: tuple[str, ...]
    notes: dict[str, str]
    """By warband: whether its player is here, and what he owes."""
    city: CityView | None


class TablesPage(Page, frozen=True, kw_only=True):
    tables: tuple[BattlePage, ...]
    """As the public sees them, by their numbers."""
    others: tuple[str, ...]
    """The fights that are on paper, or have yet to begin."""


@page(anyone=True)
def tables_page(look: Look, followed: str = "") -> TablesPage:
    """Every battle under way. One that was carried over is left out, unless it is `followed`."""
    state, public = look.state, replace(look, seat=Public(), shared=False)
    put_off = {fight.id for fight in state.where(Fight, settled=None, carried=True)}
    pages = (
        public.page(battle_page(battle))
        for battle in table_numbers(state)
        if battle == followed or state.get(Battle, battle).setup.fight not in put_off
    )
    tables = tuple(each for each in pages if isinstance(each, BattlePage))
    more = tables and len(unsettled_fights(state)) > len(tables)
    board = tables_of(public, order_of_play(public)) if more else ()
    others = tuple(_fight(each) for each in board if each.number and not each.begun)
    return TablesPage(tables=tables, others=others)


def _fight(table: TableLine) -> str:
    return ", ".join(filter(None, (f"{table.when}: {table.card.headline}", table.place)))


def _note(player: Attendee, *, ticked: bool) -> str:
    here = player.presence if ticked else ""
    return " · ".join(filter(None, (here, player.debts)))


@page(anyone=True)
def room_page(look: Look) -> RoomPage:
    """The same whoever holds the laptop."""
    state, mode = look.state, mode_of(look.state)
    public = mode.view(state, None)
    tonight = tonight_page.build(replace(look, seat=Public(), shared=False))
    anyone = any(each.here for each in tonight.players)
    return RoomPage(
        title=state.one(Campaign).name,
        note=f"{mode.title} · {dateline(state).lower()}",
        points=mode.points if any(row.vp is not None for row in public.standings) else "Warbands",
        placings=tuple((badge_of(state, row.warband), row.vp) for row in public.standings),
        fights=(
            *(_fight(each) for each in tonight.tables),
            *(f"A friendly? {offer.label}" for offer in tonight.friendlies),
        ),
        notes={each.badge.id: _note(each, ticked=anyone) for each in tonight.players},
        city=city_view(look.seated(Public())),
    )
