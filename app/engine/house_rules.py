"""The Turf War house rules, which touch both rosters and battles."""

from typing import Annotated, ClassVar, get_type_hints

from msgspec import Meta

from app.engine.settings import Settings


class HouseRules(Settings, frozen=True, kw_only=True, tag="house-rules"):
    title: ClassVar[str] = "House rules"

    two_weapons: Annotated[
        bool,
        Meta(
            title="Two Weapons skill",
            description="Only a hero with this Combat skill fights with a second weapon.",
        ),
    ] = False
    simultaneous_combat: Annotated[
        bool,
        Meta(
            title="Simultaneous combat",
            description="With equal Initiative both strike, even if one falls. No roll-off.",
        ),
    ] = False
    cover: Annotated[
        bool,
        Meta(
            title="Cover from a quarter hidden",
            description="A quarter of the body hidden, by terrain or a warrior, is -1 to hit.",
        ),
    ] = False
    falling_at_edges: Annotated[
        bool,
        Meta(
            title="Falling at sharp edges only",
            description="A model knocked down by a window takes no test to stay up there.",
        ),
    ] = False
    voluntary_rout: Annotated[
        bool,
        Meta(
            title="Voluntary rout from 25%",
            description="As the rulebook has it. Without this, two losses are enough to leave.",
        ),
    ] = True


TURF_WAR_HOUSE_RULES = HouseRules(
    two_weapons=True,
    simultaneous_combat=True,
    cover=True,
    falling_at_edges=True,
    voluntary_rout=True,
)


def rules_in_force(rules: HouseRules) -> list[str]:
    """The titles of those that are switched on."""
    hints = get_type_hints(HouseRules, include_extras=True)
    fields = (field for field in rules.__struct_fields__ if getattr(rules, field) is True)
    return [hints[field].__metadata__[0].title for field in fields]
