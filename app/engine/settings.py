"""A campaign's settings. The window builds its forms from these records."""

from typing import ClassVar, Self

from app.engine.events import Edited, Event, Happened
from app.engine.play import Play, RealDice
from app.engine.state import Single


class Settings(Single, frozen=True, kw_only=True):
    """A page of settings.

    A field shows in the form when it is a bool, int, str or enum with a title:
    `Annotated[int, Meta(title="Last turn", description="…", ge=1, le=99)]`.
    An enum's members are labelled by their names.
    """

    title: ClassVar[str] = ""

    def shows(self, before: Self) -> str:
        """The secret that this change of settings lets out, as a sentence, or ""."""
        return ""


class SecretShown(Event, frozen=True, kw_only=True, tag="secret-shown"):
    reveals: ClassVar[bool] = True


def change_settings(play: Play, settings: Settings) -> None:
    if settings != (before := play.one(type(settings))):
        play.put(settings)
        if secret := settings.shows(before):
            play.report(SecretShown(text=secret))
        play.report(Happened(text=f"The organiser changed the settings: {settings.title}."))


def set_real_dice(play: Play, throwers: tuple[str, ...]) -> None:
    """Name the warbands whose players throw their own dice; "" is the table's own rolls."""
    if throwers != play.one(RealDice).throwers:
        play.put(RealDice(throwers=throwers))
        play.report(Edited(text="Changed who throws real dice."))
