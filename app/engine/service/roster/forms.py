"""The forms of the Warbands screen, whose short fields stand side by side."""

from collections.abc import Mapping

from app.engine.content.profile import CHARACTERISTICS, Profile
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.exchange.rosters.descriptions import RANK_NAMES
from app.engine.service.forms import Ask, Field, FieldKind, Form
from app.engine.state import Value
from app.engine.warbands.founding import COLOURS, EMBLEMS
from app.engine.warbands.profiles import profile_from

PROFILE = "Profile"
"""The section of the nine characteristics."""
RANK_OPTIONS = tuple(Option(rank.value, name) for rank, name in RANK_NAMES.items())
_COLOUR_NAMES = (
    *("Blue", "Purple", "Teal", "Orange", "Rose", "Moss"),
    *("Slate", "Ochre", "Sea", "Brown", "Indigo", "Red"),
)
COLOUR_OPTIONS = tuple(map(Option, COLOURS, _COLOUR_NAMES))


def icon_options(*icons: str) -> tuple[Option, ...]:
    return tuple(Option(i, i.replace("-", " ").capitalize()) for i in dict.fromkeys(icons))


EMBLEM_OPTIONS = icon_options(*EMBLEMS)


class Only(Value, frozen=True):
    """A section that counts only while a field has this value."""

    section: str
    field: str
    value: str


class RosterForm(Form, frozen=True, kw_only=True):
    """Fields named `colour`, `emblem` and `icon` are chosen by their looks."""

    only: tuple[Only, ...] = ()
    profile_section: str = PROFILE


def arms_asks(colour: str, emblem: str) -> tuple[Ask, Ask]:
    own = () if colour in COLOURS else (Option(colour, "Its own"),)
    return (
        Ask("colour", "Colour", colour, (*COLOUR_OPTIONS, *own)),
        Ask("emblem", "Emblem", emblem, icon_options(*EMBLEMS, emblem)),
    )


def profile_fields(profile: Profile | None) -> list[Field]:
    return [
        Field(
            name=f"profile.{name}",
            kind=FieldKind.TEXT,
            title=name,
            value=str(profile.of(name)) if profile else "",
            section=PROFILE,
        )
        for name in CHARACTERISTICS
    ]


def typed_profile(typed: Mapping[str, str], now: Profile | None = None) -> Profile | None:
    """Figures that are not typed stay as they are `now`. Nine empty ones are no profile."""
    values = [typed.get(name, str(now.of(name)) if now else "") for name in CHARACTERISTICS]
    try:
        return profile_from(values) if "".join(values).strip() else None
    except ValueError as error:
        raise Refusal(f"In the profile, {error}.") from error
