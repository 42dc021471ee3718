"""What an action reports. The chronicle and the undo labels are made from these."""

from enum import StrEnum
from typing import ClassVar

from app.engine.state import Value

ORGANISER_VIEW = "*"
"""The viewer who knows everything."""


class Event(Value, frozen=True, kw_only=True, tag_field="_"):
    """Something that happened. Each kind names its own `tag`.

    `text` is a whole sentence, fixed at the time, so that later renames and deaths leave the
    chronicle readable.
    """

    text: str
    audience: tuple[str, ...] | None = None
    """The warbands that may know of it. None is everyone, and () the organiser alone."""
    battle: str = ""

    minor: ClassVar[bool] = False
    """Too small for the chronicle, like one card or one die."""
    reveals: ClassVar[bool] = False
    """Shows a secret, so that undoing it leaves a mark in the chronicle."""

    def known_to(self, viewer: str | None) -> bool:
        """Whether a warband, or the public (None), may know of it."""
        return self.audience is None or viewer == ORGANISER_VIEW or viewer in self.audience


class Topic(StrEnum):
    """What a line is about, by which the chronicle leads with it or folds it away."""

    OTHER = "other"
    DEATH = "death"
    FEAT = "feat"
    FATE = "fate"
    """A capture, or any other way but death to be lost to a warband."""
    INJURY = "injury"
    ADVANCE = "advance"
    HIRING = "hiring"
    EXPLORATION = "exploration"
    TAKINGS = "takings"
    PAPERWORK = "paperwork"
    """A change to a roster's figures, or a step in setting a game up."""


class Happened(Event, frozen=True, kw_only=True, tag="happened"):
    """A line for the chronicle that no rule reads back."""

    warband: str = ""
    """Set for a warband's own business, which the chronicle tells apart from the war."""
    topic: Topic = Topic.OTHER
    warrior: str = ""
    """Whose career it belongs to."""


class Edited(Event, frozen=True, kw_only=True, tag="edited"):
    """A small change that needs an undo label and no place in the chronicle."""

    minor: ClassVar[bool] = True


class Rolled(Event, frozen=True, kw_only=True, tag="rolled"):
    purpose: str
    faces: tuple[int, ...]
    sides: int
    total: int
    real: bool
    """Whether a player threw the dice."""

    minor: ClassVar[bool] = True


class Overridden(Event, frozen=True, kw_only=True, tag="overridden"):
    """Somebody set a rule aside, took something free, or typed a price."""

    rule: str


class Corrected(Event, frozen=True, kw_only=True, tag="corrected"):
    """The organiser put a fact right."""

    reason: str


class Marked(Event, frozen=True, kw_only=True, tag="marked"):
    """A line that undo cannot take back, such as a look at the organiser's view."""
