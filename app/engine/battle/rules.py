"""How a campaign likes its battles run. Each battle starts with a copy that it may change."""

from enum import StrEnum
from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta

from app.engine.settings import Settings


class TurnSystem(StrEnum):
    """Each value names a module of `turns`."""

    INITIATIVE_CARDS = "cards"
    CLASSIC_TURNS = "classic"
    WYRDCRY_ROUNDS = "wyrdcry"


class Traits(msgspec.Struct, frozen=True, kw_only=True):
    """How the turn systems differ. A rule asks about a trait, and never which system it is."""

    deals_cards: bool = False
    whole_turns: bool = False
    """One warband moves all its models, and then the next does."""
    rolls_initiative: bool = False
    """Each round opens with initiative dice, whose sets pay for abilities."""
    counts_damage: bool = False
    """Models have Health and take damage, in place of Wounds, saves and injuries."""
    wavers: bool = False
    """Warbands waver and test Bravery, in place of rout tests and psychology."""


_TRAITS = {
    TurnSystem.INITIATIVE_CARDS: Traits(deals_cards=True),
    TurnSystem.CLASSIC_TURNS: Traits(whole_turns=True),
    TurnSystem.WYRDCRY_ROUNDS: Traits(rolls_initiative=True, counts_damage=True, wavers=True),
}


class BattleRules(Settings, frozen=True, kw_only=True, tag="battle-rules"):
    title: ClassVar[str] = "Battles"

    turn_system: Annotated[TurnSystem, Meta(title="Turn system")] = TurnSystem.INITIATIVE_CARDS
    shuffle_card: Annotated[
        bool,
        Meta(title="Shuffle card", description="One card ends the round as soon as it is drawn."),
    ] = True
    free_actions: Annotated[
        bool,
        Meta(
            title="Free action cards",
            description="One for a hero and one for a henchman, to be spent at any moment.",
        ),
    ] = True
    empty_rounds_count: Annotated[
        bool,
        Meta(
            title="A round with no action counts",
            description="Off: if the shuffle card comes before any model, the round starts over.",
        ),
    ] = True
    checks_every_second_round: Annotated[
        bool,
        Meta(
            title="Checks every second round",
            description="The shuffle card halves a round, so rout tests and twists may wait.",
        ),
    ] = False
    real_cards: Annotated[
        bool,
        Meta(title="We shuffle real cards", description="Click each model as you draw its card."),
    ] = False

    @property
    def system(self) -> Traits:
        return _TRAITS[self.turn_system]

    @property
    def has_short_rounds(self) -> bool:
        return self.system.deals_cards and self.shuffle_card

    def rounds_for(self, turns: int) -> int:
        """A scenario's limit is doubled for short rounds."""
        return turns * (2 if self.has_short_rounds else 1)

    @property
    def rounds_a_tick(self) -> int:
        """How many rounds pass between one set of checks and the next."""
        return 2 if self.has_short_rounds and self.checks_every_second_round else 1
