"""The settings of a Turf War campaign."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from app.engine.settings import Settings

MOST_TURNS = 999


class LostPins(StrEnum):
    GONE_FOR_GOOD = "gone"
    RETURNS_TO_ITS_OWNER = "returns"
    THE_WINNER_KEEPS_IT = "kept"


class TurfWarRules(Settings, frozen=True, kw_only=True, tag="turf-rules"):
    title: ClassVar[str] = "Turf War"

    last_turn: Annotated[
        int,
        Meta(
            title="Last turn",
            description="The campaign also ends when only one warband is left.",
            ge=1,
            le=MOST_TURNS,
        ),
    ] = 10
    secret_orders: Annotated[
        bool,
        Meta(
            title="Secret orders",
            description="Pass the laptop round. Otherwise everyone sees each pin go down.",
        ),
    ] = True
    missions: Annotated[
        bool, Meta(title="Missions", description="Each warband holds one secret mission.")
    ] = True
    consecutive: Annotated[
        bool,
        Meta(
            title="Missions need turns in a row",
            description="Slumlord and Upper Crust start again when one of their streets is lost.",
        ),
    ] = False
    swap_after: Annotated[int, Meta(title="Turns before a mission may be swapped", ge=0, le=99)] = 3
    lost_pins: Annotated[LostPins, Meta(title="A pin lost in a fight")] = LostPins.GONE_FOR_GOOD
    re_entry: Annotated[
        bool,
        Meta(
            title="Eliminated warbands may return",
            description="They camp on a free street by the wall, with their remaining pins.",
        ),
    ] = False
    pins: Annotated[int, Meta(title="Pins for each new warband", ge=1, le=999)] = 18
    income: Annotated[int, Meta(title="Gold crowns a street, each turn", ge=0, le=999)] = 3
    early_trade: Annotated[
        bool,
        Meta(
            title="Trade once your own fights are over",
            description="Otherwise income and trade wait until every fight is over.",
        ),
    ] = True
