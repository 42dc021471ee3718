"""What an action may ask a player. Each question checks its own answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.engine.errors import Refusal
from app.engine.state import Value

THE_TABLE = ""
"""In place of a warband's id: anyone at the table may roll or answer."""


@dataclass(frozen=True)
class Option:
    id: str
    label: str
    detail: str = ""


class _Question(Value, frozen=True, kw_only=True):
    key: str
    """The same each time the action is run again, whatever the prompt then says."""
    prompt: str
    by: str
    """The warband whose player answers, or `THE_TABLE`."""
    audience: tuple[str, ...] | None = None
    """Who may know of it, as for an event."""


class DiceQuestion(_Question, frozen=True, kw_only=True, tag="dice"):
    number: int
    sides: int
    habit: bool
    """Whether this player always throws real dice."""

    @property
    def dice(self) -> str:
        return f"{self.number if self.number > 1 else 'a '}D{self.sides}"

    def checked(self, faces: Sequence[int]) -> tuple[int, ...]:
        if len(faces) != self.number:
            dice = "1 die" if self.number == 1 else f"{self.number} dice"
            raise Refusal(f"This roll takes {dice}{f', not {len(faces)}' if faces else ''}.")
        for face in faces:
            if not 1 <= face <= self.sides:
                raise Refusal(f"A D{self.sides} shows 1 to {self.sides}, not {face}.")
        return tuple(faces)

    def typed(self, text: str) -> tuple[int, ...]:
        """Read faces as a player types them: "3 5", "3,5" or, for small dice, "35"."""
        if stray := re.search(r"[^0-9\s,;+]", text):
            raise Refusal(f"{stray[0]!r} is not a number on a die.")
        faces = re.findall(r"[0-9]" if self.sides < 10 else r"[0-9]{1,9}", text)
        return self.checked([int(face) for face in faces])


class ChoiceQuestion(_Question, frozen=True, kw_only=True, tag="choice"):
    options: tuple[Option, ...]
    least: int = 1
    most: int = 1
    about: str = ""
    """The warrior whom the player should have before him as he chooses."""

    @property
    def how_many(self) -> str:
        """Nothing, where exactly one is taken."""
        if self.least == self.most:
            return "" if self.most == 1 else f"Tick {self.least}."
        if self.least == 0 and self.most == len(self.options):
            return "Tick any that apply."
        if self.most == 1:
            return "Tick one, or none."
        return f"Tick {self.least or 'up'} to {self.most}."

    def checked(self, chosen: Sequence[str]) -> tuple[str, ...]:
        offered = {option.id for option in self.options}
        for id_ in chosen:
            if id_ not in offered:
                raise Refusal(f"{id_!r} is not one of the choices for: {self.prompt}")
        distinct = tuple(dict.fromkeys(chosen))
        if not self.least <= len(distinct) <= self.most:
            span = self.least if self.least == self.most else f"{self.least} to {self.most}"
            raise Refusal(f"Choose {span}, not {len(distinct)}.")
        return distinct


class NumberQuestion(_Question, frozen=True, kw_only=True, tag="number"):
    least: int
    most: int
    suggested: int

    def checked(self, number: int) -> int:
        if not self.least <= number <= self.most:
            raise Refusal(f"Give a number from {self.least} to {self.most}, not {number}.")
        return number


Question = DiceQuestion | ChoiceQuestion | NumberQuestion
