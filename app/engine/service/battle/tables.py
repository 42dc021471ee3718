"""The battles under way, by table, and what the Battle screen says at an empty one."""

from collections.abc import Iterator

from app.engine.aftermath.progress import unfinished
from app.engine.battle.numbering import table_numbers
from app.engine.battle.records import Battle, sides_of
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.names import names_of
from app.engine.lanes import CAMPAIGN_LANE, battle_lane, warband_lane
from app.engine.service.battle.parts import KeyedOffer
from app.engine.service.battle.set_up import may_set_up, new_battle_page
from app.engine.service.offers import Go, Menu, Offer, Page, ScreenId
from app.engine.service.pages import Look, page
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.wording import listed


class NoBattlePage(Page, frozen=True, kw_only=True):
    keys: tuple[KeyedOffer, ...]
    tables: tuple[Offer, ...]
    """The battles that others are fighting."""


def other_battles(look: Look, shown: str) -> Iterator[KeyedOffer]:
    count = len(look.state.all(Battle))
    if count > 1:
        yield KeyedOffer(
            "N", Offer(f"Battles ({count})", battles_page(shown), icon="crossed-swords")
        )
    elif may_set_up(look):
        yield KeyedOffer("N", Offer("New", new_battle_page(), icon="crossed-swords"))


def _tables(state: State, shown: str | None = None) -> Iterator[Offer]:
    for id_, number in table_numbers(state).items():
        battle = state.get(Battle, id_)
        stage = f"Round {battle.round}" if battle.round else "Setting up"
        names = listed([side.name for side in sides_of(state, id_)])
        detail = " · ".join(filter(None, ("On screen" * (id_ == shown), stage, names)))
        label = f"Table {number}: {battle.setup.title}"
        yield Offer(label, Go(ScreenId.BATTLE, id_), detail, "crossed-swords")


@page(anyone=True)
def battles_page(look: Look, shown: str | None = None) -> Menu:
    """By table, so that each keeps its place whichever is on screen."""
    new = [Offer("Start a new battle…", new_battle_page(), icon="quill-ink")] * may_set_up(look)
    return Menu(title="Battles", offers=(*_tables(look.state, shown), *new))


def no_battle(look: Look, subject: str) -> NoBattlePage:
    """A battle that has gone leaves its table empty, and undo there brings it back."""
    state, own, tables = look.state, look.warband, tuple(_tables(look.state))
    title = "No battle at this table" if tables else "No battle is under way"
    note = "A fight on a campaign's map starts its own. Any other battle begins here."
    new = Offer("Start a battle", new_battle_page()) if may_set_up(look) else None
    first = Offer("To the map", Go(ScreenId.CAMPAIGN)) if mode_of(state).has_map else None
    others = Offer("The other tables", battles_page()) if tables else None
    if len(state.all(Warband)) < 2:
        title, note = "Nobody to fight yet", "A battle needs at least two warbands."
        first = first or Offer("Add warbands", Go(ScreenId.ROSTER))
    known = mode_of(state).battles_known(state, look.viewer) if subject else ()
    result = next((each for each in known if each.id == subject), None)
    if result:
        winners = names_of(state, result.winners) if result.winners else "Nobody"
        title, note = "The battle is over", f"{winners} won “{result.setup.title}”."
    if any(
        unfinished(state, side) for side in ([own] if own or not result else result.setup.sides)
    ):
        first = Offer("After the battle", Go(ScreenId.AFTERMATH, own))
    return NoBattlePage(
        title=title,
        note=note,
        offers=look.offers([first, None if own else others, new]),
        lane=battle_lane(subject) if subject else warband_lane(own) if own else CAMPAIGN_LANE,
        keys=tuple(KeyedOffer("N", offer) for offer in [others or new] if offer),
        tables=tables,
    )
