"""Dice as rule books write them: "D6", "2D6+3", "D3", "100+D6x10", "D66" or a plain "5"."""

import re
from functools import lru_cache
from typing import NamedTuple

from app.engine.errors import Refusal

MOST_DICE = 200

_EXPRESSION = re.compile(
    r"(?:(?P<before>\d{1,6})\+)?(?P<count>\d{0,6})D(?P<sides>[1-9]\d{0,2})"
    r"(?:[X×*](?P<times>\d{1,6}))?(?P<after>[+-]\d{1,6})?"
)


class Roll(NamedTuple):
    faces: tuple[int, ...]
    total: int


class Dice(NamedTuple):
    number: int
    sides: int = 6
    times: int = 1
    plus: int = 0
    tens_and_units: bool = False

    def read(self, faces: tuple[int, ...]) -> Roll:
        thrown = 10 * faces[0] + faces[1] if self.tens_and_units else sum(faces)
        return Roll(faces, thrown * self.times + self.plus)


@lru_cache(maxsize=512)
def parse_dice(expression: str) -> Dice:
    text = expression.replace(" ", "").upper()
    if re.fullmatch(r"[+-]?\d{1,9}", text):
        return Dice(0, plus=int(text))
    match = _EXPRESSION.fullmatch(text)
    if match is None:
        raise Refusal(f"{expression!r} is not a dice roll. Write it like D6, 2D6+3 or D6x10.")
    number, sides = int(match["count"] or 1), int(match["sides"])
    if number > MOST_DICE:
        raise Refusal(f"{expression!r} is over the limit of {MOST_DICE} dice in one roll.")
    times, plus = int(match["times"] or 1), int(match["before"] or 0) + int(match["after"] or 0)
    if (number, sides) == (1, 66):
        return Dice(2, 6, times, plus, tens_and_units=True)
    return Dice(number, sides, times, plus)
