"""A campaign's choices about combat, besides the house rules."""

from typing import Annotated, ClassVar

from msgspec import Meta

from app.engine.settings import Settings


class CombatSettings(Settings, frozen=True, kw_only=True, tag="combat-settings"):
    title: ClassVar[str] = "Combat"

    optional_criticals: Annotated[
        bool,
        Meta(
            title="Optional critical tables",
            description="One table for each kind of weapon, in place of the single standard one.",
        ),
    ] = False
    misfires: Annotated[
        bool,
        Meta(title="Blackpowder misfires", description="A 1 to hit with a gun rolls for a mishap."),
    ] = False
