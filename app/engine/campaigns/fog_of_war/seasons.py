"""The seasons, which change every three turns."""

from enum import StrEnum

TURNS_A_SEASON = 3


class Season(StrEnum):
    SPRING = "spring"
    SUMMER = "summer"
    AUTUMN = "autumn"
    WINTER = "winter"


def season_of(turn: int) -> Season:
    return list(Season)[(turn - 1) // TURNS_A_SEASON % len(Season)]
