"""The campaign's settings for rosters."""

from typing import Annotated, ClassVar

from msgspec import Meta

from app.engine.content.items import Grade, Item
from app.engine.content.lists import Hireling, ListEntry, WarbandList, list_index
from app.engine.settings import Settings
from app.engine.state import State

USUAL_GOLD = 500


class RosterSettings(Settings, frozen=True, kw_only=True, tag="roster-settings"):
    title: ClassVar[str] = "Rosters"

    starting_gold: Annotated[
        int,
        Meta(
            title="Starting gold",
            description="Richer lists, such as Marienburg, keep their extra fifth.",
            ge=0,
            le=100_000,
        ),
    ] = USUAL_GOLD
    list_prices: Annotated[
        bool,
        Meta(
            title="List prices after the founding",
            description="A warband's own equipment list sets prices, in place of the price chart.",
        ),
    ] = False
    unofficial_lists: Annotated[bool, Meta(title="Allow the unofficial lists")] = True
    experimental_lists: Annotated[bool, Meta(title="Allow the experimental lists")] = True
    unusual_wares: Annotated[
        bool,
        Meta(
            title="Allow the official items from later books",
            description="Such as the Banner, the Tarot Cards and the Fire Bomb.",
        ),
    ] = False
    unofficial_wares: Annotated[
        bool,
        Meta(
            title="Allow the unofficial hirelings and items",
            description="A warband can always buy what is on its own equipment list.",
        ),
    ] = False
    experimental_wares: Annotated[
        bool, Meta(title="Allow the experimental hirelings and items")
    ] = False
    barred_lists: tuple[str, ...] = ()
    barred_hirelings: tuple[str, ...] = ()
    barred_items: tuple[str, ...] = ()

    def allows(self, entry: ListEntry | WarbandList) -> bool:
        by_grade = {
            Grade.UNOFFICIAL: self.unofficial_lists,
            Grade.EXPERIMENTAL: self.experimental_lists,
        }
        return by_grade.get(entry.grade, True) and entry.id not in self.barred_lists

    def allows_hireling(self, hireling: Hireling) -> bool:
        return self._trades_in(hireling.grade) and hireling.id not in self.barred_hirelings

    def allows_item(self, item: Item, *, listed: bool) -> bool:
        """`listed` says that it is on the buyer's own equipment list."""
        traded = self._trades_in(item.grade) and (item.usual or self.unusual_wares)
        return (listed or traded) and item.id not in self.barred_items

    def _trades_in(self, grade: Grade) -> bool:
        by_grade = {
            Grade.UNOFFICIAL: self.unofficial_wares,
            Grade.EXPERIMENTAL: self.experimental_wares,
        }
        return by_grade.get(grade, True)

    def gold_for(self, entry: ListEntry | WarbandList) -> int:
        return entry.starting_gold * self.starting_gold // USUAL_GOLD


def allowed_lists(state: State) -> tuple[ListEntry, ...]:
    return tuple(filter(state.one(RosterSettings).allows, list_index()))
