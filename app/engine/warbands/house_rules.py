"""The campaign's settings for rosters."""

from typing import Annotated, ClassVar

from msgspec import Meta

from app.engine.content.items import Grade
from app.engine.content.lists import ListEntry, WarbandList, list_index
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
    barred_lists: tuple[str, ...] = ()

    def allows(self, entry: ListEntry | WarbandList) -> bool:
        by_grade = {
            Grade.UNOFFICIAL: self.unofficial_lists,
            Grade.EXPERIMENTAL: self.experimental_lists,
        }
        return by_grade.get(entry.grade, True) and entry.id not in self.barred_lists

    def gold_for(self, entry: ListEntry | WarbandList) -> int:
        return entry.starting_gold * self.starting_gold // USUAL_GOLD


def allowed_lists(state: State) -> tuple[ListEntry, ...]:
    return tuple(filter(state.one(RosterSettings).allows, list_index()))
