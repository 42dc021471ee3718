"""A Fog of War campaign's settings, and its seasons."""

from enum import StrEnum
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from app.engine.settings import Settings
from app.engine.state import Single


class Income(StrEnum):
    PRIMARY_AND_DEFENDABLE = "occupied"
    EVERYTHING_HELD = "held"


class FogRules(Settings, frozen=True, kw_only=True, tag="fog-rules"):
    title: ClassVar[str] = "Fog of War"

    last_turn: Annotated[
        int,
        Meta(
            title="Last turn",
            description="When it ends, the fog lifts. With 0 the campaign goes on for ever.",
            ge=0,
            le=99,
        ),
    ] = 0
    income: Annotated[Income, Meta(title="Campaign points come from")] = (
        Income.PRIMARY_AND_DEFENDABLE
    )
    open_points: Annotated[
        bool,
        Meta(
            title="Campaign points are public",
            description="Off: a warband knows only its own, since income hints at its ground.",
        ),
    ] = False
    place_rules: Annotated[
        bool,
        Meta(
            title="Apply the places' rules",
            description="Off: each is only a reminder on the map, for the players to apply.",
        ),
    ] = False
    weather: Annotated[
        bool, Meta(title="Weather", description="Each battle rolls on its season's table.")
    ] = True
    happenings: Annotated[
        bool, Meta(title="Random Happenings", description="Rolled as each player's turn begins.")
    ] = True
    stones: Annotated[
        bool,
        Meta(title="Power in the Stones", description="A shopper may have a shard appraised."),
    ] = True
    varied_routes: Annotated[
        bool,
        Meta(
            title="Vary the routes in secret",
            description="As the campaign begins, some of the map's routes go and others appear.",
        ),
    ] = True

    def shows(self, before: Self) -> str:
        opened = self.open_points and not before.open_points
        return "Everyone's campaign points were made public." if opened else ""


class Miniatures(Single, frozen=True, kw_only=True, tag="fog-miniatures"):
    """The lists that the club can put on the table for NPCs."""

    lists: tuple[str, ...] = ()


TURNS_A_SEASON = 3


class Season(StrEnum):
    SPRING = "spring"
    SUMMER = "summer"
    AUTUMN = "autumn"
    WINTER = "winter"


TURNS_A_YEAR = TURNS_A_SEASON * len(Season)


def season_of(turn: int) -> Season:
    return list(Season)[(turn - 1) // TURNS_A_SEASON % len(Season)]
